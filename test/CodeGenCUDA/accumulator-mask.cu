// A mask written as conditional stores costs one select for each element.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O3 -S %s -o - | FileCheck %s

// CHECK: wgmma.wait_group
// CHECK-COUNT-64: selp.f32
// CHECK-NOT: selp
// CHECK: wgmma.mma_async
// CHECK-NOT: selp
__global__ void mask(float *out, unsigned long long desc, int columns) {
  float d[64] = {};
  __nvvm_wgmma_fence();
  __nvvm_wgmma_mma_async_ss_f16_f16(d, desc, desc, true);
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
#pragma unroll
  for (int i = 0; i < 64; ++i)
    if (int(i / 4 * 8 + threadIdx.x % 4 * 2 + i % 2) >= columns)
      d[i] = -1e30f;
  __nvvm_wgmma_fence();
  __nvvm_wgmma_mma_async_ss_f16_f16(d, desc, desc, true);
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
  *out = d[0];
}
