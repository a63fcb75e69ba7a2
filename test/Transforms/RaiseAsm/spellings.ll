; RUN: opt -S -passes=nvptx-raise-asm %s | FileCheck %s --implicit-check-not="asm sideeffect"
; RUN: llc -mcpu=sm_100a %s -o - | %ptxas-verify -arch=sm_100a

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @modifier_order(
; CHECK: @llvm.nvvm.mbarrier.complete.tx.scope.cluster.space.cluster(ptr addrspace(7) %{{.*}}, i32 %n)
define void @modifier_order(i32 %bar, i32 %n) {
  call void asm sideeffect "mbarrier.complete_tx.shared::cluster.relaxed.cluster.b64 [$0], $1;", "r,r"(i32 %bar, i32 %n)
  ret void
}

; CHECK-LABEL: @defaults(
; CHECK-NEXT: call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) %bar)
; CHECK: @llvm.nvvm.mbarrier.arrive.scope.cluster.space.cluster(ptr addrspace(7) %{{.*}}, i32 1)
; CHECK-NEXT: @llvm.nvvm.barrier.cta.sync.aligned.count(i32 1, i32 128)
define void @defaults(ptr addrspace(3) %bar, i32 %remote) {
  call void asm sideeffect "mbarrier.arrive.release.cta.shared::cta.b64 _, [$0];", "r"(ptr addrspace(3) %bar)
  call void asm sideeffect "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [$0];", "r"(i32 %remote)
  call void asm sideeffect "barrier.cta.sync.aligned 1, 0x80; // all of a warpgroup", ""()
  ret void
}

; A 32-bit address goes back to its pointer.
; CHECK-LABEL: @address(
; CHECK-NEXT: [[AT:%.*]] = getelementptr i8, ptr addrspace(3) %p, i64 -16
; CHECK: @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) [[AT]], i32 32)
define void @address(ptr addrspace(3) %p) {
  %wide = ptrtoint ptr addrspace(3) %p to i64
  %a = trunc i64 %wide to i32
  call void asm sideeffect "mbarrier.init.shared.b64 [ $0 + -16 ], /* count */ $1;", "r,n"(i32 %a, i32 32)
  ret void
}

; CHECK-LABEL: @own_cta(
; CHECK-NEXT: [[AT:%.*]] = addrspacecast ptr addrspace(3) %p to ptr addrspace(7)
; CHECK-NEXT: @llvm.nvvm.mbarrier.arrive.scope.cta.space.cluster(ptr addrspace(7) [[AT]], i32 1)
define void @own_cta(ptr addrspace(3) %p) {
  call void asm sideeffect "mbarrier.arrive.shared::cluster.b64 _, [$0];", "r"(ptr addrspace(3) %p)
  ret void
}

; CHECK-LABEL: @first_member(
; CHECK-NEXT: [[P:%.*]] = extractvalue { ptr addrspace(3), i32 } %view, 0
; CHECK-NEXT: @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) [[P]])
define void @first_member({ptr addrspace(3), i32} %view) {
  call void asm sideeffect "mbarrier.arrive.shared.b64 _, [$0];", "r"({ptr addrspace(3), i32} %view)
  ret void
}

; CHECK-LABEL: @pasted_number(
; CHECK: @llvm.nvvm.tcgen05.relinq.alloc.permit.cg2()
define void @pasted_number() {
  call void asm sideeffect "tcgen05.relinquish_alloc_permit.cta_group::$0.sync.aligned;", "n"(i32 2)
  ret void
}

; The width of a register tells src_size from ignore_src.
; CHECK-LABEL: @register_width(
; CHECK: @llvm.nvvm.cp.async.cg.shared.global.16.s(ptr addrspace(3) %dst, ptr addrspace(1) %src, i32 %n)
; CHECK: @llvm.nvvm.cp.async.cg.shared.global.16.ignore_src(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 %p,
define void @register_width(ptr addrspace(3) %dst, ptr addrspace(1) %src, i32 %n, i1 %p) {
  call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 16, $2;", "r,l,r"(ptr addrspace(3) %dst, ptr addrspace(1) %src, i32 %n)
  call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 16, $2;", "r,l,b"(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 %p)
  ret void
}
