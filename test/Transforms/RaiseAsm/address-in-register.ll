; The optimizer sees the variable, but the PTX has a register, as it had before.
; RUN: opt -S -passes=nvptx-raise-asm %s | FileCheck %s --check-prefix=IR
; RUN: llc -mcpu=sm_90 %s -o - | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@bar = addrspace(3) global i64 poison

; IR:    @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @bar, i32 1)
; CHECK: mov.b64 [[R:%rd[0-9]+]], bar;
; CHECK: mbarrier.init.shared.b64 [[[R]]],
define void @f() {
  call void asm sideeffect "mbarrier.init.shared.b64 [$0], 1;", "r"(i32 ptrtoint (ptr addrspace(3) @bar to i32))
  ret void
}

; CHECK-LABEL: element(
; CHECK: shl.b32
; CHECK: add.s32
define void @element(ptr addrspace(3) %bars, i32 %stage) {
  %index = zext i32 %stage to i64
  %bar = getelementptr i64, ptr addrspace(3) %bars, i64 %index
  call void asm sideeffect "mbarrier.inval.shared.b64 [$0];", "r"(ptr addrspace(3) %bar)
  ret void
}
