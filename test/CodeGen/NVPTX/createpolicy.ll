; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_80 -mattr=+ptx74 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_80 -mattr=+ptx74 | %ptxas-verify -arch=sm_80

; CHECK-LABEL: whole(
; CHECK: createpolicy.fractional.L2::evict_last.b64 %rd{{[0-9]+}};
define i64 @whole() {
  %policy = call i64 @llvm.nvvm.createpolicy.fractional(float poison, i1 false, i32 3, i32 0)
  ret i64 %policy
}

; CHECK-LABEL: fractional(
; CHECK: createpolicy.fractional.L2::evict_normal.L2::evict_first.b64 %rd{{[0-9]+}}, %r{{[0-9]+}};
define i64 @fractional(float %share) {
  %policy = call i64 @llvm.nvvm.createpolicy.fractional(float %share, i1 true, i32 2, i32 1)
  ret i64 %policy
}

; CHECK-LABEL: half(
; CHECK: 0f3F000000
define i64 @half() {
  %policy = call i64 @llvm.nvvm.createpolicy.fractional(float 0.5, i1 true, i32 1, i32 0)
  ret i64 %policy
}

; CHECK-LABEL: range(
; CHECK-DAG: ld.param.b64 [[BASE:%rd[0-9]+]], [range_param_0];
; CHECK-DAG: ld.param.b32 [[PRIMARY:%r[0-9]+]], [range_param_1];
; CHECK-DAG: ld.param.b32 [[TOTAL:%r[0-9]+]], [range_param_2];
; CHECK: createpolicy.range.global.L2::evict_first.b64 %rd{{[0-9]+}}, [[[BASE]]], [[PRIMARY]], [[TOTAL]];
define i64 @range(ptr addrspace(1) %base, i32 %primary, i32 %total) {
  %policy = call i64 @llvm.nvvm.createpolicy.range(ptr addrspace(1) %base, i32 %primary, i32 %total, i32 1, i32 0)
  ret i64 %policy
}

; CHECK-LABEL: cvt(
; CHECK: ld.param.b64 [[PROPERTY:%rd[0-9]+]], [cvt_param_0];
; CHECK: createpolicy.cvt.L2.b64 %rd{{[0-9]+}}, [[PROPERTY]];
define i64 @cvt(i64 %property) {
  %policy = call i64 @llvm.nvvm.createpolicy.cvt(i64 %property)
  ret i64 %policy
}
