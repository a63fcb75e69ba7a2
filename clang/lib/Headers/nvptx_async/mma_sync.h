//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Products of whole tiles by ldmatrix and mma.sync.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_MMA_SYNC_H
#define __NVPTX_ASYNC_MMA_SYNC_H

#include "sparse.h"

namespace nvptx {
namespace detail {

/// 16 rows and 8 columns. \p Right has 2 registers, or 4 if A is sparse.
template <typename TA, typename TB, bool Sparse, typename T>
__NVPTX_DEVICE void issueMmaSync(T *Sums, const uint32_t (&Left)[4],
                                 const uint32_t *Right, uint32_t Positions) {
  constexpr const char *Shapes[] = {"m16n8k8", "m16n8k16", "m16n8k32",
                                    "m16n8k64"};
  constexpr const char *Shape = Shapes[2 - sizeof(TA) / 2 + Sparse];
  constexpr const char *OfD = SumKeywordOf<T>;
  constexpr const char *OfA = KeywordOf<TA>, *OfB = KeywordOf<TB>;
  T D[4] = {Sums[0], Sums[1], Sums[2], Sums[3]};
  if constexpr (Sparse) {
    __nvvm_mma_sp_sync(D, Left, {Right[0], Right[1], Right[2], Right[3]}, D,
                       Positions, 0, Shape, OfD, OfA, OfB, nullptr,
                       /*ordered_metadata=*/true);
  } else if constexpr (atLeastSm(80)) {
    __nvvm_mma_sync(D, Left, {Right[0], Right[1]}, D, Shape, OfD, OfA, OfB);
  } else {
    // Turing has half the depth, and for integers half the rows too.
#pragma unroll
    for (unsigned I = 0; I < 2; ++I) {
      if constexpr (sizeof(TA) == 2) {
        __nvvm_mma_sync(D, {Left[2 * I], Left[2 * I + 1]}, {Right[I]}, D,
                        "m16n8k8", OfD, OfA, OfB);
      } else {
#pragma unroll
        for (unsigned Half = 0; Half < 2; ++Half) {
          T Row[2] = {D[2 * Half], D[2 * Half + 1]};
          __nvvm_mma_sync(Row, {Left[2 * I + Half]}, {Right[I]}, Row, "m8n8k16",
                          OfD, OfA, OfB);
          D[2 * Half] = Row[0];
          D[2 * Half + 1] = Row[1];
        }
      }
    }
  }
#pragma unroll
  for (unsigned I = 0; I < 4; ++I)
    Sums[I] = D[I];
}

template <typename T, unsigned Spread> constexpr bool checkMmaSync() {
  constexpr bool Float8 = KindOf<T> != Kind::Float8 || atLeastSm(89);
  static_assert(Float8, "mma.sync of 8-bit floats needs sm_89");
  constexpr bool Wide =
      (KindOf<T> != Kind::BF16 && KindOf<T> != Kind::TF32) || atLeastSm(80);
  static_assert(Wide, "mma.sync of bf16 or tf32 needs sm_80");
  constexpr bool Sparse = Spread == 1 || atLeastSm(80);
  static_assert(Sparse, "sparse mma.sync needs sm_80");
  return Float8 && Wide && Sparse;
}

/// Multiplies \p Count times 8 rows of B from \p First on, which one ldmatrix
/// loads, by step \p From of each block of A. That is step \p Step of all.
template <unsigned Count, typename D, typename A, typename Positions,
          typename B>
__NVPTX_DEVICE void multiplyColumns(D &Sums, const A &Left, unsigned From,
                                    const Positions &Pattern, B Right,
                                    unsigned Step, unsigned First) {
  // Each register has 16 bytes of K.
  constexpr unsigned Each = 2 * SpreadOf<Positions>;
  const unsigned Quarter = laneIndex() / 8 % (Count * Each);
  uint32_t Registers[Count * Each];
  loadMatrices(Registers, Right, First + Quarter / Each * 8,
               (Step * Each + Quarter % Each) * (A::Step / 2));
#pragma unroll
  for (unsigned Block = 0; Block < D::Blocks; ++Block)
#pragma unroll
    for (unsigned I = 0; I < Count; ++I)
      issueMmaSync<typename A::Element, typename B::Element, Each == 4>(
          &Sums.Data[Block][First / 2 + 4 * I], Left.Data[Block][From],
          &Registers[I * Each], getWord(Pattern, Block, Step));
}

template <typename D, typename A, typename Positions, typename B>
__NVPTX_DEVICE void mmaSync(D &Sums, const A &Left, const Positions &Pattern,
                            B Right) {
  using T = typename A::Element;
  if constexpr (checkRegisterProduct<D, A, Positions, B>() &&
                checkMmaSync<T, SpreadOf<Positions>>()) {
    constexpr unsigned Count = 2 / SpreadOf<Positions>;
    const auto Multiply = [&](const auto &Registers, unsigned From,
                              unsigned Step) {
#pragma unroll
      for (unsigned I = 0; I + 8 * Count <= D::Columns; I += 8 * Count)
        multiplyColumns<Count>(Sums, Registers, From, Pattern, Right, Step, I);
      if constexpr (D::Columns % (8 * Count) != 0)
        multiplyColumns<1>(Sums, Registers, From, Pattern, Right, Step,
                           D::Columns - 8);
    };
#pragma unroll
    for (unsigned Step = 0; Step < A::Columns / StepOf<T>; ++Step) {
      if constexpr (IsFragment<A>) {
        Multiply(Left, Step, Step);
      } else {
        Fragment<T, D::Rows, StepOf<T>, D::Warps> Loaded;
        Loaded.load(Left.template columns<StepOf<T>>(Step * StepOf<T>));
        Multiply(Loaded, 0, Step);
      }
    }
  }
}

} // namespace detail

/// Computes Sums += Left * Right^T, in any number of warps. \p Left is a tile,
/// a view or a Fragment, and \p Right a tile or a view.
template <typename D, typename A, typename B>
__NVPTX_DEVICE void mmaSync(D &Sums, const A &Left, const B &Right) {
  detail::mmaSync(Sums, detail::asOperand(Left), detail::Dense(), view(Right));
}

/// The same for a sparse \p Left. \p Pattern is from SparsePattern::load().
template <typename D, typename A, typename Positions, typename B>
__NVPTX_DEVICE void mmaSyncSparse(D &Sums, const A &Left,
                                  const Positions &Pattern, const B &Right) {
  detail::mmaSync(Sums, detail::asOperand(Left), Pattern, view(Right));
}

} // namespace nvptx

#endif // __NVPTX_ASYNC_MMA_SYNC_H
