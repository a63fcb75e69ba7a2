// CUTLASS's Hopper GEMM needs only its include path. Its tensor maps stay out
// of local memory, and its main loop is within one of nvcc's 46 instructions.
//
// RUN: clang++ --cuda-device-only --cuda-gpu-arch=sm_90a -O3 -std=c++17 \
// RUN:   -DNDEBUG -isystem %cutlass -S %s -o %t.ptx 2>&1 | count 0
// RUN: %python -m check_peer %t.ptx --longest 47 | FileCheck %s
// CHECK: local=0 loop: {{.*}} mma=4 waits=1

#include "Inputs/cutlass_gemm.h"

auto *Entry = multiply<cutlass::arch::Sm90, cute::_128,
                       cutlass::gemm::KernelTmaWarpSpecializedCooperative,
                       cutlass::epilogue::TmaWarpSpecializedCooperative>;
