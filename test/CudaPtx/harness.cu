// The comparison with cuda::ptx notices swapped operands and empty pairs.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx
// RUN: not %python -m cuda_ptx %t.ptx | FileCheck %s

#include "cuda_ptx.h"

#define PARAMETERS int *out, int a, int b, int c

SAME((*out = __nvvm_prmt(a, b, c)), (*out = ptx::prmt(a, b, c)));

// CHECK: line [[@LINE+1]]: the operands differ
SAME((*out = __nvvm_prmt(b, a, c)), (*out = ptx::prmt(a, b, c)));

// CHECK: line [[@LINE+1]]: the first of the pair uses inline assembly
SAME((*out = ptx::prmt(a, b, c)), (*out = ptx::prmt(a, b, c)));

// CHECK: line [[@LINE+1]]: the second of the pair uses no inline assembly
SAME((*out = __nvvm_prmt(a, b, c)), (*out = __nvvm_prmt(a, b, c)));

// CHECK: line [[@LINE+1]]: the code differs
SAME((*out = __nvvm_prmt(a, b, c)), (*out = ptx::prmt_f4e(a, b, c)));

// CHECK: line [[@LINE+1]]: the PTX differs
SAME((), (asm volatile("cvta.to.global.u64 %0, %0;" : "+l"(out))));

// CHECK: 1 of 6 pairs agree
