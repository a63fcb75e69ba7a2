// The operations of MLIR's gpu and math dialects, without inline assembly.
// Those that are calls of libdevice are in libraries.cu.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not="inline asm" < %t.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.ptx

#define KERNEL extern "C" __global__ void

__shared__ __align__(16) float tile[32];

#define READ(Register)                                                         \
  *out = __nvvm_read_ptx_sreg_##Register##_x();                                \
  *out = __nvvm_read_ptx_sreg_##Register##_y();                                \
  *out = __nvvm_read_ptx_sreg_##Register##_z()

// CHECK-LABEL: .entry ids(
KERNEL ids(volatile int *out) {
  // CHECK-COUNT-3: %tid.{{[xyz]}};
  READ(tid);
  // CHECK-COUNT-3: %ntid.{{[xyz]}};
  READ(ntid);
  // CHECK-COUNT-3: %ctaid.{{[xyz]}};
  READ(ctaid);
  // CHECK-COUNT-3: %nctaid.{{[xyz]}};
  READ(nctaid);
  // CHECK: %laneid;
  *out = __nvvm_read_ptx_sreg_laneid();
}

// CHECK-LABEL: .entry shuffle(
KERNEL shuffle(float *out, bool *valid, float x) {
  // CHECK: shfl.sync.bfly.b32 %r{{[0-9]+}}|%p
  x = __nvvm_shfl_sync_bfly_f32p(~0u, x, 1, 31, valid[0]);
  // CHECK: shfl.sync.up.b32 %r{{[0-9]+}}|%p
  x = __nvvm_shfl_sync_up_f32p(~0u, x, 1, 0, valid[1]);
  // CHECK: shfl.sync.down.b32 %r{{[0-9]+}}|%p
  x = __nvvm_shfl_sync_down_f32p(~0u, x, 1, 31, valid[2]);
  // CHECK: shfl.sync.idx.b32 %r{{[0-9]+}}|%p
  *out = __nvvm_shfl_sync_idx_f32p(~0u, x, 1, 31, valid[3]);
}

// For two warps. It has gpu.barrier too.
// CHECK-LABEL: .entry all_reduce(
// CHECK-COUNT-5: shfl.sync.bfly.b32
// CHECK: bar.sync 0;
KERNEL all_reduce(float *out, float x) {
  for (int distance = 1; distance < 32; distance *= 2) {
    bool valid;
    float other = __nvvm_shfl_sync_bfly_f32p(~0u, x, distance, 31, valid);
    x += valid ? other : 0;
  }
  tile[threadIdx.x / 32] = x;
  __nvvm_bar_cta_sync(0);
  *out = tile[0] + tile[1];
}

// CHECK-LABEL: .entry device_async(
KERNEL device_async(const float *src) {
  // CHECK: cp.async.ca.shared.global [{{.*}}], [{{.*}}], 16;
  __nvvm_cp_async_ca(tile, src, 16);
  // CHECK: cp.async.commit_group;
  __nvvm_cp_async_commit_group();
  // CHECK: cp.async.wait_group 0;
  __nvvm_cp_async_wait_group(0);
}

// CHECK-LABEL: .entry instructions(
KERNEL instructions(volatile float *x) {
  // CHECK: abs.f32
  *x = __nvvm_fabs_f(*x);
  // CHECK: cvt.rpi.f32.f32
  *x = __nvvm_ceil_f(*x);
  // CHECK: cvt.rmi.f32.f32
  *x = __nvvm_floor_f(*x);
  // CHECK: sqrt.rn.f32
  *x = __nvvm_sqrt_rn_f(*x);
  // CHECK: rsqrt.approx.f32
  *x = __nvvm_rsqrt_approx_f(*x);
}
