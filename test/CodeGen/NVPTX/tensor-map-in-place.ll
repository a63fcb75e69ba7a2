; A tensor map that nothing writes is used where the kernel received it.
; RUN: llc < %s -mcpu=sm_90a -o %t.ptx
; RUN: FileCheck %s --implicit-check-not=__local_depot < %t.ptx
; RUN: %ptxas-verify -arch=sm_90a < %t.ptx
; RUN: opt -O3 %s | llc -mcpu=sm_90a | FileCheck %s --implicit-check-not=__local_depot

target triple = "nvptx64-nvidia-cuda"

%Map = type { [16 x i64] }
%Params = type { i64, [56 x i8], [2 x %Map] }

define internal void @by_value(ptr byval(%Map) align 64 %map) noinline {
  call void @llvm.nvvm.cp.async.bulk.tensor.prefetch.tile.1d(ptr %map, i32 0, i64 0, i1 false)
  ret void
}

; CHECK-LABEL: .entry parameter(
; CHECK: cvta.param.u64 [[MAP:%rd[0-9]+]]
; CHECK: cp.async.bulk.prefetch.tensor{{.*}} [[[MAP]],
define ptx_kernel void @parameter(ptr byval(%Map) align 64 %map) {
  call void @llvm.nvvm.cp.async.bulk.tensor.prefetch.tile.1d(ptr %map, i32 0, i64 0, i1 false)
  ret void
}

; CHECK-LABEL: .entry helper(
; CHECK: cvta.param.u64
; CHECK: call.uni by_value_in_place
define ptx_kernel void @helper(ptr byval(%Params) align 64 %params, i64 %i) {
  %map = getelementptr %Params, ptr %params, i64 0, i32 2, i64 %i
  call void @by_value(ptr byval(%Map) align 64 %map)
  ret void
}

; The optimizer may leave a copy in pieces.
; CHECK-LABEL: .entry pieces(
; CHECK-DAG: cvta.param.u64
; CHECK-DAG: add.s64 {{.*}}, 192;
; CHECK: cp.async.bulk.prefetch.tensor
define ptx_kernel void @pieces(ptr byval(%Params) align 64 %params) {
  %copy = alloca %Map, align 64
  %head = getelementptr i8, ptr %params, i64 192
  %word = load i64, ptr %head
  store i64 %word, ptr %copy
  %from = getelementptr i8, ptr %params, i64 200
  %to = getelementptr i8, ptr %copy, i64 8
  call void @llvm.memcpy(ptr %to, ptr %from, i64 120, i1 false)
  call void @llvm.nvvm.cp.async.bulk.tensor.prefetch.tile.1d(ptr %copy, i32 0, i64 0, i1 false)
  ret void
}

; CHECK-LABEL: .entry assembly(
; CHECK: cvta.param.u64
define ptx_kernel void @assembly(ptr byval(%Map) align 64 %map, i32 %tile, i32 %bar) {
  %address = ptrtoint ptr %map to i64
  call void asm sideeffect "prefetch.tensormap [$0];", "l,~{memory}"(i64 %address)
  call void asm sideeffect "cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$1, {$3}], [$2];", "r,l,r,r,~{memory}"(i32 %tile, i64 %address, i32 %bar, i32 0)
  ret void
}
