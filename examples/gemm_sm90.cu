//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// D[M][N] = A[M][K] * B[N][K]^T on Hopper, from bf16 or fp8 (e4m3) to bf16. M
// is any size; N and K are such that rows are whole 16 bytes, as TMA wants.
//
//   clang++ --cuda-gpu-arch=sm_90a -O3 gemm_sm90.cu -L$CUDA/lib64
//   -lcudart_static
//
// Each CTA stays on its SM and computes one 128 x 256 tile of D after another.
// One thread, the producer, has TMA fill a ring of stages in shared memory. Two
// warpgroups, the consumers, multiply them, 64 rows each. The two CTAs of a
// cluster work on tiles that lie one above the other, and so need the same part
// of B: each loads half of it for both.
//
// No code deals with the edges. TMA reads zeros outside a matrix, and drops
// writes there.
//
// Only the MMA knows the input type: all else takes two fp8 for one bf16. For
// fp8 the tensor cores keep fewer bits of a sum than fp32 has, as they do in
// cuBLASLt's fast accumulation.
//
//===----------------------------------------------------------------------===//

#include "host.h"

constexpr unsigned TileM = 128, TileN = 256, Stages = 4, ClusterSize = 2;
constexpr unsigned ConsumerWarps = 8, Threads = 32 * ConsumerWarps + 128;

// Every row in shared memory is 128 bytes, the width of the swizzle.
constexpr unsigned TileK = 64;
using Row = Bf16[TileK];

// A warp stores its 16 rows of a tile in parts that are one Row wide.
constexpr unsigned WarpM = 16, Parts = TileN / TileK;

struct Shared {
  Row A[Stages][TileM], B[Stages][TileN], D[ConsumerWarps][2][WarpM];
  uint64_t Full[Stages];  // The stage's data has arrived.
  uint64_t Empty[Stages]; // All consumers in the cluster are done with it.
};

// The size of the problem, in tiles of a whole cluster and in steps along K.
struct Tiling {
  unsigned Rows, Columns, Steps;
};

#define DEVICE static __device__ __forceinline__

// The column and row of D at which this CTA's tile starts. Tiles are numbered
// down the columns of a band 8 rows high, and the bands run back and forth. So
// those in progress form a square, and share most of their inputs in L2.
DEVICE int2 locate(unsigned Tile, Tiling T) {
  unsigned Band = Tile / (8 * T.Columns), Index = Tile % (8 * T.Columns);
  unsigned Height = min(8u, T.Rows - 8 * Band);
  unsigned X = Index / Height, Y = 8 * Band + Index % Height;
  return make_int2((Band % 2 ? T.Columns - 1 - X : X) * TileN,
                   (Y * ClusterSize + blockIdx.x % ClusterSize) * TileM);
}

// Both sides count their steps through the ring. The count gives the stage, and
// its lap gives the phase of that stage's barriers.
DEVICE void await(uint64_t *Barriers, unsigned Step) {
  while (!__nvvm_mbarrier_try_wait_parity(&Barriers[Step % Stages],
                                          Step / Stages % 2)) {
  }
}

DEVICE void produce(Shared &S, const CUtensorMap &A, const CUtensorMap &B,
                    Tiling T) {
  const unsigned Half = blockIdx.x % ClusterSize * (TileN / ClusterSize);
  // A new barrier counts as having finished the lap before its first.
  unsigned Step = Stages;
  // Every other tile runs along K backwards, to start on what is still in L2.
  bool Backwards = false;

  __nvvm_griddepcontrol_wait(); // The previous kernel may have written A or B.
  for (unsigned Tile = blockIdx.x / ClusterSize; Tile < T.Rows * T.Columns;
       Tile += gridDim.x / ClusterSize, Backwards = !Backwards) {
    const int2 At = locate(Tile, T);
#pragma unroll 1
    for (unsigned I = 0; I < T.Steps; ++I, ++Step) {
      const int K = (Backwards ? T.Steps - 1 - I : I) * TileK;
      const unsigned Stage = Step % Stages;
      uint64_t *Full = &S.Full[Stage];
      await(S.Empty, Step);
      __nvvm_mbarrier_arrive_expect_tx_cta(Full, (TileM + TileN) * sizeof(Row));
      __nvvm_cp_async_bulk_tensor_g2s(S.A[Stage], &A, {K, At.y}, Full);
      __nvvm_cp_async_bulk_tensor_g2s(S.B[Stage] + Half, &B,
                                      {K, At.x + int(Half)}, Full,
                                      /*cta_mask=*/(1 << ClusterSize) - 1);
    }
  }
  // The other CTA signals our barriers, so they must outlive its last step.
  for (unsigned I = 0; I < Stages; ++I)
    await(S.Empty, Step + I);
}

