// With no flags, clang finds libcu++ on both sides, picks the toolkit's PTX
// version, and prints nothing.
//
// RUN: clang++ --offload-arch=sm_90a -fsyntax-only %s 2>&1 | count 0
// RUN: clang++ --offload-arch=sm_90a --cuda-device-only -S %s -o %t.ptx 2>&1 \
// RUN:   | count 0
// RUN: FileCheck %s < %t.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.ptx

// CHECK: .version 9.{{[0-2]}}
// CHECK: fence.proxy.async;

#include <cuda/ptx>

__global__ void kernel() { cuda::ptx::fence_proxy_async(); }
