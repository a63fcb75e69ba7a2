; Threading the two branches would split the warp between two copies of the mma.
; RUN: opt -O3 -S -mtriple=nvptx64 %s | FileCheck %s

; CHECK: call {{.*}} @llvm.nvvm.mma
; CHECK-NOT: call {{.*}} @llvm.nvvm.mma
define void @between_branches(i32 %x, i1 %divergent, ptr %out, ptr %log) convergent {
entry:
  br i1 %divergent, label %before, label %multiply
before:
  store volatile i32 1, ptr %log
  br label %multiply
multiply:
  %d = call {i32, i32} @llvm.nvvm.mma.m8n8k16.row.col.s8(i32 %x, i32 %x, i32 %x, i32 %x)
  %d0 = extractvalue {i32, i32} %d, 0
  store i32 %d0, ptr %out
  br i1 %divergent, label %after, label %exit
after:
  store volatile i32 2, ptr %log
  br label %exit
exit:
  ret void
}