// The descriptor of the swizzled rows at Data, Offset bytes on.
DEVICE uint64_t describe(Row *Data, unsigned Offset) {
  const unsigned Next8Columns = 8 * sizeof(Bf16), Next8Rows = 8 * sizeof(Row);
  return __nvvm_wgmma_desc_advance(
      __nvvm_wgmma_desc(Data, Next8Columns, Next8Rows, /*swizzle=*/128),
      Offset);
}

// Starts Sum = A * B, or Sum += A * B, for the stage of one step.
template <typename Input>
DEVICE void multiply(Shared &S, unsigned Warp, unsigned Step,
                     float (&Sum)[TileN / 2], bool Add) {
  const unsigned Stage = Step % Stages;
  const uint64_t A = describe(S.A[0] + Warp / 4 * 64, Stage * sizeof(S.A[0]));
  const uint64_t B = describe(S.B[0], Stage * sizeof(S.B[0]));
  await(S.Full, Step);
  __nvvm_wgmma_fence();
#pragma unroll
  for (unsigned Offset = 0; Offset < sizeof(Row); Offset += 32, Add = true) {
    const uint64_t Left = __nvvm_wgmma_desc_advance(A, Offset);
    const uint64_t Right = __nvvm_wgmma_desc_advance(B, Offset);
    if constexpr (sizeof(Input) == sizeof(Fp8))
      __nvvm_wgmma_mma_async_ss_e4m3_e4m3(Sum, Left, Right, /*scale_d=*/Add);
    else
      __nvvm_wgmma_mma_async_ss_bf16_bf16(Sum, Left, Right, /*scale_d=*/Add);
  }
  __nvvm_wgmma_commit_group();
}

// Tells the producer of each CTA that this warp has finished reading a stage.
DEVICE void release(Shared &S, unsigned Step) {
  const unsigned Lane = threadIdx.x % 32;
  if (Lane < ClusterSize)
    __nvvm_mbarrier_arrive_cluster(
        __nvvm_mapa_shared(&S.Empty[Step % Stages], Lane));
}

// Sends one part of a warp's result to the tile of D that starts at At, through
// the warp's two buffers in turn.
DEVICE void store(Shared &S, unsigned Warp, const CUtensorMap &D, int2 At,
                  const uint32_t (&Result)[TileN / 4], unsigned Part) {
  const unsigned Lane = threadIdx.x % 32;
  Row *Buffer = S.D[Warp][Part % 2];
  __nvvm_cp_async_bulk_wait_group_read(1);
  __syncwarp();
#pragma unroll
  for (unsigned I = 0; I < 4; ++I) {
    // Each lane points at 8 elements of a 16 x 16 block, swizzled by their row.
    const unsigned Y = Lane % 16, X = (2 * I + Lane / 16) ^ (Y % 8);
    const uint32_t *P = &Result[16 * Part + 4 * I];
    __nvvm_stmatrix(&Buffer[Y][8 * X], {P[0], P[1], P[2], P[3]});
  }
  __nvvm_fence_proxy_async("shared::cta");
  __syncwarp();
  if (__nvvm_elect_sync()) {
    __nvvm_cp_async_bulk_tensor_s2g(
        &D, {At.x + int(Part * TileK), At.y + int(Warp * WarpM)}, Buffer);
    __nvvm_cp_async_bulk_commit_group();
  }
}

template <typename Input>
DEVICE void consume(Shared &S, unsigned Warp, const CUtensorMap &D, Tiling T) {
  float Sum[TileN / 2] = {};
  // The previous tile's sums, as pairs of bf16.
  uint32_t Result[TileN / 4] = {};
  unsigned Previous = blockIdx.x / ClusterSize, Step = 0;
  for (unsigned Tile = Previous; Tile < T.Rows * T.Columns;
       Previous = Tile, Tile += gridDim.x / ClusterSize) {
    const unsigned First = Step;
    const int2 At = locate(Previous, T);
    // The previous tile leaves a part at a time, while the tensor cores work.
#pragma unroll 1
    for (unsigned Part = 0; Part <= Parts; ++Part) {
#pragma unroll 1
      for (; Step <= First + Part * (T.Steps - 1) / Parts; ++Step) {
        multiply<Input>(S, Warp, Step, Sum, /*Add=*/Step != First);
        __nvvm_wgmma_wait_group(1);
        if (Step != First)
          release(S, Step - 1);
      }
      // Result stays in registers only if each index is a constant.
#pragma unroll
      for (unsigned Constant = 0; Constant < Parts; ++Constant)
        if (Constant == Part && Tile != Previous)
          store(S, Warp, D, At, Result, Constant);
    }
    __nvvm_wgmma_wait_group(0);
    release(S, Step - 1);
#pragma unroll
    for (unsigned I = 0; I < TileN / 4; ++I)
      Result[I] = __builtin_bit_cast(
          uint32_t, __nvvm_ff2bf16x2_rn(Sum[2 * I + 1], Sum[2 * I]));
  }
#pragma unroll
  for (unsigned Part = 0; Part < Parts; ++Part)
    store(S, Warp, D, locate(Previous, T), Result, Part);
  __nvvm_cp_async_bulk_wait_group_read(0);
}

