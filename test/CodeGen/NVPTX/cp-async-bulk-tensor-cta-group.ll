; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx86 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx86 | %ptxas-verify -arch=sm_100a
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx86 -nvptx-short-ptr | %ptxas-verify -arch=sm_100a

; CHECK-LABEL: im2col(
; CHECK-DAG: ld.param.b64 [[DST:%rd[0-9]+]], [im2col_param_0];
; CHECK-DAG: ld.param.b64 [[MBAR:%rd[0-9]+]], [im2col_param_1];
; CHECK-DAG: ld.param.b64 [[MAP:%rd[0-9]+]], [im2col_param_2];
; CHECK-DAG: ld.param.b32 [[C:%r[0-9]+]], [im2col_param_3];
; CHECK-DAG: ld.param.b32 [[W:%r[0-9]+]], [im2col_param_4];
; CHECK-DAG: ld.param.b32 [[N:%r[0-9]+]], [im2col_param_5];
; CHECK-DAG: ld.param.b16 [[HALO:%rs[0-9]+]], [im2col_param_6];
; CHECK-DAG: ld.param.b16 [[OFFSET:%rs[0-9]+]], [im2col_param_7];
; CHECK: cp.async.bulk.tensor.3d.shared::cta.global.im2col::w.mbarrier::complete_tx::bytes.cta_group::2 [[[DST]]], [[[MAP]], {[[C]], [[W]], [[N]]}], [[[MBAR]]], {[[HALO]], [[OFFSET]]};
define void @im2col(ptr addrspace(3) %dst, ptr addrspace(7) %mbar, ptr %map, i32 %c, i32 %w, i32 %n, i16 %halo, i16 %offset) {
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.im2col.w.3d.cta_group(ptr addrspace(3) %dst, ptr addrspace(7) %mbar, ptr %map, i32 %c, i32 %w, i32 %n, i16 %halo, i16 %offset, i64 poison, i1 false, i32 2)
  ret void
}

; The tensor map's address takes no offset, and the coordinate may be constant.
; CHECK-LABEL: second_map(
; CHECK: add.s64 [[MAP:%rd[0-9]+]], %rd{{[0-9]+}}, 128;
; CHECK: cp.async.bulk.tensor.1d.shared::cta.global.tile.mbarrier::complete_tx::bytes.L2::cache_hint.cta_group::1 [%rd{{[0-9]+}}], [[[MAP]], {
define void @second_map(ptr addrspace(3) %dst, ptr addrspace(7) %mbar, ptr %maps, i64 %hint) {
  %map = getelementptr inbounds i8, ptr %maps, i64 128
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.1d.cta_group(ptr addrspace(3) %dst, ptr addrspace(7) %mbar, ptr %map, i32 -8, i64 %hint, i1 true, i32 1)
  ret void
}
