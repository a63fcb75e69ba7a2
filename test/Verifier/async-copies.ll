; RUN: not opt -passes=verify -disable-output %s 2>&1 | FileCheck %s

define void @f(ptr addrspace(1) %g, ptr addrspace(3) %s, ptr addrspace(7) %c, ptr %map) {
  ; CHECK: operand 'op' of llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.global.f32 must be 0, but is 1
  call void @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.global.f32(ptr addrspace(1) %g, ptr addrspace(3) %s, i32 16, i64 0, i1 false, i32 1)

  ; CHECK: operand 'prefetch_size' of llvm.nvvm.cp.async.cg.shared.global.16.L2 must be 0, 64, 128 or 256, but is 32
  call void @llvm.nvvm.cp.async.cg.shared.global.16.L2(ptr addrspace(3) %s, ptr addrspace(1) %g, i32 0, i64 0, i1 false, i1 false, i32 32)

  ; CHECK: operand 'cta_group' of llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.1d.cta_group must be 1 or 2, but is 0
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.1d.cta_group(ptr addrspace(3) %s, ptr addrspace(7) %c, ptr %map, i32 0, i64 0, i1 false, i32 0)

  ; CHECK: operand 'secondary' of llvm.nvvm.createpolicy.fractional must be 0 or 1, but is 3
  %policy = call i64 @llvm.nvvm.createpolicy.fractional(float 1.0, i1 true, i32 1, i32 3)

  ; CHECK: operand 'size' of llvm.nvvm.tensormap.cp_fenceproxy{{.*}} must be 128, but is 64
  call void @llvm.nvvm.tensormap.cp_fenceproxy.global.shared.tensormap_generic.release.gpu.sync.aligned(ptr addrspace(1) %g, ptr addrspace(3) %s, i32 64)
  ret void
}
