// CUTLASS's Blackwell GEMM, by the recipe in docs/existing-code.md.
//
// REQUIRES: slow
// RUN: mkdir -p %t/cute/arch
// RUN: sed -E 's/(\(dst_addr\)) +"l"/\1, "l"/' \
// RUN:   %cutlass/cute/arch/copy_sm100.hpp > %t/cute/arch/copy_sm100.hpp
// RUN: clang++ --cuda-device-only --cuda-gpu-arch=sm_100a -O3 -std=c++17 \
// RUN:   -DNDEBUG -isystem %t -isystem %cutlass -S %s -o %t.ptx 2>&1 | count 0
// RUN: %python -m check_peer %t.ptx --longest 47 | FileCheck %s
// CHECK: local=0 loop: {{.*}} mma=4 waits=0

#include <cutlass/platform/platform.h>
#undef CUTLASS_CLANG_CUDA

#include "Inputs/cutlass_gemm.h"

auto *Entry = multiply<cutlass::arch::Sm100, cute::_256,
                       cutlass::gemm::KernelTmaWarpSpecialized2SmSm100,
                       cutlass::epilogue::TmaWarpSpecialized2Sm>;
