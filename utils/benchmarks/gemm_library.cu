//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The launchers of examples/gemm_sm90.cu, for gemm_peers.py.
//
//===----------------------------------------------------------------------===//

#define NO_MAIN
#include "../../examples/gemm_sm90.cu"

extern "C" void bf16(const Bf16 *A, const Bf16 *B, Bf16 *D, size_t M, size_t N,
                     size_t K, cudaStream_t Stream) {
  launchGemm(A, B, D, M, N, K, Stream);
}

extern "C" void fp8(const Fp8 *A, const Fp8 *B, Bf16 *D, size_t M, size_t N,
                    size_t K, cudaStream_t Stream) {
  launchGemm(A, B, D, M, N, K, Stream);
}
