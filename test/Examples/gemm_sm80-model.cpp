// The whole of the Ampere GEMM, on the model of a GPU.
//
// DEFINE: %{run} = %S/Inputs/model/run.sh %cuda_root %s %t
// RUN: %{run} | FileCheck %s
// CHECK-COUNT-5: : correct

#include "Inputs/model/gpu.h"

#define __CUDA_ARCH__ 800
#include <gemm_sm80.cu>
