//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Barriers in shared memory, and a ring of stages between producers and
// consumers that is made of them.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_PIPELINE_H
#define __NVPTX_ASYNC_PIPELINE_H

#include "target.h"

namespace nvptx {

/// An mbarrier. It lives in shared memory.
class Barrier {
public:
  Barrier() = default;
  Barrier(const Barrier &) = delete;
  Barrier &operator=(const Barrier &) = delete;

  /// One thread calls this. Others may use the barrier after they have
  /// synchronized with it; for TMA and other CTAs, see publishBarriers().
  __NVPTX_DEVICE void init(unsigned Arrivals) {
    __nvvm_mbarrier_init_cta(this, Arrivals);
  }

  /// Ends the barrier's life, so that its memory can hold something else.
  __NVPTX_DEVICE void invalidate() { __nvvm_mbarrier_inval_cta(this); }

  __NVPTX_DEVICE void arrive() { __nvvm_mbarrier_arrive_cta(this); }

  /// Arrives on the same barrier in CTA \p Rank of the cluster. That orders
  /// enough to hand back a buffer, but does not publish ordinary stores.
  __NVPTX_DEVICE void arriveAt(unsigned Rank) {
    __nvvm_mbarrier_arrive_cluster(__nvvm_mapa_shared(this, Rank));
  }

  /// Arrives, and makes the phase wait for copies of \p Bytes too.
  __NVPTX_DEVICE void arriveAndExpect(unsigned Bytes) {
    __nvvm_mbarrier_arrive_expect_tx_cta(this, Bytes);
  }

  /// Waits for a phase to end. The first has \p Parity 0.
  __NVPTX_DEVICE void wait(unsigned Parity) {
    while (!poll(Parity)) {
    }
  }

  /// Whether a phase has ended. This may suspend the thread for a while.
  __NVPTX_DEVICE bool poll(unsigned Parity) {
    if constexpr (Sm >= 90)
      return __nvvm_mbarrier_try_wait_parity(this, Parity);
    else
      return __nvvm_mbarrier_test_wait_parity(this, Parity);
  }

private:
  [[maybe_unused]] uint64_t State;
};

/// Makes the barriers that this thread has initialized ready for TMA and for
/// the cluster. A barrier of the CTA or the cluster must follow.
__NVPTX_DEVICE void publishBarriers() { __nvvm_fence_mbarrier_init(); }

/// A place in a ring of stages: the stage, and the parity of the lap.
template <unsigned Stages> class PipelineStep {
public:
  constexpr unsigned stage() const { return Divides ? Count % Stages : Count; }
  constexpr unsigned parity() const {
    return Divides ? Count / Stages % 2 : Lap;
  }

  constexpr PipelineStep &operator++() {
    if (++Count == Stages && !Divides) {
      Count = 0;
      Lap ^= 1;
    }
    return *this;
  }
  constexpr PipelineStep operator++(int) {
    PipelineStep Old = *this;
    ++*this;
    return Old;
  }
  constexpr PipelineStep previous() const {
    PipelineStep Result = *this;
    if (Result.Count-- == 0 && !Divides) {
      Result.Count = Stages - 1;
      Result.Lap ^= 1;
    }
    return Result;
  }

private:
  /// Where division is cheap, one count of all steps gives both.
  static constexpr bool Divides = detail::isPowerOf2(Stages);
  unsigned Count = 0, Lap = 0;
};

/// The barriers of a ring of stages. It lives in shared memory. Each producer
/// and consumer has a Step of its own, and increments it after each stage.
template <unsigned Stages> class Pipeline {
  static_assert(Stages >= 1, "a pipeline needs a stage");

public:
  using Step = PipelineStep<Stages>;

  /// One thread calls this, as for Barrier::init(). A stage is full after
  /// \p Commits arrivals, and empty again after \p Releases.
  __NVPTX_DEVICE void init(unsigned Commits, unsigned Releases) {
#pragma unroll
    for (unsigned I = 0; I < Stages; ++I) {
      Full[I].init(Commits);
      Empty[I].init(Releases);
    }
  }

  /// For a producer: waits until the stage is empty.
  __NVPTX_DEVICE void acquire(Step At) {
    // A new barrier counts as having finished the lap before its first.
    empty(At).wait(At.parity() ^ 1);
  }

  /// For a producer: the stage has been written.
  __NVPTX_DEVICE void commit(Step At) { full(At).arrive(); }

  /// For a producer: acquires the stage, and commits it once copies of
  /// \p Bytes have signalled the barrier that this returns.
  __NVPTX_DEVICE Barrier &acquire(Step At, unsigned Bytes) {
    acquire(At);
    full(At).arriveAndExpect(Bytes);
    return full(At);
  }

  /// For a producer whose next step would be \p At: waits until all stages are
  /// empty. A CTA must not exit while another may still release its stages.
  __NVPTX_DEVICE void drain(Step At) {
#pragma unroll
    for (unsigned I = 0; I < Stages; ++I)
      acquire(At++);
  }

  /// For a consumer: waits until the stage is full.
  __NVPTX_DEVICE void wait(Step At) { full(At).wait(At.parity()); }

  /// For a consumer: hands the stage back, in this CTA or in CTA \p Rank.
  __NVPTX_DEVICE void release(Step At) { empty(At).arrive(); }
  __NVPTX_DEVICE void release(Step At, unsigned Rank) {
    empty(At).arriveAt(Rank);
  }

  /// The barriers, for instructions that commit or release by themselves.
  __NVPTX_DEVICE Barrier &full(Step At) { return Full[At.stage()]; }
  __NVPTX_DEVICE Barrier &empty(Step At) { return Empty[At.stage()]; }

private:
  Barrier Full[Stages], Empty[Stages];
};

} // namespace nvptx

#endif // __NVPTX_ASYNC_PIPELINE_H
