; No access crosses a raised statement that could not cross the assembly.
; RUN: opt -S -passes=nvptx-raise-asm,gvn,dse %s | FileCheck %s
; RUN: llc -mcpu=sm_100a %s -o - | FileCheck %s --check-prefix=PTX --implicit-check-not="fence." --implicit-check-not=membar.
; RUN: llc -mcpu=sm_100a %s -o - | %ptxas-verify -arch=sm_100a

target triple = "nvptx64-nvidia-cuda"

; The intrinsic touches only shared memory.
; CHECK-LABEL: @narrow(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: fence syncscope("singlethread") seq_cst
; CHECK-NEXT: @llvm.nvvm.stmatrix
; CHECK-NEXT: fence syncscope("singlethread") seq_cst
; CHECK-NEXT: store i32 2
; PTX: st.global
; PTX: stmatrix
; PTX: st.global
define void @narrow(ptr addrspace(1) %p, ptr addrspace(3) %to) {
  store i32 1, ptr addrspace(1) %p
  call void asm "stmatrix.sync.aligned.m8n8.x1.shared.b16 [$0], {1};", "r,~{memory}"(ptr addrspace(3) %to)
  store i32 2, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @volatile_and_pure(
; CHECK: load i32
; CHECK: load i32
define i32 @volatile_and_pure(ptr addrspace(1) %p) {
  %a = load i32, ptr addrspace(1) %p
  %t = call i32 asm sideeffect "movmatrix.sync.aligned.m8n8.trans.b16 $0, $1;", "=r,r"(i32 %a)
  %b = load i32, ptr addrspace(1) %p
  %r = add i32 %t, %b
  ret i32 %r
}

; CHECK-LABEL: @no_barrier(
; CHECK-NEXT: @llvm.nvvm.movmatrix
; CHECK-NEXT: ret
define i32 @no_barrier(i32 %a) {
  %t = call i32 asm "movmatrix.sync.aligned.m8n8.trans.b16 $0, $1;", "=r,r"(i32 %a)
  ret i32 %t
}

; What passes through a statement is still used only after it.
; CHECK-LABEL: @passed_through(
; CHECK:      @llvm.nvvm.tcgen05.wait.ld()
; CHECK:      %[[R:.*]] = call i32 asm sideeffect "", "=r,0"(i32 %x)
; CHECK-NEXT: ret i32 %[[R]]
define i32 @passed_through(i32 %x) {
  %r = call i32 asm sideeffect "tcgen05.wait::ld.sync.aligned;", "=r,0"(i32 %x)
  ret i32 %r
}
