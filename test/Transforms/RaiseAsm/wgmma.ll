; RUN: opt -S -passes=nvptx-raise-asm %s | FileCheck %s
; RUN: llc -mcpu=sm_90a %s -o - | ptxas -v -arch=sm_90a -c - -o %t.o 2>&1 | not grep C75

target triple = "nvptx64-nvidia-cuda"

; The operand fences of the accumulator go, and so does the wait's pass-through.
; The fence on %n stays.
; CHECK-LABEL: @raised(
; CHECK:      call i32 asm sideeffect "", "=r,0"(i32 %n)
; CHECK-NOT:  {{ asm }}
; CHECK:      @llvm.nvvm.wgmma.fence.sync.aligned()
; CHECK-NOT:  {{ asm }}
; CHECK:      call <4 x half> @llvm.nvvm.wgmma.mma_async.ss.f16.f16.v4f16(<4 x half> %{{.*}}, i64 %a, i64 %b, i1 %{{.*}}, i1 false, i1 true, i1 true, i1 false)
; CHECK-NOT:  {{ asm }}
; CHECK:      @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
; CHECK-NOT:  {{ asm }}
; CHECK:      ret void
define ptx_kernel void @raised(ptr %out, i32 %x, i64 %a, i64 %b, i32 %n) {
  %both = call {i32, i32} asm sideeffect "", "=r,=r,0,1"(i32 %n, i32 %x)
  %m = extractvalue {i32, i32} %both, 0
  %c0 = extractvalue {i32, i32} %both, 1
  %c1 = call i32 asm sideeffect "", "=r,0,~{memory}"(i32 0)
  call void asm sideeffect "wgmma.fence.sync.aligned;", "~{memory}"()
  %d = call {i32, i32} asm sideeffect "{ .reg .pred p; setp.ne.b32 p, $4, 0; wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {$0, $1}, $2, $3, p, 1, $5, 1, 0; }", "=r,=r,l,l,r,n,0,1"(i64 %a, i64 %b, i32 %m, i32 -1, i32 %c0, i32 %c1)
  %d0 = extractvalue {i32, i32} %d, 0
  %d1 = extractvalue {i32, i32} %d, 1
  call void asm sideeffect "wgmma.commit_group.sync.aligned;", "~{memory}"()
  %w = call {i32, i32} asm sideeffect "// wait for regs: $0,$1\0A\09wgmma.wait_group.sync.aligned 0;", "=r,=r,0,1"(i32 %d0, i32 %d1)
  store {i32, i32} %w, ptr %out
  ret void
}

; One wgmma is not understood, so everything stays.
; CHECK-LABEL: @kept(
; CHECK-NOT:     @llvm.nvvm
; CHECK-COUNT-5: {{ asm }}
; CHECK-NEXT:    store
define ptx_kernel void @kept(ptr %out, i32 %x, i64 %a, i64 %b) {
  call void asm sideeffect "wgmma.fence.sync.aligned;", "~{memory}"()
  %d = call {i32, i32} asm sideeffect "{ .reg .b64 a; shl.b64 a, $2, 1; wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {$0, $1}, a, $3, 0, 1, 1, 0, 0; }", "=r,=r,l,l"(i64 %a, i64 %b)
  %d0 = extractvalue {i32, i32} %d, 0
  call void asm sideeffect "wgmma.commit_group.sync.aligned;", "~{memory}"()
  call void asm sideeffect "wgmma.wait_group.sync.aligned 0;", "~{memory}"()
  %r = call i32 asm sideeffect "", "=r,0,~{memory}"(i32 %d0)
  store i32 %r, ptr %out
  ret void
}
