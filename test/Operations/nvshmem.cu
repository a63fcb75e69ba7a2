// The NVSHMEM operations that TVM has compile, and link with NVSHMEM's bitcode
// library. nvshmem_host.h declares them; the inline definitions in nvshmem.h
// are for nvcc. The library comes from an older LLVM, hence the linker's
// warnings. ptxas refuses a symbol that is left undefined.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx -Wno-linker-warnings \
// RUN:   -isystem %nvshmem/include -Xclang -mlink-builtin-bitcode \
// RUN:   -Xclang %nvshmem/lib/libnvshmem_device.bc
// RUN: FileCheck %s --implicit-check-not=.extern < %t.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.ptx

// The host library finds the device's state by this name.
// CHECK: .visible .const {{.*}} nvshmemi_device_state_d[
// CHECK: .entry exchange(
// CHECK: ld.const.{{.*}} [nvshmemi_device_state_d

#include <nvshmem_host.h>

extern "C" __global__ void exchange(void *dst, void *src, uint64_t *signal,
                                    size_t n) {
  int peer = (nvshmem_my_pe() + 1) % nvshmem_n_pes();
  nvshmem_getmem_nbi(dst, src, n, peer);
  nvshmemx_getmem_nbi_warp(dst, src, n, peer);
  nvshmem_putmem_nbi(dst, src, n, peer);
  nvshmemx_putmem_nbi_warp(dst, src, n, peer);
  nvshmemx_putmem_nbi_block(dst, src, n, peer);
  nvshmem_fence();
  nvshmem_putmem_signal_nbi(dst, src, n, signal, 1, NVSHMEM_SIGNAL_ADD, peer);
  nvshmemx_putmem_signal_nbi_warp(dst, src, n, signal, 1, NVSHMEM_SIGNAL_ADD,
                                  peer);
  nvshmemx_putmem_signal_nbi_block(dst, src, n, signal, 1, NVSHMEM_SIGNAL_ADD,
                                   peer);
  nvshmemx_signal_op(signal, 1, NVSHMEM_SIGNAL_ADD, peer);
  nvshmem_uint64_wait_until(signal, NVSHMEM_CMP_GE, 4);
  nvshmem_quiet();
  nvshmem_barrier_all();
}
