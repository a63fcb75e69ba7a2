; The optimizer keeps asynchronous copies and the accesses around them, and
; treats createpolicy as arithmetic.
; RUN: opt < %s -O3 -S | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; The first store is what is reduced, and reducing twice is not reducing once.
; CHECK-LABEL: @source_is_read(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: @llvm.nvvm.cp.reduce.async.bulk
; CHECK-NEXT: @llvm.nvvm.cp.reduce.async.bulk
; CHECK-NEXT: store i32 2
; CHECK-NEXT: @llvm.nvvm.multimem.cp.async.bulk
; CHECK-NEXT: store i32 3
; CHECK-NEXT: @llvm.nvvm.multimem.cp.reduce.async.bulk
; CHECK-NEXT: store i32 4
; CHECK-NEXT: @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.cluster
; CHECK-NEXT: store i32 5
define void @source_is_read(ptr addrspace(1) noalias %dst, ptr addrspace(3) noalias %src, ptr addrspace(7) %peer, ptr addrspace(7) %mbar) {
  store i32 1, ptr addrspace(3) %src
  call void @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.global.u32(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 16, i64 0, i1 false, i32 0)
  call void @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.global.u32(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 16, i64 0, i1 false, i32 0)
  store i32 2, ptr addrspace(3) %src
  call void @llvm.nvvm.multimem.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 16, i16 0, i1 false)
  store i32 3, ptr addrspace(3) %src
  call void @llvm.nvvm.multimem.cp.reduce.async.bulk.shared.cta.to.global.u32(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 16, i32 0)
  store i32 4, ptr addrspace(3) %src
  call void @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.cluster.u32(ptr addrspace(7) %peer, ptr addrspace(7) %mbar, ptr addrspace(3) %src, i32 16, i32 0)
  store i32 5, ptr addrspace(3) %src
  ret void
}

; The data arrives after the copy returns, so the load after the wait is needed
; even though nothing else can reach the buffer.
; CHECK-LABEL: @destination_is_written_late(
; CHECK-NEXT: @llvm.nvvm.cp.async.ca
; CHECK-NEXT: load i32
; CHECK-NEXT: @llvm.nvvm.cp.async.wait.all
; CHECK-NEXT: load i32
define i32 @destination_is_written_late(ptr addrspace(3) noalias %dst, ptr addrspace(1) %src, i1 %ignore) {
  call void @llvm.nvvm.cp.async.ca.shared.global.4.ignore_src(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 %ignore, i64 0, i1 false, i32 0)
  %early = load i32, ptr addrspace(3) %dst
  call void @llvm.nvvm.cp.async.wait.all()
  %late = load i32, ptr addrspace(3) %dst
  %change = sub i32 %late, %early
  ret i32 %change
}

; Each of these reads global memory; the tensor copy has no pointer to it.
; CHECK-LABEL: @global_is_read(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: @llvm.nvvm.cp.async.bulk.tensor
; CHECK-NEXT: store i32 2
; CHECK-NEXT: @llvm.nvvm.cp.async.bulk.global.to.shared.cta.ignore_oob
; CHECK-NEXT: store i32 3
; CHECK-NEXT: @llvm.nvvm.cp.async.cg
; CHECK-NEXT: store i32 4
define void @global_is_read(ptr addrspace(3) %dst, ptr addrspace(3) %mbar, ptr addrspace(7) %peer, ptr noalias %map, ptr addrspace(1) %data) {
  store i32 1, ptr addrspace(1) %data
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.1d.cta_group(ptr addrspace(3) %dst, ptr addrspace(7) %peer, ptr %map, i32 0, i64 0, i1 false, i32 2)
  store i32 2, ptr addrspace(1) %data
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cta.ignore_oob(ptr addrspace(3) %dst, ptr addrspace(3) %mbar, ptr addrspace(1) %data, i32 16, i32 0, i32 4, i64 0, i1 false)
  store i32 3, ptr addrspace(1) %data
  call void @llvm.nvvm.cp.async.cg.shared.global.16.L2(ptr addrspace(3) %dst, ptr addrspace(1) %data, i32 0, i64 0, i1 false, i1 false, i32 128)
  store i32 4, ptr addrspace(1) %data
  ret void
}

; cp_fenceproxy is a release, and the warp must execute it together.
; CHECK-LABEL: @release(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: @llvm.nvvm.tensormap.cp_fenceproxy
; CHECK-NEXT: store i32 2
; CHECK: Function Attrs: convergent
; CHECK-NEXT: declare void @llvm.nvvm.tensormap.cp_fenceproxy
define void @release(ptr addrspace(1) noalias %dst, ptr addrspace(3) %src, ptr addrspace(1) %other) {
  store i32 1, ptr addrspace(1) %other
  call void @llvm.nvvm.tensormap.cp_fenceproxy.global.shared.tensormap_generic.release.gpu.sync.aligned(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 128)
  store i32 2, ptr addrspace(1) %other
  ret void
}
declare void @llvm.nvvm.tensormap.cp_fenceproxy.global.shared.tensormap_generic.release.gpu.sync.aligned(ptr addrspace(1), ptr addrspace(3), i32)

; CHECK-LABEL: @policies_are_pure(
; CHECK-NEXT: ret i64 0
define i64 @policies_are_pure(ptr addrspace(1) %base, float %share) {
  %a = call i64 @llvm.nvvm.createpolicy.fractional(float %share, i1 true, i32 3, i32 0)
  %unused = call i64 @llvm.nvvm.createpolicy.range(ptr addrspace(1) %base, i32 16, i32 32, i32 3, i32 0)
  %converted = call i64 @llvm.nvvm.createpolicy.cvt(i64 %a)
  %b = call i64 @llvm.nvvm.createpolicy.fractional(float %share, i1 true, i32 3, i32 0)
  %difference = sub i64 %a, %b
  ret i64 %difference
}
