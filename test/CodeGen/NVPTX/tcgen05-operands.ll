; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %ptxas-verify -arch=sm_100a < %t.ptx

@tile = addrspace(3) global [256 x i8] poison

; A descriptor is a value in a register, never a symbol or an address plus an offset.
; CHECK-LABEL: descriptors(
; CHECK-COUNT-2: tcgen05.mma{{.*}}], %rd{{[0-9]+}}, %rd{{[0-9]+}}, %r
define ptx_kernel void @descriptors(ptr addrspace(6) %d, i64 %a, i32 %idesc) {
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a, i64 ptrtoint (ptr addrspace(3) @tile to i64), i32 %idesc, i1 true, i32 0, i32 1, i32 0)
  %next = add i64 %a, 2
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a, i64 %next, i32 %idesc, i1 true, i32 0, i32 1, i32 0)
  ret void
}

; A generic address goes to the form with no state space.
; CHECK-LABEL: commit(
; CHECK: tcgen05.commit.cta_group::1.mbarrier::arrive::one.b64
; CHECK: tcgen05.commit.cta_group::1.mbarrier::arrive::one.multicast::cluster.b64
; CHECK: tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64
define void @commit(ptr %generic, ptr addrspace(3) %shared) {
  call void @llvm.nvvm.tcgen05.commit.cg1(ptr %generic)
  call void @llvm.nvvm.tcgen05.commit.mc.cg1(ptr %generic, i16 3)
  call void @llvm.nvvm.tcgen05.commit.shared.cg1(ptr addrspace(3) %shared)
  ret void
}
