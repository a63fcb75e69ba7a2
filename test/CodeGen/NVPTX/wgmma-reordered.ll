; IR as optimizers leave it. Each move of an accumulator goes back to its side of
; the fence or wait, and nothing is added.
; RUN: llc < %s -mcpu=sm_90a -verify-machineinstrs -pass-remarks-missed=nvptx-wgmma 2>&1 | FileCheck %s --implicit-check-not=remark
; RUN: llc < %s -mcpu=sm_90a -O0 -verify-machineinstrs -pass-remarks-missed=nvptx-wgmma 2>&1 | FileCheck %s --implicit-check-not=remark
; RUN: llc < %s -mcpu=sm_90a | %ptxas-verify -arch=sm_90a

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: .entry sunk_input_and_lifted_use(
; CHECK: mul.rn.f32
; CHECK: wgmma.fence
; CHECK-NOT: .f32 %r
; CHECK: wgmma.mma_async{{.*}} {[[D0:%r[0-9]+]],
; CHECK-NOT: [[D0]]
; CHECK: wgmma.wait_group
; CHECK: mov.b32 [[X:%r[0-9]+]], [[D0]];
; CHECK: add.rn.f32 %r{{[0-9]+}}, [[X]],
define ptx_kernel void @sunk_input_and_lifted_use(ptr %out, i64 %a, <4 x float> %c) {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %scaled = fmul <4 x float> %c, splat (float 3.0)
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.tf32.tf32(<4 x float> %scaled, i64 %a, i64 %a, i1 true, i1 false, i1 false)
  %x = extractelement <4 x float> %d, i32 0
  %y = fadd float %x, 1.0
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  store float %y, ptr %out
  ret void
}

; One zero serves the loop and the path that skips it. The phis are per element.
; CHECK-LABEL: .entry zero_trip(
; CHECK: mov.b32 [[D0:%r[0-9]+]], 0;
; CHECK-NOT: [[D0]]
; CHECK: wgmma.mma_async{{.*}} {[[D0]],
; CHECK-NOT: [[D0]]
; CHECK: wgmma.wait_group.sync.aligned 0;
define ptx_kernel void @zero_trip(ptr %out, i64 %a, i32 %n) {
entry:
  %skip = icmp eq i32 %n, 0
  br i1 %skip, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %lo = phi i32 [ 0, %entry ], [ %d0, %loop ]
  %hi = phi i32 [ 0, %entry ], [ %d1, %loop ]
  %v0 = insertelement <2 x i32> poison, i32 %lo, i32 0
  %v1 = insertelement <2 x i32> %v0, i32 %hi, i32 1
  %c = bitcast <2 x i32> %v1 to <4 x half>
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x half> @llvm.nvvm.wgmma.mma_async.ss.e4m3.e4m3(<4 x half> %c, i64 %a, i64 %a, i1 true, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 1)
  %words = bitcast <4 x half> %d to <2 x i32>
  %d0 = extractelement <2 x i32> %words, i32 0
  %d1 = extractelement <2 x i32> %words, i32 1
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %r0 = phi i32 [ 0, %entry ], [ %d0, %loop ]
  %r1 = phi i32 [ 0, %entry ], [ %d1, %loop ]
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  %sum = add i32 %r0, %r1
  store i32 %sum, ptr %out
  ret void
}

; The product has been folded into the phi, above the wait.
; CHECK-LABEL: .entry folded_into_phi(
; CHECK-NOT: mul.rn.f32
; CHECK: wgmma.wait_group
; CHECK: mul.rn.f32
define ptx_kernel void @folded_into_phi(ptr %out, i64 %a, i1 %run) {
entry:
  br i1 %run, label %then, label %exit
then:
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.tf32.tf32(<4 x float> zeroinitializer, i64 %a, i64 %a, i1 true, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  %scaled = fmul <4 x float> %d, splat (float 3.0)
  br label %exit
exit:
  %r = phi <4 x float> [ zeroinitializer, %entry ], [ %scaled, %then ]
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  store <4 x float> %r, ptr %out
  ret void
}

; The first exit can only be taken on the first trip, and has that trip's value.
; CHECK-LABEL: .entry first_trip_exit(
; CHECK: wgmma.wait_group
; CHECK-NOT: wgmma.wait_group
define ptx_kernel void @first_trip_exit(ptr %out, i64 %a, i32 %n, i1 %run) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %c = phi <4 x i32> [ splat (i32 1), %entry ], [ %d, %body ]
  br i1 %run, label %body, label %exit
body:
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x i32> @llvm.nvvm.wgmma.mma_async.ss.s8.s8(<4 x i32> %c, i64 %a, i64 %a, i1 true, i1 false)
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = phi <4 x i32> [ splat (i32 1), %loop ], [ %d, %body ]
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  store <4 x i32> %r, ptr %out
  ret void
}

; Each word goes round the loop twice: whole, and as its upper half.
; CHECK-LABEL: .entry halves_in_two_phis(
; CHECK: wgmma.wait_group
; CHECK-NOT: wgmma.wait_group
define ptx_kernel void @halves_in_two_phis(ptr %out, i64 %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %word = phi i32 [ 0, %entry ], [ %d0, %loop ]
  %upper = phi i32 [ 0, %entry ], [ %d0.upper, %loop ]
  %other = phi i32 [ 0, %entry ], [ %d1, %loop ]
  %high = shl nuw i32 %upper, 16
  %low = and i32 %word, 65535
  %packed = or disjoint i32 %high, %low
  %v0 = insertelement <2 x i32> poison, i32 %packed, i32 0
  %v1 = insertelement <2 x i32> %v0, i32 %other, i32 1
  %c = bitcast <2 x i32> %v1 to <4 x half>
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x half> @llvm.nvvm.wgmma.mma_async.ss.e4m3.e4m3(<4 x half> %c, i64 %a, i64 %a, i1 true, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  %words = bitcast <4 x half> %d to <2 x i32>
  %d0 = extractelement <2 x i32> %words, i32 0
  %d1 = extractelement <2 x i32> %words, i32 1
  %d0.upper = lshr i32 %d0, 16
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  store <4 x half> %d, ptr %out
  ret void
}

; Only the element that the branch changes has a phi.
; CHECK-LABEL: .entry part_changed(
; CHECK: wgmma.commit_group
; CHECK-NOT: wgmma.wait_group
; CHECK: bra
; CHECK-COUNT-2: wgmma.wait_group
; CHECK-NOT: wgmma.wait_group
define ptx_kernel void @part_changed(ptr %out, i64 %a, i1 %clear) {
entry:
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x i32> @llvm.nvvm.wgmma.mma_async.ss.s8.s8(<4 x i32> zeroinitializer, i64 %a, i64 %a, i1 true, i1 false)
  %d0 = extractelement <4 x i32> %d, i32 0
  %d1 = extractelement <4 x i32> %d, i32 1
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  br i1 %clear, label %then, label %exit
then:
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  br label %exit
exit:
  %r0 = phi i32 [ 0, %then ], [ %d0, %entry ]
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  %sum = add i32 %r0, %d1
  store i32 %sum, ptr %out
  ret void
}
