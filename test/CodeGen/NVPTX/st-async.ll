; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100 -mattr=+ptx92 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100 -mattr=+ptx92 | %ptxas-verify -arch=sm_100
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100 -mattr=+ptx92 -nvptx-short-ptr -O0 | %ptxas-verify -arch=sm_100

; CHECK-LABEL: .func scalar(
; CHECK-DAG: ld.param.b64 [[DST:%rd[0-9]+]], [scalar_param_0];
; CHECK-DAG: ld.param.b64 [[VALUE:%rd[0-9]+]], [scalar_param_1];
; CHECK-DAG: ld.param.b64 [[MBAR:%rd[0-9]+]], [scalar_param_2];
; CHECK: st.async.shared::cluster.mbarrier::complete_tx::bytes.b64 [[[DST]]], [[VALUE]], [[[MBAR]]];
define void @scalar(ptr addrspace(7) %dst, i64 %value, ptr addrspace(7) %mbar) {
  call void @llvm.nvvm.st.async.i64(ptr addrspace(7) %dst, i64 %value, ptr addrspace(7) %mbar)
  ret void
}

; CHECK-LABEL: .func vector(
; CHECK: ld.param.v4.b32 [[VALUE:{.*}]], [vector_param_1];
; CHECK: st.async.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [{{%rd[0-9]+}}], [[VALUE]], [
define void @vector(ptr addrspace(7) %dst, <4 x i32> %value, ptr addrspace(7) %mbar) {
  call void @llvm.nvvm.st.async.v4i32(ptr addrspace(7) %dst, <4 x i32> %value, ptr addrspace(7) %mbar)
  ret void
}

; NVPTX has no registers of 128 or 8 bits, which these two need.
; CHECK-LABEL: .func wide(
; CHECK: ld.param.v2.b64 [[HALVES:{.*}]], [wide_param_1];
; CHECK: mov.b128 [[VALUE:%[a-z_0-9]+]], [[HALVES]];
; CHECK: st.async.shared::cluster.mbarrier::complete_tx::bytes.b128 [{{%rd[0-9]+}}], [[VALUE]], [
define void @wide(ptr addrspace(7) %dst, i128 %value, ptr addrspace(7) %mbar) {
  call void @llvm.nvvm.st.async.i128(ptr addrspace(7) %dst, i128 %value, ptr addrspace(7) %mbar)
  ret void
}

; CHECK-LABEL: .func byte(
; CHECK: ld.param.b8 [[WIDE:%rs[0-9]+]], [byte_param_1];
; CHECK: cvt.u8.u16 [[VALUE:%[a-z_0-9]+]], [[WIDE]];
; CHECK: st.async.release.gpu.global.b8 [{{%rd[0-9]+}}], [[VALUE]];
define void @byte(ptr addrspace(1) %dst, i8 %value) {
  call void @llvm.nvvm.st.async.gpu.i8(ptr addrspace(1) %dst, i8 %value, i1 false)
  ret void
}

; CHECK-LABEL: .func system(
; CHECK: st.async.release.sys.global.b16
; CHECK: st.async.mmio.release.sys.global.b32
define void @system(ptr addrspace(1) %dst, i16 %h, i32 %r) {
  call void @llvm.nvvm.st.async.sys.i16(ptr addrspace(1) %dst, i16 %h, i1 false)
  call void @llvm.nvvm.st.async.mmio.sys.i32(ptr addrspace(1) %dst, i32 %r)
  ret void
}

; CHECK-LABEL: .func reduce(
; CHECK: red.async.relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.dec.u32
; CHECK: red.async.release.gpu.global.add.s32
; CHECK: red.async.mmio.release.sys.global.add.u64
define void @reduce(ptr addrspace(7) %remote, ptr addrspace(7) %mbar, ptr addrspace(1) %global, i32 %r, i64 %l) {
  call void @llvm.nvvm.red.async.u32(ptr addrspace(7) %remote, i32 %r, ptr addrspace(7) %mbar, i32 7)
  call void @llvm.nvvm.red.async.release.s32(ptr addrspace(1) %global, i32 %r, i32 0, i32 2, i1 false)
  call void @llvm.nvvm.red.async.release.u64(ptr addrspace(1) %global, i64 %l, i32 0, i32 3, i1 true)
  ret void
}

; CHECK-LABEL: .func bulk(
; CHECK: st.bulk.shared::cta [{{%rd[0-9]+}}], {{%r[0-9]+}}, 0;
; CHECK: st.bulk [{{%rd[0-9]+}}], {{%r[0-9]+}}, 0;
define void @bulk(ptr addrspace(3) %shared, ptr %generic, i32 %size) {
  call void @llvm.nvvm.st.bulk.shared.cta.i32(ptr addrspace(3) %shared, i32 %size, i64 0)
  call void @llvm.nvvm.st.bulk.i32(ptr %generic, i32 %size, i64 0)
  ret void
}
