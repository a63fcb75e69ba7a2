// RUN: %clang_cc1 -triple nvptx64 -fcuda-is-device -fsyntax-only -verify %s
// The host's compilation checks device code too.
// RUN: %clang_cc1 -triple x86_64-linux-gnu -aux-triple nvptx64 -fsyntax-only \
// RUN:   -verify %s

#define __device__ __attribute__((device))

__device__ void accumulators(unsigned long long a, float *pointer) {
  float five[5], four[4];
  double wide[4];
  const float fixed[4] = {};
  // expected-error@+1 {{argument 'd' of '__nvvm_wgmma_mma_async_ss_bf16_bf16' must be an array or vector of 4, 8, ..., 128 floats, and assignable, but has type 'float[5]'}}
  __nvvm_wgmma_mma_async_ss_bf16_bf16(five, a, a, true);
  // expected-error@+1 {{128 floats, or an array or vector of 4, 8, ..., 128 halves}}
  __nvvm_wgmma_mma_async_ss_f16_f16(wide, a, a, true);
  // expected-error@+1 {{but has type 'float *'}}
  __nvvm_wgmma_mma_async_ss_f16_f16(pointer, a, a, true);
  // expected-error@+1 {{and assignable, but has type 'const float[4]'}}
  __nvvm_wgmma_mma_async_ss_f16_f16(fixed, a, a, true);
  // expected-error@+1 {{argument 'a' of '__nvvm_wgmma_mma_async_rs_f16_f16' must be an array or vector of 4 32-bit integers}}
  __nvvm_wgmma_mma_async_rs_f16_f16(four, four, a, true);
}

__device__ void constants(unsigned long long a, bool flag, void *tile) {
  float d[4];
  // expected-error@+1 {{argument 'negate_a' of '__nvvm_wgmma_mma_async_ss_f16_f16' must be a constant bool, but is not constant}}
  __nvvm_wgmma_mma_async_ss_f16_f16(d, a, a, flag, flag);
  // expected-error@+1 {{argument 'selector' of '__nvvm_wgmma_mma_async_sp_ss_f16_f16' must be a constant that is 0 or 1, but is 2}}
  __nvvm_wgmma_mma_async_sp_ss_f16_f16(d, a, a, 0, 2, true);
  // expected-error@+1 {{must be an integer that is a multiple of 16 from 0 to 262128, but is 8}}
  __nvvm_wgmma_desc(tile, 8, 0);
  // expected-error@+1 {{must be the constant 0, 32, 64 or 128, but is 16}}
  __nvvm_wgmma_desc(tile, 0, 0, 16);
  // expected-error@+2 {{too few arguments}}
  // expected-note@+1 {{the builtin is __nvvm_wgmma_desc(matrix, leading_offset, stride_offset, [swizzle], [base_offset])}}
  __nvvm_wgmma_desc(tile);
}

template <int Pending> __device__ void wait() {
  // expected-error@+1 {{from 0 to 2147483647, but is -1}}
  __nvvm_wgmma_wait_group(Pending);
}
template __device__ void wait<1>();
template __device__ void wait<-1>(); // expected-note {{in instantiation}}

template <typename T, int N> struct Array {
  T Elements[N];
};

__device__ void wrappers(unsigned long long a, Array<float, 8> *eight,
                         Array<float, 5> *five) {
  __nvvm_wgmma_mma_async_ss_bf16_bf16(*eight, a, a, true);
  // expected-error@+1 {{but has type 'Array<float, 5>'}}
  __nvvm_wgmma_mma_async_ss_bf16_bf16(*five, a, a, true);
}
