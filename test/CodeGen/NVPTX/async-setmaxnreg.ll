; llc warns of the kernels in which ptxas ignores setmaxnreg, and no others.
; RUN: split-file %s %t
; RUN: llc < %t/ignored.ll -mtriple=nvptx64 -mcpu=sm_90a -o %t.ptx 2>&1 \
; RUN:   | FileCheck %t/ignored.ll --implicit-check-not='will ignore'
; RUN: ptxas -arch=sm_90a %t.ptx -o %t.cubin 2>&1 | grep C7508 | count 2
; RUN: not llc < %t/refused.ll -mtriple=nvptx64 -mcpu=sm_90a -o /dev/null 2>&1 \
; RUN:   | FileCheck %t/refused.ll --implicit-check-not=error:

;--- ignored.ll
define void @shrink() {
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 168)
  ret void
}

; CHECK: warning: in function 'unbounded': ptxas will ignore setmaxnreg, because kernel 'unbounded' has no fixed register count
define ptx_kernel void @unbounded() {
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 48)
  ret void
}

; CHECK: warning: in function 'threads_only': ptxas will ignore setmaxnreg
define ptx_kernel void @threads_only() "nvvm.maxntid"="384" {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 232)
  ret void
}

define ptx_kernel void @bounds() "nvvm.reqntid"="384" "nvvm.minctasm"="1" {
  call void @shrink()
  ret void
}

define ptx_kernel void @limit() "nvvm.maxnreg"="40" {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 232)
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 200)
  ret void
}

;--- refused.ll
define void @shrink() {
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 176)
  ret void
}

; CHECK: error: in function 'shrink': setmaxnreg.dec to 176 registers must not exceed the 168 that kernel 'bounds' starts with
define ptx_kernel void @bounds() "nvvm.maxntid"="288" "nvvm.minctasm"="1" {
  call void @shrink()
  ret void
}

; CHECK: error: in function 'shrink': setmaxnreg.dec to 176 registers must not exceed the 160 that kernel 'raised' asks for with setmaxnreg.inc
define ptx_kernel void @raised() "nvvm.maxnreg"="200" {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 160)
  call void @shrink()
  ret void
}
