//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The forward pass of attention on Hopper: O = softmax(Q * K^T / sqrt(128)) * V
// with no mask. Each tensor is bf16 [Heads][Length][128], for any length.
//
//   clang++ --cuda-gpu-arch=sm_90a -O3 attention_sm90.cu -L$CUDA/lib64
//   -lcudart_static
//
// Each CTA stays on its SM and takes one tile of 128 queries after another. One
// thread, the producer, has TMA stream the keys and values past them. Two
// warpgroups, the consumers, have 64 queries each. Both products take A from
// registers: first the queries, and then the weights.
//
// The softmax hides behind the MMAs in the two ways of FlashAttention-3. A
// consumer weighs the scores of one step while its product with the values of
// the step before is in flight. And the consumers take turns to issue, so that
// one has the tensor cores while the other has the exponential unit.
//
//===----------------------------------------------------------------------===//

#include "host.h"
#include <nvptx_async.h>

using namespace nvptx;

constexpr unsigned HeadSize = 128, TileQueries = 128, TileKeys = 128;
constexpr unsigned Stages = 2, Consumers = 2, Share = TileQueries / Consumers;
constexpr unsigned Threads = (Consumers + 1) * WarpgroupThreads;

using QueryTile = SharedTile<__bf16, TileQueries, HeadSize>;
using KeyTile = SharedTile<__bf16, TileKeys, HeadSize>; // Values too.
using OutputTile = SharedTile<__bf16, Share, HeadSize>;
using Scores = Accumulator<float, Share, TileKeys>;
using Output = Accumulator<float, Share, HeadSize>;

/// Tiles on their way from the producer to the consumers.
template <typename Tile, unsigned Count> struct Ring : Pipeline<Count> {
  Tile Tiles[Count];
  using Step = PipelineStep<Count>;

  __device__ void load(Step At, const TileMap<Tile, 3> &Map, int Row,
                       int Head) {
    tmaLoad(view(Tiles, At.stage()), Map, {0, Row, Head},
            this->acquire(At, sizeof(Tile)));
  }
  __device__ auto await(Step At) {
    this->wait(At);
    return view(Tiles, At.stage());
  }
  /// Each warp of the consumers calls this when it has finished reading.
  __device__ void finish(Step At) {
    if (electInWarp())
      this->release(At);
  }
};

struct Shared {
  Ring<QueryTile, 1> Q;
  Ring<KeyTile, Stages> K, V;
  QueryTile O;
};

struct Problem {
  TileMap<QueryTile, 3> Q;
  TileMap<KeyTile, 3> K, V;
  TileMap<OutputTile, 3> O;
  unsigned Heads, Length;

  // The tiles of a head are neighbours, so CTAs share its keys in L2.
  constexpr unsigned perHead() const { return divideCeil(Length, TileQueries); }
  constexpr unsigned tiles() const { return Heads * perHead(); }
  constexpr int head(unsigned Tile) const { return Tile / perHead(); }
  constexpr int row(unsigned Tile) const {
    return Tile % perHead() * TileQueries;
  }
  // Keys are taken last to first, so only the first step needs a mask.
  constexpr int firstKey() const { return (Length - 1) / TileKeys * TileKeys; }
};

#define DEVICE __device__ __forceinline__

/// The running softmax of a thread's two rows. A quad of lanes shares them.
class Softmax {
public:
  /// Turns scores into weights, relative to the highest score so far.
  DEVICE void weigh(Scores &S) {
    // This is log2(e) / sqrt(HeadSize).
    constexpr float Scale = 1.44269504f / 11.3137085f;
    const float Old[] = {Max[0], Max[1]};
#pragma unroll
    for (unsigned I = 0; I < Scores::Size; ++I)
      Max[rowOf(I)] = fmaxf(Max[rowOf(I)], S[I]);
#pragma unroll
    for (unsigned Row = 0; Row < 2; ++Row) {
      Max[Row] = fmaxf(Max[Row], __shfl_xor_sync(~0u, Max[Row], 1));
      Max[Row] = fmaxf(Max[Row], __shfl_xor_sync(~0u, Max[Row], 2));
      Factor[Row] = __nvvm_ex2_approx_ftz_f((Old[Row] - Max[Row]) * Scale);
      Sum[Row] *= Factor[Row];
    }
#pragma unroll
    for (unsigned I = 0; I < Scores::Size; ++I) {
      S[I] = __nvvm_ex2_approx_ftz_f(fmaf(S[I], Scale, Max[rowOf(I)] * -Scale));
      Sum[rowOf(I)] += S[I];
    }
  }

  /// Makes sums from before the last weigh() relative to the same score.
  DEVICE void rescale(Output &O) const {
#pragma unroll
    for (unsigned I = 0; I < Output::Size; ++I)
      O[I] *= Factor[rowOf(I)];
  }

