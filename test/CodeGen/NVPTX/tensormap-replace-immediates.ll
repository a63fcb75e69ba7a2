; The constants of tensormap.replace are immediates to the machine verifier too.

; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -verify-machineinstrs | FileCheck %s

; CHECK: tensormap.replace.tile.box_dim.global.b1024.b32 [%rd1], 1, %r1;
; CHECK: tensormap.replace.tile.rank.global.b1024.b32 [%rd1], %r1;
; CHECK: tensormap.replace.tile.elemtype.global.b1024.b32 [%rd1], 2;
; CHECK: tensormap.replace.tile.fill_mode.global.b1024.b32 [%rd1], 1;
; CHECK: tensormap.replace.tile.swizzle_mode.global.b1024.b32 [%rd1], 3;
define void @replace(ptr addrspace(1) %map, i32 %value) {
  call void @llvm.nvvm.tensormap.replace.box.dim(ptr addrspace(1) %map, i32 1, i32 %value)
  call void @llvm.nvvm.tensormap.replace.rank(ptr addrspace(1) %map, i32 %value)
  call void @llvm.nvvm.tensormap.replace.elemtype(ptr addrspace(1) %map, i32 2)
  call void @llvm.nvvm.tensormap.replace.fill.mode(ptr addrspace(1) %map, i32 1)
  call void @llvm.nvvm.tensormap.replace.swizzle.mode(ptr addrspace(1) %map, i32 3)
  ret void
}
