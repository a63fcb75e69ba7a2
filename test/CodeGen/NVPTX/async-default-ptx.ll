; With no PTX version given, llc takes the lowest that the module needs. Code
; that __nvvm_reflect rules out is no error.
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 | %ptxas-verify -arch=sm_90
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_80 -O0 | FileCheck %s --check-prefix=AMPERE

; CHECK: .version 8.0
; CHECK: cp.async.bulk.commit_group;
; AMPERE: .version 7.0
; AMPERE-NOT: cp.async.bulk

@arch = private addrspace(1) constant [12 x i8] c"__CUDA_ARCH\00"

define ptx_kernel void @kernel() {
  %arch = call i32 @llvm.nvvm.reflect(ptr addrspacecast (ptr addrspace(1) @arch to ptr))
  %is_hopper = icmp uge i32 %arch, 900
  br i1 %is_hopper, label %hopper, label %done

hopper:
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  br label %done

done:
  ret void
}
