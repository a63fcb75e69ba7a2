//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Tensor maps, and the types that tie one to the tiles that it moves.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_TENSOR_MAP_H
#define __NVPTX_ASYNC_TENSOR_MAP_H

#include "target.h"

namespace nvptx {

/// The same bytes as a CUtensorMap. A kernel takes one as a
/// `const __grid_constant__` parameter.
struct alignas(128) TensorMap {
  uint64_t Opaque[16];
};

/// A tiled map of a tensor of \p Rank dimensions. Its box is a panel of
/// \p Tile, which lies in the two innermost.
template <typename Tile, unsigned Rank = 2> struct TileMap : TensorMap {
  static_assert(Rank >= 2 && Rank <= 5,
                "a tile's tensor needs a rank of 2 to 5");
  static_assert(Tile::Rows <= 256, "a box has at most 256 rows");
};

/// An im2col map. Its box is a panel of \p Tile, with a pixel in each row.
template <typename Tile, unsigned Rank = 4> struct Im2colMap : TensorMap {
  static_assert(Rank >= 3 && Rank <= 5, "im2col needs a rank of 3 to 5");
  static_assert(Tile::Rows <= 1024, "an im2col box has at most 1024 pixels");
};

} // namespace nvptx

#endif // __NVPTX_ASYNC_TENSOR_MAP_H
