// The builder names the argument that breaks a rule, and hands good arguments
// to the driver. The driver here is a stand-in that prints them.
//
// RUN: clang++ -std=c++17 -Wall -Wextra -Werror -isystem %cuda_root/include \
// RUN:   --no-system-header-prefix=nvptx_async %s -o %t
// RUN: not %t 2> %t.err | FileCheck %s --match-full-lines
// RUN: FileCheck %s --check-prefix=EXIT --input-file=%t.err
//
// RUN: clang++ -std=c++17 -isystem %cuda_root/include -fsyntax-only -DMISUSE \
// RUN:   -Xclang -verify -Xclang -verify-ignore-unexpected=note %s

#include <cuda_runtime_api.h>
#include <nvptx_async.h>
#include <string.h>

using namespace nvptx;

static CUresult Answer = CUDA_SUCCESS;
static cudaError_t Lookup = cudaSuccess;

template <class T>
static void print(const char *Name, const T *List, unsigned Size) {
  printf(" %s", Name);
  for (unsigned I = 0; I < Size; ++I)
    printf("%c%lld", I ? ',' : '=', static_cast<long long>(List[I]));
}

static CUresult tiled(CUtensorMap *, CUtensorMapDataType Type, cuuint32_t Rank,
                      void *, const cuuint64_t *Extents,
                      const cuuint64_t *Strides, const cuuint32_t *Box,
                      const cuuint32_t *Steps, CUtensorMapInterleave Interleave,
                      CUtensorMapSwizzle Swizzle,
                      CUtensorMapL2promotion Promotion,
                      CUtensorMapFloatOOBfill Fill) {
  const int Modes[] = {Type, Interleave, Swizzle, Promotion, Fill};
  print("extents", Extents, Rank);
  print("strides", Strides, Rank - 1);
  print("box", Box, Box ? Rank : 0);
  print("steps", Steps, Rank);
  print("modes", Modes, 5);
  puts("");
  return Answer;
}

static CUresult
im2col(CUtensorMap *Map, CUtensorMapDataType Type, cuuint32_t Rank, void *Data,
       const cuuint64_t *Extents, const cuuint64_t *Strides, const int *Lower,
       const int *Upper, cuuint32_t Channels, cuuint32_t Pixels,
       const cuuint32_t *Steps, CUtensorMapInterleave Interleave,
       CUtensorMapSwizzle Swizzle, CUtensorMapL2promotion Promotion,
       CUtensorMapFloatOOBfill Fill) {
  printf("channels=%u pixels=%u", Channels, Pixels);
  print("lower", Lower, Rank - 2);
  print("upper", Upper, Rank - 2);
  return tiled(Map, Type, Rank, Data, Extents, Strides, nullptr, Steps,
               Interleave, Swizzle, Promotion, Fill);
}

cudaError_t
cudaGetDriverEntryPointByVersion(const char *Name, void **Address, unsigned,
                                 unsigned long long,
                                 cudaDriverEntryPointQueryResult *) {
  *Address =
      strcmp(Name, "cuTensorMapEncodeTiled") ? (void *)im2col : (void *)tiled;
  return Lookup;
}
const char *cudaGetErrorString(cudaError_t) { return "no driver"; }

static void show(const MapError &Error) {
  if (Error)
    puts(Error.message());
}

