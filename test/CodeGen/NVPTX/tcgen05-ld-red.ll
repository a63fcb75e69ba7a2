; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_103a -mattr=+ptx88 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_103a -mattr=+ptx88 | %ptxas-verify -arch=sm_103a
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_110f -mattr=+ptx90 -O0 | %ptxas-verify -arch=sm_110f
; RUN: not llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx88 2>&1 | FileCheck %s --check-prefix=SM100

; SM100: tcgen05.ld.red.sync.aligned.32x32b.x2.min.u32 needs sm_103a, {{.*}}, but the target is sm_100a

; CHECK-LABEL: unsigned(
; CHECK:     ld.param.b32 [[T:%r[0-9]+]], [unsigned_param_0];
; CHECK:     tcgen05.ld.red.sync.aligned.32x32b.x2.min.u32 {[[A:%r[0-9]+]], [[B:%r[0-9]+]]}, [[MIN:%r[0-9]+]], [[[T]]];
; CHECK-DAG: st.global.v2.b32 [%rd{{[0-9]+}}], {[[A]], [[B]]};
; CHECK-DAG: st.param.b32 [func_retval0], [[MIN]];
define i32 @unsigned(ptr addrspace(6) %t, ptr addrspace(1) %out) {
  %r = call {<2 x i32>, i32} @llvm.nvvm.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %t, i32 0)
  %data = extractvalue {<2 x i32>, i32} %r, 0
  store <2 x i32> %data, ptr addrspace(1) %out
  %min = extractvalue {<2 x i32>, i32} %r, 1
  ret i32 %min
}

; CHECK-LABEL: signed_split(
; CHECK: tcgen05.ld.red.sync.aligned.16x32bx2.x4.max.s32 {%r{{.*}}}, [[MAX:%r[0-9]+]], [%r{{[0-9]+}}], 64;
; CHECK: st.param.b32 [func_retval0], [[MAX]];
define i32 @signed_split(ptr addrspace(6) %t) {
  %r = call {<4 x i32>, i32} @llvm.nvvm.tcgen05.ld.red.16x32bx2.x4.s32(ptr addrspace(6) %t, i64 64, i32 1)
  %max = extractvalue {<4 x i32>, i32} %r, 1
  ret i32 %max
}

; CHECK-LABEL: float_flags(
; CHECK: tcgen05.ld.red.sync.aligned.32x32b.x2.max.abs.f32
; CHECK: tcgen05.ld.red.sync.aligned.32x32b.x2.min.NaN.f32
define void @float_flags(ptr addrspace(6) %t) {
  call {<2 x float>, float} @llvm.nvvm.tcgen05.ld.red.32x32b.x2.f32(ptr addrspace(6) %t, i32 1, i1 true, i1 false)
  call {<2 x float>, float} @llvm.nvvm.tcgen05.ld.red.32x32b.x2.f32(ptr addrspace(6) %t, i32 0, i1 false, i1 true)
  ret void
}

; CHECK-LABEL: widest(
; CHECK: tcgen05.ld.red.sync.aligned.32x32b.x128.max.f32 {%r{{([0-9]+, %r){126}[0-9]+}}, [[LAST:%r[0-9]+]]}, %r
; CHECK: st.param.b32 [func_retval0], [[LAST]];
define float @widest(ptr addrspace(6) %t) {
  %r = call {<128 x float>, float} @llvm.nvvm.tcgen05.ld.red.32x32b.x128.f32(ptr addrspace(6) %t, i32 1, i1 false, i1 false)
  %data = extractvalue {<128 x float>, float} %r, 0
  %last = extractelement <128 x float> %data, i32 127
  ret float %last
}
