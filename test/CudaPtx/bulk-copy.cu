// Bulk copies and reductions give the same machine code as cuda::ptx.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_100a \
// RUN:   -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx

#include "cuda_ptx.h"

#define PARAMETERS                                                             \
  void *dst, void *src, uint64_t *mbar, uint32_t size, uint32_t left,          \
      uint32_t right, uint16_t mask, uint64_t hint

using namespace ptx;

SAME((__nvvm_cp_async_bulk_prefetch(src, size, hint)),
     (cp_async_bulk_prefetch(src, size, hint)));
SAME((__nvvm_cp_async_bulk_g2s(dst, src, size, mbar)),
     (cp_async_bulk(space_cluster, space_global, dst, src, size, mbar)));
SAME((__nvvm_cp_async_bulk_g2s(dst, src, size, mbar, mask)),
     (cp_async_bulk(space_cluster, space_global, dst, src, size, mbar, mask)));
SAME((__nvvm_cp_async_bulk_g2s_cta(dst, src, size, mbar)),
     (cp_async_bulk(space_shared, space_global, dst, src, size, mbar)));
SAME((__nvvm_cp_async_bulk_g2s_cta(dst, src, size, mbar, nullptr, left, right)),
     (cp_async_bulk_ignore_oob(space_shared, space_global, dst, src, size, left,
                               right, mbar)));
SAME((__nvvm_cp_async_bulk_s2s(dst, src, size, mbar)),
     (cp_async_bulk(space_cluster, space_shared, dst, src, size, mbar)));
SAME((__nvvm_cp_async_bulk_s2g(dst, src, size)),
     (cp_async_bulk(space_global, space_shared, dst, src, size)));
SAME((__nvvm_cp_async_bulk_s2g(dst, src, size, nullptr, mask)),
     (cp_async_bulk_cp_mask(space_global, space_shared, dst, src, size, mask)));

SAME((__nvvm_cp_async_bulk_commit_group()), (cp_async_bulk_commit_group()));
SAME((__nvvm_cp_async_bulk_wait_group(2)),
     (cp_async_bulk_wait_group(n32_t<2>{})));
SAME((__nvvm_cp_async_bulk_wait_group_read(3)),
     (cp_async_bulk_wait_group_read(n32_t<3>{})));

#define GLOBAL(Keyword, Op, Type, T)                                           \
  SAME((__nvvm_cp_reduce_async_bulk_s2g(dst, src, size, Keyword, Type)),       \
       (cp_reduce_async_bulk(space_global, space_shared, Op, (T *)dst,         \
                             (T *)src, size)))
#define BOTH(Keyword, Op, Type, T)                                             \
  GLOBAL(Keyword, Op, Type, T);                                                \
  SAME((__nvvm_cp_reduce_async_bulk_s2s(dst, src, size, mbar, Keyword, Type)), \
       (cp_reduce_async_bulk(space_cluster, space_shared, Op, (T *)dst,        \
                             (T *)src, size, mbar)))
#define EXTREMES(Pair, Type, T)                                                \
  Pair("min", op_min, Type, T);                                                \
  Pair("max", op_max, Type, T)
#define BITWISE(Pair, Type, T)                                                 \
  Pair("and", op_and_op, Type, T);                                             \
  Pair("or", op_or_op, Type, T);                                               \
  Pair("xor", op_xor_op, Type, T)

GLOBAL("add", op_add, "f16", __half);
GLOBAL("add", op_add, "bf16", __nv_bfloat16);
GLOBAL("add", op_add, "f32", float);
GLOBAL("add", op_add, "f64", double);
BOTH("add", op_add, "s32", int32_t);
BOTH("add", op_add, "u32", uint32_t);
BOTH("add", op_add, "u64", uint64_t);
BOTH("inc", op_inc, "u32", uint32_t);
BOTH("dec", op_dec, "u32", uint32_t);
EXTREMES(GLOBAL, "f16", __half);
EXTREMES(GLOBAL, "bf16", __nv_bfloat16);
EXTREMES(BOTH, "s32", int32_t);
EXTREMES(BOTH, "u32", uint32_t);
EXTREMES(GLOBAL, "s64", int64_t);
EXTREMES(GLOBAL, "u64", uint64_t);
BITWISE(BOTH, "b32", uint32_t);
BITWISE(GLOBAL, "b64", uint64_t);
