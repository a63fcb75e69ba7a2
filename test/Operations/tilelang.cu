// TileLang's device operations, without inline assembly. sync_grid is in
// libraries.cu.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.90.ptx
// RUN: FileCheck %s --implicit-check-not="inline asm" \
// RUN:   --check-prefixes=CHECK,SM90 < %t.90.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.90.ptx
// RUN: %cuda --cuda-gpu-arch=sm_100a -O2 -S %s -o %t.100.ptx
// RUN: FileCheck %s --implicit-check-not="inline asm" \
// RUN:   --check-prefixes=CHECK,SM100 < %t.100.ptx
// RUN: %ptxas-verify -arch=sm_100a < %t.100.ptx

#include <stdint.h>

#define KERNEL extern "C" __global__ void

__shared__ __align__(1024) char tile[8192];
__shared__ uint64_t mbars[2];

// CHECK-LABEL: .entry fast_math(
KERNEL fast_math(volatile float *x) {
  // CHECK-COUNT-2: ex2.approx
  *x = __expf(*x);
  *x = __exp10f(*x);
  // CHECK-COUNT-3: lg2.approx
  *x = __logf(*x);
  *x = __log2f(*x);
  *x = __log10f(*x);
  // CHECK: div.approx
  *x = __tanf(*x);
  // CHECK: cos.approx
  *x = __cosf(*x);
  // CHECK: sin.approx
  *x = __sinf(*x);
}

#define EACH_ROUNDING(Operation, ...)                                          \
  *x = __nvvm_##Operation##_rn_f(__VA_ARGS__);                                 \
  *x = __nvvm_##Operation##_rz_f(__VA_ARGS__);                                 \
  *x = __nvvm_##Operation##_rm_f(__VA_ARGS__);                                 \
  *x = __nvvm_##Operation##_rp_f(__VA_ARGS__)

// CHECK-LABEL: .entry ieee_math(
KERNEL ieee_math(volatile float *x, float y) {
  // CHECK-COUNT-4: add.r{{[nzmp]}}.f32
  EACH_ROUNDING(add, *x, y);
  // CHECK-COUNT-4: {{add|sub}}.r{{[nzmp]}}.f32
  EACH_ROUNDING(add, *x, -y);
  // CHECK-COUNT-4: mul.r{{[nzmp]}}.f32
  EACH_ROUNDING(mul, *x, y);
  // CHECK-COUNT-4: fma.r{{[nzmp]}}.f32
  EACH_ROUNDING(fma, *x, y, y);
  // CHECK-COUNT-4: rcp.r{{[nzmp]}}.f32
  EACH_ROUNDING(rcp, *x);
  // CHECK-COUNT-4: sqrt.r{{[nzmp]}}.f32
  EACH_ROUNDING(sqrt, *x);
  // CHECK-COUNT-4: div.r{{[nzmp]}}.f32
  EACH_ROUNDING(div, *x, y);
  // CHECK: rsqrt.approx
  *x = __frsqrt_rn(*x);
}

// CHECK-LABEL: .entry tma(
KERNEL tma(const void *map, int x, short offset, int stage) {
  // CHECK-COUNT-2: mbarrier.init.shared.b64
  for (uint64_t &mbar : mbars)
    __nvvm_mbarrier_init_cta(&mbar, 1);
  // CHECK: fence.mbarrier_init.release.cluster;
  __nvvm_fence_mbarrier_init();
  uint64_t *mbar = &mbars[stage];
  // CHECK: mbarrier.expect_tx.relaxed.cta.shared.b64
  __nvvm_mbarrier_expect_tx_cta(mbar, 8192);
  // CHECK: cp.async.bulk.tensor.1d.shared::cluster.global.tile
  __nvvm_cp_async_bulk_tensor_g2s(tile, map, {x}, mbar);
  // CHECK: cp.async.bulk.tensor.3d.shared::cluster.global.im2col
  __nvvm_cp_async_bulk_tensor_g2s(tile + 4096, map, {x, x, x}, mbar, nullptr,
                                  nullptr, nullptr, "im2col", {offset});
  // CHECK: cp.async.mbarrier.arrive.noinc.shared.b64
  __nvvm_cp_async_mbarrier_arrive_cta(mbar, /*noinc=*/true);
  // CHECK: mbarrier.try_wait.parity.shared.b64
  while (!__nvvm_mbarrier_try_wait_parity(mbar, 0)) {
  }
  // CHECK: fence.proxy.async;
  __nvvm_fence_proxy_async();
  // CHECK: cp.async.bulk.tensor.1d.global.shared::cta.tile.bulk_group
  __nvvm_cp_async_bulk_tensor_s2g(map, {x}, tile);
  // CHECK: cp.async.bulk.commit_group;
  __nvvm_cp_async_bulk_commit_group();
  // CHECK: cp.async.bulk.wait_group.read 0;
  __nvvm_cp_async_bulk_wait_group_read(0);
}

