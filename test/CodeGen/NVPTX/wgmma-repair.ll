; A program that really does touch registers in flight gets the fence and wait
; that it lacks, and a remark for each.
; RUN: llc < %s -mcpu=sm_90a -verify-machineinstrs -pass-remarks-missed=nvptx-wgmma 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

target triple = "nvptx64-nvidia-cuda"

; REMARK: remark: {{.*}} waiting for every wgmma here
; REMARK: remark: {{.*}} adding a wgmma.fence here

; The wait comes before the branch, where the whole warp reaches it.
; CHECK: wgmma.fence
; CHECK-NEXT: wgmma.mma_async
; CHECK-NOT: bra
; CHECK: wgmma.commit_group
; CHECK-NEXT: wgmma.wait_group.sync.aligned 0;
; CHECK: bra
define void @f(ptr %out, i64 %a, i1 %add, i1 %leader) {
  %d = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.tf32.tf32(<4 x float> zeroinitializer, i64 %a, i64 %a, i1 %add, i1 false, i1 false)
  br i1 %leader, label %then, label %exit
then:
  store <4 x float> %d, ptr %out
  br label %exit
exit:
  ret void
}