template <typename Input>
__global__ void __launch_bounds__(Threads, 1)
    gemm(const __grid_constant__ CUtensorMap A,
         const __grid_constant__ CUtensorMap B,
         const __grid_constant__ CUtensorMap D, Tiling T) {
  // The swizzle repeats every 1024 bytes.
  extern __shared__ __align__(1024) Shared Memory[];
  Shared &S = Memory[0];

  if (threadIdx.x == 0) {
    __nvvm_prefetch_tensormap(&A);
    __nvvm_prefetch_tensormap(&B);
    __nvvm_prefetch_tensormap(&D);
    for (unsigned I = 0; I < Stages; ++I) {
      __nvvm_mbarrier_init_cta(&S.Full[I], 1);
      __nvvm_mbarrier_init_cta(&S.Empty[I], ClusterSize * ConsumerWarps);
    }
    __nvvm_fence_mbarrier_init();
  }
  __nvvm_barrier_cluster_arrive_relaxed_aligned();
  __nvvm_barrier_cluster_wait_aligned();
  __nvvm_griddepcontrol_launch_dependents();

  const unsigned Warp = threadIdx.x / 32;
  if (Warp < ConsumerWarps) {
    __nvvm_setmaxnreg_inc(232);
    consume<Input>(S, Warp, D, T);
  } else {
    __nvvm_setmaxnreg_dec(40);
    if (Warp == ConsumerWarps && __nvvm_elect_sync())
      produce(S, A, B, T);
  }
}

#ifndef NO_LAUNCHER
template <typename Input>
void launchGemm(const Input *A, const Input *B, Bf16 *D, unsigned M, unsigned N,
                unsigned K, cudaStream_t Stream = nullptr) {
  cudaLaunchAttribute Attributes[2] = {};
  Attributes[0].id = cudaLaunchAttributeClusterDimension;
  Attributes[0].val.clusterDim = {ClusterSize, 1, 1};
  // Set up while the previous kernel finishes.
  Attributes[1].id = cudaLaunchAttributeProgrammaticStreamSerialization;
  Attributes[1].val.programmaticStreamSerializationAllowed = true;
  cudaLaunchConfig_t Config = {ClusterSize, Threads,    sizeof(Shared),
                               Stream,      Attributes, 2};

  static const int MaxClusters = [&] {
    int Count;
    CHECK(cudaFuncSetAttribute(gemm<Input>,
                               cudaFuncAttributeMaxDynamicSharedMemorySize,
                               sizeof(Shared)));
    CHECK(cudaOccupancyMaxActiveClusters(&Count, gemm<Input>, &Config));
    return Count;
  }();

  const unsigned Width = K * sizeof(Input) / sizeof(Bf16);
  // Use no more clusters than it takes to finish in the fewest rounds.
  const Tiling T = {divideCeil(M, ClusterSize * TileM), divideCeil(N, TileN),
                    divideCeil(Width, TileK)};
  const CUtensorMap MapA = mapMatrix(A, M, K, TileM),
                    MapB = mapMatrix(B, N, K, TileN / ClusterSize),
                    MapD = mapMatrix(D, M, N, WarpM);
  const unsigned Rounds = divideCeil(T.Rows * T.Columns, MaxClusters);
  Config.gridDim = ClusterSize * divideCeil(T.Rows * T.Columns, Rounds);
  CHECK(cudaLaunchKernelEx(&Config, gemm<Input>, MapA, MapB, MapD, T));
}
#endif

#ifndef NO_MAIN
static bool testBf16(unsigned M, unsigned N, unsigned K) {
  Matrix A(M, K, Matrix::Random), B(N, K, Matrix::Random);
  Matrix D(M, N, Matrix::NaNs);
  launchGemm(A.data(), B.data(), D.data(), M, N, K);
  return checkProduct(A, B, D);
}

// Small integers are the same in both types, and their sums are exact.
static bool testFp8(unsigned M, unsigned N, unsigned K) {
  Matrix A(M, K, Matrix::Integers, 3), B(N, K, Matrix::Integers, 3);
  Matrix D(M, N, Matrix::NaNs);
  Array<Fp8> Left = A.toFp8(), Right = B.toFp8();
  launchGemm(Left.data(), Right.data(), D.data(), M, N, K);
  return checkProduct(A, B, D);
}

int main() {
  if (!haveHopper())
    return 0;
  // Less than a tile, many steps, and several tiles for each cluster.
  const unsigned Shapes[][3] = {{1, 8, 8}, {300, 520, 1000}, {3500, 2600, 136}};
  puts("bf16");
  for (auto [M, N, K] : Shapes)
    if (!testBf16(M, N, K))
      return 1;
  puts("fp8");
  for (auto [M, N, K] : Shapes)
    if (!testFp8(M, N, 2 * K))
      return 1;
  return 0;
}
#endif
