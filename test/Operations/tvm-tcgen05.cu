// TVM's device operations for Blackwell, without inline assembly.
//
// RUN: %cuda --cuda-gpu-arch=sm_100a -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not="inline asm" < %t.ptx
// RUN: %ptxas-verify -arch=sm_100a < %t.ptx

#include <stdint.h>

#define KERNEL extern "C" __global__ void

__shared__ __align__(1024) char tile[8192];
__shared__ uint64_t mbar;
__shared__ uint32_t taddr;

// CHECK-LABEL: .entry gather(
// CHECK: cp.async.bulk.tensor.2d.shared::cluster.global.tile::gather4
KERNEL gather(const void *map, int x, int4 y) {
  __nvvm_cp_async_bulk_tensor_g2s(tile, map, {x, y.x, y.y, y.z, y.w}, &mbar,
                                  nullptr, nullptr, nullptr, "tile::gather4");
}

// CHECK-LABEL: .entry tensor_memory(
KERNEL tensor_memory() {
  // CHECK: tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32
  __nvvm_tcgen05_alloc(&taddr, 32);
  // CHECK: tcgen05.relinquish_alloc_permit.cta_group::1.sync.aligned;
  __nvvm_tcgen05_relinquish_alloc_permit();
  // CHECK: tcgen05.cp.cta_group::1.128x256b
  __nvvm_tcgen05_cp("128x256b", taddr, __nvvm_tcgen05_desc(tile, 128, 256));
  // CHECK: tcgen05.shift.cta_group::1.down
  __nvvm_tcgen05_shift_down(taddr);
  // CHECK: tcgen05.commit.cta_group::1.mbarrier::arrive::one
  __nvvm_tcgen05_commit(&mbar);
  uint32_t data[2];
  // CHECK: tcgen05.ld.sync.aligned.32x32b.x2.b32
  __nvvm_tcgen05_ld("32x32b", data, taddr);
  // CHECK: tcgen05.wait::ld.sync.aligned;
  __nvvm_tcgen05_wait_ld();
  // CHECK: tcgen05.st.sync.aligned.32x32b.x2.b32
  __nvvm_tcgen05_st("32x32b", taddr + 2, data);
  // CHECK: tcgen05.wait::st.sync.aligned;
  __nvvm_tcgen05_wait_st();
  // CHECK: tcgen05.dealloc.cta_group::1.sync.aligned.b32
  __nvvm_tcgen05_dealloc(taddr, 32);
}

// CHECK-LABEL: .entry instruction_descriptors(
KERNEL instruction_descriptors(volatile uint32_t *out) {
  // M / 16 << 24 | N / 8 << 17 | bf16 << 10 | bf16 << 7 | f32 << 4
  // CHECK: st.volatile.global.b32 [{{.*}}], [[#0x08400490]];
  *out = __nvvm_tcgen05_instr_desc("f32", "bf16", "bf16", 128, 256);
  // M / 128 << 27 | ue8m0 << 23 | N / 8 << 17 | e5m2 << 10
  // CHECK: st.volatile.global.b32 [{{.*}}], [[#0x08c00400]];
  *out = __nvvm_tcgen05_instr_desc_block_scale("mxf8f6f4", "ue8m0", "e4m3",
                                               "e5m2", 128, 256);
}
