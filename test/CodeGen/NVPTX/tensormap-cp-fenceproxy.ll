; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx83 | FileCheck %s
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx83 | %ptxas-verify -arch=sm_90
; RUN: llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx83 -nvptx-short-ptr | %ptxas-verify -arch=sm_90

; CHECK-LABEL: publish(
; CHECK-DAG: ld.param.b64 [[DST:%rd[0-9]+]], [publish_param_0];
; CHECK-DAG: ld.param.b64 [[SRC:%rd[0-9]+]], [publish_param_1];
; CHECK: tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [[[DST]]], [[[SRC]]], 128;
define void @publish(ptr addrspace(1) %dst, ptr addrspace(3) %src) {
  call void @llvm.nvvm.tensormap.cp_fenceproxy.global.shared.tensormap_generic.release.gpu.sync.aligned(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 128)
  ret void
}