// clang-format off
int main() {
  const auto *Data = reinterpret_cast<const float *>(0x1000);
  const auto Matrix = [&] { return TensorMapBuilder(Data, {64, 100}); };
  const auto Images = [&] { return TensorMapBuilder(Data, {8, 5, 6, 7}); };
  constexpr auto Four = CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B;
  constexpr auto PaddedFour = CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN16B;
  constexpr auto Six = CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B;
  TensorMap Map;
  TileMap<SharedTile<float, 16, 64>> Tiles;
  Im2colMap<SharedTile<float, 40, 8>> Pixels;

  // The modes are the type, interleave, swizzle, promotion and fill.
  // CHECK: extents=64,100 strides=256 box=32,16 steps=1,1 modes=7,0,3,2,0
  show(Matrix().tiled(Tiles));
  // CHECK-NEXT: extents=64,100 strides=512 box=32,48 steps=1,3 modes=7,0,3,3,1
  show(Matrix().strides({512}).elementStrides({1, 3}).l2Promotion(256).fillWithNaN().tiled(Tiles));
  // CHECK-NEXT: extents=8,5,6,7 strides=32,160,960 box=8,1,2,3 steps=1,1,1,1 modes=7,2,1,0,0
  show(Images().interleave(32).swizzle(32).l2Promotion(0).tiled(Map, {8, 1, 2, 3}));
  // CHECK-NEXT: extents=128,2 strides=96 box=128,2 steps=1,1 modes=15,0,6,2,0
  show(TensorMapBuilder(Data, {128, 2}).dataType(Six).swizzle(128, 64).tiled(Map, {128, 2}));
  // CHECK-NEXT: channels=8 pixels=40 lower=-1,-2 upper=0,1 extents=8,5,6,7 strides=32,160,960 box steps=1,1,1,1 modes=7,0,1,2,0
  show(Images().im2col(Pixels, {-1, -2}, {0, 1}));

  // CHECK-NEXT: data is 0x1004, but must be aligned to 16 bytes
  show(TensorMapBuilder(Data + 1, {64}).tiled(Map, {4}));
  // CHECK-NEXT: data is 0x1010, but must be aligned to 32 bytes
  show(TensorMapBuilder(Data + 4, {128}).dataType(Six).tiled(Map, {128}));
  // CHECK-NEXT: extents[1] is -1, but must be 1 to 2^32
  show(TensorMapBuilder(Data, {64, -1}).tiled(Tiles));
  // CHECK-NEXT: strides[0] is 40 bytes (from the extents), but must be a multiple of 16
  show(TensorMapBuilder(Data, {10, 10}).tiled(Tiles));
  // CHECK-NEXT: strides[1] is {{[0-9]+}} bytes (from the extents), but must be 0 to 2^40 - 1
  show(TensorMapBuilder(Data, {1ll << 32, 1ll << 32, 1}).tiled(Map, {4, 1, 1}));
  // CHECK-NEXT: strides[0] is -256 bytes, but must be 0 to 2^40 - 1
  show(Matrix().strides({-256}).tiled(Tiles));
  // CHECK-NEXT: strides[2] is 976 bytes, but must be a multiple of 32
  show(Images().strides({32, 160, 976}).interleave(32).swizzle(32).tiled(Map, {8, 1, 1, 1}));
  // CHECK-NEXT: elementStrides[1] is 9, but must be 1 to 8
  show(Matrix().elementStrides({1, 9}).tiled(Tiles));
  // CHECK-NEXT: box[1] is 257, but must be 1 to 256
  show(Matrix().tiled(Map, {4, 257}));
  // CHECK-NEXT: box[0] is 6, or 24 bytes, but must be a multiple of 16 bytes
  show(Matrix().tiled(Map, {6, 1}));
  // CHECK-NEXT: box[0] is 32, or 128 bytes, but must fit in the swizzle of 64
  show(Matrix().swizzle(64).tiled(Map, {32, 1}));
  // CHECK-NEXT: swizzle is 16, but must be 0, 32, 64 or 128
  show(Matrix().swizzle(16).tiled(Map, {4, 1}));
  // CHECK-NEXT: atom is 32, but must be 16, or 32 or 64 with a swizzle of 128
  show(Matrix().swizzle(64, 32).tiled(Map, {4, 1}));
  // CHECK-NEXT: interleave is 8, but must be 0, 16 or 32
  show(Matrix().interleave(8).tiled(Tiles));
  // CHECK-NEXT: interleave needs a rank of 3 or more, but the rank is 2
  show(Matrix().interleave(16).tiled(Tiles));
  // CHECK-NEXT: swizzle is 0, but must be 32 when interleave is
  show(Images().interleave(32).tiled(Map, {8, 1, 1, 1}));
  // CHECK-NEXT: l2Promotion is 32, but must be 0, 64, 128 or 256
  show(Matrix().l2Promotion(32).tiled(Tiles));
  // CHECK-NEXT: fillWithNaN needs a floating-point type of 16 bits or more
  show(TensorMapBuilder(reinterpret_cast<const int *>(Data), {4}).fillWithNaN().tiled(Map, {4}));
  // CHECK-NEXT: extents[0] is 33, but must be a multiple of 2 for this data type
  show(TensorMapBuilder(Data, {33}).dataType(Four).tiled(Map, {32}));
  // CHECK-NEXT: extents[0] is 64, but must be a multiple of 128 for this data type
  show(Matrix().dataType(Six).tiled(Map, {128, 1}));
  // CHECK-NEXT: box[0] is 64, but must be 128 for padded elements
  show(TensorMapBuilder(Data, {128}).dataType(Six).tiled(Map, {64}));
  // CHECK-NEXT: interleave is 16, but must be 0 for 6-bit elements
  show(Images().dataType(Six).interleave(16).tiled(Map, {128, 1, 1, 1}));
  // CHECK-NEXT: swizzle is 64, but must be 0 or 128 for padded elements
  show(Matrix().dataType(Six).swizzle(64).tiled(Map, {128, 1}));
  // CHECK-NEXT: atom is 64, but must be 16 or 32 for padded 4-bit elements
  show(Matrix().dataType(PaddedFour).swizzle(128, 64).tiled(Map, {128, 1}));
  // CHECK-NEXT: dataType takes 32 bits, but the tile's elements have 8
  TileMap<SharedTile<char, 8, 16>> Bytes;
  show(TensorMapBuilder(reinterpret_cast<const char *>(Data), {64, 8}).dataType(CU_TENSOR_MAP_DATA_TYPE_TFLOAT32).tiled(Bytes));
  // CHECK-NEXT: interleave is 16, but must be 0 for a tile
  show(Images().interleave(16).im2col(Pixels, {0, 0}, {0, 0}));

  // CHECK-NEXT: channels is 0, but must be 1 to 256
  show(Images().im2col(Map, {0, 0}, {0, 0}, 0, 8));
  // CHECK-NEXT: pixels is 1025, but must be 1 to 1024
  show(Images().im2col(Map, {0, 0}, {0, 0}, 8, 1025));
  // CHECK-NEXT: upper[1] is 128, but must be -128 to 127 when the rank is 4
  show(Images().im2col(Pixels, {0, 0}, {0, 128}));
  // CHECK-NEXT: lower[2] is -17, but must be -16 to 15 when the rank is 5
  show(TensorMapBuilder(Data, {4, 4, 4, 4, 4}).im2col(Map, {0, 0, -17}, {0, 0, 0}, 4, 8));
  // CHECK-NEXT: lower[0] is 2 and upper[0] is -3, which leaves none of 5 pixels
  show(Images().im2col(Pixels, {2, 0}, {-3, 0}));

  // CHECK: cuTensorMapEncodeTiled needs a CUDA context on this thread
  Answer = CUDA_ERROR_INVALID_CONTEXT;
  show(Matrix().tiled(Tiles));
  // CHECK: cuTensorMapEncodeTiled fails with error 1; {{.*}}
  Answer = CUDA_ERROR_INVALID_VALUE;
  show(Matrix().tiled(Tiles));
  // EXIT: builder.cpp:[[@LINE+2]]: error: tensor map: cannot reach the driver for cuTensorMapEncodeTiled: no driver
  Lookup = cudaErrorInsufficientDriver;
  Matrix().tiled(Tiles).exitIfFailed();

#ifdef MISUSE
  // expected-error@*:* {{a tensor has at most 5 dimensions}}
  (void)sizeof(TensorMapBuilder<float, 6>);
  // expected-error@*:* {{a tensor's elements have 1, 2, 4 or 8 bytes}}
  (void)sizeof(TensorMapBuilder<TensorMap, 2>);
  // expected-error@*:* {{give a stride for each dimension but the innermost}}
  Matrix().strides({4, 256});
  // expected-error@*:* {{give an element stride for each dimension}}
  Matrix().elementStrides({1});
  // expected-error@*:* {{give the box's size in each dimension}}
  show(Matrix().tiled(Map, {4}));
  // expected-error@*:* {{give a corner for each spatial dimension}}
  show(Images().im2col(Pixels, {0}, {0}));
  // expected-error@*:* {{the map is for a tensor of another rank}}
  show(Images().tiled(Tiles));
  // expected-error@*:* {{the map is for another element type}}
  show(Matrix().tiled(Bytes));
#endif
}
