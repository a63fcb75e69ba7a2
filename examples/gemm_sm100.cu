//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// D[M][N] = A[M][K] * B[N][K]^T on Blackwell, in bf16 with fp32 sums. M is any
// size; N and K are multiples of 8. This is assembled, but has not been run.
//
//   clang++ --cuda-gpu-arch=sm_100a -O3 gemm_sm100.cu -L$CUDA/lib64
//   -lcudart_static
//
// A pair of CTAs computes one 256 x 256 tile of D after another. Each loads
// half of A and half of B, and gets half of the rows in its tensor memory. One
// thread of the even CTA issues the MMAs for both. Tensor memory holds two
// tiles, so four warps store one while the next is computed.
//
//===----------------------------------------------------------------------===//

#include "host.h"
#include <algorithm>
#include <nvptx_async.h>

using namespace nvptx;

constexpr unsigned Pair = 2, Side = 256, Half = Side / Pair, TileK = 64;
constexpr unsigned Stages = 6, BothCtas = 0b11;
// The first warpgroup stores.
constexpr unsigned LoadWarp = 4, MmaWarp = 5, Threads = 6 * WarpThreads;

using Input = SharedTile<__bf16, Half, TileK>;
using Output = SharedTile<__bf16, WarpThreads, 64>;

struct Shared {
  Input A[Stages], B[Stages];
  Output D[WarpgroupWarps][2];
  Pipeline<Stages> Inputs; // Only the even CTA's stages become full.
  Pipeline<2> Results;     // Only the even CTA's stages become empty.
  TensorMemory<2 * Side, Pair> Memory;
};

// The size of the problem, in tiles and in steps along K.
struct Tiling {
  unsigned Rows, Columns, Steps;
};

#define DEVICE static __device__ __forceinline__

// Calls Visit(Top, Left) for each tile of this pair. They are numbered down the
// columns of bands 8 tiles high, so that those in progress share inputs in L2.
template <typename Visitor> DEVICE void forEachTile(Tiling T, Visitor Visit) {
  for (unsigned Tile = blockIdx.x / Pair; Tile < T.Rows * T.Columns;
       Tile += gridDim.x / Pair) {
    const unsigned Band = Tile / (8 * T.Columns),
                   Index = Tile % (8 * T.Columns);
    const unsigned Height = min(8u, T.Rows - 8 * Band);
    Visit((8 * Band + Index % Height) * Side, Index / Height * Side);
  }
}

DEVICE void load(Shared &S, const TileMap<Input> &A, const TileMap<Input> &B,
                 Tiling T) {
  const int Mine = clusterRank() * Half;
  Pipeline<Stages>::Step At;
  forEachTile(T, [&](int Top, int Left) {
#pragma unroll 1
    for (int K = 0; K < int(T.Steps * TileK); K += TileK, ++At) {
      S.Inputs.acquire(At);
      Barrier &Full = S.Inputs.full(At);
      if (clusterRank() == 0)
        Full.arriveAndExpect(Pair * 2 * sizeof(Input));
      tmaLoadForPair(S.A[At.stage()], A, {K, Top + Mine}, Full);
      tmaLoadForPair(S.B[At.stage()], B, {K, Left + Mine}, Full);
    }
  });
  S.Inputs.drain(At);
}

DEVICE auto getSums(Shared &S, Pipeline<2>::Step Result) {
  return S.Memory.matrix<float, Half, Side>(Result.stage() * Side);
}

// The whole warp runs the loops, so that ptxas counts in uniform registers.
DEVICE void multiply(Shared &S, Tiling T) {
  Pipeline<Stages>::Step At;
  Pipeline<2>::Step Result;
  forEachTile(T, [&](int, int) {
    const auto Sums = getSums(S, Result);
    S.Results.acquire(Result);
#pragma unroll 1
    for (unsigned I = 0; I < T.Steps; ++I, ++At) {
      S.Inputs.wait(At);
      __nvvm_tcgen05_fence_after_thread_sync();
      if (electInWarp()) {
        tcgen05Mma(Sums, view(S.A, At.stage()), view(S.B, At.stage()), I > 0);
        __nvvm_tcgen05_commit(&S.Inputs.empty(At), Pair, BothCtas);
      }
    }
    if (electInWarp())
      __nvvm_tcgen05_commit(&S.Results.full(Result), Pair, BothCtas);
    ++Result;
  });
  S.Results.drain(Result);
}

