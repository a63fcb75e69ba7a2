// The attention example's source, launcher and check, on the model of a GPU.
//
// DEFINE: %{run} = %S/Inputs/model/run.sh %cuda_root %s %t
// RUN: %{run} | FileCheck %s
// CHECK-COUNT-5: : correct

#include "Inputs/model/gpu.h"

#define __CUDA_ARCH__ 900
#define __CUDA_ARCH_FEAT_SM90_ALL
#define main static unusedMain
#include <attention_sm90.cu>
#undef main

__shared__ Shared Memory[1];

int main() {
  model::ExternShared = sizeof(Memory);
  // Each of two CTAs has up to three tiles, of one to five steps.
  return !(test(5, 1, 1) && test(2, 256, 8) && test(2, 130, 1) &&
           test(1, 520, 64) && test(1, 260, 8));
}
