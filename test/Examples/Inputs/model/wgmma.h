// wgmma. Each warp's quarter runs by itself, and lasts until that warp's wait.
// Until then the accumulator's registers hold NaNs.

#ifndef NVPTX_ASYNC_TEST_MODEL_WGMMA_H
#define NVPTX_ASYNC_TEST_MODEL_WGMMA_H

#include "groups.h"
#include "operands.h"
#include "warps.h"

namespace model {

inline Per<Warp, Groups> Wgmmas;

/// The true values of an accumulator in flight, and how many MMAs it has.
struct HiddenSums {
  std::vector<float> Values;
  unsigned Mmas = 0;
};
inline std::map<float *, HiddenSums> Accumulators;

inline float *hideUntilWait(std::span<float> Registers) {
  HiddenSums &Sums = Accumulators[Registers.data()];
  if (Sums.Mmas++ == 0) {
    Sums.Values.assign(Registers.begin(), Registers.end());
    std::ranges::fill(Registers, NAN);
  }
  Wgmmas->add([Registers, &Sums] {
    if (--Sums.Mmas == 0)
      std::ranges::copy(Sums.Values, Registers.begin());
  });
  return Sums.Values.data();
}

/// A is in \p Registers, or else \p A describes it.
inline void wgmma(Format Type, std::span<float> D, const uint32_t *Registers,
                  uint64_t A, uint64_t B, bool Add, bool TransposeB) {
  together(std::pair(D, Registers), [=](auto Lanes) {
    Reading Reader;
    const Operand Left =
        Registers
            ? readRegisters(Type, 16, [&](int I) { return Lanes(I).second; })
            : readShared(Reader, Type, Descriptor::of(A), false, rank(),
                         Current / Warp % 4 * 16, 16);
    const Operand Right = readShared(Reader, Type, Descriptor::of(B),
                                     TransposeB, rank(), 0, 2 * D.size());
    Wgmmas->add(std::move(Reader));
    for (unsigned I = 0; I < Warp; ++I) {
      float *Sums = hideUntilWait(Lanes(I).first);
      if (!Add)
        std::fill_n(Sums, D.size(), 0);
      accumulate(Sums, I, Type, Left, Right);
    }
  });
}

} // namespace model

inline void __nvvm_wgmma_mma_async_ss_bf16_bf16(std::span<float> D, uint64_t A,
                                                uint64_t B, bool Add) {
  model::wgmma(model::Format::Bf16, D, nullptr, A, B, Add, false);
}
inline void __nvvm_wgmma_mma_async_ss_e4m3_e4m3(std::span<float> D, uint64_t A,
                                                uint64_t B, bool Add) {
  model::wgmma(model::Format::E4m3, D, nullptr, A, B, Add, false);
}
inline void __nvvm_wgmma_mma_async_rs_bf16_bf16(std::span<float> D,
                                                const uint32_t (&A)[4],
                                                uint64_t B, bool Add,
                                                bool NegateA, bool NegateB,
                                                bool TransposeB) {
  model::require(!NegateA && !NegateB, "no model of negation");
  model::wgmma(model::Format::Bf16, D, A, 0, B, Add, TransposeB);
}

inline void __nvvm_wgmma_commit_group() {
  model::together([] { model::Wgmmas->commit(); });
}
inline void __nvvm_wgmma_wait_group(unsigned Left) {
  model::together([=] { model::Wgmmas->completeAllBut(Left); });
}

#endif
