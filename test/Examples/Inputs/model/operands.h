// How an MMA finds its operands in registers and in shared memory. The layouts
// owe nothing to <nvptx_async.h>.

#ifndef NVPTX_ASYNC_TEST_MODEL_OPERANDS_H
#define NVPTX_ASYNC_TEST_MODEL_OPERANDS_H

#include "numbers.h"
#include "shared-memory.h"

namespace model {

/// The 32 bytes along K that one instruction takes from a row of A or of B.
struct Row {
  using Four = float __attribute__((vector_size(16)));
  Four Parts[8] = {};

  void set(unsigned K, float Value) { Parts[K / 4][K % 4] = Value; }

  float dot(const Row &Other, Format Type) const {
    Four Sums = {};
    for (unsigned I = 0; I < 8 / sizeOf(Type); ++I)
      Sums += Parts[I] * Other.Parts[I];
    return Sums[0] + Sums[1] + (Sums[2] + Sums[3]);
  }
};
using Operand = std::vector<Row>;

/// The 16-bit operand in a warp's registers. Registers(Lane) has a word of each
/// 8 x 8 block, and the blocks run down the \p Rows first.
template <typename Getter>
Operand readRegisters(Format Type, unsigned Rows, Getter Registers) {
  Operand Result(Rows);
  for (unsigned Y = 0; Y < Rows; ++Y)
    for (unsigned K = 0; K < 16; ++K)
      Result[Y].set(K, widen(Type,
                             Registers(Y % 8 * 4 + K % 8 / 2) +
                                 (K / 8 * (Rows / 8) + Y / 8),
                             K % 2));
  return Result;
}

/// Adds a lane's part of a warp's product of 16 rows to its \p Sums.
inline void accumulate(float *Sums, unsigned Lane, Format Type,
                       const Operand &A, const Operand &B) {
  for (unsigned I = 0; I < B.size() / 2; ++I)
    Sums[I] += A[Lane / 4 + I / 2 % 2 * 8].dot(
        B[I / 4 * 8 + Lane % 4 * 2 + I % 2], Type);
}

/// A descriptor's fields, in bytes. Its true bits are the compiler's business.
struct Descriptor {
  uint64_t Start : 18, Leading : 18, Stride : 18, Swizzle : 10;

  static Descriptor of(uint64_t Bits) {
    return __builtin_bit_cast(Descriptor, Bits);
  }
};

/// Starts to read \p Rows rows from \p First on, in the CTA with rank \p Rank.
inline Operand readShared(Reading &Reader, Format Type, Descriptor D,
                          bool Transposed, unsigned Rank, unsigned First,
                          unsigned Rows) {
  const unsigned Size = sizeOf(Type), InChunk = Reading::ChunkBytes / Size;
  const unsigned Width = D.Swizzle;
  Operand Result(Rows);
  for (unsigned Y = 0; Y < Rows; Y += Transposed ? InChunk : 1) {
    for (unsigned K = 0; K < 2 * InChunk; K += Transposed ? 1 : InChunk) {
      // Eight lines of the swizzle's width are contiguous.
      const unsigned Line = Transposed ? K : First + Y;
      const unsigned Byte = (Transposed ? First + Y : K) * Size;
      const Address Plain(Rank, D.Start + Line / 8 * D.Stride +
                                    Line % 8 * Width +
                                    Byte / Width * D.Leading + Byte % Width);
      const uint8_t *Chunk = Reader.read(Plain.swizzled(Width));
      for (unsigned I = 0; I < InChunk; ++I)
        Result[Y + I * Transposed].set(K + I * !Transposed,
                                       widen(Type, Chunk, I));
    }
  }
  return Result;
}

} // namespace model

inline uint64_t __nvvm_wgmma_desc(const void *Matrix, unsigned Leading,
                                  unsigned Stride, unsigned Swizzle) {
  using namespace model;
  require(Swizzle, "no model of a descriptor with no swizzle");
  return __builtin_bit_cast(uint64_t, Descriptor{Address(Matrix, 16).Offset,
                                                 Leading, Stride, Swizzle});
}
inline uint64_t __nvvm_wgmma_desc_advance(uint64_t Descriptor, int Bytes) {
  return Descriptor + Bytes;
}
inline constexpr auto &__nvvm_tcgen05_desc = __nvvm_wgmma_desc;
inline constexpr auto &__nvvm_tcgen05_desc_advance = __nvvm_wgmma_desc_advance;

#endif
