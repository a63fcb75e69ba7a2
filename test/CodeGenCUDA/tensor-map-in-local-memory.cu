// TMA cannot read local memory, so a map that has to be there is an error.
//
// RUN: not %cuda --cuda-gpu-arch=sm_90a -O0 -S %s -o %t.ptx 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: not %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

#include <cuda.h>

// CHECK-DAG: :[[@LINE+3]]:3: error: prefetch{{.*}} in local memory; the kernel's parameter is copied
__global__ void written(CUtensorMap map) {
  map.opaque[0] = 0;
  __nvvm_prefetch_tensormap(&map);
}

// CHECK-DAG: :[[@LINE+2]]:3: error: {{.*}} in local memory; point to a __grid_constant__
static __device__ __noinline__ void load(const CUtensorMap *map) {
  __nvvm_cp_async_bulk_prefetch_tensor(map, {0});
}

__global__ void copied(const CUtensorMap *global) {
  CUtensorMap copy = *global;
  load(&copy);
}

// CHECK-DAG: :[[@LINE+2]]:3: error: {{.*}} in local memory; it is passed to a device function by value
static __device__ __noinline__ void byValue(CUtensorMap map) {
  __nvvm_cp_async_bulk_prefetch_tensor(&map, {0});
}

__global__ void passed(const CUtensorMap *global) { byValue(*global); }

// Only another module could call this.
// CHECK-DAG: :[[@LINE+2]]:3: warning: {{.*}} in local memory
__device__ void exported(CUtensorMap map) {
  __nvvm_cp_async_bulk_prefetch_tensor(&map, {0});
}
