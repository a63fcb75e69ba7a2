; One run reports every error, with what would work, and leaves no output.
; RUN: rm -f %t.ptx
; RUN: not llc %s -mcpu=sm_90 -o %t.ptx 2>&1 | FileCheck %s --check-prefixes=CHECK,TARGET
; RUN: not llc %s -mcpu=sm_90a -mattr=+ptx80 -o %t.ptx 2>&1 | FileCheck %s --check-prefixes=CHECK,PTX
; RUN: not ls %t.ptx

target triple = "nvptx64-nvidia-cuda"

define void @k(i64 %a, ptr addrspace(3) %tile) {
; TARGET: error: in function 'k': wgmma.fence.sync.aligned needs sm_90a, but the target is sm_90
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
; TARGET: error: in function 'k': wgmma.mma_async.sp.sync.aligned.m64n8k16.f32.tf32.tf32 needs sm_90a
; PTX: error: in function 'k': wgmma.mma_async.sp.{{.*}} needs PTX 8.2 (+ptx82), but the version is 8.0
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.sp.ss.tf32.tf32(<4 x float> poison, i64 %a, i64 %a, i32 0, i32 1, i1 false, i1 false, i1 false)
; CHECK: error: in function 'k': operand 'pending' of llvm.nvvm.wgmma.wait_group.sync.aligned must be from 0 to 2147483647, but is -1
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 -1)
; CHECK: warning: in function 'k': operand 'stride_offset' of llvm.nvvm.wgmma.desc must be a multiple of 16 from 0 to 262128, but is 8
  %desc = call i64 @llvm.nvvm.wgmma.desc(ptr addrspace(3) %tile, i32 0, i32 8, i32 0, i32 0)
; CHECK: error: in function 'k': llvm.nvvm.internal.pinned.read.i32 is internal to the back end
  %r = call i32 @llvm.nvvm.internal.pinned.read(i32 0)
  ret void
}
