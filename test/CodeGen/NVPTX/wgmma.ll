; The operands and modifiers of wgmma.mma_async, each in its place.
; RUN: llc < %s -mcpu=sm_90a -verify-machineinstrs | FileCheck %s
; RUN: llc < %s -mcpu=sm_90a | %ptxas-verify -arch=sm_90a
; RUN: llc < %s -mcpu=sm_90a -stop-after=finalize-isel | FileCheck %s --check-prefix=MIR --implicit-check-not=INLINEASM

target triple = "nvptx64-nvidia-cuda"

; CHECK: .version 8.4

; CHECK-LABEL: .entry shared_a(
; CHECK-DAG: ld.param.b64 [[A:%rd[0-9]+]], [shared_a_param_1];
; CHECK-DAG: ld.param.b64 [[B:%rd[0-9]+]], [shared_a_param_2];
; CHECK: wgmma.mma_async.sync.aligned.m64n8k16.f32.bf16.bf16 {%r{{[0-9]+}}, %r{{[0-9]+}}, %r{{[0-9]+}}, %r{{[0-9]+}}}, [[A]], [[B]], %p{{[0-9]+}}, -1, 1, 0, 1;
; MIR: ASYNC_wgmma_mma_async_ss_bf16_bf16
define ptx_kernel void @shared_a(ptr %out, i64 %a, i64 %b, i1 %add) {
  %c = load <4 x float>, ptr %out
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.bf16.bf16(<4 x float> %c, i64 %a, i64 %b, i1 %add, i1 true, i1 false, i1 false, i1 true)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  store <4 x float> %d, ptr %out
  ret void
}

; Twelve halves are six registers, and no machine value type.
; CHECK-LABEL: .entry odd_length(
; CHECK: wgmma.mma_async.sync.aligned.m64n24k32.f16.e4m3.e5m2 {{[{](%r[0-9]+, ){5}%r[0-9]+[}]}}, %rd
define ptx_kernel void @odd_length(ptr %out, i64 %a, i64 %b) {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <12 x half> @llvm.nvvm.wgmma.mma_async.ss.e4m3.e5m2(<12 x half> poison, i64 %a, i64 %b, i1 false, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  store <12 x half> %d, ptr %out
  ret void
}

; CHECK-LABEL: .entry sparse_register_a(
; CHECK-DAG: ld.param.b32 [[META:%r[0-9]+]], [sparse_register_a_param_3];
; CHECK-DAG: mov.b32 [[A0:%r[0-9]+]], 10;
; CHECK-DAG: mov.b32 [[A3:%r[0-9]+]], 13;
; CHECK: wgmma.fence
; CHECK: wgmma.mma_async.sp.sync.aligned.m64n8k64.satfinite.s32.s8.u8 {{{.*}}}, {[[A0]], %r{{[0-9]+}}, %r{{[0-9]+}}, [[A3]]}, %rd{{[0-9]+}}, [[META]], 0, %p{{[0-9]+}};
define ptx_kernel void @sparse_register_a(ptr %out, i64 %unused, i64 %b, i32 %meta) {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x i32> @llvm.nvvm.wgmma.mma_async.sp.rs.s8.u8(<4 x i32> zeroinitializer, <4 x i32> <i32 10, i32 11, i32 12, i32 13>, i64 %b, i32 %meta, i32 0, i1 true, i1 true)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  store <4 x i32> %d, ptr %out
  ret void
}
