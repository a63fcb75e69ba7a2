; mma and cp read shared memory through their descriptors.
; RUN: opt -O3 -S -mtriple=nvptx64 %s | FileCheck %s

; CHECK-LABEL: @mma(
; CHECK-NEXT: store i32 1
define void @mma(ptr addrspace(3) %tile, ptr addrspace(6) %d, i64 %desc, i32 %idesc) convergent {
  store i32 1, ptr addrspace(3) %tile
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %desc, i64 %desc, i32 %idesc, i1 true, i32 0, i32 1, i32 0)
  store i32 2, ptr addrspace(3) %tile
  ret void
}

; CHECK-LABEL: @cp(
; CHECK-NEXT: store i32 1
define void @cp(ptr addrspace(3) %tile, ptr addrspace(6) %d, i64 %desc) convergent {
  store i32 1, ptr addrspace(3) %tile
  call void @llvm.nvvm.tcgen05.cp.128x256b.cg1(ptr addrspace(6) %d, i64 %desc)
  store i32 2, ptr addrspace(3) %tile
  ret void
}
