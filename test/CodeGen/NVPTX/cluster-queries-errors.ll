; RUN: not llc < %s -mtriple=nvptx64 -mcpu=sm_80 -o /dev/null 2>&1 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 | %ptxas-verify -arch=sm_90

; CHECK: error: {{.*}}in function rank {{.*}}: llvm.nvvm.read.ptx.sreg.cluster.ctarank needs sm_90 or later, but the target is sm_80
define i32 @rank() {
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  ret i32 %rank
}

; CHECK: error: {{.*}}in function count {{.*}}: llvm.nvvm.read.ptx.sreg.nclusterid.x needs sm_90
define i32 @count() {
  %count = call i32 @llvm.nvvm.read.ptx.sreg.nclusterid.x()
  ret i32 %count
}

; CHECK: error: {{.*}}in function explicit {{.*}}: llvm.nvvm.is_explicit_cluster needs sm_90
define i1 @explicit() {
  %is = call i1 @llvm.nvvm.is_explicit_cluster()
  ret i1 %is
}

; CHECK: error: {{.*}}in function remote {{.*}}: llvm.nvvm.isspacep.shared.cluster needs sm_90
define i1 @remote(ptr %p) {
  %is = call i1 @llvm.nvvm.isspacep.shared.cluster(ptr %p)
  ret i1 %is
}
