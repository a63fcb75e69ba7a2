// Right programs that a check could mistake.
// RUN: %hazards -target-cpu sm_100a %s 2>&1 | count 0

__shared__ u64 Full;
__shared__ __attribute__((aligned(128))) int Tiles[4][256];
__device__ void synchronize();

__global__ void stageUnknown(int *Out, const int *In, int Read, int Write) {
  __nvvm_cp_async_ca(&Tiles[Write][TID], In, 4);
  *Out = Tiles[Read][TID];
}

__global__ void pipelined(int *Out, const int *In, int N) {
  __nvvm_cp_async_ca(&Tiles[0][TID], In, 4);
  __nvvm_cp_async_commit_group();
  for (int I = 0; I != N; ++I) {
    if (I + 1 != N)
      __nvvm_cp_async_ca(&Tiles[(I + 1) % 2][TID], In + I, 4);
    __nvvm_cp_async_commit_group();
    __nvvm_cp_async_wait_group(1);
    Out[I] = Tiles[I % 2][TID];
  }
}

__global__ void anotherWarpWaits(int *Out, const int *In) {
  if (TID == 0)
    __nvvm_cp_async_bulk_g2s_cta(Tiles, In, 1024, &Full);
  else if (TID == 32)
    while (!__nvvm_mbarrier_try_wait_parity(&Full, 0))
      ;
  __syncthreads();
  Out[TID] = Tiles[0][TID];
}

__global__ void otherBuffer(int *Out) {
  Tiles[1][TID] = 1;
  __nvvm_cp_async_bulk_s2g(Out, Tiles[0], 1024);
}

__global__ void calleeMayFence(int *Out) {
  Tiles[0][TID] = 1;
  synchronize();
  __nvvm_cp_async_bulk_s2g(Out, Tiles[0], 1024);
}

__global__ void anotherWarpFrees(unsigned *Address) {
  if (TID < 32)
    __nvvm_tcgen05_alloc(Tiles, 32);
  __syncthreads();
  if (TID / 32 == 1)
    __nvvm_tcgen05_dealloc(Tiles[0][0], 32);
}

__global__ void eitherMode(int *Out, bool Copies) {
  if (!Copies)
    Tiles[0][TID] = 1;
  __syncthreads();
  Out[TID] = Tiles[1][TID];
  if (Copies)
    __nvvm_cp_async_bulk_s2g(Out, Tiles[0], 1024);
}

__global__ void eitherModeMerged(int *Out, int Copies) {
  if (!Copies && TID >= 32)
    Tiles[0][TID - 32] = 1;
  __syncthreads();
  Out[TID] = Tiles[1][TID];
  if (Copies && TID == 0)
    __nvvm_cp_async_bulk_s2g(Out, Tiles[0], 1024);
}

__global__ void bytesMadeUp(int *Out, const int *In, bool More) {
  __nvvm_mbarrier_arrive_expect_tx_cta(&Full, 1024);
  __nvvm_cp_async_bulk_g2s(Tiles[0], In, 512, &Full);
  if (More) {
    *Out = 1;
    __nvvm_mbarrier_expect_tx_cta(&Full, 16);
    __nvvm_cp_async_bulk_g2s(Tiles[1], In, 528, &Full);
  } else {
    __nvvm_mbarrier_expect_tx_cta(&Full, 32);
    __nvvm_cp_async_bulk_g2s(Tiles[1], In, 544, &Full);
    Out[1] = 2;
  }
}

__global__ void twoBuffersInTurn(float *Out, unsigned Address, u64 *Empty) {
  float First[2], Second[2];
  __nvvm_tcgen05_ld("32x32b", First, Address);
  __nvvm_tcgen05_wait_ld();
  __nvvm_tcgen05_ld("32x32b", Second, Address + 32);
  __nvvm_tcgen05_fence_before_thread_sync();
  __nvvm_mbarrier_arrive_cta(Empty);
  __nvvm_tcgen05_wait_ld();
  __nvvm_tcgen05_fence_before_thread_sync();
  __nvvm_mbarrier_arrive_cta(Empty + 1);
  *Out = First[1] + Second[1];
}
