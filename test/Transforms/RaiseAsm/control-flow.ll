; RUN: opt -S -passes=nvptx-raise-asm %s | FileCheck %s --implicit-check-not="asm sideeffect"
; RUN: llc -mcpu=sm_90a %s -o - | %ptxas-verify -arch=sm_90a

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @guard(
; CHECK:      [[NOT:%.*]] = xor i1 %p, true
; CHECK:      br i1 [[NOT]], label %[[THEN:.*]], label %[[END:.*]]
; CHECK:      [[THEN]]:
; CHECK-NEXT: @llvm.nvvm.fence.proxy.async()
; CHECK-NEXT: br label %[[END]]
define void @guard(i1 %p) {
  call void asm sideeffect "@!$0 fence.proxy.async;", "b"(i1 %p)
  ret void
}

; CHECK-LABEL: @constant_guards(
; CHECK-NEXT: @llvm.nvvm.fence.proxy.alias()
; CHECK-NEXT: ret void
define void @constant_guards() {
  call void asm sideeffect "@$0 fence.proxy.async; @!$0 fence.proxy.alias;", "b"(i1 false)
  ret void
}

; CHECK-LABEL: @spin(
; CHECK:      br label %[[LOOP:.*]]
; CHECK:      [[LOOP]]:
; CHECK-NEXT: [[DONE:%.*]] = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) %bar, i32 %phase)
; CHECK-NEXT: br i1 [[DONE]], label %asm.end, label %[[AGAIN:.*]]
; CHECK:      [[AGAIN]]:
; CHECK-NEXT: br label %[[LOOP]]
define void @spin(ptr addrspace(3) %bar, i32 %phase) {
  call void asm sideeffect "{ .reg .pred P1; WAIT: mbarrier.try_wait.parity.shared::cta.b64 P1, [$0], $1; @P1 bra DONE; bra WAIT; DONE: }", "r,r"(ptr addrspace(3) %bar, i32 %phase)
  ret void
}

; An output that a guard skips keeps the value tied to it.
; CHECK-LABEL: @elect(
; CHECK:      [[BOTH:%.*]] = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
; CHECK:      [[P:%.*]] = extractvalue { i32, i1 } [[BOTH]], 1
; CHECK-NEXT: [[R:%.*]] = select i1 [[P]], i32 1, i32 %old
; CHECK-NEXT: ret i32 [[R]]
define i32 @elect(i32 %old) {
  %r = call i32 asm sideeffect "{ .reg .pred %px; elect.sync _|%px, 0xffffffff; @%px mov.s32 $0, 1; }", "=r,0"(i32 %old)
  ret i32 %r
}

; CHECK-LABEL: @remote_arrive(
; CHECK:      [[P:%.*]] = icmp eq i32 %on, 1
; CHECK:      br i1 [[P]]
; CHECK:      @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) %bar, i32 %rank)
; CHECK:      @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cluster(
define void @remote_arrive(ptr addrspace(3) %bar, i32 %rank, i32 %on) {
  call void asm sideeffect "{ .reg .pred p; .reg .b32 at; setp.eq.u32 p, $2, 1; @p mapa.shared::cluster.u32 at, $0, $1; @p mbarrier.arrive.expect_tx.shared::cluster.b64 _, [at], 64; }", "r,r,r"(ptr addrspace(3) %bar, i32 %rank, i32 %on)
  ret void
}

; CHECK-LABEL: @static_alloca(
; CHECK-NEXT: alloca i32
define void @static_alloca(i1 %p) {
  call void asm sideeffect "@$0 fence.proxy.async;", "b"(i1 %p)
  %a = alloca i32
  store volatile i32 0, ptr %a
  ret void
}

; The loop around a raised one tests its counter after the decrement.
; CHECK-LABEL: @countdown(
; CHECK:      %next = add nsw i32 %i, -1
; CHECK-NEXT: icmp sgt i32 %next, 0
define void @countdown(i32 %bar, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [$0], 0; @!p bra L; }", "r"(i32 %bar)
  %next = add nsw i32 %i, -1
  %more = icmp samesign ugt i32 %i, 1
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