  /// Divides by the sum of all weights.
  DEVICE void normalize(Output &O) {
#pragma unroll
    for (unsigned Row = 0; Row < 2; ++Row) {
      Sum[Row] += __shfl_xor_sync(~0u, Sum[Row], 1);
      Sum[Row] += __shfl_xor_sync(~0u, Sum[Row], 2);
      Factor[Row] = __nvvm_rcp_approx_ftz_f(Sum[Row]);
    }
    rescale(O);
  }

private:
  static constexpr unsigned rowOf(unsigned I) { return Scores::row(I, 0) / 8; }

  float Max[2] = {-INFINITY, -INFINITY}, Sum[2] = {}, Factor[2];
};

// Consumer I has its turn when the other arrives at named barrier 1 + I.
static DEVICE void takeTurn(unsigned Consumer) {
  __nvvm_bar_cta_sync(1 + Consumer, Consumers * WarpgroupThreads);
}
static DEVICE void passTurn(unsigned Consumer) {
  __nvvm_bar_cta_arrive(2 - Consumer, Consumers * WarpgroupThreads);
}

/// Starts Sums += Left * Right^T, or Sums = Left * Right^T, as one group.
template <typename D, typename A, typename B>
static DEVICE void multiply(D &Sums, const A &Left, B Right, bool Add = true) {
  __nvvm_wgmma_fence();
  wgmma(Sums, Left, Right, Add);
  __nvvm_wgmma_commit_group();
}

static DEVICE void produce(Shared &M, const Problem &P) {
  PipelineStep<1> Round;
  PipelineStep<Stages> Step;
  for (unsigned Tile = blockIdx.x; Tile < P.tiles(); Tile += gridDim.x) {
    const int Head = P.head(Tile);
    M.Q.load(Round++, P.Q, P.row(Tile), Head);
    // The keys run one step ahead of the values, as the consumers do.
    int Key = P.firstKey();
    M.K.load(Step++, P.K, Key, Head);
#pragma unroll 1
    for (; Key > 0; Key -= TileKeys, ++Step) {
      M.K.load(Step, P.K, Key - TileKeys, Head);
      M.V.load(Step.previous(), P.V, Key, Head);
    }
    M.V.load(Step.previous(), P.V, 0, Head);
  }
}

static DEVICE void store(Shared &M, const Problem &P, unsigned Me,
                         unsigned Tile, const Output &O) {
  const auto Buffer = view(M.O).rows<Share>(Me * Share);
  __nvvm_cp_async_bulk_wait_group_read(0); // The last tile may still be here.
  syncWarpgroup();
  toFragment<__bf16>(O).store(Buffer);
  __nvvm_fence_proxy_async("shared::cta");
  syncWarpgroup();
  if (electInWarpgroup()) {
    tmaStore(P.O, {0, P.row(Tile) + int(Me * Share), P.head(Tile)}, Buffer);
    __nvvm_cp_async_bulk_commit_group();
  }
}

static DEVICE void consume(Shared &M, const Problem &P, unsigned Me) {
  PipelineStep<1> Round;
  PipelineStep<Stages> Step;
  if (Me == 1)
    passTurn(Me);
  for (unsigned Tile = blockIdx.x; Tile < P.tiles(); Tile += gridDim.x) {
    Fragment<__bf16, Share, HeadSize> Q;
    Q.load(M.Q.await(Round).rows<Share>(Me * Share));

    Scores S;
    const auto FirstKeys = M.K.await(Step);
    takeTurn(Me);
    multiply(S, Q, FirstKeys, /*Add=*/false);
    passTurn(Me);
    __nvvm_wgmma_wait_group(0);
    M.Q.finish(Round++);
    M.K.finish(Step++);
    // TMA gave zeros for the keys past the end, but they must have no weight.
    S.forEach([&](int, int Column, float &Score) {
      Score = Column < int(P.Length) - P.firstKey() ? Score : -INFINITY;
    });
    Softmax Rows;
    Rows.weigh(S);

    // Ends the product with the previous values, and gives the next one its A.
    Output O = {};
    const auto Prepare = [&](int Key) {
      __nvvm_wgmma_wait_group(0);
      if (Key != P.firstKey())
        M.V.finish(Step.previous().previous());
      return toFragment<__bf16>(S);
    };
#pragma unroll 1
    for (int Key = P.firstKey(); Key > 0; Key -= TileKeys) {
      const auto Weights = Prepare(Key);
      const auto Keys = M.K.await(Step);
      takeTurn(Me);
      multiply(S, Q, Keys, /*Add=*/false);
      Rows.rescale(O);
      multiply(O, Weights, M.V.await(Step.previous()).transposed());
      passTurn(Me);

      // S is ready, and O stays in flight until the next lap. A wait for it
      // down here would not do: ptxas would move it above the exponentials.
      __nvvm_wgmma_wait_group(1);
      M.K.finish(Step++);
      Rows.weigh(S);
    }
    const auto Weights = Prepare(0);
    Rows.rescale(O);
    multiply(O, Weights, M.V.await(Step.previous()).transposed());
    __nvvm_wgmma_wait_group(0);
    M.V.finish(Step.previous());
    Rows.normalize(O);
    store(M, P, Me, Tile, O);
  }
  if (Me == 0)
    takeTurn(Me); // Leave no barrier half full.
  __nvvm_cp_async_bulk_wait_group_read(0);
}

