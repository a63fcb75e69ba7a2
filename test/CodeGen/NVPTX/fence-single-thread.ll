; RUN: llc -mcpu=sm_90 %s -o - | FileCheck %s --implicit-check-not=fence. --implicit-check-not=membar.
; RUN: llc -mcpu=sm_90 %s -o - | %ptxas-verify -arch=sm_90

target triple = "nvptx64-nvidia-cuda"

; CHECK:      st.b32
; CHECK-NEXT: //MEMBARRIER
; CHECK-NEXT: st.b32
define void @f(ptr %p) {
  store i32 1, ptr %p
  fence syncscope("singlethread") seq_cst
  store i32 2, ptr %p
  ret void
}
