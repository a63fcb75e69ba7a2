// Our clang builds the host side too, and links a program that holds the
// kernel's machine code, with and without relocatable device code.
//
// DEFINE: %{clang} = clang++ -O2 --offload-arch=sm_90a
// DEFINE: %{link} = -L%cuda_root/lib64 -lcudart_static -o %t
// DEFINE: %{check} = %t | FileCheck %s --check-prefix=HOST && \
// DEFINE:   cuobjdump -sass %t | FileCheck %s --check-prefix=DEVICE
//
// RUN: %{clang} %s -DKERNEL -DCALLEE %{link}
// RUN: %{check}
//
// RUN: %{clang} -fgpu-rdc --offload-new-driver -c %s -DKERNEL -o %t.kernel.o
// RUN: %{clang} -fgpu-rdc --offload-new-driver -c %s -DCALLEE -o %t.callee.o
// RUN: %{clang} -fgpu-rdc --offload-link %t.kernel.o %t.callee.o %{link}
// RUN: %{check}

// HOST: runtime {{[1-9][0-9]+}}
// DEVICE-DAG: Function : kernel
// DEVICE-DAG: UTMACMDFLUSH

#include <cstdio>

__device__ void commit();

#ifdef CALLEE
__device__ void commit() { __nvvm_cp_async_bulk_commit_group(); }
#endif

#ifdef KERNEL
extern "C" __global__ void kernel() { commit(); }

int main(int Argc, char **) {
  int Version = 0;
  cudaRuntimeGetVersion(&Version);
  std::printf("runtime %d\n", Version);
  if (Argc > 1)
    kernel<<<1, 32>>>();
}
#endif
