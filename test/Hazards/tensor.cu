// RUN: %hazards -target-cpu sm_100a -verify %s
// RUN: %hazards -target-cpu sm_100a -DFIX %s 2>&1 | count 0

__shared__ u64 Empty;
__shared__ unsigned Slot;
__shared__ __attribute__((aligned(128))) int Tile[256];

__global__ void signalledEarly(float *Out, unsigned Address) {
  float Data[2];
  // expected-warning@+1 {{is pending; add tcgen05.wait::ld before it}}
  __nvvm_tcgen05_ld("32x32b", Data, Address);
  FIXED(__nvvm_tcgen05_wait_ld());
  __nvvm_tcgen05_fence_before_thread_sync();
  __nvvm_mbarrier_arrive_cta(&Empty); // expected-note {{released here}}
  __nvvm_tcgen05_wait_ld();
  *Out = Data[1];
}

__global__ void freedEarly(unsigned Address) {
  // expected-warning@+1 {{add tcgen05.wait::st}}
  __nvvm_tcgen05_st("32x32b", Address, {1, 2});
  FIXED(__nvvm_tcgen05_wait_st());
  __nvvm_tcgen05_dealloc(Address, 32); // expected-note {{released here}}
}

__global__ void leakedOnReturn(int N) {
  if (TID < 32)
    __nvvm_tcgen05_alloc(&Slot, 32); // expected-warning {{without freeing}}
  __syncthreads();
  FIXED(N = 1);
  if (N == 0)
    return;
  __syncthreads();
  if (TID < 32)
    __nvvm_tcgen05_dealloc(Slot, 32);
}

__global__ void staleMap(void *Map) {
  __nvvm_tensormap_replace_rank(Map, 1, "global"); // expected-note {{changed}}
  __nvvm_fence_proxy_tensormap_release("gpu");
  FIXED(__nvvm_fence_proxy_tensormap_acquire(Map, "gpu"));
  // expected-warning@+1 {{add fence.proxy.tensormap::generic.acquire}}
  __nvvm_cp_async_bulk_tensor_g2s_cta(Tile, Map, {0, 0}, &Empty);
}

__global__ void oneOfTwoFreed() {
  // expected-warning@+1 {{[tensor-memory-leak]}}
  __nvvm_tcgen05_alloc(&Slot, 32);
  __nvvm_tcgen05_alloc(Tile, 32);
  __nvvm_tcgen05_dealloc(Slot, 32);
  FIXED(__nvvm_tcgen05_dealloc(Tile[0], 32));
}

__global__ void copiedMap(void *Map) {
  __nvvm_tensormap_cp_fenceproxy(Map, Tile, "gpu"); // expected-note {{changed}}
  FIXED(__nvvm_fence_proxy_tensormap_acquire(Map, "gpu"));
  // expected-warning@+1 {{add fence.proxy.tensormap::generic.acquire}}
  __nvvm_cp_async_bulk_tensor_g2s_cta(Tile, Map, {0, 0}, &Empty);
}

__global__ void hopperDescriptor(unsigned Sums, unsigned Shape) {
  u64 Desc = __nvvm_wgmma_desc(Tile, 16, 128);
  FIXED(Desc = __nvvm_tcgen05_desc(Tile, 16, 128));
  // expected-warning@+1 {{lacks fixed bit 46}}
  __nvvm_tcgen05_mma_ss("f16", Sums, Desc, Desc, Shape, true);
  __nvvm_tcgen05_commit(&Empty);
  while (!__nvvm_mbarrier_try_wait_parity(&Empty, 0))
    ;
}

__global__ void halfFreed() {
  unsigned Columns = 32;
  FIXED(Columns = 64);
  __nvvm_tcgen05_alloc(&Slot, 64); // expected-note {{allocated here}}
  // expected-warning@+1 {{frees 32 columns, but 64 were allocated}}
  __nvvm_tcgen05_dealloc(Slot, Columns);
}

__global__ void neverCommitted(unsigned Sums, u64 Desc, unsigned Shape) {
  // expected-warning@+1 {{to end; add tcgen05.commit after it}}
  __nvvm_tcgen05_mma_ss("f16", Sums, Desc, Desc, Shape, true);
  FIXED(__nvvm_tcgen05_commit(&Empty));
  while (!__nvvm_mbarrier_try_wait_parity(&Empty, 0))
    ;
}

__global__ void triedOnce(unsigned Sums, u64 Desc, unsigned Shape) {
  // expected-warning@+1 {{to end; repeat mbarrier.try_wait}}
  __nvvm_tcgen05_mma_ss("f16", Sums, Desc, Desc, Shape, true);
  __nvvm_tcgen05_commit(&Empty);
  __nvvm_mbarrier_try_wait_parity(&Empty, 0);
  FIXED(while (!__nvvm_mbarrier_try_wait_parity(&Empty, 0)));
}
