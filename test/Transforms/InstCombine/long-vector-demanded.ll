; One extract of a long vector finds the elements that all of them demand.
; RUN: opt -passes=instcombine -S %s | FileCheck %s

; CHECK-LABEL: @unused_insert(
; CHECK-NOT: insertelement
; CHECK:     ret float
define float @unused_insert(<128 x float> %v, <128 x float> %w, float %x) {
  %with = insertelement <128 x float> %v, float %x, i64 100
  %sum = fadd <128 x float> %with, %w
  %a = extractelement <128 x float> %sum, i64 0
  %b = extractelement <128 x float> %sum, i64 1
  %r = fmul float %a, %b
  ret float %r
}
