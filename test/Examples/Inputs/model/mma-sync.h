// The synchronous matrix instructions of a warp.

#ifndef NVPTX_ASYNC_TEST_MODEL_MMA_SYNC_H
#define NVPTX_ASYNC_TEST_MODEL_MMA_SYNC_H

#include "operands.h"
#include "warps.h"
#include <string_view>

namespace model {

/// Register I of a lane is word Lane % 4 of line Lane / 4 of matrix I.
template <typename Word, typename Mover>
void moveMatrices(Word (&Registers)[4], const void *Line, bool Transposed,
                  Mover Move) {
  require(!Transposed, "no model of .trans");
  together(std::pair(+Registers, Address(Line, 16)), [&](auto Lanes) {
    for (unsigned From = 0; From < Warp; ++From) {
      auto *Words = reinterpret_cast<uint32_t *>(Lanes(From).second.access(16));
      for (unsigned I = 0; I < 4; ++I)
        Move(Lanes(From % 8 * 4 + I).first[From / 8], Words[I]);
    }
  });
}

} // namespace model

inline void __nvvm_ldmatrix(uint32_t (&To)[4], const void *Line,
                            bool Transposed = false) {
  model::moveMatrices(To, Line, Transposed,
                      [](uint32_t &Mine, uint32_t Shared) { Mine = Shared; });
}
inline void __nvvm_stmatrix(void *Line, const uint32_t (&From)[4],
                            bool Transposed = false) {
  model::moveMatrices(From, Line, Transposed,
                      [](uint32_t Mine, uint32_t &Shared) { Shared = Mine; });
}

[[gnu::noinline]] inline void
__nvvm_mma_sync(float (&D)[4], const uint32_t (&A)[4], const uint32_t (&B)[2],
                const float (&C)[4], const char *Shape, const char *,
                const char *OfA, const char *) {
  using namespace model;
  require(Shape == std::string_view("m16n8k16") &&
              OfA == std::string_view("f16"),
          "no model of this mma.sync");
  std::memmove(D, C, sizeof(D));
  struct {
    float *D;
    const uint32_t *A, *B;
  } Mine = {D, A, B};
  together(Mine, [](auto Lanes) {
    const Operand Left =
        readRegisters(Format::F16, 16, [&](unsigned I) { return Lanes(I).A; });
    const Operand Right =
        readRegisters(Format::F16, 8, [&](unsigned I) { return Lanes(I).B; });
    for (unsigned I = 0; I < Warp; ++I)
      accumulate(Lanes(I).D, I, Format::F16, Left, Right);
  });
}

#endif
