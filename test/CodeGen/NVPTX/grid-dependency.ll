; The previous grid writes a kernel's inputs until griddepcontrol.wait, whatever
; noalias says. ptxas would lift an ld.global.nc above the wait.
; RUN: llc < %s -mcpu=sm_90 | FileCheck %s --implicit-check-not=ld.global
; RUN: opt -O3 %s | llc -mcpu=sm_90 | FileCheck %s --implicit-check-not=ld.global

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: .func wait(
define void @wait() noinline {
  call void @llvm.nvvm.griddepcontrol.wait()
  ret void
}

; CHECK-LABEL: .entry reload(
; CHECK: ld.global.b32
; CHECK: griddepcontrol.wait
; CHECK: ld.global.b32
define ptx_kernel void @reload(ptr noalias readonly %in, ptr noalias %out) {
  %old = load i32, ptr %in
  call void @llvm.nvvm.griddepcontrol.wait()
  %new = load i32, ptr %in
  %change = sub i32 %new, %old
  store i32 %change, ptr %out
  ret void
}

; CHECK-LABEL: .entry assembly(
; CHECK: griddepcontrol.wait
; CHECK: ld.global.b32
define ptx_kernel void @assembly(ptr noalias readonly %in, ptr %out) {
  call void asm sideeffect "griddepcontrol.wait;", "~{memory}"()
  %v = load i32, ptr %in
  store i32 %v, ptr %out
  ret void
}

; CHECK-LABEL: .entry in_callee(
; CHECK: call.uni wait
; CHECK: ld.global.b32
define ptx_kernel void @in_callee(ptr noalias readonly %in, ptr %out) {
  call void @wait()
  %v = load i32, ptr %in
  store i32 %v, ptr %out
  ret void
}

@hook = global ptr @wait

; CHECK-LABEL: .entry through_pointer(
; CHECK: ld.global.b32
define ptx_kernel void @through_pointer(ptr noalias readonly %in, ptr %out, ptr %callee) {
  call void %callee()
  %v = load i32, ptr %in
  store i32 %v, ptr %out
  ret void
}

; What inlining elsewhere has made of a noalias parameter.
; CHECK-LABEL: .entry scopes(
; CHECK: ld.global.b32
; CHECK: griddepcontrol.wait
; CHECK: ld.global.b32
define ptx_kernel void @scopes(ptr %in, ptr %out) {
  %old = load i32, ptr %in, !alias.scope !0
  call void @llvm.nvvm.griddepcontrol.wait(), !noalias !0
  %new = load i32, ptr %in, !alias.scope !0
  %change = sub i32 %new, %old
  store i32 %change, ptr %out
  ret void
}

; CHECK-LABEL: .entry never_waits(
; CHECK: ld.global.nc.b32
define ptx_kernel void @never_waits(ptr noalias readonly %in, ptr %out) {
  call void @llvm.nvvm.griddepcontrol.launch.dependents()
  %v = load i32, ptr %in
  store i32 %v, ptr %out
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
