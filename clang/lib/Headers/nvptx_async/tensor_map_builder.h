//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds tensor maps on the host. The driver only says "invalid value", so the
// rules of its documentation are checked here first, and by name.
//
// This file alone needs CUDA's headers. It finds the driver through the
// runtime, so a program need not link with libcuda.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_TENSOR_MAP_BUILDER_H
#define __NVPTX_ASYNC_TENSOR_MAP_BUILDER_H

#include "elements.h"
#include "tensor_map.h"
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

namespace nvptx {

/// Converts to true if something is wrong.
class [[nodiscard]] MapError {
public:
  explicit operator bool() const { return Text[0]; }
  /// The first argument that breaks a rule, its value and the rule.
  const char *message() const { return Text; }

  /// If something is wrong, prints it with the caller's line and exits.
  void exitIfFailed(const char *File = __builtin_FILE(),
                    int Line = __builtin_LINE()) const {
    if (!*this)
      return;
    fprintf(stderr, "%s:%d: error: tensor map: %s\n", File, Line, Text);
    exit(1);
  }

  /// Records a message, unless \p Holds or there is one already.
  __attribute__((format(printf, 3, 4))) void require(bool Holds,
                                                     const char *Pattern, ...) {
    if (Holds || *this)
      return;
    va_list Arguments;
    va_start(Arguments, Pattern);
    vsnprintf(Text, sizeof(Text), Pattern, Arguments);
    va_end(Arguments);
  }

private:
  char Text[192] = {};
};

namespace detail {

template <typename T> constexpr CUtensorMapDataType getMapType() {
  if (FormatOf<T> == Format::F16)
    return CU_TENSOR_MAP_DATA_TYPE_FLOAT16;
  if (FormatOf<T> == Format::BF16)
    return CU_TENSOR_MAP_DATA_TYPE_BFLOAT16;
  if (__is_same(T, float))
    return CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
  if (__is_same(T, double))
    return CU_TENSOR_MAP_DATA_TYPE_FLOAT64;
  if (sizeof(T) == 8)
    return __is_signed(T) ? CU_TENSOR_MAP_DATA_TYPE_INT64
                          : CU_TENSOR_MAP_DATA_TYPE_UINT64;
  if (sizeof(T) == 4)
    return __is_signed(T) ? CU_TENSOR_MAP_DATA_TYPE_INT32
                          : CU_TENSOR_MAP_DATA_TYPE_UINT32;
  return sizeof(T) == 2 ? CU_TENSOR_MAP_DATA_TYPE_UINT16
                        : CU_TENSOR_MAP_DATA_TYPE_UINT8;
}

/// What a builder has been told. The numbers are signed and wide, so that a bad
/// one is reported as it was written.
struct MapArguments {
  using Number = long long;
  static constexpr unsigned MaxRank = 5;

  const void *Data;
  unsigned Rank;
  CUtensorMapDataType Type;
  Number Extents[MaxRank] = {}, Strides[MaxRank] = {};
  Number ElementStrides[MaxRank] = {1, 1, 1, 1, 1};
  bool Dense = true, FillWithNaN = false;
  Number Swizzle = 0, Atom = 16, Interleave = 0, Promotion = 128;
  /// For a typed map, the size of the tile's elements.
  unsigned TileBits = 0;

  bool isPadded() const {
    return Type == CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN16B ||
           Type == CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B;
  }
  bool isFloat() const {
    return Type >= CU_TENSOR_MAP_DATA_TYPE_FLOAT16 &&
           Type <= CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ;
  }
  /// The size of an element in global memory, or 0 for an unknown type.
  unsigned getBits() const {
    constexpr unsigned char Bits[] = {8,  16, 32, 32, 64, 64, 16, 32,
                                      64, 16, 32, 32, 32, 4,  4,  6};
    return unsigned(Type) < sizeof(Bits) ? Bits[Type] : 0;
  }

  unsigned getSharedBits() const { return isPadded() ? 8 : getBits(); }

  /// The stride of dimension \p I + 1, if those below it are valid.
  Number getStride(unsigned I) const {
    if (!Dense)
      return Strides[I];
    Number Below = I ? getStride(I - 1) : getBits(), Product;
    if (__builtin_mul_overflow(Below, Extents[I], &Product))
      return __LONG_LONG_MAX__;
    return I ? Product : Product / 8;
  }

