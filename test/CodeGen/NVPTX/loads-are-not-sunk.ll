; The machine sinker must not move a load past these to its only use.
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a | FileCheck %s

; CHECK-LABEL: tensor_reduce(
; CHECK: ld.global.b32
; CHECK: cp.reduce.async.bulk.tensor
define i32 @tensor_reduce(ptr addrspace(1) %p, ptr addrspace(3) %src, ptr %map, i1 %c) {
  %v = load i32, ptr addrspace(1) %p
  call void @llvm.nvvm.cp.async.bulk.tensor.reduce.add.tile.1d(ptr addrspace(3) %src, ptr %map, i32 0, i64 0, i1 false)
  br i1 %c, label %use, label %skip
use:
  store volatile i32 %v, ptr addrspace(1) %p
  ret i32 0
skip:
  ret i32 1
}

; CHECK-LABEL: tcgen05_fence(
; CHECK: ld.shared.b32
; CHECK: tcgen05.fence::before_thread_sync
define i32 @tcgen05_fence(ptr addrspace(3) %p, i1 %c) {
  %v = load i32, ptr addrspace(3) %p
  call void @llvm.nvvm.tcgen05.fence.before.thread.sync()
  br i1 %c, label %use, label %skip
use:
  store volatile i32 %v, ptr addrspace(3) %p
  ret i32 0
skip:
  ret i32 1
}