extern "C" __global__ void __launch_bounds__(Threads, 1)
    attention(const __grid_constant__ Problem P) {
  extern __shared__ Shared Memory[];
  Shared &M = Memory[0];
  if (threadIdx.x == 0) {
    M.Q.init(1, Consumers * WarpgroupWarps);
    M.K.init(1, Consumers * WarpgroupWarps);
    M.V.init(1, Consumers * WarpgroupWarps);
    publishBarriers();
  }
  __syncthreads();

  const unsigned Warpgroup = warpgroupIndex();
  if (Warpgroup < Consumers) {
    __nvvm_setmaxnreg_inc(240);
    consume(M, P, Warpgroup);
  } else {
    __nvvm_setmaxnreg_dec(24);
    if (electInWarpgroup())
      produce(M, P);
  }
}

void launchAttention(const Bf16 *Q, const Bf16 *K, const Bf16 *V, Bf16 *O,
                     unsigned Heads, unsigned Length,
                     cudaStream_t Stream = nullptr) {
  static const unsigned Sms = [] {
    int Count;
    CHECK(cudaFuncSetAttribute(attention,
                               cudaFuncAttributeMaxDynamicSharedMemorySize,
                               sizeof(Shared)));
    CHECK(cudaDeviceGetAttribute(&Count, cudaDevAttrMultiProcessorCount, 0));
    return Count;
  }();
  const auto Describe = [&](const Bf16 *Data, auto &Map) {
    TensorMapBuilder(reinterpret_cast<const __bf16 *>(Data),
                     {HeadSize, Length, Heads})
        .tiled(Map)
        .exitIfFailed();
  };
  Problem P;
  Describe(Q, P.Q);
  Describe(K, P.K);
  Describe(V, P.V);
  Describe(O, P.O);
  P.Heads = Heads;
  P.Length = Length;
  const cudaLaunchConfig_t Config = {P.tiles() < Sms ? P.tiles() : Sms,
                                     Threads,
                                     sizeof(Shared),
                                     Stream,
                                     nullptr,
                                     0};
  CHECK(cudaLaunchKernelEx(&Config, attention, P));
}

#ifndef NO_MAIN
/// Compares with the definition, in double. Queries are up to \p Sharpness in
/// size: the larger, the more the highest score stands out.
static bool test(unsigned Heads, unsigned Length, float Sharpness) {
  const unsigned Rows = Heads * Length;
  Matrix Q(Rows, HeadSize, Matrix::Random, Sharpness);
  Matrix K(Rows, HeadSize, Matrix::Random), V(Rows, HeadSize, Matrix::Random);
  Matrix O(Rows, HeadSize, Matrix::NaNs);
  printf("%u heads of length %u: ", Heads, Length);
  launchAttention(Q.data(), K.data(), V.data(), O.data(), Heads, Length);
  O.download();

  for (unsigned Row = 0; Row < Rows; ++Row) {
    const unsigned First = Row / Length * Length;
    double Total = 0, Sums[HeadSize] = {}, Sizes[HeadSize] = {};
    for (unsigned Key = First; Key < First + Length; ++Key) {
      double Score = 0;
      for (unsigned I = 0; I < HeadSize; ++I)
        Score += Q(Row, I) * K(Key, I);
      const double Weight = exp(Score / sqrt(double(HeadSize)));
      Total += Weight;
      for (unsigned I = 0; I < HeadSize; ++I) {
        Sums[I] += Weight * V(Key, I);
        Sizes[I] += Weight * fabs(V(Key, I));
      }
    }
    // Each weight and the result are rounded to bf16, by at most 1 / 256.
    for (unsigned I = 0; I < HeadSize; ++I) {
      if (fabs(O(Row, I) * Total - Sums[I]) <= (Sizes[I] + fabs(Sums[I])) / 250)
        continue;
      printf("O[%u][%u][%u] is %g, but should be %g\n", Row / Length,
             Row % Length, I, O(Row, I), Sums[I] / Total);
      return false;
    }
  }
  puts("correct");
  return true;
}

int main() {
  if (!haveHopper())
    return 0;
  // One key, whole tiles, a mostly masked tile, many steps, and several tiles
  // for each CTA with an odd number of steps.
  return !(test(1, 1, 1) && test(2, 256, 8) && test(3, 130, 1) &&
           test(1, 1500, 64) && test(100, 260, 8));
}
#endif
