// The builtins are not tied to CUDA: the driver takes them from plain C and
// from OpenMP offload down to machine code.
//
// RUN: clang --target=nvptx64-nvidia-cuda -march=sm_90a -O2 -c %s -o %t.cubin
// RUN: cuobjdump -sass %t.cubin | FileCheck %s
//
// RUN: clang -fopenmp --offload-arch=sm_90a -nogpulib -O2 -S %s -o - \
// RUN:   --offload-device-only | %ptxas-verify -arch=sm_90a -o %t.cubin
// RUN: cuobjdump -sass %t.cubin | FileCheck %s
//
// The host side embeds the device code.
// RUN: clang -fopenmp --offload-arch=sm_90a -nogpulib -O2 -c %s -o %t.o
// RUN: %stock/llvm-objdump --offloading %t.o | FileCheck %s --check-prefix=HOST

// CHECK: UTMACMDFLUSH
// HOST: arch sm_90a

#pragma omp begin declare target
void commit(void) {
#ifdef __NVPTX__
  __nvvm_cp_async_bulk_commit_group();
#endif
}
#pragma omp end declare target

#ifdef _OPENMP
void offload(void) {
#pragma omp target
  commit();
}
#endif
