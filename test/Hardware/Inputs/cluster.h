// Runs a piece of device code in a cluster of two one-warp CTAs, on random
// global and shared memory, and compares all of that memory with what a piece
// of host code makes of it.

#ifndef NVPTX_ASYNC_TEST_CLUSTER_H
#define NVPTX_ASYNC_TEST_CLUSTER_H

#include "harness.h"
#include <algorithm>
#include <cstring>
#include <cuda.h>
#include <functional>
#include <type_traits>

constexpr int Lanes = 32, MemoryBytes = 8192;

template <class T> struct Memory {
  static constexpr int Size = MemoryBytes / sizeof(T);
  T Global[Size], Shared[2][Size];
};

/// What the device code has to work with.
template <class T> struct Context {
  T *Global, *Shared;
  uint64_t *Mbar;
  const CUtensorMap *Map;
  unsigned Rank, Lane;

  __device__ bool isLeader() const { return Rank == 0 && Lane == 0; }

  /// Waits for copies to this CTA. The whole warp calls it, at most once.
  __device__ void await(unsigned Bytes) const {
    if (Lane == 0)
      __nvvm_mbarrier_arrive_expect_tx_cta(Mbar, Bytes);
    for (long long Start = clock64();
         !__nvvm_mbarrier_try_wait_parity(Mbar, 0, "acquire", "cluster");)
      if (clock64() - Start > 1ll << 30)
        __trap();
  }
};

__device__ inline void syncCluster() {
  __nvvm_fence_proxy_async();
  __nvvm_barrier_cluster_arrive();
  __nvvm_barrier_cluster_wait();
}

template <class T, class Code>
__global__ void
runInCluster(Memory<T> *M, const __grid_constant__ CUtensorMap Map, Code Body) {
  __shared__ __align__(1024) T Shared[Memory<T>::Size];
  __shared__ uint64_t Mbar;
  unsigned Rank = blockIdx.x, Lane = threadIdx.x;
#pragma unroll 1
  for (int I = Lane; I < Memory<T>::Size; I += Lanes)
    Shared[I] = M->Shared[Rank][I];
  if (Lane == 0) {
    __nvvm_mbarrier_init_cta(&Mbar, 1);
    __nvvm_fence_mbarrier_init();
  }
  syncCluster();
  Body(Context<T>{M->Global, Shared, &Mbar, &Map, Rank, Lane});
  __nvvm_cp_async_wait_all();
  __nvvm_cp_async_bulk_commit_group();
  __nvvm_cp_async_bulk_wait_group(0);
  syncCluster();
#pragma unroll 1
  for (int I = Lane; I < Memory<T>::Size; I += Lanes)
    M->Shared[Rank][I] = Shared[I];
}

inline Tally Results;
inline Random Data(1);

/// Half of all integers are small, so that the limits of inc and dec matter.
/// Floating-point numbers all are, so that their sums are exact.
template <class T> T drawElement() {
  if constexpr (!std::is_integral_v<T>)
    return T(float(Data.between(-20, 20)));
  else if (Data.coin())
    return T(Data.between(0, 5));
  else
    return T(uint64_t(Data.bits()) << 32 | Data.bits());
}

template <class T> std::vector<uint32_t> wordsOf(const Memory<T> &M) {
  std::vector<uint32_t> Words(sizeof(M) / 4);
  std::memcpy(Words.data(), &M, sizeof(M));
  return Words;
}

/// Makes the tensor map, given the address of global memory.
using MapMaker = std::function<CUtensorMap(void *)>;

template <class T = uint32_t>
void check(const std::string &Name, auto Device, auto Host,
           MapMaker MakeMap = nullptr) {
  std::vector<Memory<T>> Expected(1);
  Memory<T> &M = Expected[0];
  for (T *Part : {M.Global, M.Shared[0], M.Shared[1]})
    std::generate_n(Part, M.Size, drawElement<T>);
  Buffer<Memory<T>> Got(Expected);
  CUtensorMap Map = MakeMap ? MakeMap(Got.get()) : CUtensorMap{};
  cudaLaunchAttribute Cluster{cudaLaunchAttributeClusterDimension};
  Cluster.val.clusterDim = {2, 1, 1};
  cudaLaunchConfig_t Config{2, Lanes, 0, nullptr, &Cluster, 1};
  MUST(cudaLaunchKernelEx(&Config, runInCluster<T, decltype(Device)>, Got.get(),
                          Map, Device));
  finish(Name);
  Host(M);
  Results.compare(Name, wordsOf(Got.read()[0]), wordsOf(M));
}

#endif
