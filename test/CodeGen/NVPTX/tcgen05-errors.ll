; RUN: not llc < %s -mtriple=nvptx64 -mcpu=sm_110a -mattr=+ptx90 2>&1 | FileCheck %s

define void @operands(ptr addrspace(6) %t) {
  ; CHECK: error: {{.*}}'half_split' {{.*}} but is 4294967296
  call i32 @llvm.nvvm.tcgen05.ld.16x32bx2.x1(ptr addrspace(6) %t, i64 4294967296, i1 false)
  ; CHECK: warning: {{.*}}'columns' {{.*}} 32, 64, 128, 256 or 512, but is 96
  call void @llvm.nvvm.tcgen05.dealloc.cg1(ptr addrspace(6) %t, i32 96)
  ret void
}

define void @targets(ptr addrspace(6) %t, ptr addrspace(3) %p) {
  ; CHECK: error: {{.*}}tcgen05.desc needs sm_103a, but the target is sm_110a
  %d = call i64 @llvm.nvvm.tcgen05.desc(ptr addrspace(3) %p, i32 16, i32 1024, i32 128, i32 0, i32 16, i1 true)
  ; CHECK: error: {{.*}}tcgen05.instr_desc.mxf4.block_scale needs sm_103a
  %i = call i32 @llvm.nvvm.tcgen05.instr_desc.mxf4.block_scale(i32 0, i32 7, i32 7, i32 256, i32 128, i32 2, i1 false, i1 false, i1 false, i1 false, i1 false, i32 0, i32 0, i1 true)
  ; CHECK: error: {{.*}}tcgen05.mma{{.*}} needs sm_100a, sm_100f, sm_103a or sm_103f
  call void @llvm.nvvm.tcgen05.mma.shared.scale_d(ptr addrspace(6) %t, i64 %d, i64 %d, i32 %i, i1 true, i64 1, i32 0, i32 1, i32 0)
  ret void
}
