; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx92 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx92 | %ptxas-verify -arch=sm_90
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx92 -nvptx-short-ptr | %ptxas-verify -arch=sm_90

; CHECK: .version 9.2

; CHECK-LABEL: load(
; CHECK-DAG: ld.param.b64 [[DST:%rd[0-9]+]], [load_param_0];
; CHECK-DAG: ld.param.b64 [[MBAR:%rd[0-9]+]], [load_param_1];
; CHECK-DAG: ld.param.b64 [[SRC:%rd[0-9]+]], [load_param_2];
; CHECK-DAG: ld.param.b32 [[SIZE:%r[0-9]+]], [load_param_3];
; CHECK-DAG: ld.param.b32 [[LEFT:%r[0-9]+]], [load_param_4];
; CHECK-DAG: ld.param.b32 [[RIGHT:%r[0-9]+]], [load_param_5];
; CHECK-DAG: ld.param.b64 [[HINT:%rd[0-9]+]], [load_param_6];
; CHECK: cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes.L2::cache_hint.ignore_oob [[[DST]]], [[[SRC]]], [[SIZE]], [[LEFT]], [[RIGHT]], [[[MBAR]]], [[HINT]];
define void @load(ptr addrspace(3) %dst, ptr addrspace(3) %mbar, ptr addrspace(1) %src, i32 %size, i32 %left, i32 %right, i64 %hint) {
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cta.ignore_oob(ptr addrspace(3) %dst, ptr addrspace(3) %mbar, ptr addrspace(1) %src, i32 %size, i32 %left, i32 %right, i64 %hint, i1 true)
  ret void
}
