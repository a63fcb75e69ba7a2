//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Matrices in the registers of a warp or of a warpgroup: accumulators, and
// fragments of A.
//
// Both are made of blocks in which each warp has 16 rows. That is the layout of
// wgmma for four warps, and of a row of mma.sync for one.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_REGISTERS_H
#define __NVPTX_ASYNC_REGISTERS_H

#include "elements.h"
#include "threads.h"
#include "tile.h"

namespace nvptx {
namespace detail {

template <unsigned NumRows, unsigned NumWarps> struct RowBlocks {
  static constexpr unsigned Rows = NumRows, Warps = NumWarps;
  static constexpr unsigned Threads = Warps * WarpThreads;
  static constexpr unsigned BlockRows = 16 * Warps;
  static constexpr unsigned Blocks = (Rows + BlockRows - 1) / BlockRows;
  static_assert(Rows && Rows % BlockRows == 0,
                "each warp needs a multiple of 16 rows");

  /// The first of the 16 rows that a thread's warp has in a block.
  static constexpr unsigned firstRow(unsigned Block, unsigned Thread) {
    return Block * BlockRows + Thread % Threads / WarpThreads * 16;
  }
};

/// Has each group of 8 lanes load the 8 x 16 bytes that start at its element.
template <typename View, unsigned Count>
__NVPTX_DEVICE void loadMatrices(uint32_t (&To)[Count], View From, unsigned Row,
                                 unsigned Column) {
  static_assert(!View::Transposed || sizeof(typename View::Element) == 2,
                "ldmatrix transposes only 16-bit elements");
  __nvvm_ldmatrix(To, From.line(Row, Column, laneIndex() % 8),
                  View::Transposed);
}

} // namespace detail

/// Sums in registers. \p T is float or int. `Accumulator<...> D = {}` is zero.
template <typename T, unsigned NumRows, unsigned NumColumns,
          unsigned NumWarps = WarpgroupWarps>
struct Accumulator : detail::RowBlocks<NumRows, NumWarps> {
  using Element = T;
  using Layout = detail::RowBlocks<NumRows, NumWarps>;
  static constexpr unsigned Columns = NumColumns;
  static_assert(__is_same(T, float) || __is_same(T, int32_t),
                "an accumulator holds float or int");
  static_assert(Columns && Columns % 8 == 0,
                "an accumulator needs a multiple of 8 columns");

  /// How many elements each thread has, in a block and in all.
  static constexpr unsigned BlockSize = Columns / 2;
  static constexpr unsigned Size = Layout::Blocks * BlockSize;

  /// A block is what the wgmma builtins take.
  T Data[Layout::Blocks][BlockSize];

  /// \p Index must fold to a constant, or the accumulator goes to memory.
  constexpr T &operator[](unsigned Index) {
    return Data[Index / BlockSize][Index % BlockSize];
  }
  constexpr const T &operator[](unsigned Index) const {
    return Data[Index / BlockSize][Index % BlockSize];
  }

  /// Where element \p Index of a thread of the CTA is. An even element and the
  /// next are neighbours, and the four lanes of a quad have the same rows.
  static constexpr unsigned row(unsigned Index, unsigned Thread) {
    return Layout::firstRow(Index / BlockSize, Thread) +
           Thread % WarpThreads / 4 + Index / 2 % 2 * 8;
  }
  static constexpr unsigned column(unsigned Index, unsigned Thread) {
    return Index % BlockSize / 4 * 8 + Thread % 4 * 2 + Index % 2;
  }

  /// The same, for this thread.
  __NVPTX_DEVICE static unsigned row(unsigned Index) {
    return row(Index, threadIndex());
  }
  __NVPTX_DEVICE static unsigned column(unsigned Index) {
    return column(Index, threadIndex());
  }

