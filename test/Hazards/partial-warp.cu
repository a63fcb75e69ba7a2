// RUN: %hazards -target-cpu sm_100a -DBLACKWELL -verify %s
// RUN: %hazards -target-cpu sm_100a -DBLACKWELL -DFIX %s 2>&1 | count 0
// RUN: %hazards -target-cpu sm_90a -verify %s
// RUN: %hazards -target-cpu sm_90a -DFIX %s 2>&1 | count 0

#ifdef BLACKWELL
__shared__ unsigned Slot;

__global__ void oneThreadAllocates() {
  unsigned Threads = 1;
  FIXED(Threads = 32);
  if (TID < Threads)
    __nvvm_tcgen05_alloc(&Slot, 32); // expected-warning {{at most 1 of warp 0}}
  __syncthreads();
  if (TID < 32)
    __nvvm_tcgen05_dealloc(Slot, 32);
}

__global__ void mergedWithAFlag(unsigned Address, int Waits) {
  unsigned Threads = 16;
  FIXED(Threads = 32);
  if (TID < Threads && Waits)
    // expected-warning@+1 {{at most 16 of warp 0}}
    __nvvm_tcgen05_st("32x32b", Address, {1});
}
#else
__shared__ u64 Full;

__device__ inline void consume(float *Out, u64 Desc, int Steps) {
  float D[4] = {};
#pragma unroll 1
  for (int I = 0; I < Steps; ++I) {
    while (!__nvvm_mbarrier_try_wait_parity(&Full, I & 1))
      ;
    // expected-warning@+1 {{warp 1 does so without all of warp 0}}
    __nvvm_wgmma_fence();
    __nvvm_wgmma_mma_async_ss_bf16_bf16(D, Desc, Desc, true);
    __nvvm_wgmma_commit_group();
    __nvvm_wgmma_wait_group(0);
  }
  Out[TID] = D[0];
}

__global__ void consumersStartAtWarpOne(float *Out, u64 Desc, int Steps) {
  unsigned Producers = 32;
  FIXED(Producers = 128);
  if (TID >= Producers)
    consume(Out, Desc, Steps);
}

#ifdef FIX
// In these a part of the first warpgroup stays away, and the rest is only not
// known to.
__global__ void groupsByRow(float *Out, u64 Desc, int Steps) {
  if (__nvvm_read_ptx_sreg_tid_y() == 1)
    consume(Out, Desc, Steps);
}

__global__ void rolesInMemory(float *Out, u64 Desc, const bool *Consumes) {
  if (TID >= 32 && Consumes[TID / 32])
    consume(Out, Desc, 4);
}

__global__ void oneProducerThread(float *Out, u64 Desc, unsigned First) {
  if (TID == 0)
    __nvvm_mbarrier_arrive_cta(&Full);
  else if (TID >= First)
    consume(Out, Desc, 4);
}

__device__ void roleAsArgument(float *Out, u64 Desc, unsigned Group) {
  if (TID < 32)
    __nvvm_mbarrier_arrive_cta(&Full);
  else if (Group == 1)
    consume(Out, Desc, 4);
}
#endif
#endif
