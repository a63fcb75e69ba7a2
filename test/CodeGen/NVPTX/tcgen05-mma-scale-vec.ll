; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx87 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx87 | %ptxas-verify -arch=sm_100a
; RUN: not llc < %s -mtriple=nvptx64 -mcpu=sm_100f -mattr=+ptx88 2>&1 | FileCheck %s --check-prefix=FAMILY
; RUN: not llc < %s -mtriple=nvptx64 -mcpu=sm_100a -mattr=+ptx86 2>&1 | FileCheck %s --check-prefix=PTX86

; FAMILY: scale_vec::1X{{.*}} needs sm_100a, sm_101a, sm_103a or sm_110a, but the target is sm_100f
; PTX86-NOT: scale_vec::1X
; PTX86: kind::mxf4nvf4.block_scale.scale_vec::4X{{.*}} needs PTX 8.7

; CHECK-LABEL: dense_shared(
; CHECK-DAG: ld.param.b32 [[D:%r[0-9]+]], [dense_shared_param_0];
; CHECK-DAG: ld.param.b64 [[A:%rd[0-9]+]], [dense_shared_param_1];
; CHECK-DAG: ld.param.b64 [[B:%rd[0-9]+]], [dense_shared_param_2];
; CHECK-DAG: ld.param.b32 [[I:%r[0-9]+]], [dense_shared_param_3];
; CHECK-DAG: ld.param.b32 [[SA:%r[0-9]+]], [dense_shared_param_5];
; CHECK-DAG: ld.param.b32 [[SB:%r[0-9]+]], [dense_shared_param_6];
; CHECK:      tcgen05.mma.cta_group::1.kind::mxf8f6f4.block_scale.scale_vec::1X.collector::a::discard
; CHECK-SAME: [[[D]]], [[A]], [[B]], [[I]], [[[SA]]], [[[SB]]], %p{{[0-9]+}};
define void @dense_shared(ptr addrspace(6) %d, i64 %a, i64 %b, i32 %i, i1 %p, ptr addrspace(6) %sa, ptr addrspace(6) %sb) {
  call void @llvm.nvvm.tcgen05.mma.shared.mxf8f6f4.block_scale.scale_vec_1x(ptr addrspace(6) %d, i64 %a, i64 %b, i32 %i, i1 %p, ptr addrspace(6) %sa, ptr addrspace(6) %sb, i32 1, i32 0)
  ret void
}

; CHECK-LABEL: sparse_tensor(
; CHECK-DAG: ld.param.b32 [[A:%r[0-9]+]], [sparse_tensor_param_1];
; CHECK-DAG: ld.param.b32 [[M:%r[0-9]+]], [sparse_tensor_param_4];
; CHECK:      tcgen05.mma.sp.cta_group::2.kind::mxf4nvf4.block_scale.scale_vec::4X.collector::a::fill
; CHECK-SAME: [%r{{[0-9]+}}], [[[A]]], %rd{{[0-9]+}}, [[[M]]], %r
define void @sparse_tensor(ptr addrspace(6) %d, ptr addrspace(6) %a, i64 %b, i32 %i, ptr addrspace(6) %m, ptr addrspace(6) %sa, ptr addrspace(6) %sb) {
  call void @llvm.nvvm.tcgen05.mma.sp.tensor.mxf4nvf4.block_scale.scale_vec_4x(ptr addrspace(6) %d, ptr addrspace(6) %a, i64 %b, i32 %i, i1 true, ptr addrspace(6) %m, ptr addrspace(6) %sa, ptr addrspace(6) %sb, i32 2, i32 2)
  ret void
}
