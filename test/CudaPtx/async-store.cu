// st.async, red.async and st.bulk give the same machine code as cuda::ptx.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_100a -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx | FileCheck %s
// CHECK: 18 of 18 pairs agree

#include "cuda_ptx.h"

#define PARAMETERS                                                             \
  void *dst, uint64_t *mbar, uint32_t a, uint32_t b, uint32_t c, uint32_t d,   \
      uint64_t x, uint64_t y

SAME((__nvvm_st_async(dst, a, mbar)),
     (ptx::st_async((uint32_t *)dst, a, mbar)));
SAME((__nvvm_st_async(dst, x, mbar)),
     (ptx::st_async((uint64_t *)dst, x, mbar)));

#define VECTOR(Type, ...)                                                      \
  SAME((__nvvm_st_async(dst, {__VA_ARGS__}, mbar)),                            \
       (Type v[] = {__VA_ARGS__}; ptx::st_async((Type *)dst, v, mbar)))

VECTOR(uint32_t, a, b);
VECTOR(uint32_t, a, b, c, d);
VECTOR(uint64_t, x, y);

#define REDUCE(Op, Tag, Name, Type)                                            \
  SAME((__nvvm_red_async(dst, (Type)x, mbar, Op, Name)),                       \
       (ptx::red_async(ptx::Tag, (Type *)dst, (Type)x, mbar)))

REDUCE("and", op_and_op, "b32", uint32_t);
REDUCE("or", op_or_op, "b32", uint32_t);
REDUCE("xor", op_xor_op, "b32", uint32_t);
REDUCE("add", op_add, "u32", uint32_t);
REDUCE("min", op_min, "u32", uint32_t);
REDUCE("max", op_max, "u32", uint32_t);
REDUCE("inc", op_inc, "u32", uint32_t);
REDUCE("dec", op_dec, "u32", uint32_t);
REDUCE("add", op_add, "s32", int32_t);
REDUCE("min", op_min, "s32", int32_t);
REDUCE("max", op_max, "s32", int32_t);
REDUCE("add", op_add, "u64", uint64_t);

SAME((__nvvm_st_bulk(dst, x)), (ptx::st_bulk(dst, x, ptx::n32_t<0>())));
