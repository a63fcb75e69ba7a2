// RUN: %hazards -target-cpu sm_90a -verify %s
// RUN: %hazards -target-cpu sm_90a -DFIX %s 2>&1 | count 0

#define MMA(D) __nvvm_wgmma_mma_async_ss_f16_f16(D, Desc, Desc, true)

extern "C" __device__ void log();

__global__ void call(float *Out, u64 Desc) {
  float D[4] = {};
  __nvvm_wgmma_fence();
  MMA(D); // expected-warning {{a call to 'log' makes ptxas}}
  __nvvm_wgmma_commit_group();
  FIXED(if (false)) log();
  __nvvm_wgmma_wait_group(0);
  *Out = D[0];
}

__global__ void runTimeIndex(float *Out, u64 Desc, int Index) {
  float D[2][64] = {};
  FIXED(Index = 1);
  __nvvm_wgmma_fence();
  MMA(D[Index]); // expected-warning {{lives in memory}}
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
  *Out = D[0][0] + D[1][0];
}

__global__ __launch_bounds__(384, 1) void registers(float *Out, u64 Desc) {
  FIXED(__nvvm_setmaxnreg_inc(232));
  float D[128] = {}, E[64] = {};
  __nvvm_wgmma_fence();
  MMA(D);
  MMA(E); // expected-warning {{192 registers in flight}}
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
  *Out = D[0] + E[0];
}

// One quarter of the SM holds three of the nine warps.
__global__ __launch_bounds__(288, 1) void nineWarps(float *Out, u64 Desc) {
  FIXED(__nvvm_setmaxnreg_inc(232));
  float D[128] = {}, E[32] = {};
  __nvvm_wgmma_fence();
  MMA(D);
  MMA(E); // expected-warning {{the launch bounds allow 168}}
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
  *Out = D[0] + E[0];
}

// The helper is also compiled alone, where its accumulator is in memory.
__device__ void helper(float (&D)[4], u64 Desc) {
  __nvvm_wgmma_fence();
  MMA(D);
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);
}

__global__ void inlinesHelper(float *Out, u64 Desc) {
  float D[4] = {};
  helper(D, Desc);
  *Out = D[0];
}
