//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The launcher of examples/attention_sm90.cu, for attention_peers.py.
//
//===----------------------------------------------------------------------===//

#define NO_MAIN
#include "../../examples/attention_sm90.cu"

extern "C" void forward(const Bf16 *Q, const Bf16 *K, const Bf16 *V, Bf16 *O,
                        size_t Heads, size_t Length, cudaStream_t Stream) {
  launchAttention(Q, K, V, O, Heads, Length, Stream);
}
