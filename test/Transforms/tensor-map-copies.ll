; Copies that the program can tell from their original must stay.
; RUN: opt -passes=nvptx-tensor-maps -S %s \
; RUN:   | FileCheck %s --implicit-check-not=grid_constant --implicit-check-not=in_place

target triple = "nvptx64-nvidia-cuda"

%Map = type { [16 x i64] }

; CHECK-LABEL: @assembly_writes(
define ptx_kernel void @assembly_writes(ptr byval(%Map) align 64 %map) {
  call void asm sideeffect "st.b32 [$0], 0; prefetch.tensormap [$0];", "l"(ptr %map)
  ret void
}

; CHECK-LABEL: @no_map(
define ptx_kernel void @no_map(ptr byval(%Map) align 64 %data, ptr %out) {
  %v = load i64, ptr %data
  store i64 %v, ptr %out
  ret void
}

define internal void @edit(ptr byval(%Map) align 64 %map) {
  store i64 0, ptr %map
  call void @llvm.nvvm.prefetch.tensormap.p0(ptr %map)
  ret void
}

; CHECK-LABEL: @callee_writes(
; CHECK: call void @edit(ptr byval
define ptx_kernel void @callee_writes(ptr byval(%Map) align 64 %map) {
  call void @edit(ptr byval(%Map) align 64 %map)
  ret void
}

; CHECK-LABEL: @two_sources(
; CHECK-COUNT-2: call void @llvm.memcpy
define ptx_kernel void @two_sources(ptr byval(%Map) align 64 %a, ptr byval(%Map) align 64 %b) {
  %copy = alloca %Map, align 64
  call void @llvm.memcpy(ptr align 64 %copy, ptr align 64 %a, i64 128, i1 false)
  call void @llvm.nvvm.prefetch.tensormap.p0(ptr %copy)
  call void @llvm.memcpy(ptr align 64 %copy, ptr align 64 %b, i64 128, i1 false)
  call void @llvm.nvvm.prefetch.tensormap.p0(ptr %copy)
  ret void
}

; CHECK-LABEL: @misaligned_source(
; CHECK: call void @llvm.memcpy
define ptx_kernel void @misaligned_source(ptr byval(%Map) align 8 %map) {
  %copy = alloca %Map, align 64
  call void @llvm.memcpy(ptr align 64 %copy, ptr align 8 %map, i64 128, i1 false)
  call void @llvm.nvvm.prefetch.tensormap.p0(ptr %copy)
  ret void
}

; Each iteration uses the map that the one before copied.
; CHECK-LABEL: @copied_after_use(
; CHECK: call void @llvm.memcpy
define ptx_kernel void @copied_after_use(ptr byval([4 x %Map]) align 64 %maps) {
entry:
  %copy = alloca %Map, align 64
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %map = getelementptr %Map, ptr %maps, i64 %i
  call void @llvm.nvvm.prefetch.tensormap.p0(ptr %copy)
  call void @llvm.memcpy(ptr align 64 %copy, ptr align 64 %map, i64 128, i1 false)
  %next = add i64 %i, 1
  br label %loop
}
