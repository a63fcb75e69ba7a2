; An overloaded intrinsic takes any pointer that has a generic address.
; RUN: split-file %s %t
; RUN: llc < %t/converted.ll -mtriple=nvptx64 -mcpu=sm_90a -o %t.ptx 2>&1 \
; RUN:   | FileCheck %t/converted.ll --check-prefix=WARN --implicit-check-not=": operand"
; RUN: FileCheck %t/converted.ll < %t.ptx
; RUN: %ptxas-verify -arch=sm_90a < %t.ptx
; RUN: llc < %t/converted.ll -mtriple=nvptx64 -mcpu=sm_90a -O0 -nvptx-short-ptr | %ptxas-verify -arch=sm_90a
; RUN: not llc < %t/refused.ll -mtriple=nvptx64 -mcpu=sm_80 -o /dev/null 2>&1 | FileCheck %t/refused.ll

;--- converted.ll
; CHECK: .version 8.3
; CHECK-LABEL: right(
; CHECK: tensormap.replace.tile.rank.b1024.b32
; CHECK: cvta.shared::cluster.u64 [[CLUSTER:%rd[0-9]+]],
; CHECK: tensormap.replace.tile.elemtype.b1024.b32 [[[CLUSTER]]], 2;
; CHECK: cvta.global.u64 [[GLOBAL:%rd[0-9]+]],
; CHECK: prefetch.tensormap [[[GLOBAL]]];
; CHECK: ldmatrix.sync.aligned.m8n8.x1.b16 {{.*}}, [[[CLUSTER]]];
; CHECK: stmatrix.sync.aligned.m8n8.x1.b16 [[[CLUSTER]]],
define void @right(ptr %generic, ptr addrspace(1) %global, ptr addrspace(7) %cluster) {
  call void @llvm.nvvm.tensormap.replace.rank.p0(ptr %generic, i32 1)
  call void @llvm.nvvm.tensormap.replace.elemtype.p7(ptr addrspace(7) %cluster, i32 2)
  call void @llvm.nvvm.prefetch.tensormap.p1(ptr addrspace(1) %global)
  %row = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p7(ptr addrspace(7) %cluster)
  call void @llvm.nvvm.stmatrix.sync.aligned.m8n8.x1.b16.p7(ptr addrspace(7) %cluster, i32 %row)
  ret void
}

; WARN: warning: in function 'wrong': operand 'src' of llvm.nvvm.ldmatrix.{{.*}} must point to shared memory, but points to global memory
; WARN: warning: in function 'wrong': operand 'map' of llvm.nvvm.tensormap.replace.rank is written, but points to constant memory
define i32 @wrong(ptr addrspace(1) %global, ptr addrspace(4) %constant) {
  %row = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p1(ptr addrspace(1) %global)
  call void @llvm.nvvm.tensormap.replace.rank.p4(ptr addrspace(4) %constant, i32 1)
  ret i32 %row
}

;--- refused.ll
; CHECK: error: in function 'refused': operand 'src' of llvm.nvvm.ldmatrix.{{.*}} must be ptr addrspace(3), or ptr, but is ptr addrspace(6)
; CHECK: error: in function 'refused': operand 'src' of llvm.nvvm.ldmatrix.{{.*}} but is ptr addrspace(7)
define void @refused(ptr addrspace(6) %tensor, ptr addrspace(7) %cluster) {
  call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p6(ptr addrspace(6) %tensor)
  call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p7(ptr addrspace(7) %cluster)
  ret void
}
