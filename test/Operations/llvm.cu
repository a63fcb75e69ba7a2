// LLVM's tensor prefetches, with and without a cache hint, without inline
// assembly.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not="inline asm" < %t.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.ptx

template <int Rank> __device__ void tile(const void *map, long long policy) {
  int coords[Rank] = {};
  __nvvm_cp_async_bulk_prefetch_tensor(map, coords);
  __nvvm_cp_async_bulk_prefetch_tensor(map, coords, policy);
}

template <int Rank> __device__ void im2col(const void *map, long long policy) {
  int coords[Rank] = {};
  short offsets[Rank - 2] = {};
  __nvvm_cp_async_bulk_prefetch_tensor(map, coords, nullptr, "im2col", offsets);
  __nvvm_cp_async_bulk_prefetch_tensor(map, coords, policy, "im2col", offsets);
}

__global__ void prefetch(const void *map, long long policy) {
  // CHECK: prefetch.tensor.1d.L2.global.tile [
  // CHECK: prefetch.tensor.1d.L2.global.tile.L2::cache_hint [
  tile<1>(map, policy);
  // CHECK: prefetch.tensor.2d.L2.global.tile [
  // CHECK: prefetch.tensor.2d.L2.global.tile.L2::cache_hint [
  tile<2>(map, policy);
  // CHECK: prefetch.tensor.3d.L2.global.tile [
  // CHECK: prefetch.tensor.3d.L2.global.tile.L2::cache_hint [
  tile<3>(map, policy);
  // CHECK: prefetch.tensor.4d.L2.global.tile [
  // CHECK: prefetch.tensor.4d.L2.global.tile.L2::cache_hint [
  tile<4>(map, policy);
  // CHECK: prefetch.tensor.5d.L2.global.tile [
  // CHECK: prefetch.tensor.5d.L2.global.tile.L2::cache_hint [
  tile<5>(map, policy);
  // CHECK: prefetch.tensor.3d.L2.global.im2col [
  // CHECK: prefetch.tensor.3d.L2.global.im2col.L2::cache_hint [
  im2col<3>(map, policy);
  // CHECK: prefetch.tensor.4d.L2.global.im2col [
  // CHECK: prefetch.tensor.4d.L2.global.im2col.L2::cache_hint [
  im2col<4>(map, policy);
  // CHECK: prefetch.tensor.5d.L2.global.im2col [
  // CHECK: prefetch.tensor.5d.L2.global.im2col.L2::cache_hint [
  im2col<5>(map, policy);
}
