// mbarriers count arrivals and bytes, also from another CTA, and the named
// barriers, elect.sync and the shuffles give the right answers.
//
// RUN: %cuda_program -O2 %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %}

#include "Inputs/harness.h"

/// Polls for long enough that only a phase that never ends gives false.
__device__ bool await(uint64_t *Mbar, int Parity) {
  for (long long Start = clock64(); clock64() - Start < 1ll << 30;)
    if (__nvvm_mbarrier_try_wait_parity(Mbar, Parity, "acquire", "cluster", 99))
      return true;
  return false;
}

__global__ void countArrivals(int *Out) {
  __shared__ uint64_t Mbar;
  __nvvm_mbarrier_init_cta(&Mbar, 6);
  uint64_t State = __nvvm_mbarrier_arrive_noComplete_cta(&Mbar, 2);
  Out[0] = __nvvm_mbarrier_pending_count(State);
  __nvvm_mbarrier_arrive_drop_cta(&Mbar, 3);
  Out[1] = __nvvm_mbarrier_test_wait_cta(&Mbar, State);
  __nvvm_mbarrier_arrive_cta(&Mbar);
  Out[2] = __nvvm_mbarrier_try_wait(&Mbar, State);
  // Three have dropped out, so three complete the next phase.
  __nvvm_mbarrier_arrive_cta(&Mbar, 2, "relaxed");
  Out[3] = __nvvm_mbarrier_test_wait_parity(&Mbar, 1);
  __nvvm_mbarrier_arrive_cta(&Mbar, nullptr, "relaxed");
  Out[4] = await(&Mbar, 1);
  __nvvm_mbarrier_inval_cta(&Mbar);
}

__global__ void countBytes(int *Out) {
  __shared__ uint64_t Mbar;
  __nvvm_mbarrier_init_cta(&Mbar, 1);
  __nvvm_mbarrier_expect_tx_cta(&Mbar, 16);
  __nvvm_mbarrier_arrive_expect_tx_cta(&Mbar, 48);
  __nvvm_mbarrier_complete_tx_cta(&Mbar, 48);
  Out[0] = __nvvm_mbarrier_test_wait_parity(&Mbar, 0);
  __nvvm_mbarrier_complete_tx_cta(&Mbar, 16);
  Out[1] = await(&Mbar, 0);
}

/// Each CTA sends a number to the next.
__global__ void __cluster_dims__(4) passAround(int *Out) {
  __shared__ uint64_t Mbar;
  __shared__ int Inbox;
  int Rank = blockIdx.x, Next = (Rank + 1) % 4;
  __nvvm_mbarrier_init_cta(&Mbar, 1);
  __nvvm_fence_mbarrier_init();
  __nvvm_barrier_cluster_arrive_relaxed_aligned();
  __nvvm_barrier_cluster_wait_aligned();
  *static_cast<int *>(__nvvm_mapa_shared(&Inbox, Next)) = 10 + Rank;
  __nvvm_mbarrier_arrive_cluster(__nvvm_mapa_shared(&Mbar, Next), 1, "release",
                                 "cluster");
  Out[Rank] = await(&Mbar, 0) ? Inbox : -1;
  __nvvm_barrier_cluster_arrive_aligned();
  __nvvm_barrier_cluster_wait_aligned();
}

/// Two warps vote, and then hear from a third.
__global__ void vote(int *Out) {
  __shared__ int Message;
  int Thread = threadIdx.x;
  if (Thread >= 64) {
    if (__nvvm_elect_sync())
      Message = 77;
    __nvvm_bar_cta_arrive(2, 96);
    return;
  }
  Out[0] = __nvvm_bar_cta_red_popc(1, Thread % 3 == 0, 64);
  Out[1] = __nvvm_barrier_cta_red_and(1, Thread != 40, 64);
  Out[2] = __nvvm_barrier_cta_red_or(1, Thread == 40, 64);
  __nvvm_bar_cta_sync(2, 96);
  Out[3] = Message;
}

/// One thread is elected; it is the leader, and is in the mask.
__global__ void elect(int *Out) {
  int Lane = threadIdx.x, Leader;
  if (Lane >= 8 && __nvvm_elect_sync(~0xffu, Leader)) {
    atomicAdd(Out, 1);
    Out[1] = Leader == Lane;
  }
}

/// Of four lanes, only the first two have a lane two above them.
__global__ void shuffle(int *Out) {
  int Lane = threadIdx.x;
  bool InRange;
  int Value = __nvvm_shfl_sync_down_i32p(0xf, 10 + Lane, 2, 3, InRange);
  Out[Lane] = InRange ? Value : -Value;
}

int main() {
  Tally Results;
  auto Check = [&](const char *Name, void (*Kernel)(int *), int Blocks,
                   int Threads, std::vector<int> Expected) {
    Buffer<int> Out{std::vector<int>(Expected.size())};
    Kernel<<<Blocks, Threads>>>(Out.get());
    finish(Name);
    Results.compare(Name, Out.read(), Expected);
  };
  Check("arrivals", countArrivals, 1, 1, {6, false, true, false, true});
  Check("bytes", countBytes, 1, 1, {false, true});
  Check("remote arrival", passAround, 4, 1, {13, 10, 11, 12});
  Check("named barriers", vote, 1, 96, {22, false, true, 77});
  Check("elect.sync", elect, 1, 32, {1, true});
  Check("shuffle", shuffle, 1, 4, {12, 13, -12, -13});
  return Results.report();
}
