; Writes to the other members of a struct do not force its map into local memory.
; RUN: opt -O3 %s | llc -mcpu=sm_90a | FileCheck %s --implicit-check-not=__local_depot
; RUN: llc < %s -mcpu=sm_90a | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

%Map = type { [16 x i64] }
%Loader = type { %Map, i32 }

; CHECK-LABEL: .entry parameter(
; CHECK: cvta.param.u64 [[MAP:%rd[0-9]+]]
; CHECK: cp.async.bulk.prefetch.tensor{{.*}} [[[MAP]],
define ptx_kernel void @parameter(ptr byval(%Loader) align 64 %loader, i32 %x) {
  %member = getelementptr i8, ptr %loader, i64 128
  store i32 %x, ptr %member
  call void @llvm.nvvm.cp.async.bulk.tensor.prefetch.tile.1d(ptr %loader, i32 0, i64 0, i1 false)
  ret void
}

; CHECK-LABEL: .entry variable(
; CHECK: cvta.param.u64 [[MAP:%rd[0-9]+]]
; CHECK: cp.async.bulk.prefetch.tensor{{.*}} [[[MAP]],
define ptx_kernel void @variable(ptr byval(%Map) align 64 %map, i32 %x) {
  %loader = alloca %Loader, align 64
  call void @llvm.memcpy(ptr align 64 %loader, ptr align 64 %map, i64 128, i1 false)
  %member = getelementptr i8, ptr %loader, i64 128
  store i32 %x, ptr %member
  call void @llvm.nvvm.cp.async.bulk.tensor.prefetch.tile.1d(ptr %loader, i32 0, i64 0, i1 false)
  ret void
}
