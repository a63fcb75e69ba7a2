; A run-time operand that is provably illegal gets a warning, since the call may
; never run. It stays in a register, where ptxas takes it.
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -o %t.ptx 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=": operand"
; RUN: %ptxas-verify -arch=sm_100a < %t.ptx
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -O0 | %ptxas-verify -arch=sm_100a

@tile = internal addrspace(3) global [1024 x i8] undef, align 128
@bytes = internal addrspace(3) global [64 x i8] undef, align 1

; CHECK: warning: in function 'constants': operand 'id' of llvm.nvvm.barrier.cta.sync.aligned.count must be from 0 to 15, but is 16
; CHECK: warning: in function 'constants': operand 'threads' of {{.*}} must be a multiple of 32 from 0 to 1024, but is 48
; CHECK: warning: in function 'constants': operand 'src_size' of {{.*}} must be from 0 to 4, but is 8
; CHECK: warning: in function 'constants': operand 'count' of llvm.nvvm.mbarrier.init.shared must be from 1 to 1048575, but is 0
; CHECK: warning: in function 'constants': operand 'columns' of {{.*}} must be 32, 64, 128, 256 or 512, but is 48
define ptx_kernel void @constants(ptr addrspace(1) %g) {
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 16, i32 48)
  call void @llvm.nvvm.cp.async.ca.shared.global.4.s(ptr addrspace(3) @tile, ptr addrspace(1) %g, i32 8)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @tile, i32 0)
  call void @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3) @tile, i32 48)
  ret void
}

; This one becomes a constant only after the check.
define ptx_kernel void @folded() {
  %id = add i32 8, 8
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 %id)
  ret void
}

; CHECK: warning: in function 'misaligned': operand 'mbar' of llvm.nvvm.mbarrier.inval must be aligned to 8 bytes, but is misaligned: bit 2 of its address is set
; CHECK: warning: in function 'misaligned': operand 'dst' of llvm.nvvm.cp.async.ca.shared.global.16 must be aligned to 16 bytes, but is misaligned: bit 3
define ptx_kernel void @misaligned(ptr addrspace(1) %g, i64 %i) {
  %mbar = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 4
  call void @llvm.nvvm.mbarrier.inval(ptr %mbar)
  %dst = getelementptr [2 x i64], ptr addrspace(3) @tile, i64 %i, i64 1
  call void @llvm.nvvm.cp.async.ca.shared.global.16(ptr addrspace(3) %dst, ptr addrspace(1) %g)
  ret void
}

; These may be aligned.
define ptx_kernel void @unknown(ptr addrspace(3) %p) {
  %a = getelementptr i8, ptr addrspace(3) %p, i64 4
  call void @llvm.nvvm.mbarrier.inval.shared(ptr addrspace(3) %a)
  %b = getelementptr i8, ptr addrspace(3) @bytes, i64 4
  call void @llvm.nvvm.mbarrier.inval.shared(ptr addrspace(3) %b)
  ret void
}
