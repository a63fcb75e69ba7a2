; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx86 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx86 | %ptxas-verify -arch=sm_100a
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx86 -O0 | %ptxas-verify -arch=sm_100a

; The constants are the operator, the order, the scope and the accumulator.

; CHECK-LABEL: .func all_reduce(
; CHECK: multimem.ld_reduce.relaxed.sys.global.add.acc::f32.v4.bf16x2 [[SUM:{.*}]], [[[P:%rd[0-9]+]]];
; CHECK-NEXT: multimem.st.relaxed.sys.global.v4.bf16x2 [[[P]]], [[SUM]];
define void @all_reduce(ptr addrspace(1) %p) {
  %sum = call <4 x i32> @llvm.nvvm.multimem.ld_reduce.bf16x2.v4i32(ptr addrspace(1) %p, i32 0, i32 0, i32 3, i32 1)
  call void @llvm.nvvm.multimem.st.bf16x2.v4i32(ptr addrspace(1) %p, <4 x i32> %sum, i32 0, i32 3)
  ret void
}

; CHECK-LABEL: .func scalar(
; CHECK: multimem.ld_reduce.weak.global.max.s64 [[MAX:%rd[0-9]+]], [[[P:%rd[0-9]+]]];
; CHECK-NEXT: multimem.red.release.gpu.global.xor.b64 [[[P]]], [[MAX]];
define void @scalar(ptr addrspace(1) %p) {
  %max = call i64 @llvm.nvvm.multimem.ld_reduce.s64(ptr addrspace(1) %p, i32 2, i32 4, i32 4)
  call void @llvm.nvvm.multimem.red.b64(ptr addrspace(1) %p, i64 %max, i32 5, i32 2, i32 2)
  ret void
}

; Each half has a register of its own.
; CHECK-LABEL: .func halves(
; CHECK: multimem.ld_reduce.acquire.cta.global.min.v2.f16 [[MIN:{%rs[0-9]+, %rs[0-9]+}]], [
; CHECK: multimem.red.relaxed.sys.global.add.v2.f16 [{{%rd[0-9]+}}], [[MIN]];
define void @halves(ptr addrspace(1) %p) {
  %min = call <2 x half> @llvm.nvvm.multimem.ld_reduce.f16.v2f16(ptr addrspace(1) %p, i32 1, i32 1, i32 0, i32 0)
  call void @llvm.nvvm.multimem.red.f16.v2f16(ptr addrspace(1) %p, <2 x half> %min, i32 0, i32 0, i32 3)
  ret void
}

; Bytes pass through 8-bit registers, and keep their order.
; CHECK-LABEL: .func bytes(
; CHECK: multimem.ld_reduce.weak.global.add.acc::f16.v4.e4m3 {[[B0:%[a-z_0-9]+]], {{.*}}, [[B3:%[a-z_0-9]+]]}, [
; CHECK: cvt.u16.u8 [[FIRST:%rs[0-9]+]], [[B0]];
; CHECK: cvt.u16.u8 [[LAST:%rs[0-9]+]], [[B3]];
; CHECK-DAG: st.global.b8 [{{%rd[0-9]+}}], [[FIRST]];
; CHECK-DAG: st.global.b8 [{{%rd[0-9]+}}+7], [[LAST]];
define void @bytes(ptr addrspace(1) %p, ptr addrspace(1) %out) {
  %sum = call <4 x i8> @llvm.nvvm.multimem.ld_reduce.e4m3.v4i8(ptr addrspace(1) %p, i32 0, i32 4, i32 4, i32 1)
  %first = extractelement <4 x i8> %sum, i32 0
  %last = extractelement <4 x i8> %sum, i32 3
  %end = getelementptr i8, ptr addrspace(1) %out, i64 7
  store i8 %first, ptr addrspace(1) %out
  store i8 %last, ptr addrspace(1) %end
  ret void
}
