// RUN: %hazards -target-cpu sm_90a -verify %s
// RUN: %hazards -target-cpu sm_90a -DFIX %s 2>&1 | count 0

#define MMA(D) __nvvm_wgmma_mma_async_ss_f16_f16(D, Desc, Desc, true)

__global__ void readEarly(float *Out, u64 Desc) {
  float D[4] = {};
  __nvvm_wgmma_fence();
  MMA(D); // expected-warning {{is read while in flight; before that, it must be}}
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(1);
  FIXED(__nvvm_wgmma_wait_group(0));
  *Out = D[0];
}

__global__ void neverCommitted(float *Out, u64 Desc) {
  float D[4] = {};
  __nvvm_wgmma_fence();
  MMA(D); // expected-warning {{[wgmma-in-flight]}}
  FIXED(__nvvm_wgmma_commit_group());
  __nvvm_wgmma_wait_group(0);
  *Out = D[0];
}

__global__ void reloadedA(float *Out, const unsigned *In, u64 Desc, int N) {
  float D[4] = {};
#pragma nounroll
  for (int I = 0; I != N; ++I) {
    FIXED(__nvvm_wgmma_wait_group(0));
    unsigned A[4] = {In[I], In[I], In[I], In[I]};
    __nvvm_wgmma_fence();
    // expected-warning@+1 {{is written while in flight}}
    __nvvm_wgmma_mma_async_rs_f16_f16(D, A, Desc, true);
    __nvvm_wgmma_commit_group();
    __nvvm_wgmma_wait_group(1);
  }
  __nvvm_wgmma_wait_group(0);
  *Out = D[0];
}

__global__ void loadedAfterFence(float *Out, u64 Desc) {
  __nvvm_wgmma_fence();
  float D[4] = {Out[TID]};
  FIXED(__nvvm_wgmma_fence());
  MMA(D); // expected-warning {{no wgmma.fence comes between}}
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
  *Out = D[0];
}

__global__ void noFinalWait(u64 Desc) {
  float D[4] = {};
  __nvvm_wgmma_fence();
  MMA(D); // expected-warning {{the kernel ends while}}
  __nvvm_wgmma_commit_group();
  FIXED(__nvvm_wgmma_wait_group(0));
}
