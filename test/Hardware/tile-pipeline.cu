// The shape of attention, from the parts of <nvptx_async.h>: a pipeline of TMA
// multicasts feeds two products in a row, the second with A in registers and B
// transposed, and the result leaves by stmatrix and TMA.
//
// RUN: %cuda_program -O2 %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %}

#include "Inputs/harness.h"
#include <nvptx_async.h>

using namespace nvptx;

constexpr int Ctas = 2, Height = 64, Width = 128, Keys = 32, Steps = 11;
using Queries = SharedTile<_Float16, Height, Width>;
using Values = SharedTile<_Float16, Keys, Width>;
using Share = SharedTile<_Float16, Keys / Ctas, Width>;

template <bool Sync, class D, class A, class B>
__device__ __forceinline__ void multiply(D &Sums, const A &Left,
                                         const B &Right) {
  if constexpr (Sync) {
    mmaSync(Sums, Left, Right);
  } else {
    __nvvm_wgmma_fence();
    wgmma(Sums, Left, Right);
    __nvvm_wgmma_commit_group();
    __nvvm_wgmma_wait_group(0);
  }
}

/// Out = (Q * V^T) * V, where each CTA has its own rows of Q.
template <unsigned Stages, bool Sync>
__global__ void kernel(const __grid_constant__ TileMap<Queries, 3> Q,
                       const __grid_constant__ TileMap<Share> V,
                       const __grid_constant__ TileMap<Queries, 3> Out) {
  __shared__ Queries Mine;
  __shared__ Values Ring[Stages];
  __shared__ Pipeline<Stages> Stream;
  __shared__ Barrier Loaded;
  const int Rank = clusterRank();
  if (electInCta()) {
    Stream.init(1, Ctas * WarpgroupThreads);
    Loaded.init(1);
    publishBarriers();
    Loaded.arriveAndExpect(sizeof(Queries));
    tmaLoad(Mine, Q, {0, 0, Rank}, Loaded);
  }
  syncCluster();

  typename Pipeline<Stages>::Step At;
  if (warpgroupIndex() == 1) {
    if (!electInWarpgroup())
      return;
    for (int I = 0; I < Steps; ++I, ++At)
      tmaMulticast(
          view(Ring, At.stage()).template rows<Share::Rows>(Rank * Share::Rows),
          V, {0, I * Keys + Rank * int(Share::Rows)},
          Stream.acquire(At, sizeof(Values)), (1 << Ctas) - 1);
    Stream.drain(At);
    return;
  }

  Loaded.wait(0);
  Fragment<_Float16, Height, Width> Held;
  Held.load(Mine);
  Accumulator<float, Height, Width> Sums = {};
  for (int I = 0; I < Steps; ++I) {
    const auto Stage = view(Ring, At.stage());
    Stream.wait(At++);
    Accumulator<float, Height, Keys> Scores = {};
    multiply<Sync>(Scores, Held, Stage);
    multiply<Sync>(Sums, toFragment<_Float16>(Scores), Stage.transposed());
    for (int Cta = 0; Cta < Ctas; ++Cta)
      Stream.release(At.previous(), Cta);
  }

  toFragment<_Float16>(Sums).store(Mine);
  __nvvm_fence_proxy_async("shared::cta");
  syncWarpgroup();
  if (electInWarpgroup()) {
    tmaStore(Out, {0, 0, Rank}, Mine);
    __nvvm_cp_async_bulk_commit_group();
    __nvvm_cp_async_bulk_wait_group_read(0);
  }
}

int main() {
  Random R(1);
  std::vector<_Float16> Q(Ctas * Height * Width), V(Steps * Keys * Width);
  for (auto *Matrix : {&Q, &V})
    for (_Float16 &Value : *Matrix)
      Value = R.between(-1, 1);

  std::vector<float> Expected(Q.size());
  for (int Row = 0; Row < Ctas * Height; ++Row)
    for (int Key = 0; Key < Steps * Keys; ++Key) {
      float Score = 0;
      for (int I = 0; I < Width; ++I)
        Score += float(Q[Row * Width + I]) * float(V[Key * Width + I]);
      for (int I = 0; I < Width; ++I)
        Expected[Row * Width + I] += Score * float(V[Key * Width + I]);
    }
  for (float &Value : Expected)
    Value = _Float16(Value);

  Tally Results;
  const auto Test = [&](const char *Name, auto Kernel) {
    const Buffer DeviceQ(Q), DeviceV(V), Out(Q);
    TileMap<Queries, 3> MapQ, MapOut;
    TileMap<Share> MapV;
    TensorMapBuilder(DeviceQ.get(), {Width, Height, Ctas})
        .tiled(MapQ)
        .exitIfFailed();
    TensorMapBuilder(DeviceV.get(), {Width, Steps * Keys})
        .tiled(MapV)
        .exitIfFailed();
    TensorMapBuilder(Out.get(), {Width, Height, Ctas})
        .tiled(MapOut)
        .exitIfFailed();
    cudaLaunchAttribute Cluster = {};
    Cluster.id = cudaLaunchAttributeClusterDimension;
    Cluster.val.clusterDim = {Ctas, 1, 1};
    const cudaLaunchConfig_t Config = {
        Ctas, 2 * WarpgroupThreads, 0, nullptr, &Cluster, 1};
    MUST(cudaLaunchKernelEx(&Config, Kernel, MapQ, MapV, MapOut));
    finish(Name);
    const std::vector<_Float16> Got = Out.read();
    Results.compare(Name, std::vector<float>(Got.begin(), Got.end()), Expected);
  };
  Test("wgmma, 3 stages", kernel<3, false>);
  Test("wgmma, 1 stage", kernel<1, false>);
  Test("mma.sync, 2 stages", kernel<2, true>);
  return Results.report();
}