  void checkModes(MapError &Error) const {
    Error.require(getBits(), "dataType is %d, which is no data type", Type);
    Error.require(Swizzle == 0 || Swizzle == 32 || Swizzle == 64 ||
                      Swizzle == 128,
                  "swizzle is %lld, but must be 0, 32, 64 or 128", Swizzle);
    Error.require(
        Atom == 16 || (Swizzle == 128 && (Atom == 32 || Atom == 64)),
        "atom is %lld, but must be 16, or 32 or 64 with a swizzle of 128",
        Atom);
    Error.require(Interleave == 0 || Interleave == 16 || Interleave == 32,
                  "interleave is %lld, but must be 0, 16 or 32", Interleave);
    Error.require(!Interleave || Rank >= 3,
                  "interleave needs a rank of 3 or more, but the rank is %u",
                  Rank);
    Error.require(Interleave != 32 || Swizzle == 32,
                  "swizzle is %lld, but must be 32 when interleave is",
                  Swizzle);
    Error.require(Promotion == 0 || Promotion == 64 || Promotion == 128 ||
                      Promotion == 256,
                  "l2Promotion is %lld, but must be 0, 64, 128 or 256",
                  Promotion);
    Error.require(!FillWithNaN || isFloat(),
                  "fillWithNaN needs a floating-point type of 16 bits or more");
    const bool SixBits = Type == CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B;
    Error.require(!SixBits || !Interleave,
                  "interleave is %lld, but must be 0 for 6-bit elements",
                  Interleave);
    Error.require(!isPadded() || Swizzle == 0 || Swizzle == 128,
                  "swizzle is %lld, but must be 0 or 128 for padded elements",
                  Swizzle);
    Error.require(!isPadded() || SixBits || Atom != 64,
                  "atom is 64, but must be 16 or 32 for padded 4-bit elements");
  }

  MapError checkTensor() const {
    MapError Error;
    checkModes(Error);
    Error.require(!TileBits || TileBits == getSharedBits(),
                  "dataType takes %u bits, but the tile's elements have %u",
                  getSharedBits(), TileBits);
    Error.require(!TileBits || !Interleave,
                  "interleave is %lld, but must be 0 for a tile", Interleave);
    const unsigned Alignment = Interleave == 32 || isPadded() ? 32 : 16;
    Error.require(reinterpret_cast<uintptr_t>(Data) % Alignment == 0,
                  "data is %p, but must be aligned to %u bytes", Data,
                  Alignment);
    for (unsigned I = 0; I < Rank; ++I) {
      Error.require(Extents[I] >= 1 && Extents[I] <= 1ll << 32,
                    "extents[%u] is %lld, but must be 1 to 2^32", I,
                    Extents[I]);
      Error.require(ElementStrides[I] >= 1 && ElementStrides[I] <= 8,
                    "elementStrides[%u] is %lld, but must be 1 to 8", I,
                    ElementStrides[I]);
    }
    const unsigned Unit = isPadded() ? 128 : getBits() == 4 ? 2 : 1;
    Error.require(
        Extents[0] % Unit == 0,
        "extents[0] is %lld, but must be a multiple of %u for this data type",
        Extents[0], Unit);
    for (unsigned I = 0; I + 1 < Rank; ++I) {
      const Number Stride = getStride(I);
      const char *Origin = Dense ? " (from the extents)" : "";
      Error.require(Stride >= 0 && Stride < 1ll << 40,
                    "strides[%u] is %lld bytes%s, but must be 0 to 2^40 - 1", I,
                    Stride, Origin);
      Error.require(Stride % Alignment == 0,
                    "strides[%u] is %lld bytes%s, but must be a multiple of %u",
                    I, Stride, Origin, Alignment);
    }
    return Error;
  }

  /// Checks the innermost dimension of a box, which the caller calls \p Name.
  void checkRow(MapError &Error, const char *Name, Number Count) const {
    Error.require(Count >= 1 && Count <= 256,
                  "%s is %lld, but must be 1 to 256", Name, Count);
    Error.require(!isPadded() || Count == 128,
                  "%s is %lld, but must be 128 for padded elements", Name,
                  Count);
    if (Error)
      return;
    const Number Bits = Count * getSharedBits();
    Error.require(Interleave || Bits % 128 == 0,
                  "%s is %lld, or %g bytes, but must be a multiple of 16 bytes",
                  Name, Count, Bits / 8.);
    Error.require(
        Interleave || !Swizzle || Bits <= 8 * Swizzle,
        "%s is %lld, or %g bytes, but must fit in the swizzle of %lld", Name,
        Count, Bits / 8., Swizzle);
  }

