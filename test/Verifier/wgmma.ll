; RUN: not opt -passes=verify -disable-output %s 2>&1 | FileCheck %s

define void @f(i64 %a, ptr %p, ptr addrspace(3) %tile) {
; CHECK: operand 'd' of llvm.nvvm.wgmma.mma_async.ss.s8.s8 must be <n x i32> with n = 4, 8, 12 or 16, 24, ..., 128, but is <20 x i32>
  call <20 x i32> @llvm.nvvm.wgmma.mma_async.ss.s8.s8(<20 x i32> poison, i64 %a, i64 %a, i1 true, i1 false)
; CHECK: operand 'd' of {{.*}} must be <n x float> with n = 4, 8, ..., 128, or <n x half> with n = 4, 8, ..., 128, but is ptr
  call ptr @llvm.nvvm.wgmma.mma_async.ss.e4m3.e4m3(ptr %p, i64 %a, i64 %a, i1 true, i1 false, i1 false)
; CHECK: operand 'd' of {{.*}}tf32 must be <n x float> with n = 4, 8, ..., 128, but is <4 x half>
  call <4 x half> @llvm.nvvm.wgmma.mma_async.ss.tf32.tf32(<4 x half> poison, i64 %a, i64 %a, i1 true, i1 false, i1 false)
; CHECK: operand 'selector' of {{.*}} must be 0 or 1, but is 2
  call <4 x float> @llvm.nvvm.wgmma.mma_async.sp.ss.tf32.tf32(<4 x float> poison, i64 %a, i64 %a, i32 0, i32 2, i1 true, i1 false, i1 false)
; CHECK: operand 'swizzle' of llvm.nvvm.wgmma.desc must be 0, 32, 64 or 128, but is 1
  call i64 @llvm.nvvm.wgmma.desc(ptr addrspace(3) %tile, i32 0, i32 0, i32 1, i32 0)
  ret void
}
