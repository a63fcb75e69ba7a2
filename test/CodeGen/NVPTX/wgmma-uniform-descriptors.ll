; The lanes of a wgmma all compute lane 0's descriptors, which shows ptxas that
; they are uniform.
; RUN: llc -mcpu=sm_90a -disable-lsr -disable-cgp -stop-after=nvptx-shorten-descriptors < %s \
; RUN:   | FileCheck %s
; RUN: llc -mcpu=sm_90a < %s | %ptxas-verify -arch=sm_90a

target triple = "nvptx64-nvidia-cuda"

; The loop's counter is copied, and the store keeps the thread's own index.
; CHECK-LABEL: @counter(
; CHECK:      [[FIRST:%.*]] = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %{{.*}}, i32 0, i32 31)
; CHECK:      [[GROUP:%.*]] = lshr i32 [[FIRST]], 7
; CHECK:      %group = lshr i32 %tid, 7
; CHECK:      [[START:%.*]] = zext i32 [[GROUP]] to i64
; CHECK:      [[A:%.*]] = phi i64 [ [[START]], %entry ], [ [[NEXT:%.*]], %loop ]
; CHECK:      wgmma.mma_async{{.*}}, i64 [[A]], i64 0,
; CHECK:      [[NEXT]] = add i64 [[A]], %step
; CHECK:      store i32 %group,
define ptx_kernel void @counter(ptr addrspace(1) %out, i64 %step, i32 %trips) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %group = lshr i32 %tid, 7
  %start = zext i32 %group to i64
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  br label %loop
loop:
  %a = phi i64 [ %start, %entry ], [ %next, %loop ]
  %i = phi i32 [ %block, %entry ], [ %j, %loop ]
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.f16.f16(<4 x float> zeroinitializer, i64 %a, i64 0, i1 true, i1 false, i1 false, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  %next = add i64 %a, %step
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %trips
  br i1 %more, label %loop, label %exit
exit:
  store i32 %group, ptr addrspace(1) %out
  ret void
}

; Lane 0's index and this lane's %lane do not add up to anybody's descriptor.
; CHECK-LABEL: @other_divergence(
; CHECK-NOT: call {{.*}}shfl
define ptx_kernel void @other_divergence() {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %warp = sub i32 %tid, %lane
  %a = zext i32 %warp to i64
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.f16.f16(<4 x float> zeroinitializer, i64 %a, i64 0, i1 true, i1 false, i1 false, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret void
}

; Nor do lane 0's index and this lane's path.
; CHECK-LABEL: @divergent_join(
; CHECK-NOT: call {{.*}}shfl
define ptx_kernel void @divergent_join(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %odd = trunc i32 %tid to i1
  br i1 %odd, label %then, label %join
then:
  store i32 0, ptr addrspace(1) %out
  br label %join
join:
  %bit = phi i32 [ 0, %entry ], [ 1, %then ]
  %even = sub i32 %tid, %bit
  %a = zext i32 %even to i64
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.f16.f16(<4 x float> zeroinitializer, i64 %a, i64 0, i1 true, i1 false, i1 false, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret void
}

; Each lane counts up to 32 in its own number of trips, and then they meet.
; CHECK-LABEL: @uneven_trips(
; CHECK-NOT: call {{.*}}shfl
define ptx_kernel void @uneven_trips(i32 %end) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ %tid, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  %low = and i32 %next, 31
  %round = icmp eq i32 %low, 0
  br i1 %round, label %meet, label %latch
meet:
  call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %a = zext i32 %next to i64
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.f16.f16(<4 x float> zeroinitializer, i64 %a, i64 0, i1 true, i1 false, i1 false, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  %done = icmp uge i32 %next, %end
  br i1 %done, label %exit, label %latch
latch:
  br label %loop
exit:
  ret void
}

; A warp need not be together at the start of a device function.
; CHECK-LABEL: @device(
; CHECK-NOT: call {{.*}}shfl
define void @device() {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %group = lshr i32 %tid, 7
  %a = zext i32 %group to i64
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.f16.f16(<4 x float> zeroinitializer, i64 %a, i64 0, i1 true, i1 false, i1 false, i1 false, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret void
}
