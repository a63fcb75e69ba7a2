// However a kernel hands on its tensor map, TMA reads it from the parameter. A
// map that stayed in local memory would be an error.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not=__local_depot < %t.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.ptx
// RUN: %cuda --cuda-gpu-arch=sm_90a -O0 -g -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.ptx

#include <cuda.h>

struct Params {
  int rows;
  CUtensorMap maps[3];
};

static __device__ __noinline__ void byValue(CUtensorMap map, int x) {
  __nvvm_cp_async_bulk_prefetch_tensor(&map, {x});
}

static __device__ void byValueTwice(CUtensorMap a, CUtensorMap b) {
  byValue(a, 0);
  __nvvm_cp_async_bulk_prefetch_tensor(&b, {0});
}

static __device__ __noinline__ void byReference(const Params &params) {
  CUtensorMap copy = params.maps[1];
  byValue(copy, params.rows);
}

// CHECK-LABEL: .entry helpers(
// CHECK: cvta.param
extern "C" __global__ void helpers(CUtensorMap a, CUtensorMap b) {
  byValueTwice(a, b);
}

// CHECK-LABEL: .entry members(
// CHECK: cvta.param
extern "C" __global__ void members(Params params) {
  for (int i = 0; i < 3; ++i)
    byValue(params.maps[i], params.rows);
  byReference(params);
}

__constant__ CUtensorMap constantMap;

// CHECK-LABEL: .entry constant(
// CHECK: cvta.const
extern "C" __global__ void constant() { byValue(constantMap, 0); }
