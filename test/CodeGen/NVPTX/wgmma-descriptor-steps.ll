; The first descriptor of a block is two words, and the rest are steps from it.
; RUN: llc -mcpu=sm_90a < %s | FileCheck %s
; RUN: llc -mcpu=sm_90a < %s | %ptxas-verify -arch=sm_90a

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: by_hand(
; CHECK:     bfe.u32 [[FIELD:%r[0-9]+]], %r{{[0-9]+}}, 4, 14;
; CHECK-DAG: or.b32 [[LOW:%r[0-9]+]], [[FIELD]], 65536;
; CHECK-DAG: mov.b32 [[HIGH:%r[0-9]+]], 1073741888;
; CHECK:     mov.b64 [[A:%rd[0-9]+]], {[[LOW]], [[HIGH]]};
; CHECK:     add.s64 [[B:%rd[0-9]+]], [[A]], 512;
; CHECK:     wgmma.mma_async{{.*}}, [[A]], [[B]],
define <4 x float> @by_hand(i64 %address) {
  %shifted = lshr i64 %address, 4
  %field = and i64 %shifted, 16383
  %a = or disjoint i64 %field, u0x4000004000010000
  %b = add i64 %field, u0x4000004000010200
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.f16.f16(<4 x float> zeroinitializer, i64 %a, i64 %b, i1 true, i1 false, i1 false, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret <4 x float> %d
}

; A 32-bit sum that may wrap around is no 64-bit step.
; CHECK-LABEL: may_wrap(
; CHECK-NOT: add.s64
; CHECK:     add.s32 %r{{[0-9]+}}, %r{{[0-9]+}}, 512;
; CHECK-NOT: add.s64
; CHECK:     wgmma.mma_async
define <4 x float> @may_wrap(i32 %low) {
  %next = add i32 %low, 512
  %a = zext i32 %low to i64
  %b = zext i32 %next to i64
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.f16.f16(<4 x float> zeroinitializer, i64 %a, i64 %b, i1 true, i1 false, i1 false, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret <4 x float> %d
}

; Triton writes the words as a vector.
; CHECK-LABEL: words(
; CHECK: mov.b64 [[A:%rd[0-9]+]], {
; CHECK: add.s64 [[B:%rd[0-9]+]], [[A]], 2;
; CHECK: wgmma.mma_async{{.*}}, [[A]], [[B]],
define <4 x float> @words(i32 %address) {
  %low = and i32 %address, 16383
  %next = add nuw i32 %low, 2
  %a.words = insertelement <2 x i32> <i32 poison, i32 64>, i32 %low, i64 0
  %b.words = insertelement <2 x i32> <i32 poison, i32 64>, i32 %next, i64 0
  %a = bitcast <2 x i32> %a.words to i64
  %b = bitcast <2 x i32> %b.words to i64
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.f16.f16(<4 x float> zeroinitializer, i64 %a, i64 %b, i1 true, i1 false, i1 false, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret <4 x float> %d
}
