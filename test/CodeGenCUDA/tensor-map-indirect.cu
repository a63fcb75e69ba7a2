// A pointer to a kernel's tensor map may pass through the stack. The map itself
// stays in the parameter; a copy would need 128 bytes of local memory.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o - | FileCheck %s
// RUN: %cuda --cuda-gpu-arch=sm_90a -O0 -S %s -o - | FileCheck %s

#include <cuda.h>

struct Prefetcher {
  const CUtensorMap *map;
  __device__ __noinline__ void run() const {
    __nvvm_cp_async_bulk_prefetch_tensor(map, {0});
  }
};

// CHECK-LABEL: .entry member(
// CHECK: __local_depot{{[0-9]+\[[0-9][0-9]?\]}}
// CHECK: cvta.param
extern "C" __global__ void member(CUtensorMap a) { Prefetcher{&a}.run(); }

// CHECK-LABEL: .entry table(
// CHECK: __local_depot{{[0-9]+\[[0-9][0-9]?\]}}
// CHECK-COUNT-3: cvta.param
extern "C" __global__ void table(CUtensorMap a, CUtensorMap b, CUtensorMap c,
                                 unsigned n) {
  const CUtensorMap *maps[] = {&a, &b, &c};
  for (unsigned i = 0; i != n; ++i)
    __nvvm_cp_async_bulk_prefetch_tensor(maps[i % 3], {0});
}
