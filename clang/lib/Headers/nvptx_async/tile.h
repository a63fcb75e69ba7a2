//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Swizzled matrices in shared memory, and views of their parts.
//
// A tile is cut into panels that are as wide as its swizzle, or 16 bytes if it
// has none. A panel is row-major, and is what TMA moves as one box. Inside it,
// the swizzle exchanges the 16-byte chunks of each row, in a pattern that
// repeats after 8 rows, so that a column of chunks is spread over all banks.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_TILE_H
#define __NVPTX_ASYNC_TILE_H

#include "target.h"

namespace nvptx {
namespace detail {

constexpr unsigned getWidestSwizzle(unsigned RowBytes) {
  for (unsigned Swizzle = 128; Swizzle >= 32; Swizzle /= 2)
    if (RowBytes % Swizzle == 0)
      return Swizzle;
  return 0;
}

/// An index of elements would cost a shift after the swizzle.
template <typename T> __NVPTX_ANYWHERE T *addBytes(T *Base, unsigned Bytes) {
  using Plain = __remove_const(T);
  return reinterpret_cast<T *>(
      reinterpret_cast<char *>(const_cast<Plain *>(Base)) + Bytes);
}

constexpr unsigned getTileAlignment(unsigned Swizzle) {
  return Swizzle == 128 ? 1024 : Swizzle == 64 ? 512 : Swizzle ? 256 : 128;
}

} // namespace detail

/// A matrix in shared memory. \p SwizzleBytes is 0, 32, 64 or 128.
template <typename T, unsigned NumRows, unsigned NumColumns,
          unsigned SwizzleBytes = detail::getWidestSwizzle(NumColumns *
                                                           sizeof(T))>
class alignas(detail::getTileAlignment(SwizzleBytes)) SharedTile {
public:
  using Element = T;
  static constexpr unsigned Rows = NumRows, Columns = NumColumns;
  static constexpr unsigned Swizzle = SwizzleBytes;
  /// The bytes in one row of a panel.
  static constexpr unsigned Pitch = Swizzle ? Swizzle : 16;
  static constexpr unsigned PanelColumns = Pitch / sizeof(T);

  static_assert(Swizzle == 0 || Swizzle == 32 || Swizzle == 64 ||
                    Swizzle == 128,
                "the swizzle must be 0, 32, 64 or 128 bytes");
  static_assert(16 % sizeof(T) == 0, "an element's size must divide 16 bytes");
  static_assert(Rows && Rows % 8 == 0, "a tile needs a multiple of 8 rows");
  static_assert(Columns && Columns * sizeof(T) % Pitch == 0,
                "a row must be a multiple of the swizzle, and of 16 bytes");

  /// The byte at which an element would be with no swizzle. This is the
  /// address that descriptors and TMA take.
  static constexpr unsigned plainOffset(unsigned Row, unsigned Column) {
    return (Column / PanelColumns * Rows + Row) * Pitch +
           Column % PanelColumns * unsigned(sizeof(T));
  }

  /// The byte at which an element is.
  static constexpr unsigned offset(unsigned Row, unsigned Column) {
    const unsigned Chunk = Row % 8 * Pitch / 128;
    return plainOffset(Row, 0) + (plainOffset(0, Column) ^ Chunk * 16);
  }

  __NVPTX_ANYWHERE T &operator()(unsigned Row, unsigned Column) {
    return *detail::addBytes(Data, offset(Row, Column));
  }
  __NVPTX_ANYWHERE const T &operator()(unsigned Row, unsigned Column) const {
    return *detail::addBytes(Data, offset(Row, Column));
  }

  T Data[Rows * Columns];
};

/// A rectangle of a tile, perhaps transposed. It starts at a multiple of 8 of
/// the tile's rows, and of 16 bytes in them. For wgmma and tcgen05, what one
/// instruction reads of a row must start a panel, or else lie inside one.
///
/// An MMA takes A as M x K and B as N x K. So a tile whose rows run along M or
/// N is passed transposed.
template <typename TileType, unsigned NumRows = TileType::Rows,
          unsigned NumColumns = TileType::Columns, bool IsTransposed = false>
struct TileView {
  using Tile = TileType;
  using Element = typename Tile::Element;
  static constexpr unsigned Rows = NumRows, Columns = NumColumns;
  static constexpr bool Transposed = IsTransposed;
  static constexpr unsigned Bytes = Rows * Columns * sizeof(Element);

  /// The two strides in a descriptor.
  static constexpr unsigned PanelBytes = Tile::Rows * Tile::Pitch;
  static constexpr unsigned LeadingOffset =
      Tile::Swizzle ? (Transposed ? PanelBytes : 16)
                    : (Transposed ? 8 * Tile::Pitch : PanelBytes);
  static constexpr unsigned StrideOffset =
      Transposed && !Tile::Swizzle ? PanelBytes : 8 * Tile::Pitch;

