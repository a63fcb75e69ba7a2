//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Structured sparsity. A sparse A keeps two of each four elements along K, or
// one of each two floats. A tile holds those, and a pattern their positions.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_SPARSE_H
#define __NVPTX_ASYNC_SPARSE_H

#include "registers.h"

namespace nvptx {

/// The part of a pattern that one thread passes to mma.sync or wgmma.
template <typename Pattern, unsigned NumWarps>
struct PatternFragment : detail::RowBlocks<Pattern::Rows, NumWarps> {
  using Source = Pattern;
  using Layout = detail::RowBlocks<Pattern::Rows, NumWarps>;
  uint32_t Data[Layout::Blocks][Pattern::Steps];
};

/// The positions of the elements of a sparse A, in any memory and in one format
/// for all engines. \p NumColumns counts the elements that are kept.
///
/// Each row is a string of 2-bit positions, lowest bits first, that rise within
/// each group. A float counts as two elements, at 0 and 1 or at 2 and 3.
template <typename T, unsigned NumRows, unsigned NumColumns>
struct SparsePattern {
  using Element = T;
  static constexpr unsigned Rows = NumRows, Columns = NumColumns;
  static_assert(Columns && Columns % detail::StepOf<T> == 0,
                "a row of A must be a multiple of 32 bytes");
  static constexpr unsigned Steps = Columns / detail::StepOf<T>;
  /// The words in a row for one instruction.
  static constexpr unsigned StepWords = sizeof(T) == 1 ? 2 : 1;

  uint32_t Words[Rows][Steps * StepWords];

  /// Says that a kept element is at \p Position in its group.
  constexpr void set(unsigned Row, unsigned Column, unsigned Position) {
    constexpr unsigned Bits = sizeof(T) == 4 ? 4 : 2, PerWord = 32 / Bits;
    const uint32_t Code = sizeof(T) != 4 ? Position : Position ? 0xe : 0x4;
    const unsigned Shift = Column % PerWord * Bits;
    uint32_t &Word = Words[Row][Column / PerWord];
    Word = (Word & ~(((1u << Bits) - 1) << Shift)) | Code << Shift;
  }

  /// Word \p Part of those that describe an instruction's rows \p Row and
  /// \p Row + 8, as the hardware interleaves them.
  constexpr uint32_t interleave(unsigned Row, unsigned Step,
                                unsigned Part) const {
    if constexpr (StepWords == 2)
      return Words[Row + Part % 2 * 8][2 * Step + Part / 2];
    const unsigned Shift = Part % 2 * 16;
    return (Words[Row][Step] >> Shift & 0xffff) |
           Words[Row + 8][Step] >> Shift << 16;
  }

  /// Reads this thread's part. For wgmma, do so before the fence.
  template <unsigned Warps = WarpgroupWarps>
  __NVPTX_DEVICE PatternFragment<SparsePattern, Warps> load() const {
    PatternFragment<SparsePattern, Warps> Result;
#pragma unroll
    for (unsigned Block = 0; Block < Result.Blocks; ++Block)
#pragma unroll
      for (unsigned Step = 0; Step < Steps; ++Step)
        Result.Data[Block][Step] =
            interleave(Result.firstRow(Block, threadIndex()) + laneIndex() / 4,
                       Step, laneIndex() % 4);
    return Result;
  }
};

namespace detail {

/// In place of the pattern of a dense A.
struct Dense {};

template <typename Pattern>
constexpr unsigned SpreadOf = __is_same(Pattern, Dense) ? 1 : 2;

template <typename Positions>
constexpr uint32_t getWord(const Positions &Pattern, unsigned Block,
                           unsigned Step) {
  if constexpr (SpreadOf<Positions> == 2)
    return Pattern.Data[Block][Step];
  return 0;
}

template <typename Pattern, typename A> constexpr bool checkPattern() {
  constexpr bool Fits =
      Pattern::Rows == A::Rows && Pattern::Columns == A::Columns &&
      sizeof(typename Pattern::Element) == sizeof(typename A::Element);
  static_assert(Fits, "the pattern and A differ in shape or type");
  return Fits;
}

/// checkProduct() for an accumulator in registers.
template <typename D, typename A, typename Positions, typename B>
constexpr bool checkRegisterProduct() {
  if constexpr (IsFragment<A>)
    static_assert(A::Warps == D::Warps,
                  "A and the accumulator must be in the same warps");
  if constexpr (SpreadOf<Positions> == 2) {
    static_assert(Positions::Warps == D::Warps,
                  "the pattern and the accumulator must be in the same warps");
    if (!checkPattern<typename Positions::Source, A>())
      return false;
  }
  return checkProduct<D, A, B, SpreadOf<Positions>>();
}

/// An A as the engines take it: a fragment, or else a view.
template <typename A> __NVPTX_DEVICE decltype(auto) asOperand(const A &Any) {
  if constexpr (IsFragment<A>)
    return Any;
  else
    return view(Any);
}

} // namespace detail
} // namespace nvptx

#endif // __NVPTX_ASYNC_SPARSE_H
