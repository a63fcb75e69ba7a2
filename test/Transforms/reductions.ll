; RUN: opt -O3 -S -mtriple=nvptx64 < %s | FileCheck %s

; A multimem address stands for locations that have other addresses too, so
; even a weak access may reach another variable.

@data = addrspace(1) global i32 0
@multimem = addrspace(1) global i32 0

; CHECK-LABEL: @store_before_load_reduce(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: multimem.ld_reduce
; CHECK-NEXT: store i32 2
define i32 @store_before_load_reduce() {
  store i32 1, ptr addrspace(1) @data
  %sum = call i32 @llvm.nvvm.multimem.ld_reduce.u32(ptr addrspace(1) @multimem, i32 0, i32 4, i32 4)
  store i32 2, ptr addrspace(1) @data
  ret i32 %sum
}

; CHECK-LABEL: @load_after_store(
; CHECK: multimem.st
; CHECK-NEXT: load i32
define i32 @load_after_store() {
  store i32 1, ptr addrspace(1) @data
  call void @llvm.nvvm.multimem.st.b32(ptr addrspace(1) @multimem, i32 2, i32 4, i32 4)
  %v = load i32, ptr addrspace(1) @data
  ret i32 %v
}

; A release publishes the stores before it.
; CHECK-LABEL: @release(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: st.async
; CHECK-NEXT: store i32 2
; CHECK-NEXT: red.vec
; CHECK-NEXT: store i32 3
define void @release(ptr addrspace(1) noalias %flag) {
  store i32 1, ptr addrspace(1) @data
  call void @llvm.nvvm.st.async.gpu.i32(ptr addrspace(1) %flag, i32 1, i1 false)
  store i32 2, ptr addrspace(1) @data
  call void @llvm.nvvm.red.vec.f32.v2f32(ptr addrspace(1) %flag, <2 x float> splat (float 1.0), i64 0, i32 0, i32 2, i32 2, i1 false)
  store i32 3, ptr addrspace(1) @data
  ret void
}

; st.bulk overwrites its destination, and nothing else.
; CHECK-LABEL: @bulk(
; CHECK: st.bulk
; CHECK-NEXT: [[ZERO:%.*]] = load i32, ptr addrspace(3)
; CHECK-NEXT: add i32 [[ZERO]], 7
define i32 @bulk(ptr addrspace(3) %dst, i32 %size) {
  store i32 1, ptr addrspace(3) %dst
  store i32 7, ptr addrspace(1) @data
  call void @llvm.nvvm.st.bulk.shared.cta.i32(ptr addrspace(3) %dst, i32 %size, i64 0)
  %zero = load i32, ptr addrspace(3) %dst
  %seven = load i32, ptr addrspace(1) @data
  %sum = add i32 %zero, %seven
  ret i32 %sum
}

; Every thread of the warp takes part in movmatrix, so it is not sunk to its use.
; CHECK-LABEL: @converged(
; CHECK-NEXT: movmatrix
; CHECK-NEXT: br i1
define void @converged(i32 %a, i1 %some) {
  %d = call i32 @llvm.nvvm.movmatrix.sync.aligned.m8n8.trans.b16(i32 %a)
  br i1 %some, label %use, label %done
use:
  store i32 %d, ptr addrspace(1) @data
  br label %done
done:
  ret void
}
