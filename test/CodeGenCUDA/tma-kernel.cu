// From a kernel's own variables to PTX: the tensor map stays in its parameter,
// and shared variables are addressed by name.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not=__local_depot < %t.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.ptx

#include <cuda.h>

// CHECK: prefetch{{.*}}.tensormap
// CHECK: cp.async.bulk.tensor.2d.shared::cta.global
// CHECK-SAME: [{{.*}}tile], [{{.*}}], [{{.*}}full];
// CHECK: cp.async.bulk.tensor.2d.global.shared::cta{{.*}}, [{{.*}}tile];
__global__ void shift(const __grid_constant__ CUtensorMap map, int x, int y) {
  alignas(128) __shared__ float tile[32][32];
  __shared__ unsigned long long full;
  __nvvm_prefetch_tensormap(&map);
  __nvvm_mbarrier_init_cta(&full, 1);
  __nvvm_fence_proxy_async();
  __nvvm_mbarrier_arrive_expect_tx_cta(&full, sizeof(tile));
  __nvvm_cp_async_bulk_tensor_g2s_cta(tile, &map, {x, y}, &full);
  while (!__nvvm_mbarrier_try_wait_parity(&full, 0))
    ;
  __nvvm_cp_async_bulk_tensor_s2g(&map, {x + 32, y}, tile);
  __nvvm_cp_async_bulk_commit_group();
  __nvvm_cp_async_bulk_wait_group_read(0);
}
