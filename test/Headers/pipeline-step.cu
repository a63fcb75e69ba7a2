// A step's stage and parity are those of its count, for any number of stages.
//
// RUN: %cuda --cuda-gpu-arch=sm_90 -nogpuinc -nogpulib -fsyntax-only %s

#include <nvptx_async.h>

template <unsigned Stages> constexpr bool counts() {
  nvptx::PipelineStep<Stages> At;
  for (unsigned Count = 0; Count < 5 * Stages; ++Count) {
    const auto Old = At++;
    const decltype(At) Both[] = {Old, At.previous()};
    for (auto Step : Both)
      if (Step.stage() != Count % Stages || Step.parity() != Count / Stages % 2)
        return false;
  }
  const auto Before = nvptx::PipelineStep<Stages>().previous();
  return Before.stage() == Stages - 1 && Before.parity() == 1;
}

static_assert(counts<1>() && counts<2>() && counts<3>() && counts<4>() &&
              counts<7>());
