; One run reports every error, exits with 1, and leaves no output.
; RUN: rm -f %t.ptx
; RUN: llc %s -mtriple=nvptx64 -mcpu=sm_80 -o %t.ptx 2> %t.log; test $? = 1
; RUN: test ! -e %t.ptx
; RUN: FileCheck %s --input-file=%t.log --implicit-check-not=error:
; RUN: not llc %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx78 -o /dev/null 2>&1 | FileCheck %s --check-prefix=PTX
; RUN: not llc %s -mtriple=nvptx -mcpu=sm_90 -o /dev/null 2>&1 | FileCheck %s --check-prefix=SHORT
; RUN: not llc %s -mtriple=nvptx64 -o /dev/null 2>&1 | FileCheck %s --check-prefix=DEFAULT
; RUN: not llc %s -mtriple=nvptx64 -mcpu=sm_101a -mattr=+ptx90 -o /dev/null 2>&1 | FileCheck %s --check-prefix=RENAMED
; RUN: not llc %s -mtriple=x86_64 -o /dev/null 2>&1 | FileCheck %s --check-prefix=HOST

; CHECK: error: in function 'reduce': cp.reduce.async.bulk.tensor.1d.{{.*}} needs sm_90 or later, but the target is sm_80
; PTX: error: in function 'reduce': cp.reduce.async.bulk.tensor.1d.{{.*}} needs PTX 8.0 (+ptx80), but the version is 7.8
; DEFAULT: error: in function 'reduce': {{.*}} but the target is sm_30
; RENAMED: error: in function 'reduce': {{.*}} needs sm_110a, the name that sm_101a has from PTX 9.0 on
; HOST: error: {{.*}}in function reduce {{.*}}: llvm.nvvm.cp.async.bulk.tensor.reduce.add.tile.1d needs an NVPTX target, but the triple is x86_64
define void @reduce(ptr %map, ptr addrspace(3) %src) {
  call void @llvm.nvvm.cp.async.bulk.tensor.reduce.add.tile.1d(ptr addrspace(3) %src, ptr %map, i32 0, i64 0, i1 false)
  ret void
}

; The target lacks the cast too, and selection would abort on it.
; CHECK: error: in function 'remote': mbarrier.arrive.{{.*}} needs sm_90 or later
; SHORT: error: in function 'remote': mbarrier.arrive.{{.*}} needs nvptx64, but the triple is 32-bit
define i32 @remote(ptr %p) {
  %mbar = addrspacecast ptr %p to ptr addrspace(7)
  call void @llvm.nvvm.mbarrier.arrive.scope.cta.space.cluster(ptr addrspace(7) %mbar, i32 1)
  %value = load i32, ptr addrspace(7) %mbar
  ret i32 %value
}

; CHECK: error: in function 'immediate': operand 'pending' of llvm.nvvm.cp.async.wait.group must be from 0 to 2147483647, but is -1
; CHECK: error: in function 'immediate': Intrinsic llvm.nvvm.tensormap.replace.swizzle.mode.p1 with value 4 is not supported on the given target. tensormap.replace.tile.swizzle_mode.global.b1024.b32 with "96B" needs sm_103a, but the target is sm_80
define void @immediate(ptr addrspace(1) %map) {
  call void @llvm.nvvm.cp.async.wait.group(i32 -1)
  call void @llvm.nvvm.tensormap.replace.swizzle.mode.p1(ptr addrspace(1) %map, i32 4)
  ret void
}
