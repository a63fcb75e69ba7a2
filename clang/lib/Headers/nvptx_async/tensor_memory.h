//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Blackwell's tensor memory, and products of whole tiles by tcgen05.
//
// Tensor memory has 128 lanes of 512 columns of 32 bits. Warp I of a warpgroup
// reaches only lanes 32 * I to 32 * I + 31. \p Ctas is 2 where a pair of CTAs
// works together, and must be the same throughout a kernel.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_TENSOR_MEMORY_H
#define __NVPTX_ASYNC_TENSOR_MEMORY_H

#include "pipeline.h"
#include "sparse.h"

namespace nvptx {

constexpr unsigned TensorMemoryLanes = 128, TensorMemoryColumns = 512;

/// A matrix of 32-bit elements in tensor memory. With 128 rows, each thread of
/// a warpgroup has one; with 64, the first 16 threads of each warp have. In a
/// pair, each CTA has so many rows, and the even CTA has the first.
template <typename T, unsigned NumRows, unsigned NumColumns,
          unsigned NumCtas = 1>
struct TensorMatrix {
  using Element = T;
  static constexpr unsigned Rows = NumRows, Columns = NumColumns;
  static constexpr unsigned Ctas = NumCtas;
  static_assert(__is_same(T, float) || __is_same(T, int32_t) ||
                    __is_same(T, uint32_t),
                "tensor memory holds float, int or unsigned");
  static_assert(Rows == 128 || (Rows == 64 && Ctas == 1),
                "a matrix in tensor memory has 128 rows, or 64 without a pair");

  uint32_t Address;

  template <unsigned Count> constexpr auto columns(unsigned First) const {
    static_assert(Count <= Columns, "the matrix has fewer columns than that");
    return TensorMatrix<T, Rows, Count, Ctas>{Address + First};
  }

  /// Whether a thread of the CTA has a row, and which.
  static constexpr bool hasRow(unsigned Thread) {
    return Thread % WarpThreads < WarpRows;
  }
  static constexpr unsigned row(unsigned Thread) {
    return Thread % WarpgroupThreads / WarpThreads * WarpRows +
           Thread % WarpThreads;
  }

  /// Starts to read or write this thread's row from column \p First on. The
  /// whole warp must call these, and later tcgen05_wait_ld or tcgen05_wait_st.
  template <unsigned Count>
  __NVPTX_DEVICE void load(T (&To)[Count], unsigned First = 0) const {
    if constexpr (checkCount<Count>())
      __nvvm_tcgen05_ld("32x32b", To, getWarpAddress() + First);
  }
  template <unsigned Count>
  __NVPTX_DEVICE void store(const T (&From)[Count], unsigned First = 0) const {
    if constexpr (checkCount<Count>())
      __nvvm_tcgen05_st("32x32b", getWarpAddress() + First, From);
  }

private:
  static constexpr unsigned WarpRows = Rows / WarpgroupWarps;

  template <unsigned Count> static constexpr bool checkCount() {
    constexpr bool Fits =
        detail::isPowerOf2(Count) && Count <= 128 && Count <= Columns;
    static_assert(Fits, "move a power of 2 of the columns, and at most 128");
    return Fits;
  }

