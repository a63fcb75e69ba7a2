; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100 -mattr=+ptx91 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100 -mattr=+ptx91 | %ptxas-verify -arch=sm_100
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100 -mattr=+ptx91 -nvptx-short-ptr | %ptxas-verify -arch=sm_100

; CHECK: .version 9.1

; CHECK-LABEL: copy(
; CHECK-DAG: ld.param.b64 [[DST:%rd[0-9]+]], [copy_param_0];
; CHECK-DAG: ld.param.b64 [[SRC:%rd[0-9]+]], [copy_param_1];
; CHECK-DAG: ld.param.b32 [[SIZE:%r[0-9]+]], [copy_param_2];
; CHECK: multimem.cp.async.bulk.global.shared::cta.bulk_group [[[DST]]], [[[SRC]]], [[SIZE]];
; CHECK: multimem.cp.async.bulk.global.shared::cta.bulk_group.cp_mask [[[DST]]], [[[SRC]]], [[SIZE]], %rs{{[0-9]+}};
; CHECK: multimem.cp.reduce.async.bulk.global.shared::cta.bulk_group.min.s64 [[[DST]]], [[[SRC]]], [[SIZE]];
define void @copy(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i16 %mask) {
  call void @llvm.nvvm.multimem.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i16 poison, i1 false)
  call void @llvm.nvvm.multimem.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i16 %mask, i1 true)
  call void @llvm.nvvm.multimem.cp.reduce.async.bulk.shared.cta.to.global.s64(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i32 1)
  ret void
}