// Sends one row of each lane to D, from Top and Left on.
DEVICE void send(const float (&Row)[Output::Columns], Output &Buffer,
                 const TileMap<Output> &D, int Top, int Left) {
  __nvvm_cp_async_bulk_wait_group_read(1); // The other buffer may be in use.
  __syncwarp();
  const auto Pack = [&](unsigned I) {
    return __builtin_bit_cast(unsigned,
                              __nvvm_ff2bf16x2_rn(Row[I + 1], Row[I]));
  };
#pragma unroll
  for (unsigned I = 0; I < Output::Columns; I += 8) {
    const uint4 Chunk = {Pack(I), Pack(I + 2), Pack(I + 4), Pack(I + 6)};
    *reinterpret_cast<uint4 *>(&Buffer(laneIndex(), I)) = Chunk;
  }
  __nvvm_fence_proxy_async("shared::cta");
  __syncwarp();
  if (electInWarp()) {
    tmaStore(D, {Left, Top}, Buffer);
    __nvvm_cp_async_bulk_commit_group();
  }
  __syncwarp();
}

DEVICE void store(Shared &S, unsigned Warp, const TileMap<Output> &D,
                  Tiling T) {
  const int Mine = clusterRank() * Half + Warp * WarpThreads;
  Pipeline<2>::Step Result;
  forEachTile(T, [&](int Top, int Left) {
    S.Results.wait(Result);
    __syncwarp();
    __nvvm_tcgen05_fence_after_thread_sync();
#pragma unroll 1
    for (unsigned Part = 0; Part < Side / Output::Columns; ++Part) {
      float Row[Output::Columns];
      getSums(S, Result).load(Row, Part * Output::Columns);
      __nvvm_tcgen05_wait_ld();
      send(Row, S.D[Warp][Part % 2], D, Top + Mine,
           Left + Part * Output::Columns);
    }
    __nvvm_tcgen05_fence_before_thread_sync();
    S.Results.release(Result++, /*Rank=*/0);
  });
  __nvvm_cp_async_bulk_wait_group_read(0);
}

// A barrier for both CTAs that orders their use of tensor memory too.
DEVICE void syncPair() {
  __syncwarp();
  __nvvm_tcgen05_fence_before_thread_sync();
  syncCluster();
  __nvvm_tcgen05_fence_after_thread_sync();
}

extern "C" __global__ void __launch_bounds__(Threads, 1)
    __cluster_dims__(Pair, 1, 1)
        gemm(const __grid_constant__ TileMap<Input> A,
             const __grid_constant__ TileMap<Input> B,
             const __grid_constant__ TileMap<Output> D, Tiling T) {
  extern __shared__ Shared Memory[];
  Shared &S = Memory[0];
  const unsigned Warp = warpIndex();

  if (electInCta()) {
    S.Inputs.init(/*Commits=*/1, /*Releases=*/1);
    S.Results.init(/*Commits=*/1, /*Releases=*/Pair * WarpgroupThreads);
    publishBarriers();
  }
  syncPair(); // The other CTA must be running before we allocate with it.
  if (Warp == MmaWarp) {
    S.Memory.allocate();
    __nvvm_tcgen05_relinquish_alloc_permit(Pair);
  }
  syncPair();

  if (Warp < WarpgroupWarps) {
    store(S, Warp, D, T);
  } else if (Warp == LoadWarp) {
    if (electInWarp())
      load(S, A, B, T);
  } else if (clusterRank() == 0) {
    multiply(S, T);
  }

  syncPair();
  if (Warp == MmaWarp)
    S.Memory.free();
}

template <typename Tile> static TileMap<Tile> mapTiles(Matrix &Data) {
  TileMap<Tile> Map;
  TensorMapBuilder(reinterpret_cast<__bf16 *>(Data.data()),
                   {Data.Columns, Data.Rows})
      .tiled(Map)
      .exitIfFailed();
  return Map;
}

static bool test(unsigned M, unsigned N, unsigned K) {
  int Sms;
  CHECK(cudaDeviceGetAttribute(&Sms, cudaDevAttrMultiProcessorCount, 0));
  CHECK(cudaFuncSetAttribute(gemm, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             sizeof(Shared)));

  Matrix A(M, K, Matrix::Random), B(N, K, Matrix::Random);
  Matrix D(M, N, Matrix::NaNs);
  const Tiling T = {divideCeil(M, Side), divideCeil(N, Side),
                    divideCeil(K, TileK)};
  const unsigned Pairs = std::min(T.Rows * T.Columns, Sms / Pair);
  gemm<<<Pairs * Pair, Threads, sizeof(Shared)>>>(
      mapTiles<Input>(A), mapTiles<Input>(B), mapTiles<Output>(D), T);
  CHECK(cudaGetLastError());
  return checkProduct(A, B, D);
}

int main() {
  if (!canRun(gemm))
    return 0;
  // Less than a tile, many steps, and several tiles for each pair.
  return !(test(1, 8, 8) && test(300, 520, 1000) && test(4400, 2600, 136));
}
