; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_80 -mattr=+ptx75 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_80 -mattr=+ptx75 | %ptxas-verify -arch=sm_80
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_80 -mattr=+ptx75 -nvptx-short-ptr | %ptxas-verify -arch=sm_80

; CHECK-LABEL: hints(
; CHECK-DAG: ld.param.b64 [[DST:%rd[0-9]+]], [hints_param_0];
; CHECK-DAG: ld.param.b64 [[SRC:%rd[0-9]+]], [hints_param_1];
; CHECK: cp.async.ca.shared.global.L2::64B [[[DST]]], [[[SRC]]], 4;
; CHECK: cp.async.ca.shared.global.L2::cache_hint [[[DST]]], [[[SRC]]], 8, %rd{{[0-9]+}};
; CHECK: cp.async.cg.shared.global.L2::cache_hint.L2::256B [[[DST]]], [[[SRC]]], 16, %r{{[0-9]+}}, %rd{{[0-9]+}};
define void @hints(ptr addrspace(3) %dst, ptr addrspace(1) %src, i32 %n, i64 %hint) {
  call void @llvm.nvvm.cp.async.ca.shared.global.4.L2(ptr addrspace(3) %dst, ptr addrspace(1) %src, i32 poison, i64 poison, i1 false, i1 false, i32 64)
  call void @llvm.nvvm.cp.async.ca.shared.global.8.L2(ptr addrspace(3) %dst, ptr addrspace(1) %src, i32 poison, i64 %hint, i1 false, i1 true, i32 0)
  call void @llvm.nvvm.cp.async.cg.shared.global.16.L2(ptr addrspace(3) %dst, ptr addrspace(1) %src, i32 %n, i64 %hint, i1 true, i1 true, i32 256)
  ret void
}

; CHECK-LABEL: ignore_src(
; CHECK: cp.async.ca.shared.global [%rd{{[0-9]+}}], [%rd{{[0-9]+}}], 16, %p{{[0-9]+}};
define void @ignore_src(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 %ignore) {
  call void @llvm.nvvm.cp.async.ca.shared.global.16.ignore_src(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 %ignore, i64 poison, i1 false, i32 0)
  ret void
}

; Only the operand's type tells ignore-src from a source size, so a constant
; must be in a predicate too: a plain 1 would copy one byte.
; CHECK-LABEL: ignore_src_constant(
; CHECK: cp.async.ca.shared.global [%rd{{[0-9]+}}], [%rd{{[0-9]+}}], 4, %p{{[0-9]+}};
; CHECK: cp.async.ca.shared.global [%rd{{[0-9]+}}], [%rd{{[0-9]+}}], 4, %p{{[0-9]+}};
define void @ignore_src_constant(ptr addrspace(3) %dst, ptr addrspace(1) %src) {
  call void @llvm.nvvm.cp.async.ca.shared.global.4.ignore_src(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 true, i64 poison, i1 false, i32 0)
  call void @llvm.nvvm.cp.async.ca.shared.global.4.ignore_src(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 false, i64 poison, i1 false, i32 0)
  ret void
}

@tile = internal addrspace(3) global [64 x i32] poison, align 16

; CHECK-LABEL: offsets(
; CHECK: cp.async.cg.shared.global.L2::128B [tile+32], [%rd{{[0-9]+}}+64], 16;
define void @offsets(ptr addrspace(1) %base) {
  %dst = getelementptr inbounds i8, ptr addrspace(3) @tile, i64 32
  %src = getelementptr inbounds i8, ptr addrspace(1) %base, i64 64
  call void @llvm.nvvm.cp.async.cg.shared.global.16.L2(ptr addrspace(3) %dst, ptr addrspace(1) %src, i32 poison, i64 poison, i1 false, i1 false, i32 128)
  ret void
}
