// The Blackwell GEMM's source, launcher and check, on the model of a GPU.
//
// DEFINE: %{run} = %S/Inputs/model/run.sh %cuda_root %s %t
// RUN: %{run} | FileCheck %s
// CHECK-COUNT-7: : correct
//
// The loads from tensor memory have no wait.
// RUN: not %{run} /tcgen05_wait_ld/d | FileCheck %s --check-prefix=EARLY
// EARLY: model: tensor memory is freed in use

#include "Inputs/model/gpu.h"

#define __CUDA_ARCH__ 1000
#define __CUDA_ARCH_FEAT_SM100_ALL
#define main static unusedMain
#include <gemm_sm100.cu>
#undef main

__shared__ Shared Memory[1];

int main() {
  model::ExternShared = sizeof(Memory);
  model::ClusterDims = Pair;
  model::Sms = 2 * Pair;
  // Two pairs share the tiles, which have 1, 2, 3, 5 and 13 steps. The
  // last shape has a second, short band of tiles.
  return !(test(1, 8, 8) && test(130, 1544, 64) && test(300, 520, 72) &&
           test(520, 264, 136) && test(140, 1040, 264) && test(140, 520, 776) &&
           test(2100, 264, 8));
}
