//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// TMA copies of whole tiles. One thread calls each of these.
//
// Coordinates are those of the first element, innermost dimension first: the
// column and then the row. A tile takes one instruction for each panel. The
// last argument is an optional L2 policy from createpolicy.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_TMA_H
#define __NVPTX_ASYNC_TMA_H

#include "elements.h"
#include "pipeline.h"
#include "tensor_map.h"
#include "tile.h"

namespace nvptx {

enum class Reduction { Add, Min, Max, Inc, Dec, And, Or, Xor };

namespace detail {

constexpr const char *getKeyword(Reduction Op) {
  constexpr const char *Keywords[] = {"add", "min", "max", "inc",
                                      "dec", "and", "or",  "xor"};
  return Keywords[unsigned(Op)];
}

/// The type is in the tensor map, where the assembler cannot check it.
template <typename T> constexpr bool canReduce(Reduction Op) {
  constexpr bool Integer = __is_integral(T) && sizeof(T) >= 4;
  constexpr bool Half = KindOf<T> == Kind::F16 || KindOf<T> == Kind::BF16;
  switch (Op) {
  case Reduction::Add:
    return Half || __is_same(T, float) || __is_same(T, double) ||
           (Integer && (sizeof(T) == 4 || __is_unsigned(T)));
  case Reduction::Min:
  case Reduction::Max:
    return Half || Integer;
  case Reduction::Inc:
  case Reduction::Dec:
    return __is_same(T, uint32_t);
  default:
    return Integer;
  }
}

/// Calls Copy(Column, Coordinates) for each panel of \p Box.
template <typename Box, unsigned Rank, size_t Given, typename Copier>
__NVPTX_DEVICE void forEachBox(const int (&Start)[Given], Copier Copy) {
  static_assert(Given == Rank, "give a coordinate for each dimension");
#pragma unroll
  for (unsigned Column = 0; Column < Box::Columns;
       Column += Box::PanelColumns) {
    int At[Rank] = {Start[0] + int(Column)};
#pragma unroll
    for (unsigned I = 1; I < Given; ++I)
      At[I] = Start[I];
    Copy(Column, At);
  }
}

/// Calls Copy(Address, Coordinates) for each panel of a view.
template <typename Box, unsigned Rank, typename View, size_t Given,
          typename Copier>
__NVPTX_DEVICE void forEachPanel(View Memory, const int (&Start)[Given],
                                 Copier Copy) {
  using Tile = typename View::Tile;
  static_assert(!View::Transposed, "TMA does not transpose");
  static_assert(__is_same(typename Box::Element, typename Tile::Element) &&
                    Box::Swizzle == Tile::Swizzle,
                "the map is for another element type or swizzle");
  static_assert(Box::Rows == View::Rows && Box::Columns == View::Columns,
                "the map is for tiles of another shape");
  forEachBox<Box, Rank>(Start, [&](unsigned Column, const int (&At)[Rank]) {
    Copy(addBytes(Memory.Ring->Data, Memory.plainOffset(0, Column)), At);
  });
}

} // namespace detail

/// Starts to fill a tile or view. Its bytes count towards \p Done.
template <typename Target, typename Box, unsigned Rank, size_t Given,
          typename Policy = detail::Absent>
__NVPTX_DEVICE void tmaLoad(Target &&To, const TileMap<Box, Rank> &Map,
                            const int (&Start)[Given], Barrier &Done,
                            Policy Hint = nullptr) {
  detail::forEachPanel<Box, Rank>(view(To), Start, [&](auto *Panel, auto &At) {
    __nvvm_cp_async_bulk_tensor_g2s(Panel, &Map, At, &Done, nullptr, Hint);
  });
}

/// The same for each CTA of the cluster that has its bit in \p Ctas, and for
/// the barrier of each.
template <typename Target, typename Box, unsigned Rank, size_t Given,
          typename Policy = detail::Absent>
__NVPTX_DEVICE void tmaMulticast(Target &&To, const TileMap<Box, Rank> &Map,
                                 const int (&Start)[Given], Barrier &Done,
                                 uint16_t Ctas, Policy Hint = nullptr) {
  detail::forEachPanel<Box, Rank>(view(To), Start, [&](auto *Panel, auto &At) {
    __nvvm_cp_async_bulk_tensor_g2s(Panel, &Map, At, &Done, Ctas, Hint);
  });
}

/// Starts to fill a tile of this CTA, but signals \p Done in the even CTA of
/// its pair, which issues the pair's tcgen05 MMAs.
template <typename Target, typename Box, unsigned Rank, size_t Given,
          typename Policy = detail::Absent>
__NVPTX_DEVICE void tmaLoadForPair(Target &&To, const TileMap<Box, Rank> &Map,
                                   const int (&Start)[Given], Barrier &Done,
                                   Policy Hint = nullptr) {
  auto *const Leader =
      __nvvm_mapa_shared(&Done, __nvvm_read_ptx_sreg_cluster_ctarank() & ~1);
  detail::forEachPanel<Box, Rank>(view(To), Start, [&](auto *Panel, auto &At) {
    __nvvm_cp_async_bulk_tensor_g2s_cta(Panel, &Map, At, Leader, Hint,
                                        /*cta_group=*/2);
  });
}

/// Starts to fill a tile with the pixels from \p Start on, each moved by the
/// filter's \p Offsets.
template <typename Target, typename Box, unsigned Rank, size_t Given,
          size_t Spatial, typename Policy = detail::Absent>
__NVPTX_DEVICE void tmaLoad(Target &&To, const Im2colMap<Box, Rank> &Map,
                            const int (&Start)[Given],
                            const uint16_t (&Offsets)[Spatial], Barrier &Done,
                            Policy Hint = nullptr) {
  static_assert(Spatial == Rank - 2,
                "give an offset for each spatial dimension");
  detail::forEachPanel<Box, Rank>(view(To), Start, [&](auto *Panel, auto &At) {
    if constexpr (Spatial == Rank - 2)
      __nvvm_cp_async_bulk_tensor_g2s(Panel, &Map, At, &Done, nullptr, Hint,
                                      nullptr, "im2col", Offsets);
  });
}

/// Starts to bring a tile into L2.
template <typename Box, unsigned Rank, size_t Given,
          typename Policy = detail::Absent>
__NVPTX_DEVICE void tmaPrefetch(const TileMap<Box, Rank> &Map,
                                const int (&Start)[Given],
                                Policy Hint = nullptr) {
  detail::forEachBox<Box, Rank>(Start, [&](unsigned, auto &At) {
    __nvvm_cp_async_bulk_prefetch_tensor(&Map, At, Hint);
  });
}

/// Starts to write a tile or view to the tensor, as part of the next bulk
/// group. Those who wrote the tile must have called fence.proxy.async.
template <typename Source, typename Box, unsigned Rank, size_t Given,
          typename Policy = detail::Absent>
__NVPTX_DEVICE void tmaStore(const TileMap<Box, Rank> &Map,
                             const int (&Start)[Given], const Source &From,
                             Policy Hint = nullptr) {
  detail::forEachPanel<Box, Rank>(
      view(From), Start, [&](auto *Panel, auto &At) {
        __nvvm_cp_async_bulk_tensor_s2g(&Map, At, Panel, Hint);
      });
}

/// The same, but combines each element with the tensor's, atomically.
template <Reduction Op, typename Source, typename Box, unsigned Rank,
          size_t Given, typename Policy = detail::Absent>
__NVPTX_DEVICE void tmaReduce(const TileMap<Box, Rank> &Map,
                              const int (&Start)[Given], const Source &From,
                              Policy Hint = nullptr) {
  static_assert(detail::canReduce<typename Box::Element>(Op),
                "TMA has no such reduction for this element type");
  detail::forEachPanel<Box, Rank>(
      view(From), Start, [&](auto *Panel, auto &At) {
        __nvvm_cp_reduce_async_bulk_tensor(&Map, At, Panel,
                                           detail::getKeyword(Op), Hint);
      });
}

} // namespace nvptx

#endif // __NVPTX_ASYNC_TMA_H
