//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A tour of TMA on Hopper: prefetch, tile and im2col loads, store and reduce.
//
//   clang++ --cuda-gpu-arch=sm_90a -O3 tma_tour.cu -L$CUDA/lib64
//   -lcudart_static
//
// The kernel sharpens images: each pixel becomes 10 times itself, less the sum
// of the 3 x 3 pixels around and including it. A CTA takes 64 pixels with all
// of their channels. No code deals with the edges: TMA reads zeros outside a
// tensor, and drops writes there.
//
//===----------------------------------------------------------------------===//

#include "host.h"
#include <nvptx_async.h>
#include <random>

using namespace nvptx;

constexpr int Images = 3, Height = 10, Width = 13, Channels = 64;
constexpr int Pixels = Images * Height * Width;

// A row for each pixel. It is 256 bytes, so each copy moves two swizzled boxes.
using Tile = SharedTile<int, 64, Channels>;

/// Has each thread of the CTA scale part of a tile, for TMA to read next.
static __device__ void scale(Tile &Data, int Factor) {
  for (unsigned I = threadIdx.x; I < Tile::Rows * Channels; I += blockDim.x)
    Data(I / Channels, I % Channels) *= Factor;
  __nvvm_fence_proxy_async("shared::cta");
  __syncthreads();
}

/// \p Input and \p Output see the images as one list of pixels. \p Neighbours
/// sees the input's rows and columns.
extern "C" __global__ void
sharpen(const __grid_constant__ TileMap<Tile> Input,
        const __grid_constant__ Im2colMap<Tile> Neighbours,
        const __grid_constant__ TileMap<Tile> Output) {
  __shared__ Tile Data;
  __shared__ Barrier Loaded;
  const int First = blockIdx.x * Tile::Rows;

  const bool Leader = electInCta();
  if (Leader) {
    // Prefetches are hints: of a map, and of pixels that we will need later.
    __nvvm_prefetch_tensormap(&Output);
    tmaPrefetch(Input, {0, First + int(Tile::Rows)});

    // A load counts its bytes down on a barrier.
    Loaded.init(1);
    publishBarriers();
    Loaded.arriveAndExpect(sizeof(Tile));
    tmaLoad(Data, Input, {0, First}, Loaded,
            __nvvm_createpolicy_fractional("evict_last"));
  }
  __syncthreads();
  Loaded.wait(0);
  scale(Data, 10);

  // A store completes in a group. The reductions must not overtake it.
  if (Leader) {
    tmaStore(Output, {0, First}, Data);
    __nvvm_cp_async_bulk_commit_group();
    __nvvm_cp_async_bulk_wait_group(0);
  }

  // im2col walks on through rows and images, from the corner of the first
  // pixel's filter. The offsets pick one element of the filter for all pixels.
  const int X = First % Width - 1, Y = First / Width % Height - 1;
  for (uint16_t Tap = 0; Tap < 9; ++Tap) {
    if (Leader) {
      Loaded.arriveAndExpect(sizeof(Tile));
      tmaLoad(Data, Neighbours, {0, X, Y, First / (Width * Height)},
              {uint16_t(Tap % 3), uint16_t(Tap / 3)}, Loaded);
    }
    Loaded.wait((Tap + 1) % 2);
    scale(Data, -1);

    // The tile is free again as soon as the reduction has read it.
    if (Leader) {
      tmaReduce<Reduction::Add>(Output, {0, First}, Data);
      __nvvm_cp_async_bulk_commit_group();
      __nvvm_cp_async_bulk_wait_group_read(0);
    }
  }
}

int main() {
  if (!canRun(sharpen))
    return 0;
  std::minstd_rand Bits;
  const auto Random = [&](size_t) { return int(Bits() % 256); };
  Array<int> In(Pixels * Channels, Random), Out(Pixels * Channels, Random);

  TileMap<Tile> Input, Output;
  Im2colMap<Tile> Neighbours;
  TensorMapBuilder(In.data(), {Channels, Pixels}).tiled(Input).exitIfFailed();
  TensorMapBuilder(Out.data(), {Channels, Pixels}).tiled(Output).exitIfFailed();
  TensorMapBuilder(In.data(), {Channels, Width, Height, Images})
      .im2col(Neighbours, /*Lower=*/{-1, -1}, /*Upper=*/{-1, -1})
      .exitIfFailed();
  sharpen<<<divideCeil(Pixels, Tile::Rows), 128>>>(Input, Neighbours, Output);
  Out.download();

  for (int I = 0; I < Pixels * Channels; ++I) {
    const int X = I / Channels % Width, Y = I / Channels / Width % Height;
    int Expected = 10 * In[I];
    for (int Down = -1; Down <= 1; ++Down)
      for (int Across = -1; Across <= 1; ++Across)
        if (unsigned(X + Across) < Width && unsigned(Y + Down) < Height)
          Expected -= In[I + (Down * Width + Across) * Channels];
    if (Out[I] != Expected) {
      printf("element %d is %d, but should be %d\n", I, Out[I], Expected);
      return 1;
    }
  }
  printf("%d images of %d x %d x %d: correct\n", Images, Height, Width,
         Channels);
}
