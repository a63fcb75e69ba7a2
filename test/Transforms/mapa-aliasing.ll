; The rank may be the CTA's own, and then mapa's result is its argument.
; RUN: opt -O3 -S -mtriple=nvptx64 %s | FileCheck %s

@word = internal addrspace(3) global i32 poison

; CHECK-LABEL: @variable(
; CHECK: store i32 2
; CHECK-NEXT: load i32, ptr addrspace(3) @word
define i32 @variable(i32 %rank) {
  %peer = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @word, i32 %rank)
  store i32 1, ptr addrspace(3) @word
  store i32 2, ptr addrspace(7) %peer
  %seen = load i32, ptr addrspace(3) @word
  ret i32 %seen
}

; CHECK-LABEL: @restrict(
; CHECK: store i32 2
; CHECK-NEXT: load i32, ptr %own
define i32 @restrict(ptr noalias %own, i32 %rank) {
  %peer = call ptr @llvm.nvvm.mapa(ptr %own, i32 %rank)
  store i32 1, ptr %own
  store i32 2, ptr %peer
  %seen = load i32, ptr %own
  ret i32 %seen
}
