; llc alone folds the builders, and keeps what is known only at run time.
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx86 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx86 -O0 | %ptxas-verify -arch=sm_100a

; f32 += bf16 * bf16 at 128x256 is 0x08400490.
; CHECK-LABEL: plain(
; CHECK: st.param.b32 [func_retval0], 138413200;
define i32 @plain() {
  %i = call i32 @llvm.nvvm.tcgen05.instr_desc(i32 1, i32 1, i32 1, i32 128, i32 256, i32 1, i1 false, i1 false, i1 false, i1 false, i1 false, i32 0, i1 false, i1 false, i32 0)
  ret i32 %i
}

; e2m1 with ue8m0 scales at 128x128 is 0x08a00480.
; CHECK-LABEL: scale_id(
; CHECK: shl.b32 %r{{[0-9]+}}, %r{{[0-9]+}}, 29;
; CHECK: or.b32 %r{{[0-9]+}}, %r{{[0-9]+}}, 144704640;
define i32 @scale_id(i32 %id) {
  %i = call i32 @llvm.nvvm.tcgen05.instr_desc.mxf4.block_scale(i32 0, i32 7, i32 7, i32 128, i32 128, i32 1, i1 false, i1 false, i1 false, i1 false, i1 false, i32 %id, i32 0, i1 false)
  ret i32 %i
}

; The high word, 0x40004040, depends on neither the address nor the distance.
; CHECK-LABEL: high_word(
; CHECK: st.param.b32 [func_retval0], 1073758272;
define i32 @high_word(ptr addrspace(3) %p, i32 %bytes) {
  %d = call i64 @llvm.nvvm.tcgen05.desc(ptr addrspace(3) %p, i32 16, i32 1024, i32 128, i32 0, i32 16, i1 false)
  %moved = call i64 @llvm.nvvm.tcgen05.desc.advance(i64 %d, i32 %bytes)
  %shifted = lshr i64 %moved, 32
  %high = trunc i64 %shifted to i32
  ret i32 %high
}
