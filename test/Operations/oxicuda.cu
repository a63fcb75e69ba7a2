// The operations of oxicuda's copy pipeline, without inline assembly.
//
// RUN: %cuda --cuda-gpu-arch=sm_80 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not="inline asm" < %t.ptx
// RUN: %ptxas-verify -arch=sm_80 < %t.ptx

// CHECK-LABEL: .entry asynchronous(
extern "C" __global__ void asynchronous(const uint4 *src) {
  __shared__ uint4 tile[4];
  // CHECK: cp.async.ca.shared.global [{{.*}}], [{{.*}}], 4;
  __nvvm_cp_async_ca(tile, src, 4);
  // CHECK: cp.async.ca.shared.global [{{.*}}], [{{.*}}], 8;
  __nvvm_cp_async_ca(tile + 1, src, 8);
  // CHECK: cp.async.ca.shared.global [{{.*}}], [{{.*}}], 16;
  __nvvm_cp_async_ca(tile + 2, src, 16);
  // CHECK: cp.async.cg.shared.global.L2::128B [{{.*}}], [{{.*}}], 16;
  __nvvm_cp_async_cg(tile + 3, src, 16, nullptr, nullptr, 128);
  // CHECK: cp.async.commit_group;
  __nvvm_cp_async_commit_group();
  // CHECK: cp.async.wait_group 0;
  __nvvm_cp_async_wait_group(0);
  // CHECK: bar.sync 0;
  __syncthreads();
}

using Quad = unsigned __attribute__((ext_vector_type(4)));

template <typename T> __device__ void copy(const T *src) {
  extern __shared__ Quad tile[];
  *reinterpret_cast<T *>(tile) = *src;
  __syncthreads();
}

// CHECK-LABEL: .entry synchronous(
extern "C" __global__ void synchronous(int *a, long long *b, Quad *c) {
  // CHECK: ld.global.b32
  // CHECK: st.shared.b32
  copy(a);
  // CHECK: ld.global.b64
  // CHECK: st.shared.b64
  copy(b);
  // CHECK: ld.global.v4.b32
  // CHECK: st.shared.v4.b32
  copy(c);
}