  /// Calls the driver's function \p Name, if all is well so far.
  template <typename Function, typename... BoxTypes>
  MapError encode(MapError Error, const char *Name, TensorMap &Map,
                  BoxTypes... Box) const {
    if (Error)
      return Error;
    void *Address = nullptr;
    const cudaError_t Found = cudaGetDriverEntryPointByVersion(
        Name, &Address, 12000, cudaEnableDefault, nullptr);
    Error.require(Found == cudaSuccess, "cannot reach the driver for %s: %s",
                  Name, cudaGetErrorString(Found));
    Error.require(Address, "the driver is too old to have %s", Name);
    if (Error)
      return Error;

    cuuint64_t Sizes[MaxRank] = {}, Pitches[MaxRank] = {};
    cuuint32_t Steps[MaxRank] = {};
    for (unsigned I = 0; I < Rank; ++I) {
      Sizes[I] = Extents[I];
      Pitches[I] = I + 1 < Rank ? getStride(I) : 0;
      Steps[I] = ElementStrides[I];
    }
    // These enumerations count up from "none" as the width doubles.
    const auto Rung = [](Number Width, Number First) {
      return Width ? __builtin_ctzll(Width / First) + 1 : 0;
    };
    const CUresult Result = reinterpret_cast<Function *>(Address)(
        reinterpret_cast<CUtensorMap *>(&Map), Type, Rank,
        const_cast<void *>(Data), Sizes, Pitches, Box..., Steps,
        CUtensorMapInterleave(Rung(Interleave, 16)),
        Atom == 32   ? CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B
        : Atom == 64 ? CU_TENSOR_MAP_SWIZZLE_128B_ATOM_64B
                     : CUtensorMapSwizzle(Rung(Swizzle, 32)),
        CUtensorMapL2promotion(Rung(Promotion, 64)),
        CUtensorMapFloatOOBfill(FillWithNaN));
    Error.require(Result != CUDA_ERROR_INVALID_CONTEXT &&
                      Result != CUDA_ERROR_NOT_INITIALIZED,
                  "%s needs a CUDA context on this thread", Name);
    Error.require(
        Result == CUDA_SUCCESS,
        "%s fails with error %d; does this GPU have the data type and swizzle?",
        Name, Result);
    return Error;
  }

  MapError tiled(TensorMap &Map, const Number *Box) const {
    MapError Error = checkTensor();
    checkRow(Error, "box[0]", Box[0]);
    cuuint32_t Sizes[MaxRank] = {};
    for (unsigned I = 0; I < Rank; ++I) {
      Error.require(Box[I] >= 1 && Box[I] <= 256,
                    "box[%u] is %lld, but must be 1 to 256", I, Box[I]);
      Sizes[I] = Box[I];
    }
    return encode<decltype(cuTensorMapEncodeTiled)>(
        Error, "cuTensorMapEncodeTiled", Map, Sizes);
  }

