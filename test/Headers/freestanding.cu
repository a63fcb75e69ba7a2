// The device side needs no headers but clang's, in CUDA and in plain C++. On
// the host, plain C++ gets the layouts.
//
// DEFINE: %{flags} = -std=c++17 -O2 -nostdlibinc -ffreestanding -Wall -Wextra \
// DEFINE:   --no-system-header-prefix=nvptx_async -Werror -S %s -o -
// RUN: %cuda --cuda-gpu-arch=sm_80 -nogpuinc -nogpulib %{flags} \
// RUN:   | FileCheck %s --check-prefix=SM80
// RUN: %cuda --cuda-gpu-arch=sm_90 -nogpuinc -nogpulib %{flags} \
// RUN:   | FileCheck %s --check-prefix=SM80
// RUN: %cuda --cuda-gpu-arch=sm_90a -nogpuinc -nogpulib %{flags} \
// RUN:   | FileCheck %s --check-prefix=SM90
// RUN: %cuda --cuda-gpu-arch=sm_100a -nogpuinc -nogpulib %{flags} \
// RUN:   | FileCheck %s --check-prefix=SM100
// RUN: %cuda --cuda-gpu-arch=sm_120a -nogpuinc -nogpulib %{flags} \
// RUN:   | FileCheck %s --check-prefix=SM80
// RUN: clang++ -x c++ --target=nvptx64-nvidia-cuda -march=sm_90a %{flags} \
// RUN:   | FileCheck %s --check-prefix=SM90
// RUN: clang++ -x c++ %{flags} > /dev/null

#include <nvptx_async.h>

using Tile = nvptx::SharedTile<__bf16, 128, 64>;
static_assert(Tile::Swizzle == 128 && alignof(Tile) == 1024);

#ifdef __NVPTX__
using Gemm = nvptx::TileGemm<float, 128, 128>;

// SM80:  ldmatrix.sync.aligned.m8n8.x4
// SM80:  mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32
// SM90:  wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16
// SM100: tcgen05.alloc
// SM100: tcgen05.mma.cta_group::1.kind::f16
// SM100: tcgen05.dealloc
#ifdef __CUDA__
__attribute__((device))
#endif
void multiply(Gemm::Storage &Shared, Tile &A, Tile &B, float (*D)[128]) {
  Gemm Product(Shared);
  Product.multiply(A, B);
  Product.forEach([&](int Row, int Column, float X) { D[Row][Column] = X; });
}
#endif
