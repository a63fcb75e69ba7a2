//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// D[M][N] = A[M][K] * B[N][K]^T on Ampere, from f16 to fp32, in any size.
//
//   clang++ --cuda-gpu-arch=sm_80 -O3 gemm_sm80.cu -L$CUDA/lib64
//   -lcudart_static
//
// Each CTA computes one 128 x 128 tile of D. While its four warps multiply one
// stage, cp.async fills the two after it. The same source builds for sm_75,
// where the copies are ordinary loads and stores.
//
//===----------------------------------------------------------------------===//

#include "host.h"
#include <nvptx_async.h>
#include <random>

using namespace nvptx;

constexpr unsigned TileM = 128, TileN = 128, TileK = 32, Stages = 3;
constexpr unsigned Warps = 4, Threads = Warps * WarpThreads;

/// Rows are \p Pitch elements apart, and each starts at a multiple of \p Bytes.
template <unsigned Bytes>
__global__ void __launch_bounds__(Threads)
    gemm(const _Float16 *A, const _Float16 *B, float *D, int M, int N, int K,
         size_t Pitch) {
  __shared__ SharedTile<_Float16, TileM, TileK> RingA[Stages];
  __shared__ SharedTile<_Float16, TileN, TileK> RingB[Stages];
  using Copy = AsyncCopy<Bytes, /*Prefetch=*/128>;

  const int Top = blockIdx.y * TileM, Left = blockIdx.x * TileN;
  // Each warp has a quarter of the tile.
  const unsigned Down = threadIdx.x / 64 * 64,
                 Across = threadIdx.x / 32 % 2 * 64;
  Accumulator<float, 64, 64, /*Warps=*/1> Sums = {};

  runCopyPipeline<Stages>(
      divideCeil(K, TileK),
      [&](int Step, unsigned Stage) {
        const int First = Step * TileK;
        Copy::template fill<Threads>(RingA[Stage], A + Top * Pitch + First,
                                     Pitch, M - Top, K - First);
        Copy::template fill<Threads>(RingB[Stage], B + Left * Pitch + First,
                                     Pitch, N - Left, K - First);
      },
      [&](int, unsigned Stage) {
        mmaSync(Sums, view(RingA, Stage).rows<64>(Down),
                view(RingB, Stage).rows<64>(Across));
      });

  Sums.forEach([&](int Row, int Column, float Sum) {
    const int Y = Top + Down + Row, X = Left + Across + Column;
    if (Y < M && X < N)
      D[size_t(Y) * N + X] = Sum;
  });
}

/// The elements are small integers, so the sums are exact.
static bool test(unsigned M, unsigned N, unsigned K) {
  // cp.async needs rows that start at a multiple of 4 bytes at least.
  const unsigned Pitch = K + K % 2;
  std::minstd_rand Bits;
  const auto Random = [&](size_t) { return _Float16(int(Bits() % 15) - 7); };
  Array<_Float16> A(M * Pitch, Random), B(N * Pitch, Random);
  Array<float> D(M * N, [](size_t) { return NAN; });

  const unsigned Bytes = Pitch % 8 == 0 ? 16 : Pitch % 4 == 0 ? 8 : 4;
  const auto Kernel = Bytes == 16 ? gemm<16> : Bytes == 8 ? gemm<8> : gemm<4>;
  Kernel<<<dim3(divideCeil(N, TileN), divideCeil(M, TileM)), Threads>>>(
      A.data(), B.data(), D.data(), M, N, K, Pitch);
  D.download();

  printf("%u x %u x %u, %u bytes at a time: ", M, N, K, Bytes);
  for (unsigned I = 0; I < M * N; ++I) {
    float Sum = 0;
    for (unsigned J = 0; J < K; ++J)
      Sum += float(A[I / N * Pitch + J]) * float(B[I % N * Pitch + J]);
    if (D[I] != Sum) {
      printf("D[%u][%u] is %g, but should be %g\n", I / N, I % N, D[I], Sum);
      return false;
    }
  }
  puts("correct");
  return true;
}

int main() {
  if (!canRun(gemm<16>))
    return 0;
  // Fewer steps than stages, whole tiles, and ragged edges with each copy.
  return !(test(1, 1, 1) && test(256, 384, 512) && test(130, 70, 63) &&
           test(200, 300, 203) && test(300, 200, 334));
}
