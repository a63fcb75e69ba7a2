; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx81 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx81 | %ptxas-verify -arch=sm_90

; The constants are the operator, the order, the scope, and whether to use the
; cache hint.

; CHECK-LABEL: .func red(
; CHECK: ld.param.v4.b32 [[VALUE:{.*}]], [red_param_1];
; CHECK: red.relaxed.gpu.global.add.v4.f32 [{{%rd[0-9]+}}], [[VALUE]];
define void @red(ptr addrspace(1) %p, <4 x float> %v) {
  call void @llvm.nvvm.red.vec.f32.v4f32(ptr addrspace(1) %p, <4 x float> %v, i64 poison, i32 0, i32 0, i32 2, i1 false)
  ret void
}

; CHECK-LABEL: ) atom(
; CHECK-DAG: ld.param.v2.b32 [[VALUE:{.*}]], [atom_param_1];
; CHECK-DAG: ld.param.b64 [[HINT:%rd[0-9]+]], [atom_param_2];
; CHECK: atom.acq_rel.sys.global.max.noftz.L2::cache_hint.v2.bf16x2 [[OLD:{.*}]], [{{%rd[0-9]+}}], [[VALUE]], [[HINT]];
; CHECK: st.param.v2.b32 [func_retval0], [[OLD]];
define <2 x i32> @atom(ptr addrspace(1) %p, <2 x i32> %v, i64 %hint) {
  %old = call <2 x i32> @llvm.nvvm.atom.vec.bf16x2.v2i32(ptr addrspace(1) %p, <2 x i32> %v, i64 %hint, i32 2, i32 3, i32 3, i1 true)
  ret <2 x i32> %old
}

; An atom stays when nothing uses its result.
; CHECK-LABEL: .func unused(
; CHECK: atom.acquire.cta.global.min.noftz.v8.f16
define void @unused(ptr addrspace(1) %p, <8 x half> %v) {
  %old = call <8 x half> @llvm.nvvm.atom.vec.f16.v8f16(ptr addrspace(1) %p, <8 x half> %v, i64 poison, i32 1, i32 1, i32 0, i1 false)
  ret void
}
