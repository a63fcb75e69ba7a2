// RUN: %hazards -target-cpu sm_90a -verify %s
// RUN: %hazards -target-cpu sm_90a -DFIX %s 2>&1 | count 0

extern __shared__ unsigned char Dynamic[];
__shared__ u64 Full;
__shared__ __attribute__((aligned(128))) int Tiles[2][256];

// The descriptor is packed by hand, from an address rounded up at run time.
__global__ void storeThenWgmma(float *Out) {
  unsigned Offset = -(unsigned)(u64)Dynamic & 1023;
  int *Tile = (int *)(Dynamic + Offset) + 512;
  Tile[TID ^ 5] = 1;
  FIXED(__nvvm_fence_proxy_async());
  __syncthreads();
  u64 Desc = ((u64)Tile & 0x3ffff) >> 4 | 64ULL << 32;
  float D[4] = {};
  __nvvm_wgmma_fence();
  // expected-warning@+1 {{that a store wrote; add fence.proxy.async}}
  __nvvm_wgmma_mma_async_ss_f16_f16(D, Desc, Desc, true);
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
  *Out = D[0];
}

__global__ void otherWarpStores(int *Out) {
  if (TID >= 128) {
    __nvvm_stmatrix(Tiles[0], {1}); // expected-note {{written here}}
    FIXED(__nvvm_fence_proxy_async());
    __nvvm_bar_cta_arrive(1, 256);
  } else {
    __nvvm_bar_cta_sync(1, 256);
    // expected-warning@+1 {{[proxy-fence]}}
    __nvvm_cp_async_bulk_s2g(Out, Tiles[0], 1024);
  }
}

__global__ void sourceReused(int *Out, int N) {
  for (int I = 0; I != N; ++I) {
    Tiles[0][TID] = I;
    __nvvm_fence_proxy_async();
    __syncthreads();
    if (TID == 0) {
      // expected-warning@+1 {{a store overwrites the source}}
      __nvvm_cp_async_bulk_s2g(Out + I * 256, Tiles[0], 1024);
      __nvvm_cp_async_bulk_commit_group();
      FIXED(__nvvm_cp_async_bulk_wait_group_read(0));
    }
    __syncthreads();
  }
}

// The wait retires the first group only.
__global__ void wrongStage(int *Out, const int *In) {
  __nvvm_cp_async_ca(&Tiles[0][TID], In, 4);
  __nvvm_cp_async_commit_group();
  // expected-warning@+1 {{a load reads the destination of cp.async.ca}}
  __nvvm_cp_async_ca(&Tiles[1][TID], In + 256, 4);
  __nvvm_cp_async_commit_group();
  __nvvm_cp_async_wait_group(1);
  FIXED(__nvvm_cp_async_wait_group(0));
  *Out = Tiles[0][TID] + Tiles[1][TID];
}

__global__ void barrierIsNoWait(int *Out, const void *Map) {
  if (__nvvm_elect_sync())
    // expected-warning@+1 {{first repeat mbarrier.try_wait}}
    __nvvm_cp_async_bulk_tensor_g2s_cta(Tiles, Map, {0}, &Full);
  __syncthreads();
  FIXED(while (!__nvvm_mbarrier_try_wait_parity(&Full, 0)));
  Out[TID] = Tiles[0][TID];
}

// Two buffers take turns, so only one store may be pending.
__global__ void ringComesRound(int *Out, int N) {
#pragma nounroll
  for (int I = 0; I != N; ++I) {
    __nvvm_cp_async_bulk_wait_group_read(2 FIXED(-1));
    __syncthreads();
    Tiles[I % 2][TID] = I;
    __nvvm_fence_proxy_async();
    __syncthreads();
    // expected-warning@+1 {{[copy-source]}}
    __nvvm_cp_async_bulk_s2g(Out + I * 256, Tiles[I % 2], 1024);
    __nvvm_cp_async_bulk_commit_group();
  }
}

// Neither a fence for global memory nor plain assembly stands in for the fence.
__global__ void wrongFence(int *Out) {
  Tiles[0][TID] = 1;
  __nvvm_fence_proxy_async("global");
  asm volatile("nanosleep.u32 1; // This is no fence.");
  asm volatile("st.global.b32 [%0], 0;" ::"l"(Out));
  FIXED(__nvvm_fence_proxy_async());
  // expected-warning@+1 {{[proxy-fence]}}
  __nvvm_cp_async_bulk_s2g(Out, Tiles[0], 1024);
}

// Assembly that is not raised may hold the fence.
#define UNRAISED(Name, Text)                                                   \
  __global__ void Name(int *Out) {                                             \
    Tiles[0][TID] = 1;                                                         \
    asm volatile("nanosleep.u32 1;" Text);                                     \
    __nvvm_cp_async_bulk_s2g(Out, Tiles[0], 1024);                             \
  }
UNRAISED(described, "fence.proxy.async;")
UNRAISED(newer, "fence.future;")
UNRAISED(older, "membar.proxy.async;")
UNRAISED(inCallee, "call elsewhere;")

__global__ void neverWaits(int *Out, const int *In) {
  // expected-warning@+1 {{[copy-destination]}}
  __nvvm_cp_async_ca(&Tiles[0][TID], In, 4);
  __nvvm_cp_async_commit_group();
  FIXED(__nvvm_cp_async_wait_group(0));
  *Out = Tiles[0][TID ^ 64];
}

__global__ void triedOnce(int *Out, const int *In) {
  // expected-warning@+1 {{until it succeeds [copy-destination]}}
  __nvvm_cp_async_bulk_g2s_cta(Tiles, In, 1024, &Full);
  __nvvm_mbarrier_try_wait_parity(&Full, 0);
  FIXED(while (!__nvvm_mbarrier_try_wait_parity(&Full, 0)));
  *Out = Tiles[0][TID];
}
