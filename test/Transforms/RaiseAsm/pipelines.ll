; The pass is on by default, and one option turns it off.
; RUN: opt -S -O0 %s | FileCheck %s --check-prefix=IR
; RUN: opt -S -O3 %s | FileCheck %s --check-prefix=IR
; RUN: opt -S -O3 -disable-nvptx-raise-asm %s | grep 'asm sideeffect'
; RUN: llc -mcpu=sm_90 -O0 %s -o - | FileCheck %s --implicit-check-not="inline asm"
; RUN: llc -mcpu=sm_90 -disable-nvptx-raise-asm %s -o %t.off
; RUN: %stock/llc -mcpu=sm_90 %s -o - | diff - %t.off
; IR: @llvm.nvvm.fence.proxy.tensormap_generic.release.gpu()

; The default PTX version rises as it does for an intrinsic.
; CHECK: .version 8.3
; CHECK: fence.proxy.tensormap::generic.release.gpu;

; The legality checks apply, unless no target is named.
; RUN: not llc -mcpu=sm_80 %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=TARGET
; RUN: llc %s -o - | grep 'begin inline asm'
; TARGET: error: {{.*}}in function 'f': fence.proxy.tensormap::generic.release.gpu needs sm_90 or later, but the target is sm_80

target triple = "nvptx64-nvidia-cuda"

define void @f() {
  call void asm sideeffect "fence.proxy.tensormap::generic.release.gpu;", ""()
  ret void
}
