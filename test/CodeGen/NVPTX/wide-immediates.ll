; An i64 immediate that does not fit the instruction is refused, not truncated.
; RUN: not llc < %s -mtriple=nvptx64 -mcpu=sm_100a -o /dev/null 2>&1 | FileCheck %s

; CHECK-COUNT-2: error: {{.*}}half_split{{.*}}4294967298
define void @half_split(ptr addrspace(6) %t) {
  %v = call <2 x i32> @llvm.nvvm.tcgen05.ld.16x32bx2.x2(ptr addrspace(6) %t, i64 4294967298, i1 false)
  call void @llvm.nvvm.tcgen05.st.16x32bx2.x2(ptr addrspace(6) %t, i64 4294967298, <2 x i32> %v, i1 false)
  ret void
}
