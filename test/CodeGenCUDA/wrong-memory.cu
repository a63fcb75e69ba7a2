// A pointer that certainly comes from the wrong memory gets a warning.

// RUN: %cuda --cuda-gpu-arch=sm_90a -O2 -S %s -o /dev/null -Xclang -verify

__shared__ unsigned long Shared;
__device__ unsigned long Global;

__global__ void kernel(unsigned long *Unknown) {
  unsigned long Local[2];
  // expected-warning@+1 {{must point to shared memory, but points to local}}
  __nvvm_mbarrier_init_cta(&Local[1], 1);
  // expected-warning@+1 {{must point to shared memory, but points to global}}
  __nvvm_mbarrier_init_cta(&Global, 1);
  // expected-warning@+1 {{must point to global memory, but points to shared}}
  __nvvm_cp_async_bulk_prefetch(&Shared, 16);
  __nvvm_mbarrier_init_cta(&Shared, 1);
  __nvvm_mbarrier_init_cta(Unknown, 1);
}