  /// Calls Visit(Row, Column, Element) for each element of this thread.
  template <typename Visitor> __NVPTX_DEVICE void forEach(Visitor &&Visit) {
#pragma unroll
    for (unsigned I = 0; I < Size; ++I)
      Visit(row(I), column(I), (*this)[I]);
  }
};

/// A matrix in registers, packed as an MMA takes A.
template <typename T, unsigned NumRows, unsigned NumColumns,
          unsigned NumWarps = WarpgroupWarps>
struct Fragment : detail::RowBlocks<NumRows, NumWarps> {
  using Element = T;
  using Layout = detail::RowBlocks<NumRows, NumWarps>;
  static constexpr unsigned Columns = NumColumns;
  static constexpr bool Transposed = false;
  static constexpr unsigned Step = detail::StepOf<T>;
  static constexpr unsigned Steps = (Columns + Step - 1) / Step;
  static_assert(Columns && Columns % Step == 0,
                "a fragment's row must be a multiple of 32 bytes");

  /// The four registers of each instruction.
  uint32_t Data[Layout::Blocks][Steps][4];

  /// Reads a tile or view of the same shape.
  template <typename Source> __NVPTX_DEVICE void load(const Source &From) {
    forEachStep(*this, view(From),
                [](auto &Registers, auto View, unsigned Row, unsigned Column) {
                  detail::loadMatrices(Registers, View, Row, Column);
                });
  }

  /// Writes a tile or view of the same shape. This needs sm_90.
  template <typename Target> __NVPTX_DEVICE void store(Target &&To) const {
    using View = decltype(view(To));
    static_assert(!View::Transposed || sizeof(T) == 2,
                  "stmatrix transposes only 16-bit elements");
    forEachStep(*this, view(To),
                [](auto &Registers, View Into, unsigned Row, unsigned Column) {
                  __nvvm_stmatrix(Into.line(Row, Column, laneIndex() % 8),
                                  Registers, View::Transposed);
                });
  }

private:
  template <typename Self, typename View, typename Mover>
  __NVPTX_DEVICE static void forEachStep(Self &This, View Memory, Mover Move) {
    static_assert(View::Rows == NumRows && View::Columns == Columns &&
                      FormatOf<typename View::Element> == FormatOf<T>,
                  "the fragment and the tile differ in shape or type");
    const unsigned Quarter = laneIndex() / 8;
#pragma unroll
    for (unsigned Block = 0; Block < Layout::Blocks; ++Block)
#pragma unroll
      for (unsigned I = 0; I < Steps; ++I)
        Move(This.Data[Block][I], Memory,
             Layout::firstRow(Block, threadIndex()) + Quarter % 2 * 8,
             I * Step + Quarter / 2 * (Step / 2));
  }
};

/// Rounds sums to f16 or bf16, to be stored or to be the A of another MMA. No
/// element moves between threads. This needs sm_80.
template <typename T, unsigned Rows, unsigned Columns, unsigned Warps>
__NVPTX_DEVICE Fragment<T, Rows, Columns, Warps>
toFragment(const Accumulator<float, Rows, Columns, Warps> &Sums) {
  static_assert(FormatOf<T> == Format::F16 || FormatOf<T> == Format::BF16,
                "only f16 and bf16 fragments have an accumulator's layout");
  Fragment<T, Rows, Columns, Warps> Result;
#pragma unroll
  for (unsigned I = 0; I < Rows * Columns / (2 * Warps * WarpThreads); ++I) {
    uint32_t &Pair =
        Result.Data[I / 4 / Result.Steps][I / 4 % Result.Steps][I % 4];
    if constexpr (FormatOf<T> == Format::F16)
      Pair = __builtin_bit_cast(
          uint32_t, __nvvm_ff2f16x2_rn(Sums[2 * I + 1], Sums[2 * I]));
    else
      Pair = __builtin_bit_cast(
          uint32_t, __nvvm_ff2bf16x2_rn(Sums[2 * I + 1], Sums[2 * I]));
  }
  return Result;
}

namespace detail {

template <typename> constexpr bool IsFragment = false;
template <typename T, unsigned Rows, unsigned Columns, unsigned Warps>
constexpr bool IsFragment<Fragment<T, Rows, Columns, Warps>> = true;

} // namespace detail
} // namespace nvptx

#endif // __NVPTX_ASYNC_REGISTERS_H
