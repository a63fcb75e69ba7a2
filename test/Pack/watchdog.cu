// A hardware test whose kernel never ends says which case it was in.
//
// RUN: clang++ -std=c++20 --cuda-host-only --cuda-gpu-arch=sm_90a %s -o %t \
// RUN:   -L%cuda_root/lib64 -lcudart_static
// RUN: not %t | FileCheck %s
// CHECK: FAIL the second case: still running after 1 s

#define cudaGetLastError() cudaSuccess
#define cudaDeviceSynchronize() cudaSuccess
#define cudaStreamQuery(Stream) (Polls-- == 0 ? cudaSuccess : cudaErrorNotReady)
static long Polls = 3;

#include "../Hardware/Inputs/harness.h"

int main() {
  finish("the first case", 1);
  finish("the second case", 1);
}
