// The little of CUDA that these tests need. With -DFIX, FIXED(x) is x.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define TID __nvvm_read_ptx_sreg_tid_x()

#ifdef FIX
#define FIXED(...) __VA_ARGS__
#else
#define FIXED(...)
#endif

using u64 = unsigned long long;
