// The Hopper GEMM's source, launcher and check, on the model of a GPU.
//
// DEFINE: %{run} = %S/Inputs/model/run.sh %cuda_root %s %t
// RUN: %{run} | FileCheck %s
// CHECK-COUNT-10: : correct
//
// A stage is released while its MMA still reads it.
// RUN: not %{run} 's/wgmma_wait_group(1)/wgmma_wait_group(2)/' \
// RUN:   | FileCheck %s --check-prefix=EARLY
// EARLY: model: shared memory is overwritten while an MMA or a store reads it

#include "Inputs/model/gpu.h"

#define main static unusedMain
#include <gemm_sm90.cu>
#undef main

__shared__ __align__(1024) Shared Memory[1];

int main() {
  model::ExternShared = sizeof(Memory);
  model::Sms = 2 * ClusterSize;
  // Two clusters share the tiles, which have 1, 2, 3, 4, 5 and 10 steps. The
  // tallest shape has a second band of tiles, which is short and runs backwards.
  return !(testBf16(1, 8, 8) && testBf16(130, 1032, 64) &&
           testBf16(300, 520, 72) && testBf16(520, 200, 136) &&
           testBf16(200, 520, 256) && testBf16(140, 1040, 264) &&
           testBf16(140, 520, 600) && testBf16(2100, 264, 8) &&
           testFp8(1, 8, 16) && testFp8(260, 520, 272));
}
