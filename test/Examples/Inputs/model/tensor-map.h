// Tensor maps: the driver's encoders, and which elements a box has.

#ifndef NVPTX_ASYNC_TEST_MODEL_TENSOR_MAP_H
#define NVPTX_ASYNC_TEST_MODEL_TENSOR_MAP_H

#include "global-memory.h"
#include <cuda.h>

namespace model {

using Point = std::array<int, 5>;

struct Tensor {
  uint8_t *Data;
  CUtensorMapDataType Type;
  unsigned Rank, ElementBytes, Swizzle;
  Point Extents, Box;
  std::array<size_t, 5> Strides;
  /// The coordinates that the rows of an im2col box run through.
  bool Im2col = false;
  Point Lower = {}, End = {};

  static const Tensor &of(const void *Map) {
    return **static_cast<const Tensor *const *>(Map);
  }

  unsigned bytes() const {
    return ElementBytes * Box[0] * Box[1] * Box[2] * Box[3] * Box[4];
  }

  /// Calls Visit(Offset, Global, Bytes) for each piece of a box that is inside
  /// the tensor. Offset is its place in the box, with no swizzle.
  void forEachPiece(
      Point Start, Point Filter,
      const std::function<void(unsigned, uint8_t *, unsigned)> &Visit) const {
    require(Start[0] * ElementBytes % 16 == 0, "a box starts off 16 bytes");
    Point Row = Start;
    for (unsigned Offset = 0; Offset < bytes(); Offset += 16) {
      Point At = Row;
      At[0] += Offset / ElementBytes % Box[0];
      size_t Distance = 0;
      bool Inside = true;
      for (unsigned I = 0; I < Rank; ++I) {
        At[I] += Filter[I];
        Inside &= At[I] >= 0 && At[I] < Extents[I];
        Distance += At[I] * Strides[I];
      }
      if (Inside) {
        const unsigned Bytes =
            std::min(16u, (Extents[0] - At[0]) * ElementBytes);
        requireGlobal(Data + Distance, Bytes);
        Visit(Offset, Data + Distance, Bytes);
      }
      if ((Offset + 16) / ElementBytes % Box[0] == 0)
        advance(Row, Start);
    }
  }

private:
  /// A tiled box wraps at its own edges, and an im2col box at the corners.
  void advance(Point &Row, const Point &Start) const {
    for (unsigned I = 1; I < Rank; ++I) {
      if (++Row[I] < (Im2col ? End[I] : Start[I] + Box[I]) || I == Rank - 1)
        return;
      Row[I] = Im2col ? Lower[I] : Start[I];
    }
  }
};
inline std::deque<Tensor> Tensors;

inline CUresult
encodeTiled(CUtensorMap *Map, CUtensorMapDataType Type, cuuint32_t Rank,
            void *Data, const cuuint64_t *Extents, const cuuint64_t *Strides,
            const cuuint32_t *Box, const cuuint32_t *Steps,
            CUtensorMapInterleave Interleave, CUtensorMapSwizzle Swizzle,
            CUtensorMapL2promotion, CUtensorMapFloatOOBfill Fill) {
  Tensor &T = Tensors.emplace_back();
  T.Data = static_cast<uint8_t *>(Data), T.Type = Type, T.Rank = Rank;
  T.ElementBytes = Type == CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 ? 2
                   : Type == CU_TENSOR_MAP_DATA_TYPE_INT32  ? 4
                                                            : 0;
  T.Swizzle = 16 << Swizzle;
  require(Box[0] * T.ElementBytes == T.Swizzle && !Interleave && !Fill &&
              std::count(Steps, Steps + Rank, 1) == Rank,
          "no model of this tensor map");
  T.Box.fill(1);
  for (unsigned I = 0; I < Rank; ++I) {
    T.Extents[I] = Extents[I], T.Box[I] = Box[I];
    T.Strides[I] = I ? Strides[I - 1] : T.ElementBytes;
    if (!Extents[I] || (I && T.Strides[I] % 16))
      return CUDA_ERROR_INVALID_VALUE;
  }
  new (Map) const Tensor *(&T);
  return CUDA_SUCCESS;
}

inline CUresult
encodeIm2col(CUtensorMap *Map, CUtensorMapDataType Type, cuuint32_t Rank,
             void *Data, const cuuint64_t *Extents, const cuuint64_t *Strides,
             const int *Lower, const int *Upper, cuuint32_t Channels,
             cuuint32_t Pixels, const cuuint32_t *Steps,
             CUtensorMapInterleave Interleave, CUtensorMapSwizzle Swizzle,
             CUtensorMapL2promotion Promotion, CUtensorMapFloatOOBfill Fill) {
  const cuuint32_t Box[] = {Channels, Pixels, 1, 1, 1};
  const CUresult Result =
      encodeTiled(Map, Type, Rank, Data, Extents, Strides, Box, Steps,
                  Interleave, Swizzle, Promotion, Fill);
  Tensor &T = Tensors.back();
  T.Im2col = true;
  for (unsigned I = 1; I < Rank - 1; ++I)
    T.Lower[I] = Lower[I - 1], T.End[I] = T.Extents[I] + Upper[I - 1];
  return Result;
}

} // namespace model

inline cudaError_t
cudaGetDriverEntryPointByVersion(const char *Name, void **Function, unsigned,
                                 unsigned long long,
                                 cudaDriverEntryPointQueryResult *) {
  *Function = std::strcmp(Name, "cuTensorMapEncodeTiled") == 0
                  ? reinterpret_cast<void *>(model::encodeTiled)
                  : reinterpret_cast<void *>(model::encodeIm2col);
  return cudaSuccess;
}

#endif
