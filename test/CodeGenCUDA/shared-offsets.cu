// A constant offset into shared memory needs no generic address.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O3 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not=cvta.shared < %t.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.ptx
// RUN: %cuda --cuda-gpu-arch=sm_90a -O3 -fcuda-short-ptr -S %s -o - \
// RUN:   | FileCheck %s

extern __shared__ __align__(1024) char memory[];

// CHECK: {{, |\+}}4096
// CHECK: {{, |\+}}1024
__global__ void offsets(unsigned long long *out) {
  __nvvm_mbarrier_try_wait_parity(memory + 4096, 0);
  *out = __nvvm_wgmma_desc(memory + 1024, 16, 1024, 128);
  __nvvm_wgmma_fence();
}
