// multimem's loads, stores and reductions give the same machine code as
// cuda::ptx, which has them for integers.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx | FileCheck %s
// CHECK: 60 of 60 pairs agree

#include "cuda_ptx.h"

#define PARAMETERS void *p, void *out, uint64_t x

#define LOAD(Op, Tag, Name, Type, Sem, Scope)                                  \
  SAME((__nvvm_multimem_ld_reduce(*(Type *)out, p, Op, Name, #Sem, #Scope)),   \
       (*(Type *)out = ptx::multimem_ld_reduce(                                \
            ptx::sem_##Sem, ptx::scope_##Scope, ptx::Tag, (Type *)p)))
#define REDUCE(Op, Tag, Name, Type, Sem, Scope)                                \
  SAME((__nvvm_multimem_red(p, (Type)x, Op, Name, #Sem, #Scope)),              \
       (ptx::multimem_red(ptx::sem_##Sem, ptx::scope_##Scope, ptx::Tag,        \
                          (Type *)p, (Type)x)))
#define STORE(Name, Type, Sem, Scope)                                          \
  SAME((__nvvm_multimem_st(p, (Type)x, Name, #Sem, #Scope)),                   \
       (ptx::multimem_st(ptx::sem_##Sem, ptx::scope_##Scope, (Type *)p,        \
                         (Type)x)))

// Every operator and type.
#define BOTH(...)                                                              \
  LOAD(__VA_ARGS__, acquire, gpu) REDUCE(__VA_ARGS__, release, gpu)
#define MIN_MAX(...)                                                           \
  BOTH("min", op_min, __VA_ARGS__) BOTH("max", op_max, __VA_ARGS__)
#define ARITHMETIC(...) BOTH("add", op_add, __VA_ARGS__) MIN_MAX(__VA_ARGS__)
#define LOGIC(...)                                                             \
  BOTH("and", op_and_op, __VA_ARGS__)                                          \
  BOTH("or", op_or_op, __VA_ARGS__) BOTH("xor", op_xor_op, __VA_ARGS__)

ARITHMETIC("u32", uint32_t);
ARITHMETIC("s32", int32_t);
ARITHMETIC("u64", uint64_t);
MIN_MAX("s64", int64_t);
LOGIC("b32", uint32_t);
LOGIC("b64", uint64_t);

// Every order and scope.
#define ORDERS(Scope)                                                          \
  LOAD("add", op_add, "u32", uint32_t, relaxed, Scope)                         \
  LOAD("add", op_add, "u32", uint32_t, acquire, Scope)                         \
  REDUCE("add", op_add, "u32", uint32_t, relaxed, Scope)                       \
  REDUCE("add", op_add, "u32", uint32_t, release, Scope)                       \
  STORE("b32", uint32_t, relaxed, Scope)                                       \
  STORE("b64", uint64_t, release, Scope)

ORDERS(cta);
ORDERS(cluster);
ORDERS(gpu);
ORDERS(sys);

// The defaults.
SAME((__nvvm_multimem_ld_reduce(*(int *)out, p, "min", "s32")),
     (*(int *)out = ptx::multimem_ld_reduce(ptx::sem_weak, ptx::op_min,
                                            (int *)p)));
SAME((__nvvm_multimem_st(p, x, "b64")),
     (ptx::multimem_st(ptx::sem_weak, (uint64_t *)p, x)));
