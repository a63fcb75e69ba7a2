; RUN: not opt -passes=verify -disable-output %s 2>&1 | FileCheck %s

define void @instructions(ptr addrspace(6) %t, i64 %d, i32 %i) {
  ; CHECK: operand 'op' of llvm.nvvm.tcgen05.ld.red.32x32b.x2.i32 must be 0 or 1, but is 2
  call {<2 x i32>, i32} @llvm.nvvm.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %t, i32 2)
  ; CHECK: operand 'cta_group' of llvm.nvvm.tcgen05.mma.shared.mxf4.block_scale.scale_vec_2x must be 1 or 2, but is 0
  call void @llvm.nvvm.tcgen05.mma.shared.mxf4.block_scale.scale_vec_2x(ptr addrspace(6) %t, i64 %d, i64 %d, i32 %i, i1 true, ptr addrspace(6) %t, ptr addrspace(6) %t, i32 0, i32 0)
  ret void
}

define void @descriptors(ptr addrspace(3) %p) {
  ; CHECK: operand 'swizzle' of llvm.nvvm.tcgen05.desc must be 0, 32, 64 or 128, but is 96
  call i64 @llvm.nvvm.tcgen05.desc(ptr addrspace(3) %p, i32 16, i32 1024, i32 96, i32 0, i32 16, i1 false)
  ; CHECK: an 'atom' of 32 needs 'swizzle' to be 128
  call i64 @llvm.nvvm.tcgen05.desc(ptr addrspace(3) %p, i32 16, i32 1024, i32 64, i32 0, i32 32, i1 false)
  ; CHECK: an 'm' of 256 needs 'cta_group' to be 2
  call i32 @llvm.nvvm.tcgen05.instr_desc(i32 1, i32 1, i32 1, i32 256, i32 256, i32 1, i1 false, i1 false, i1 false, i1 false, i1 false, i32 0, i1 false, i1 false, i32 0)
  ; CHECK: operand 'a_type' of llvm.nvvm.tcgen05.instr_desc.mxf4.block_scale must be 7, but is 3
  call i32 @llvm.nvvm.tcgen05.instr_desc.mxf4.block_scale(i32 0, i32 3, i32 7, i32 128, i32 128, i32 1, i1 false, i1 false, i1 false, i1 false, i1 false, i32 0, i32 0, i1 false)
  ret void
}
