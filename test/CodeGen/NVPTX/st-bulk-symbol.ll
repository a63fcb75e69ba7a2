; ptxas refuses a symbol in the address of st.bulk.
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100 | %ptxas-verify -arch=sm_100
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100 -nvptx-short-ptr -O0 | %ptxas-verify -arch=sm_100

@tile = internal addrspace(3) global [2048 x i8] undef, align 16

; CHECK-COUNT-2: st.bulk.shared::cta [%rd{{[0-9]+}}],
define ptx_kernel void @clear() {
  call void @llvm.nvvm.st.bulk.shared.cta(ptr addrspace(3) @tile, i64 1024, i64 0)
  %half = getelementptr i8, ptr addrspace(3) @tile, i32 1024
  call void @llvm.nvvm.st.bulk.shared.cta.i32(ptr addrspace(3) %half, i32 1024, i64 0)
  ret void
}
