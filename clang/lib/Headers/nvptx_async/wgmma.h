//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Products of whole tiles by wgmma. The fence, the commit and the wait need no
// types, so they are left to the builtins.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_WGMMA_H
#define __NVPTX_ASYNC_WGMMA_H

#include "sparse.h"

namespace nvptx {
namespace detail {

/// One instruction. \p Left is a descriptor or four registers.
template <typename A, typename B, bool Sparse, typename Sums, typename Source>
__NVPTX_DEVICE void issueWgmma(Sums &D, const Source &Left, uint64_t Right,
                               uint32_t Positions, bool Add) {
  constexpr Format FormatA = FormatOf<typename A::Element>;
  constexpr Format FormatB = FormatOf<typename B::Element>;

  // The types and the place of A are in the builtin's name.
#define __NVPTX_CALL(Name, ...)                                                \
  if constexpr (Sparse)                                                        \
    __nvvm_wgmma_mma_async_sp_##Name(D, Left, Right, Positions, 0,             \
                                     __VA_ARGS__);                             \
  else                                                                         \
    __nvvm_wgmma_mma_async_##Name(D, Left, Right, __VA_ARGS__)
#define __NVPTX_PLAIN(OfA, OfB, Types)                                         \
  if constexpr (FormatA == Format::OfA && FormatB == Format::OfB) {            \
    if constexpr (IsFragment<A>) {                                             \
      __NVPTX_CALL(rs_##Types, Add);                                           \
    } else {                                                                   \
      __NVPTX_CALL(ss_##Types, Add);                                           \
    }                                                                          \
  }
#define __NVPTX_TRANSPOSING(OfBoth, Types)                                     \
  if constexpr (FormatA == Format::OfBoth) {                                   \
    if constexpr (IsFragment<A>) {                                             \
      __NVPTX_CALL(rs_##Types, Add, false, false, B::Transposed);              \
    } else {                                                                   \
      __NVPTX_CALL(ss_##Types, Add, false, false, A::Transposed,               \
                   B::Transposed);                                             \
    }                                                                          \
  }
  __NVPTX_TRANSPOSING(F16, f16_f16)
  __NVPTX_TRANSPOSING(BF16, bf16_bf16)
  __NVPTX_PLAIN(TF32, TF32, tf32_tf32)
  __NVPTX_PLAIN(E4M3, E4M3, e4m3_e4m3)
  __NVPTX_PLAIN(E4M3, E5M2, e4m3_e5m2)
  __NVPTX_PLAIN(E5M2, E4M3, e5m2_e4m3)
  __NVPTX_PLAIN(E5M2, E5M2, e5m2_e5m2)
  __NVPTX_PLAIN(S8, S8, s8_s8)
  __NVPTX_PLAIN(S8, U8, s8_u8)
  __NVPTX_PLAIN(U8, S8, u8_s8)
  __NVPTX_PLAIN(U8, U8, u8_u8)
#undef __NVPTX_TRANSPOSING
#undef __NVPTX_PLAIN
#undef __NVPTX_CALL
}

template <typename D, typename A, typename B> constexpr bool checkWgmma() {
  constexpr bool Available = hasEngine<D>(Engine::Wgmma);
  static_assert(Available, "wgmma needs sm_90a");
  constexpr bool Warpgroup = D::Warps == WarpgroupWarps;
  static_assert(Warpgroup, "wgmma needs the accumulator of a warpgroup");
  constexpr bool Narrow = D::Columns <= 256;
  static_assert(Narrow, "wgmma has at most 256 columns");
  constexpr bool Even = __is_same(typename D::Element, float) ||
                        D::Columns <= 24 || D::Columns % 16 == 0;
  static_assert(Even, "integer wgmma needs 8, 24 or a multiple of 16 columns");
  constexpr bool Major =
      sizeof(typename B::Element) == 2 || (!A::Transposed && !B::Transposed);
  static_assert(Major, "wgmma transposes only 16-bit elements");
  return Available && Warpgroup && Narrow && Even && Major;
}

template <typename D, typename A, typename Positions, typename B>
__NVPTX_DEVICE void wgmma(D &Sums, const A &Left, const Positions &Pattern,
                          B Right, bool Add) {
  constexpr unsigned Spread = SpreadOf<Positions>;
  constexpr unsigned Step = StepOf<typename A::Element>;
  if constexpr (checkRegisterProduct<D, A, Positions, B>() &&
                checkWgmma<D, A, B>() && checkDescriptorOfB<B, Spread>()) {
#pragma unroll
    for (unsigned I = 0; I < A::Columns / Step; ++I) {
      const uint64_t Descriptor = Right.wgmmaDescriptor(0, I * Step * Spread);
#pragma unroll
      for (unsigned Block = 0; Block < D::Blocks; ++Block) {
        const uint32_t Word = getWord(Pattern, Block, I);
        if constexpr (IsFragment<A>)
          issueWgmma<A, B, Spread == 2>(Sums.Data[Block], Left.Data[Block][I],
                                        Descriptor, Word, Add || I > 0);
        else
          issueWgmma<A, B, Spread == 2>(
              Sums.Data[Block],
              Left.wgmmaDescriptor(Block * D::BlockRows, I * Step), Descriptor,
              Word, Add || I > 0);
      }
    }
  }
}

} // namespace detail

/// Starts Sums += Left * Right^T, or with \p Add false, Sums = Left * Right^T.
/// \p Left is a tile, a view or a Fragment, and \p Right a tile or a view.
template <typename D, typename A, typename B>
__NVPTX_DEVICE void wgmma(D &Sums, const A &Left, const B &Right,
                          bool Add = true) {
  detail::wgmma(Sums, detail::asOperand(Left), detail::Dense(), view(Right),
                Add);
}

/// The same for a sparse \p Left. \p Pattern is from SparsePattern::load().
template <typename D, typename A, typename Positions, typename B>
__NVPTX_DEVICE void wgmmaSparse(D &Sums, const A &Left,
                                const Positions &Pattern, const B &Right,
                                bool Add = true) {
  detail::wgmma(Sums, detail::asOperand(Left), Pattern, view(Right), Add);
}

} // namespace nvptx

#endif // __NVPTX_ASYNC_WGMMA_H
