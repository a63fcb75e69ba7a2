// The instructions that threads execute together: those of a warp, and the
// barriers of a CTA and a cluster. A thread that has exited never arrives.

#ifndef NVPTX_ASYNC_TEST_MODEL_WARPS_H
#define NVPTX_ASYNC_TEST_MODEL_WARPS_H

#include "threads.h"

namespace model {

struct Meeting {
  unsigned Arrived = 0, Phase = 0;

  /// Returns the phase that the arrival counts for.
  unsigned arrive(unsigned Count) {
    if (++Arrived < Count)
      return Phase;
    Arrived = 0;
    return Phase++;
  }
  void wait(unsigned Old) const { Gpu.waitWhile(Phase, Old); }
  void finish() const {
    require(!Arrived, "threads exit with a barrier half full");
  }
};

struct WarpMeeting : Meeting {
  const void *Instruction;
  void *Operands[Warp];
};
inline Per<Warp, WarpMeeting> Warps;

/// Waits for the whole warp, and calls Execute(Lanes) once. Lanes(I) is lane
/// I's \p Operands.
template <typename T, typename Instruction>
[[gnu::noinline]] void together(T &&Operands, Instruction Execute) {
  static char Identity;
  WarpMeeting &W = *Warps;
  require(std::exchange(W.Instruction, &Identity) == &Identity || !W.Arrived,
          "the lanes of a warp are at different instructions");
  W.Operands[lane()] = &Operands;
  if (W.Arrived == Warp - 1)
    Execute([&](unsigned Lane) -> auto & {
      return *static_cast<decltype(&Operands)>(W.Operands[Lane]);
    });
  W.wait(W.arrive(Warp));
}

/// The same with no operands.
template <typename Instruction> void together(Instruction Execute) {
  together(0, [&](auto) { Execute(); });
}

template <typename T> T shuffle(T Value, unsigned From) {
  struct {
    T In, Out;
    unsigned From;
  } Mine = {Value, {}, From};
  together(Mine, [](auto Lanes) {
    for (unsigned I = 0; I < Warp; ++I)
      Lanes(I).Out = Lanes(Lanes(I).From).In;
  });
  return Mine.Out;
}

struct NamedBarriers : std::array<Meeting, 16> {
  void finish() const { std::ranges::for_each(*this, &Meeting::finish); }
};
inline Per<Cta, NamedBarriers> Named;
inline Per<Cluster, Meeting> ClusterBarrier;
inline Per<Thread, unsigned> ClusterPhase;

} // namespace model

inline unsigned __nvvm_read_ptx_sreg_tid_x() {
  return model::Current % model::Cta;
}
inline unsigned __nvvm_read_ptx_sreg_cluster_ctarank() { return model::rank(); }

inline void __nvvm_bar_warp_sync(unsigned Mask) {
  model::require(Mask == ~0u, "no model of part of a warp");
  model::together([] {});
}
inline unsigned __nvvm_shfl_sync_idx_i32(unsigned, unsigned Value, int Lane,
                                         int) {
  return model::shuffle(Value, Lane);
}
inline float __shfl_xor_sync(unsigned, float Value, int Mask) {
  return model::shuffle(Value, model::lane() ^ Mask);
}
/// The leader is the same each time, but need not be lane 0.
inline bool __nvvm_elect_sync() {
  model::together([] {});
  return model::lane() == 13;
}

inline unsigned __nvvm_bar_cta_arrive(unsigned Id, unsigned Threads) {
  model::together([] {});
  return (*model::Named)[Id].arrive(Threads);
}
inline void __nvvm_bar_cta_sync(unsigned Id,
                                unsigned Threads = model::Gpu.CtaThreads) {
  (*model::Named)[Id].wait(__nvvm_bar_cta_arrive(Id, Threads));
}

inline void __nvvm_barrier_cluster_arrive_aligned() {
  using namespace model;
  together([] {});
  *ClusterPhase = ClusterBarrier->arrive(Gpu.Ctas * Gpu.CtaThreads);
}
inline void __nvvm_barrier_cluster_arrive_relaxed_aligned() {
  __nvvm_barrier_cluster_arrive_aligned();
}
inline void __nvvm_barrier_cluster_wait_aligned() {
  model::ClusterBarrier->wait(*model::ClusterPhase);
}

#endif
