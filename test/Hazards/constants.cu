// RUN: %hazards -target-cpu sm_90a -verify %s
// RUN: %hazards -target-cpu sm_90a -DFIX %s 2>&1 | count 0

__shared__ u64 Full;
__shared__ __attribute__((aligned(128))) int Tiles[2][256];

__global__ void bytes(const int *In) {
  // expected-warning@+1 {{expects 1024 bytes, but the copies on its mbarrier move 2048}}
  __nvvm_mbarrier_arrive_expect_tx_cta(&Full, 1024 FIXED(*2));
  __nvvm_cp_async_bulk_g2s_cta(Tiles[0], In, 1024, &Full);
  // expected-note@+1 {{one of the copies}}
  __nvvm_cp_async_bulk_g2s_cta(Tiles[1], In, 1024, &Full);
}

// The address is not constant, but the stride is.
__global__ void descriptor(float *Out, unsigned Address) {
  u64 Desc = (Address & 0x3fff) | (16384ULL FIXED(/ 16)) << 32;
  float D[4] = {};
  __nvvm_wgmma_fence();
  // expected-warning@+1 {{has reserved bit 46 set}}
  __nvvm_wgmma_mma_async_ss_f16_f16(D, Desc, Desc, true);
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
  *Out = D[0];
}
