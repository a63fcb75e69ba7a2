; Inferring the map's address space must not leave the generic prefetch behind.
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90a -o %t.ptx
; RUN: FileCheck %s --implicit-check-not=.tensormap < %t.ptx
; RUN: %ptxas-verify -arch=sm_90a < %t.ptx

@constant = addrspace(4) global [128 x i8] zeroinitializer, align 64

; CHECK: prefetch.param.tensormap [both_param_0];
; CHECK: prefetch.const.tensormap [constant];
define ptx_kernel void @both(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map) {
  call void @llvm.nvvm.prefetch.tensormap.p0(ptr %map)
  call void @llvm.nvvm.prefetch.tensormap.p0(ptr addrspacecast (ptr addrspace(4) @constant to ptr))
  ret void
}
