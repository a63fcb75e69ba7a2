; RUN: not llc < %s -mtriple=nvptx64 -mcpu=sm_100a -o /dev/null 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=mixes

define void @pair() {
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg2()
  ret void
}

define void @recursive() {
  call void @recursive()
  call void @pair()
  ret void
}

; CHECK: error: in function 'pair': kernel 'calls' mixes CTA groups: llvm.nvvm.tcgen05.relinq.alloc.permit.cg2 has cta_group::2, but llvm.nvvm.tcgen05.relinq.alloc.permit.cg1 in 'calls' has cta_group::1
define ptx_kernel void @calls() {
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
  call void @recursive()
  ret void
}

@table = global ptr @pair

; CHECK: error: in function 'pair': kernel 'indirect' mixes CTA groups
define ptx_kernel void @indirect(ptr %callee) {
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
  call void %callee()
  ret void
}

; The weight-stationary MMA has no such operand, but is always of group 1.
; CHECK: error: in function 'mma': kernel 'mma' mixes CTA groups: llvm.nvvm.tcgen05.mma.ws.shared has cta_group::1, but llvm.nvvm.tcgen05.mma.shared has cta_group::2
define ptx_kernel void @mma(ptr addrspace(6) %d, i64 %desc, i32 %idesc) {
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %desc, i64 %desc, i32 %idesc, i1 true, i32 0, i32 2, i32 0)
  call void @llvm.nvvm.tcgen05.mma.ws.shared(ptr addrspace(6) %d, i64 %desc, i64 %desc, i32 %idesc, i1 true, i32 0, i32 0, i32 0)
  ret void
}

; Each kernel has its own group, and that of a tensor copy does not count.
define ptx_kernel void @copy(ptr addrspace(7) %dst, ptr addrspace(3) %mbar, ptr %map) {
  call void @pair()
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(ptr addrspace(7) %dst, ptr addrspace(3) %mbar, ptr %map, i32 0, i16 0, i64 0, i1 false, i1 false, i32 1)
  ret void
}

; CHECK: warning: in function 'unused': function 'unused' mixes CTA groups
define void @unused() {
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg2()
  ret void
}
