; A kernel's parameter has no more alignment than it asks for.
; RUN: llc -mcpu=sm_90a < %s 2>&1 -o /dev/null | FileCheck %s --implicit-check-not=warning

target triple = "nvptx64-nvidia-cuda"

; CHECK: warning: in function 'packed': operand 'map' of {{.*}} must be aligned to 64 bytes, but is in a kernel parameter that is not
define ptx_kernel void @packed(i32 %n, ptr byval([128 x i8]) %map) {
  call void @llvm.nvvm.prefetch.tensormap(ptr %map)
  ret void
}

define ptx_kernel void @aligned(i32 %n, ptr byval([128 x i8]) align 64 %map) {
  call void @llvm.nvvm.prefetch.tensormap(ptr %map)
  ret void
}

define ptx_kernel void @annotated(i32 %n, ptr byval([128 x i8]) alignstack(64) %map) {
  call void @llvm.nvvm.prefetch.tensormap(ptr %map)
  ret void
}
