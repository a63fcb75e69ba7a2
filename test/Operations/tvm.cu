// TVM's device operations for Hopper, without inline assembly. Those for
// Blackwell are in tvm-tcgen05.cu, and its library calls in libraries.cu and
// nvshmem.cu.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not="inline asm" < %t.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.ptx

#include <stdint.h>

#define KERNEL extern "C" __global__ void

__shared__ __align__(1024) char tile[8192];
__shared__ uint64_t mbar;

// noop_barrier needs nothing: the compiler keeps the accumulator in place.
// CHECK-LABEL: .entry wgmma(
// CHECK: wgmma.fence.sync.aligned;
// CHECK: wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {{{[^}]*}}}, %rd
// CHECK: wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {{{[^}]*}}}, {%r
// CHECK: wgmma.commit_group.sync.aligned;
// CHECK: wgmma.wait_group.sync.aligned 0;
KERNEL wgmma(float4 *out, uint4 a) {
  uint64_t desc = __nvvm_wgmma_desc(tile, 16, 1024, 128);
  float d[4] = {};
  __nvvm_wgmma_fence();
  __nvvm_wgmma_mma_async_ss_f16_f16(d, desc, desc, true);
  __nvvm_wgmma_mma_async_rs_f16_f16(d, {a.x, a.y, a.z, a.w}, desc, true);
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
  *out = {d[0], d[1], d[2], d[3]};
}

// CHECK-LABEL: .entry cp_async(
KERNEL cp_async(const char *src, uint64_t policy) {
  // CHECK: cp.async.ca.shared.global [{{.*}}], [{{.*}}], 4;
  __nvvm_cp_async_ca(tile, src, 4);
  // CHECK: cp.async.cg.shared.global [{{.*}}], [{{.*}}], 16;
  __nvvm_cp_async_cg(tile, src, 16);
  // CHECK: cp.async.cg.shared.global.L2::cache_hint.L2::256B {{.*}}, 16, %rd
  __nvvm_cp_async_cg(tile, src, 16, nullptr, policy, 256);
  // CHECK: cp.async.commit_group;
  __nvvm_cp_async_commit_group();
  // CHECK: cp.async.wait_group 1;
  __nvvm_cp_async_wait_group(1);
  // CHECK: cp.async.mbarrier.arrive.shared.b64
  __nvvm_cp_async_mbarrier_arrive_cta(&mbar);
}

// CHECK-LABEL: .entry tensor(
KERNEL tensor(const void *map, int x, int y) {
  // CHECK: cp.async.bulk.prefetch.tensor.2d.L2.global.tile
  __nvvm_cp_async_bulk_prefetch_tensor(map, {x, y});
  // CHECK: cp.async.bulk.tensor.2d.shared::cluster.global.tile
  __nvvm_cp_async_bulk_tensor_g2s(tile, map, {x, y}, &mbar);
  // CHECK: cp.async.bulk.tensor.2d.global.shared::cta.tile.bulk_group
  __nvvm_cp_async_bulk_tensor_s2g(map, {x, y}, tile);
  // CHECK: cp.reduce.async.bulk.tensor.2d.global.shared::cta.add
  __nvvm_cp_reduce_async_bulk_tensor(map, {x, y}, tile, "add");
  // CHECK: cp.async.bulk.commit_group;
  __nvvm_cp_async_bulk_commit_group();
  // CHECK: cp.async.bulk.wait_group.read 1;
  __nvvm_cp_async_bulk_wait_group_read(1);
  // CHECK: cp.async.bulk.wait_group 0;
  __nvvm_cp_async_bulk_wait_group(0);
}

// CHECK-LABEL: .entry matrix(
KERNEL matrix() {
  unsigned f[4];
  // CHECK: ldmatrix.sync.aligned.m8n8.x4.shared.b16
  __nvvm_ldmatrix(f, tile);
  // CHECK: mma.sync.aligned.m8n8k4.row.row.f16.f16.f16.f16
  __nvvm_mma_sync(f, {f[0], f[1]}, {f[2], f[3]}, f, "m8n8k4", "f16", "f16",
                  "f16", nullptr, "row.row");
  // CHECK: stmatrix.sync.aligned.m8n8.x4.shared.b16
  __nvvm_stmatrix(tile, f);
}

