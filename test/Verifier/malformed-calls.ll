; Each tool refuses a malformed call with a message and the exit status 1, and
; leaves no output.
; RUN: split-file %s %t
; RUN: for file in %t/*.ll; do \
; RUN:   for tool in llc 'opt -O2' 'clang --target=nvptx64-nvidia-cuda -S'; do \
; RUN:     rm -f %t.out; $tool $file -o %t.out 2> %t.log; test $? = 1 -a ! -e %t.out || exit 1; \
; RUN:     FileCheck $file --input-file=%t.log --implicit-check-not='Stack dump' || exit 1; \
; RUN:   done; \
; RUN: done

;--- invoke.ll
; CHECK: Cannot invoke an intrinsic
target triple = "nvptx64-nvidia-cuda"
define void @f() personality ptr null {
  invoke void @llvm.nvvm.wgmma.fence.sync.aligned() to label %done unwind label %pad
pad:
  landingpad i32 cleanup
  br label %done
done:
  ret void
}

;--- overload.ll
; CHECK: operand 'd' of llvm.nvvm.wgmma.mma_async.ss.bf16.bf16 must be
target triple = "nvptx64-nvidia-cuda"
define void @f(<vscale x 4 x float> %d) {
  call <vscale x 4 x float> @llvm.nvvm.wgmma.mma_async.ss.bf16.bf16.nxv4f32(<vscale x 4 x float> %d, i64 0, i64 0, i1 true, i1 false, i1 false, i1 false, i1 false)
  ret void
}

;--- signature.ll
; CHECK: {{[Ii]}}ntrinsic has incorrect
target triple = "nvptx64-nvidia-cuda"
declare void @llvm.nvvm.wgmma.mma_async.ss.bf16.bf16.v4f32(i32)
define void @f() {
  call void @llvm.nvvm.wgmma.mma_async.ss.bf16.bf16.v4f32(i32 0)
  ret void
}

;--- immediate.ll
; CHECK: immarg operand has non-immediate parameter
target triple = "nvptx64-nvidia-cuda"
define void @f(i32 %n) {
  call void @llvm.nvvm.cp.async.bulk.wait.group(i32 %n)
  ret void
}
