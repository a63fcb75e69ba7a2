// Loads through __restrict__ pointers stay behind the wait for the previous
// grid, and are not ld.global.nc.
//
// RUN: %cuda --cuda-gpu-arch=sm_90 -O3 -S %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=ld.global.nc

// The load would be hoisted out of the loop, and so above the wait.
// CHECK-LABEL: .entry in_loop(
// CHECK-NOT: ld.global
// CHECK: griddepcontrol.wait
// CHECK: ld.global
extern "C" __global__ void in_loop(const int *__restrict__ in, int *out,
                                   int n) {
#pragma nounroll
  for (int i = 0; i < n; ++i) {
    __nvvm_griddepcontrol_wait();
    out[i] = *in;
  }
}

static __device__ int change(const int *__restrict__ in) {
  int before = *in;
  asm volatile("griddepcontrol.wait;" ::: "memory");
  return *in - before;
}

// CHECK-LABEL: .entry inlined(
// CHECK: ld.global
// CHECK: griddepcontrol.wait
// CHECK: ld.global
extern "C" __global__ void inlined(const int *__restrict__ in, int *out) {
  *out = change(in);
}
