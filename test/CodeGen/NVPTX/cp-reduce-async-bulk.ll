; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx80 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx80 | %ptxas-verify -arch=sm_90
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx80 -nvptx-short-ptr | %ptxas-verify -arch=sm_90

; CHECK-LABEL: to_global(
; CHECK-DAG: ld.param.b64 [[DST:%rd[0-9]+]], [to_global_param_0];
; CHECK-DAG: ld.param.b64 [[SRC:%rd[0-9]+]], [to_global_param_1];
; CHECK-DAG: ld.param.b32 [[SIZE:%r[0-9]+]], [to_global_param_2];
; CHECK: cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f32 [[[DST]]], [[[SRC]]], [[SIZE]];
; CHECK: cp.reduce.async.bulk.global.shared::cta.bulk_group.add.noftz.bf16 [[[DST]]], [[[SRC]]], [[SIZE]];
; CHECK: cp.reduce.async.bulk.global.shared::cta.bulk_group.L2::cache_hint.max.f16 [[[DST]]], [[[SRC]]], [[SIZE]], %rd{{[0-9]+}};
define void @to_global(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i64 %hint) {
  call void @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.global.f32(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i64 poison, i1 false, i32 0)
  call void @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.global.bf16(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i64 poison, i1 false, i32 0)
  call void @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.global.f16(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i64 %hint, i1 true, i32 2)
  ret void
}

; CHECK-LABEL: to_cluster(
; CHECK-DAG: ld.param.b64 [[DST:%rd[0-9]+]], [to_cluster_param_0];
; CHECK-DAG: ld.param.b64 [[MBAR:%rd[0-9]+]], [to_cluster_param_1];
; CHECK-DAG: ld.param.b64 [[SRC:%rd[0-9]+]], [to_cluster_param_2];
; CHECK: cp.reduce.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes.xor.b32 [[[DST]]], [[[SRC]]], %r{{[0-9]+}}, [[[MBAR]]];
define void @to_cluster(ptr addrspace(7) %dst, ptr addrspace(7) %mbar, ptr addrspace(3) %src, i32 %size) {
  call void @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.cluster.b32(ptr addrspace(7) %dst, ptr addrspace(7) %mbar, ptr addrspace(3) %src, i32 %size, i32 7)
  ret void
}
