// The builtins in plain C, and in an OpenMP target region.
//
// RUN: clang --target=nvptx64 -march=sm_90 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: %ptxas-verify -arch=sm_90 < %t.ptx
//
// RUN: clang -fopenmp --offload-arch=sm_90 --offload-device-only -nogpulib \
// RUN:   -nogpuinc -fno-offload-lto -O2 -S -emit-llvm %s -o %t.ll
// RUN: llc -mcpu=sm_90 %t.ll -o - | FileCheck %s

#include <stddef.h>

// CHECK: createpolicy.fractional.L2::evict_first.b64 [[HINT:%rd[0-9]+]];
// CHECK: cp.async.bulk.tensor.2d.shared::cluster.{{.*}}.L2::cache_hint [
// CHECK-SAME: [[HINT]];
// CHECK: cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f32
void copy(void *tile, const void *map, void *mbar, float *sum, int x, int y) {
#pragma omp target is_device_ptr(tile, map, mbar, sum)
  {
#ifdef __NVPTX__
    unsigned long long hint = __nvvm_createpolicy_fractional("evict_first");
    int at[] = {x, y};
    __nvvm_cp_async_bulk_tensor_g2s(tile, map, at, mbar, NULL, hint);
    __nvvm_cp_reduce_async_bulk_s2g(sum, tile, 256, "add", "f32");
#endif
  }
}
