//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The kernel of gemm_bf16.cu for -nogpuinc. This file stands in for the little
// that it takes from CUDA's headers and from examples/host.h.
//
//===----------------------------------------------------------------------===//

#include <__clang_cuda_builtin_vars.h>
#include <stdint.h>

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __grid_constant__ __attribute__((grid_constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(Bytes) __attribute__((aligned(Bytes)))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __syncwarp() __nvvm_bar_warp_sync(~0u)

struct alignas(128) CUtensorMap {
  uint64_t Opaque[16];
};
struct int2 {
  int x, y;
};
constexpr int2 make_int2(int X, int Y) { return {X, Y}; }
constexpr unsigned min(unsigned A, unsigned B) { return A < B ? A : B; }

using Bf16 = uint16_t;
using Fp8 = uint8_t;

#define NVPTX_ASYNC_EXAMPLES_HOST_H
#define NO_LAUNCHER
#define NO_MAIN
#include "../../examples/gemm_sm90.cu"

template __global__ void gemm<Bf16>(const __grid_constant__ CUtensorMap,
                                    const __grid_constant__ CUtensorMap,
                                    const __grid_constant__ CUtensorMap,
                                    Tiling);