// CHECK-LABEL: .entry warp(
KERNEL __launch_bounds__(256, 1) warp(volatile int *out, float *sum) {
  // CHECK: setmaxnreg.dec.sync.aligned.u32 24;
  __nvvm_setmaxnreg_dec(24);
  // CHECK: setmaxnreg.inc.sync.aligned.u32 240;
  __nvvm_setmaxnreg_inc(240);
  // CHECK: %laneid;
  *out = __nvvm_read_ptx_sreg_laneid();
  // CHECK: %tid.x;
  // CHECK: shr.u32 {{.*}}, 5;
  *out = threadIdx.x / 32;
  // CHECK-COUNT-2: shfl.sync.idx.b32
  *out = __nvvm_shfl_sync_idx_i32(~0u, threadIdx.x / 128, 0, 31);
  int warp = __nvvm_shfl_sync_idx_i32(~0u, threadIdx.x / 32, 0, 31);
  // CHECK: elect.sync
  // CHECK: {{atom|red}}.{{.*}}add.f32
  if (warp == 0 && __nvvm_elect_sync())
    __nvvm_atom_add_gen_f(sum, 1);
}

using HalfPair = _Float16 __attribute__((ext_vector_type(2)));

// tl_gemm and tl_gemm_sp for one warp, and pack_b16.
// CHECK-LABEL: .entry warp_gemm(
KERNEL warp_gemm(short *halves, unsigned metadata) {
  unsigned a[4], d[2] = {};
  // CHECK: ldmatrix.sync.aligned.m8n8.x4.shared.b16
  __nvvm_ldmatrix(a, tile);
  // CHECK: mov.b32 %r{{[0-9]+}}, {%rs{{[0-9]+}}, %rs{{[0-9]+}}};
  HalfPair b = {__builtin_bit_cast(_Float16, halves[0]),
                __builtin_bit_cast(_Float16, halves[2])};
  // CHECK: mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16
  __nvvm_mma_sync(d, a, {b, b}, d, "m16n8k16", "f16", "f16", "f16");
  // CHECK: mma.sp.sync.aligned.m16n8k32.row.col.f16.f16.f16.f16
  __nvvm_mma_sp_sync(d, a, a, d, metadata, 0, "m16n8k32", "f16", "f16", "f16");
  // CHECK: stmatrix.sync.aligned.m8n8.x2.shared.b16
  __nvvm_stmatrix(tile, d);
}

#if __CUDA_ARCH__ == 900
// SM90-LABEL: .entry gemm(
// SM90: wgmma.fence.sync.aligned;
// SM90: wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {{{[^}]*}}}, %rd
// SM90: wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {{{[^}]*}}}, {%r
// SM90: wgmma.mma_async.sp.sync.aligned.m64n8k32.f32.f16.f16
// SM90: wgmma.commit_group.sync.aligned;
// SM90: wgmma.wait_group.sync.aligned 0;
KERNEL gemm(float4 *out, uint4 a, unsigned metadata) {
  uint64_t a_desc = __nvvm_wgmma_desc(tile, 16, 1024, 128);
  uint64_t b_desc = __nvvm_wgmma_desc_advance(a_desc, 4096);
  float d[4] = {};
  __nvvm_wgmma_fence();
  __nvvm_wgmma_mma_async_ss_f16_f16(d, a_desc, b_desc, true);
  __nvvm_wgmma_mma_async_rs_f16_f16(d, {a.x, a.y, a.z, a.w}, b_desc, true);
  __nvvm_wgmma_mma_async_sp_ss_f16_f16(d, a_desc, b_desc, metadata, 0, true);
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
  *out = {d[0], d[1], d[2], d[3]};
}
#else
// SM100-LABEL: .entry gemm(
// SM100: tcgen05.alloc.cta_group::1
// SM100: tcgen05.mma.cta_group::1.kind::f16
// SM100: tcgen05.dealloc.cta_group::1
KERNEL gemm() {
  __shared__ uint32_t d;
  __nvvm_tcgen05_alloc(&d, 32);
  uint64_t a_desc = __nvvm_tcgen05_desc(tile, 16, 1024, 128);
  uint64_t b_desc = __nvvm_tcgen05_desc_advance(a_desc, 4096);
  uint32_t idesc = __nvvm_tcgen05_instr_desc("f32", "f16", "f16", 64, 32);
  __nvvm_tcgen05_mma_ss("f16", d, a_desc, b_desc, idesc, false);
  __nvvm_tcgen05_commit(mbars);
  while (!__nvvm_mbarrier_try_wait_parity(mbars, 0)) {
  }
  __nvvm_tcgen05_dealloc(d, 32);
}
#endif
