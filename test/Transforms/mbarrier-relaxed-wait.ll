; Other threads change what a relaxed wait returns, so it is no mere read.
; RUN: opt -O3 -S -mtriple=nvptx64 %s | FileCheck %s

define void @spin(ptr addrspace(3) %bar) noinline mustprogress convergent {
entry:
  br label %poll
poll:
  %done = call i1 @llvm.nvvm.mbarrier.try.wait.parity.relaxed.scope.cta.space.cta(ptr addrspace(3) %bar, i32 0)
  br i1 %done, label %exit, label %poll
exit:
  ret void
}

; CHECK-LABEL: @call_stays(
; CHECK-NEXT: call void @spin(
define void @call_stays(ptr addrspace(3) %bar) convergent {
  call void @spin(ptr addrspace(3) %bar)
  ret void
}

; CHECK-LABEL: @polls_stay_apart(
; CHECK-COUNT-2: call i1 @llvm.nvvm.mbarrier.test.wait.relaxed
define i1 @polls_stay_apart(ptr addrspace(3) %bar, i64 %state) convergent {
  %first = call i1 @llvm.nvvm.mbarrier.test.wait.relaxed.scope.cta.space.cta(ptr addrspace(3) %bar, i64 %state)
  %second = call i1 @llvm.nvvm.mbarrier.test.wait.relaxed.scope.cta.space.cta(ptr addrspace(3) %bar, i64 %state)
  %changed = xor i1 %first, %second
  ret i1 %changed
}
