// RUN: %hazards -target-cpu sm_90a -verify=on %s
// RUN: %hazards -target-cpu sm_90a -mllvm -nvptx-async-strict -verify=on,strict %s
// RUN: %hazards -target-cpu sm_90a -mllvm -nvptx-async-no-warn=copy-source,proxy-fence %s 2>&1 | count 0
// RUN: not %hazards -target-cpu sm_90a -Werror %s 2>&1 | FileCheck %s
// CHECK: controls.cu:{{[0-9]+}}:3: error: {{.*}}[proxy-fence]

__shared__ u64 Full;
__shared__ __attribute__((aligned(128))) int Tile[256];

#define UNFENCED(Out)                                                          \
  Tile[TID] = 1;                                                               \
  __nvvm_cp_async_bulk_s2g(Out, Tile, 1024)

__global__ void warned(int *Out) {
  // strict-warning@+1 {{[copy-at-exit]}}
  UNFENCED(Out); // on-warning {{[proxy-fence]}}
}

[[clang::suppress("nvptx-async-all")]] __global__ void kernel(int *Out) {
  UNFENCED(Out);
}

[[clang::suppress("nvptx-async-proxy-fence")]] __device__ void
helper(int *Out) {
  UNFENCED(Out);
}
__global__ void inlinesHelper(int *Out) {
  helper(Out);
  __nvvm_cp_async_bulk_commit_group();
  __nvvm_cp_async_bulk_wait_group(0);
}

__global__ void afterCpAsync(int *Out) {
  __nvvm_cp_async_ca(&Tile[TID], Out, 4); // strict-note {{written here}}
  __nvvm_cp_async_wait_all();
  __syncthreads();
  // strict-warning@+1 {{[cp-async-fence]}}
  __nvvm_cp_async_bulk_s2g(Out, Tile, 1024);
  __nvvm_cp_async_bulk_commit_group();
  __nvvm_cp_async_bulk_wait_group(0);
}

__global__ void refill(int *Out) {
  Out[TID] = Tile[TID];
  __syncthreads();
  // strict-warning@+1 {{[refill-fence]}}
  __nvvm_cp_async_bulk_g2s_cta(Tile, Out, 1024, &Full);
}