  __NVPTX_DEVICE uint32_t getWarpAddress() const {
    return Address +
           (threadIndex() % WarpgroupThreads / WarpThreads * WarpThreads << 16);
  }
};

/// An allocation of \p Columns columns. It lives in shared memory.
template <unsigned Columns, unsigned Ctas = 1> class TensorMemory {
  static_assert(detail::isPowerOf2(Columns) && Columns >= 32 &&
                    Columns <= TensorMemoryColumns,
                "allocate 32, 64, 128, 256 or 512 columns");
  static_assert(Ctas == 1 || Ctas == 2, "a CTA works alone or in a pair");

public:
  /// One whole warp calls each of these, the same in both CTAs of a pair. Other
  /// warps may use the memory between the barriers that follow and precede.
  __NVPTX_DEVICE void allocate() {
    __nvvm_tcgen05_alloc(&Address, Columns, Ctas);
  }
  __NVPTX_DEVICE void free() { __nvvm_tcgen05_dealloc(Address, Columns, Ctas); }

  /// The matrix that starts at column \p First.
  template <typename T, unsigned Rows, unsigned Count>
  __NVPTX_DEVICE TensorMatrix<T, Rows, Count, Ctas>
  matrix(unsigned First = 0) const {
    static_assert(Count <= Columns,
                  "the allocation has fewer columns than that");
    return {Address + First};
  }

private:
  uint32_t Address;
};

/// A copy of a SparsePattern in tensor memory, at an even column.
template <typename Pattern, unsigned Ctas = 1> struct TensorPattern {
  using Source = Pattern;
  static constexpr unsigned Columns = Pattern::Steps * Pattern::StepWords;

  TensorMatrix<uint32_t, TensorMemoryLanes, Columns, Ctas> Memory;

  /// What belongs in a lane and column, for the 128 rows from \p First on.
  static constexpr uint32_t word(const Pattern &From, unsigned First,
                                 unsigned Lane, unsigned Column) {
    if constexpr (Pattern::StepWords == 2)
      return From.Words[First + Lane][Column];
    return From.interleave(First + Lane / 16 * 16 + Lane % 8, Column,
                           Lane / 8 % 2);
  }

  /// Starts to copy 128 rows. A whole warpgroup must call this.
  __NVPTX_DEVICE void store(const Pattern &From, unsigned First = 0) const {
    static_assert(Pattern::Rows % TensorMemoryLanes == 0,
                  "sparse tcgen05 needs blocks of 128 rows");
#pragma unroll
    for (unsigned I = 0; I < Columns; ++I)
      Memory.store({word(From, First, threadIndex() % WarpgroupThreads, I)}, I);
  }
};

namespace detail {

template <typename D, typename A, typename Positions, typename B>
constexpr bool checkTcgen05() {
  constexpr bool Available = hasEngine<D>(Engine::Tcgen05);
  static_assert(Available, "tcgen05 needs sm_100a or one of its relatives");
  constexpr bool Narrow = D::Columns <= 256;
  static_assert(Narrow, "tcgen05 has at most 256 columns");
  constexpr bool Major =
      sizeof(typename B::Element) != 4 || (!A::Transposed && !B::Transposed);
  static_assert(Major, "tcgen05 cannot transpose a tile of floats");
  if constexpr (SpreadOf<Positions> == 2) {
    using Pattern = typename Positions::Source;
    static_assert(D::Rows == 128, "sparse tcgen05 needs blocks of 128 rows");
    if (!checkPattern<
            SparsePattern<typename Pattern::Element, D::Rows, Pattern::Columns>,
            A>())
      return false;
  }
  return Available && Narrow && Major;
}

template <typename D, typename A, typename Positions, typename B>
__NVPTX_DEVICE void tcgen05Mma(D Sums, A Left, Positions Pattern, B Right,
                               bool Add) {
  using TA = typename A::Element;
  constexpr unsigned Spread = SpreadOf<Positions>, Step = StepOf<TA>;
  if constexpr (checkProduct<D, A, B, Spread, D::Ctas>() &&
                checkTcgen05<D, A, Positions, B>() &&
                checkDescriptorOfB<B, Spread>()) {
    constexpr const char *OfD = SumKeywordOf<typename D::Element>;
    constexpr const char *OfA = KeywordOf<TA>;
    constexpr const char *OfB = KeywordOf<typename B::Element>;
    constexpr const char *Class = getInfo(FormatOf<TA>).Tcgen05Kind;
#pragma unroll
    for (unsigned I = 0; I < A::Columns / Step; ++I) {
      // The pattern's address is even, and the selector picks the odd column.
      const unsigned Column = Spread == 2 ? I * (sizeof(TA) == 1 ? 2 : 1) : 0;
      const uint32_t Shape = __nvvm_tcgen05_instr_desc(
          OfD, OfA, OfB, D::Rows * D::Ctas, D::Columns, D::Ctas, A::Transposed,
          B::Transposed, false, false, Spread == 2, Column % 2);
      const uint64_t DescriptorA = Left.tcgen05Descriptor(0, I * Step);
      const uint64_t DescriptorB =
          Right.tcgen05Descriptor(0, I * Step * Spread);
      if constexpr (Spread == 2)
        __nvvm_tcgen05_mma_sp_ss(Class, Sums.Address, DescriptorA, DescriptorB,
                                 Pattern.Memory.Address + Column / 2 * 2, Shape,
                                 Add || I > 0, D::Ctas);
      else
        __nvvm_tcgen05_mma_ss(Class, Sums.Address, DescriptorA, DescriptorB,
                              Shape, Add || I > 0, D::Ctas);
    }
  }
}

} // namespace detail

/// Starts Sums += Left * Right^T, or with \p Add false, Sums = Left * Right^T.
/// One thread calls this. In a pair it is in the even CTA, and each CTA has its
/// own rows of A and half of the rows of B, at the same addresses.
template <typename D, typename A, typename B>
__NVPTX_DEVICE void tcgen05Mma(D Sums, const A &Left, const B &Right,
                               bool Add = true) {
  detail::tcgen05Mma(Sums, view(Left), detail::Dense(), view(Right), Add);
}

/// The same for a sparse \p Left, whose \p Pattern is a TensorPattern.
template <typename D, typename A, typename Positions, typename B>
__NVPTX_DEVICE void tcgen05MmaSparse(D Sums, const A &Left, Positions Pattern,
                                     const B &Right, bool Add = true) {
  detail::tcgen05Mma(Sums, view(Left), Pattern, view(Right), Add);
}

} // namespace nvptx

#endif // __NVPTX_ASYNC_TENSOR_MEMORY_H