  /// The tile is Ring[Stage]. Kept apart, the descriptor of Ring is a constant
  /// to which a loop only adds.
  Tile *Ring;
  unsigned Stage = 0;
  /// Where the view starts, in the tile's own rows and columns.
  unsigned TileRow = 0, TileColumn = 0;

  template <unsigned Count> constexpr auto rows(unsigned First) const {
    static_assert(Count <= Rows, "the view has fewer rows than that");
    return part<Count, Columns>(First, 0);
  }
  template <unsigned Count> constexpr auto columns(unsigned First) const {
    static_assert(Count <= Columns, "the view has fewer columns than that");
    return part<Rows, Count>(0, First);
  }
  constexpr auto transposed() const {
    return TileView<Tile, Columns, Rows, !Transposed>{Ring, Stage, TileRow,
                                                      TileColumn};
  }

  __NVPTX_ANYWHERE auto &operator()(unsigned Row, unsigned Column) const {
    const auto At = part<Rows, Columns>(Row, Column);
    return Ring[Stage](At.TileRow, At.TileColumn);
  }

  /// The bytes from Ring to an element, with no swizzle.
  constexpr unsigned plainOffset(unsigned Row, unsigned Column) const {
    const auto At = part<Rows, Columns>(Row, Column);
    return Stage * unsigned(sizeof(Tile)) +
           Tile::plainOffset(At.TileRow, At.TileColumn);
  }

  /// The address of line \p Line of the 8 x 16 bytes that start at an element,
  /// for ldmatrix and stmatrix.
  __NVPTX_ANYWHERE auto *line(unsigned Row, unsigned Column,
                              unsigned Line) const {
    const auto At = part<Rows, Columns>(Row, Column);
    return detail::addBytes(&Ring[Stage](Line, At.TileColumn),
                            At.TileRow * Tile::Pitch);
  }

#if defined(__CUDA__) || defined(__NVPTX__)
  /// The descriptor of the matrix that starts at an element. The view's start
  /// is added by itself, so that each MMA of a tile adds only a constant.
  __NVPTX_DEVICE uint64_t wgmmaDescriptor(unsigned Row = 0,
                                          unsigned Column = 0) const {
    const uint64_t Start = __nvvm_wgmma_desc_advance(
        __nvvm_wgmma_desc(Ring, LeadingOffset, StrideOffset, Tile::Swizzle),
        plainOffset(0, 0));
    return __nvvm_wgmma_desc_advance(Start, plainOffset(Row, Column) -
                                                plainOffset(0, 0));
  }
  __NVPTX_DEVICE uint64_t tcgen05Descriptor(unsigned Row = 0,
                                            unsigned Column = 0) const {
    const uint64_t Start = __nvvm_tcgen05_desc_advance(
        __nvvm_tcgen05_desc(Ring, LeadingOffset, StrideOffset, Tile::Swizzle),
        plainOffset(0, 0));
    return __nvvm_tcgen05_desc_advance(Start, plainOffset(Row, Column) -
                                                  plainOffset(0, 0));
  }
#endif

private:
  template <unsigned PartRows, unsigned PartColumns>
  constexpr TileView<Tile, PartRows, PartColumns, Transposed>
  part(unsigned Row, unsigned Column) const {
    static_assert((Transposed ? PartColumns : PartRows) % 8 == 0,
                  "a view needs a multiple of 8 of the tile's rows");
    static_assert(
        (Transposed ? PartRows : PartColumns) * sizeof(Element) % 16 == 0,
        "a view needs a multiple of 16 bytes of each row");
    return {Ring, Stage, TileRow + (Transposed ? Column : Row),
            TileColumn + (Transposed ? Row : Column)};
  }
};

/// The whole of a tile. Functions that take a view take a tile too.
template <typename Tile, unsigned = Tile::PanelColumns>
constexpr TileView<Tile> view(Tile &Whole) {
  return {&Whole};
}
template <typename Tile, unsigned Rows, unsigned Columns, bool Transposed>
constexpr auto view(TileView<Tile, Rows, Columns, Transposed> Same) {
  return Same;
}

/// One of an array of tiles. This gives shorter code than view(Ring[Stage]).
template <typename Tile, size_t Stages>
constexpr TileView<Tile> view(Tile (&Ring)[Stages], unsigned Stage) {
  return {Ring, Stage};
}

namespace detail {

/// A descriptor has no stride from one swizzled panel to the next along K.
template <typename B, unsigned Spread> constexpr bool checkDescriptorOfB() {
  constexpr bool Fits = Spread == 1 || B::Transposed || B::Tile::Swizzle != 32;
  static_assert(Fits, "B of a sparse MMA cannot have a 32-byte swizzle");
  return Fits;
}

} // namespace detail
} // namespace nvptx

#endif // __NVPTX_ASYNC_TILE_H
