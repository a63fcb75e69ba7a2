; Descriptor builders become arithmetic, and so fold.
; RUN: opt -passes=instcombine -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; 0x4000004000010042: address 1024 + 32, offsets 16 and 1024, 128-byte swizzle.
; CHECK-LABEL: @constant(
; CHECK-NEXT: ret i64 4611686293305360450
define i64 @constant() {
  %desc = call i64 @llvm.nvvm.wgmma.desc(ptr addrspace(3) inttoptr (i64 1024 to ptr addrspace(3)), i32 16, i32 1024, i32 128, i32 0)
  %next = call i64 @llvm.nvvm.wgmma.desc.advance(i64 %desc, i32 32)
  ret i64 %next
}

; The back end must still see a bad constant, to report it.
; CHECK-LABEL: @misaligned(
; CHECK-NEXT: call i64 @llvm.nvvm.wgmma.desc.advance(
define i64 @misaligned(i64 %desc) {
  %next = call i64 @llvm.nvvm.wgmma.desc.advance(i64 %desc, i32 8)
  ret i64 %next
}
