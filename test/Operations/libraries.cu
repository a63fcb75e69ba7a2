// The operations of TVM, TileLang and MLIR that are calls of CUDA's own
// libraries compile, and link into a program.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o - \
// RUN:   | FileCheck %s --implicit-check-not='.extern{{.*}}__nv_'
// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 --cuda-compile-host-device %s -o %t \
// RUN:   -L %cuda_root/lib64 -lcudart_static

#include <cooperative_groups.h>
#include <cstdio>
#include <initializer_list>

// CHECK-LABEL: .entry print(
// CHECK: call{{.*}} vprintf
extern "C" __global__ void print(int x) { printf("%d\n", x); }

// cuda.grid_sync and sync_grid.
// CHECK-LABEL: .entry grid_sync(
// CHECK: atom.add.release.gpu
// CHECK: ld.acquire.gpu
extern "C" __global__ void grid_sync() {
  cooperative_groups::this_grid().sync();
}

template <typename T> __device__ void call_libdevice(T *out, T x, T y) {
  for (T result : {cos(x), exp(x), exp2(x), log(x), log10(x), log1p(x), log2(x),
                   sin(x), tanh(x), atan(x), atan2(x, y), expm1(x), pow(x, y)})
    *out++ = result;
}

// CHECK-LABEL: .entry libdevice_f32(
// CHECK: ex2.approx
extern "C" __global__ void libdevice_f32(float *out, float x, float y) {
  call_libdevice(out, x, y);
}

// CHECK-LABEL: .entry libdevice_f64(
// CHECK: fma.rn.f64
extern "C" __global__ void libdevice_f64(double *out, double x, double y) {
  call_libdevice(out, x, y);
}

int main() {
  print<<<1, 1>>>(1);
  return cudaLaunchCooperativeKernel(grid_sync, 2, 32, nullptr);
}
