//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The bf16 kernel of examples/gemm_sm90.cu alone, so that compilers are timed
// on one kernel, as they are on cutlass_gemm.cu.
//
//===----------------------------------------------------------------------===//

#define NO_MAIN
#include "../../examples/gemm_sm90.cu"

template void launchGemm(const Bf16 *, const Bf16 *, Bf16 *, unsigned, unsigned,
                         unsigned, cudaStream_t);