// CHECK-LABEL: .entry mbarrier(
KERNEL mbarrier(int parity) {
  // CHECK: mbarrier.init.shared.b64
  __nvvm_mbarrier_init_cta(&mbar, 2);
  // CHECK: fence.mbarrier_init.release.cluster;
  __nvvm_fence_mbarrier_init();
  // CHECK: mbarrier.arrive.shared.b64
  __nvvm_mbarrier_arrive_cta(&mbar);
  // CHECK: mbarrier.arrive.expect_tx.shared.b64
  __nvvm_mbarrier_arrive_expect_tx_cta(&mbar, 128);
  // CHECK: mbarrier.try_wait.parity.shared.b64
  while (!__nvvm_mbarrier_try_wait_parity(&mbar, parity)) {
  }
}

// CHECK-LABEL: .entry barriers(
KERNEL barriers(volatile int *out, int vote) {
  // CHECK: barrier.cluster.arrive;
  __nvvm_barrier_cluster_arrive();
  // CHECK: barrier.cluster.wait;
  __nvvm_barrier_cluster_wait();
  // CHECK: bar.arrive 1, 256;
  __nvvm_bar_cta_arrive(1, 256);
  // CHECK: bar.sync 2, 128;
  __nvvm_bar_cta_sync(2, 128);
  // CHECK: bar.warp.sync -1;
  __nvvm_bar_warp_sync(~0u);
  // CHECK: bar.sync 0;
  __syncthreads();
  // CHECK: bar.red.and.pred
  *out = __nvvm_bar_cta_red_and(0, vote);
  // CHECK: bar.red.or.pred
  *out = __nvvm_bar_cta_red_or(0, vote);
  // CHECK: nanosleep.u32 100;
  __nvvm_nanosleep(100);
}

// CHECK-LABEL: .entry memory(
KERNEL memory(volatile int *out, int *p, const float *constant) {
  // CHECK: fence.acq_rel.gpu;
  __scoped_atomic_thread_fence(__ATOMIC_ACQ_REL, __MEMORY_SCOPE_DEVICE);
  // CHECK: fence.proxy.async.shared::cta;
  __nvvm_fence_proxy_async("shared::cta");
  // CHECK: fence.sc.cta;
  __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_WRKGRP);
  // CHECK: fence.proxy.async.global;
  __nvvm_fence_proxy_async("global");
  // CHECK: membar.gl;
  __nvvm_membar_gl();
  // CHECK: ld.acquire.gpu.global.b32
  *out = __scoped_atomic_load_n(p, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
  // CHECK: atom.{{.*}}add.u32
  *out = __nvvm_atom_add_gen_i(p, 2);
  // CHECK: atom.{{.*}}cas.b32
  *out = __nvvm_atom_cas_gen_i(p, 2, 3);
  // CHECK: ld.global.nc.b32
  *out = __nvvm_ldg_f(constant);
  // CHECK: mapa.shared::cluster.u64
  *out = *static_cast<int *>(__nvvm_mapa_shared(tile, 1));
}

extern "C" __device__ __noinline__ void callee(volatile int *out) { *out = 0; }

// CHECK-LABEL: .entry warp(
KERNEL __launch_bounds__(256, 1) warp(volatile int *out, int x) {
  // CHECK: setmaxnreg.dec.sync.aligned.u32 40;
  __nvvm_setmaxnreg_dec(40);
  // CHECK: setmaxnreg.inc.sync.aligned.u32 232;
  __nvvm_setmaxnreg_inc(232);
  // CHECK: mov.u32 %r{{[0-9]+}}, %laneid;
  *out = __nvvm_read_ptx_sreg_laneid();
  // CHECK: elect.sync
  *out = __nvvm_elect_sync();
  // CHECK: activemask.b32
  unsigned mask = __nvvm_activemask();
  // CHECK: shfl.sync.idx.b32
  x = __nvvm_shfl_sync_idx_i32(mask, x, 1, 31);
  // CHECK: shfl.sync.up.b32
  x = __nvvm_shfl_sync_up_i32(mask, x, 1, 0);
  // CHECK: shfl.sync.down.b32
  x = __nvvm_shfl_sync_down_i32(mask, x, 1, 31);
  // CHECK: shfl.sync.bfly.b32
  *out = __nvvm_shfl_sync_bfly_i32(mask, x, 1, 31);
}

// CHECK-LABEL: .entry func_call(
// CHECK: call.uni callee
KERNEL func_call(int *out) { callee(out); }