  MapError im2col(TensorMap &Map, const int *Lower, const int *Upper,
                  Number Channels, Number Pixels) const {
    MapError Error = checkTensor();
    checkRow(Error, "channels", Channels);
    Error.require(Pixels >= 1 && Pixels <= 1024,
                  "pixels is %lld, but must be 1 to 1024", Pixels);
    // The corners of all spatial dimensions share 16 bits.
    const int Limit = 1 << (16 / (Rank - 2) - 1);
    const auto CheckCorner = [&](const char *Name, unsigned I, int Value) {
      Error.require(Value >= -Limit && Value < Limit,
                    "%s[%u] is %d, but must be %d to %d when the rank is %u",
                    Name, I, Value, -Limit, Limit - 1, Rank);
    };
    for (unsigned I = 0; I + 2 < Rank; ++I) {
      CheckCorner("lower", I, Lower[I]);
      CheckCorner("upper", I, Upper[I]);
      const Number Extent = Extents[Interleave ? I : I + 1];
      Error.require(Extent > Number(Lower[I]) - Upper[I],
                    "lower[%u] is %d and upper[%u] is %d, which leaves none of "
                    "%lld pixels",
                    I, Lower[I], I, Upper[I], Extent);
    }
    return encode<decltype(cuTensorMapEncodeIm2col)>(
        Error, "cuTensorMapEncodeIm2col", Map, Lower, Upper,
        cuuint32_t(Channels), cuuint32_t(Pixels));
  }
};

} // namespace detail

/// Describes a tensor in global memory, and makes maps of it. All lists have
/// the innermost dimension first.
///
///   TileMap<Tile> Map;
///   TensorMapBuilder(Data, {Columns, Rows}).tiled(Map).exitIfFailed();
template <typename T, size_t Rank> class TensorMapBuilder {
  static_assert(Rank <= 5, "a tensor has at most 5 dimensions");
  static_assert(sizeof(T) <= 8 && detail::isPowerOf2(sizeof(T)),
                "a tensor's elements have 1, 2, 4 or 8 bytes");

public:
  TensorMapBuilder(const T *Data, const long long (&Extents)[Rank])
      : Arguments{Data, Rank, detail::getMapType<T>()} {
    copy(Arguments.Extents, Extents);
  }

  /// In bytes, for each dimension but the innermost. The default is dense.
  template <size_t Given>
  TensorMapBuilder &strides(const long long (&Bytes)[Given]) {
    static_assert(Given == Rank - 1,
                  "give a stride for each dimension but the innermost");
    Arguments.Dense = false;
    return copy(Arguments.Strides, Bytes);
  }

  /// A box takes every so many elements. The default is all.
  template <size_t Given>
  TensorMapBuilder &elementStrides(const long long (&Steps)[Given]) {
    static_assert(Given == Rank, "give an element stride for each dimension");
    return copy(Arguments.ElementStrides, Steps);
  }

  /// For the types that C++ lacks: tf32, and elements of 4 and 6 bits.
  TensorMapBuilder &dataType(CUtensorMapDataType Type) {
    Arguments.Type = Type;
    return *this;
  }

  /// The width of the swizzle, and the bytes that it moves as one. The default
  /// is none. A typed map takes both from its tile.
  TensorMapBuilder &swizzle(long long Bytes, long long Atom = 16) {
    Arguments.Swizzle = Bytes;
    Arguments.Atom = Atom;
    return *this;
  }

  TensorMapBuilder &interleave(long long Bytes) {
    Arguments.Interleave = Bytes;
    return *this;
  }

  /// How much L2 fetches at a time. The default is 128 bytes.
  TensorMapBuilder &l2Promotion(long long Bytes) {
    Arguments.Promotion = Bytes;
    return *this;
  }

  /// Loads give NaN outside the tensor, and not zero.
  TensorMapBuilder &fillWithNaN(bool Enable = true) {
    Arguments.FillWithNaN = Enable;
    return *this;
  }

  template <size_t Given>
  MapError tiled(TensorMap &Map, const long long (&Box)[Given]) const {
    static_assert(Given == Rank, "give the box's size in each dimension");
    return Arguments.tiled(Map, Box);
  }

  template <typename Tile, unsigned MapRank>
  MapError tiled(TileMap<Tile, MapRank> &Map) const {
    // A strided box must be longer to fill the same rows.
    const long long Box[] = {Tile::PanelColumns,
                             Tile::Rows * Arguments.ElementStrides[1], 1, 1, 1};
    return forTile<Tile, MapRank>().Arguments.tiled(Map, Box);
  }

  /// \p Lower and \p Upper move the corners of the area in which the filter's
  /// first element lies: for a filter of 3 with a padding of 1, both are -1.
  template <size_t Spatial>
  MapError im2col(TensorMap &Map, const int (&Lower)[Spatial],
                  const int (&Upper)[Spatial], long long Channels,
                  long long Pixels) const {
    static_assert(Spatial + 2 == Rank,
                  "give a corner for each spatial dimension");
    return Arguments.im2col(Map, Lower, Upper, Channels, Pixels);
  }

  template <typename Tile, unsigned MapRank, size_t Spatial>
  MapError im2col(Im2colMap<Tile, MapRank> &Map, const int (&Lower)[Spatial],
                  const int (&Upper)[Spatial]) const {
    return forTile<Tile, MapRank>().im2col(Map, Lower, Upper,
                                           Tile::PanelColumns, Tile::Rows);
  }

private:
  template <size_t Count>
  TensorMapBuilder &copy(long long *To, const long long (&From)[Count]) {
    for (size_t I = 0; I < Count; ++I)
      To[I] = From[I];
    return *this;
  }

  template <typename Tile, unsigned MapRank> TensorMapBuilder forTile() const {
    static_assert(MapRank == Rank, "the map is for a tensor of another rank");
    static_assert(__is_same(typename Tile::Element, T),
                  "the map is for another element type");
    TensorMapBuilder Typed = *this;
    Typed.Arguments.TileBits = 8 * sizeof(T);
    return Typed.swizzle(Tile::Swizzle);
  }

  detail::MapArguments Arguments;
};

} // namespace nvptx

#endif // __NVPTX_ASYNC_TENSOR_MAP_BUILDER_H
