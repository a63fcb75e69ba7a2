// The example links without the driver's library. It checks its result on a
// Hopper GPU, and anywhere else says that it cannot.

// RUN: clang++ --cuda-gpu-arch=sm_90a -O3 -o %t \
// RUN:   %root/examples/gemm_sm90.cu -L%cuda_root/lib64 -lcudart_static
// RUN: %t | FileCheck %s
// RUN: env CUDA_VISIBLE_DEVICES=-1 %t | FileCheck %s --check-prefix=NO-GPU

// CHECK:  {{^not run: |^3500 x 2600 x 272: correct}}
// NO-GPU: not run: no usable GPU
