//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Pairs a use of a builtin with the use of cuda::ptx that should give the same
/// machine code. cuda_ptx.py compares the two.
///
/// A test defines PARAMETERS as a parameter list, and then writes
///
///   SAME((__nvvm_f(a, b)), (ptx::f(b, a)));
///
/// Each side is one or more statements in parentheses. Store results through a
/// pointer. Make a bool from an int parameter: a bool parameter is loaded in
/// different ways for a predicate and for inline assembly.
///
//===----------------------------------------------------------------------===//

#ifndef TEST_LIB_CUDA_PTX_H
#define TEST_LIB_CUDA_PTX_H

// CCCL hides from clang whatever is newer than stock clang's PTX version.
#include <cuda/std/__cccl/ptx_isa.h>
#undef __cccl_ptx_isa
#define __cccl_ptx_isa 920ULL

#include <cuda/ptx>

namespace ptx = cuda::ptx;

#define SAME(Ours, Theirs) SAME_AT(__LINE__, __COUNTER__, Ours, Theirs)
#define SAME_AT(Line, Count, Ours, Theirs)                                     \
  SAME_KERNEL(ours, Line, Count, Ours)                                         \
  SAME_KERNEL(theirs, Line, Count, Theirs)
#define SAME_KERNEL(Side, Line, Count, Body)                                   \
  extern "C" __global__ void Side##_##Line##_##Count(PARAMETERS) {             \
    SAME_STATEMENTS Body;                                                      \
  }
#define SAME_STATEMENTS(...) __VA_ARGS__

#endif // TEST_LIB_CUDA_PTX_H
