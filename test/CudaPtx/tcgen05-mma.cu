// The tcgen05.mma builtins give the same machine code as cuda::ptx.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_100a -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx

#include "cuda_ptx.h"

#define PARAMETERS                                                             \
  uint32_t d, uint64_t a_ss, uint32_t a_ts, uint64_t b, uint32_t meta,         \
      uint32_t idesc, uint32_t sa, uint32_t sb, int add, uint64_t zero,        \
      uint32_t l0, uint32_t l1, uint32_t l2, uint32_t l3, uint32_t l4,         \
      uint32_t l5, uint32_t l6, uint32_t l7

using namespace ptx;

#define LANES_1 {l0, l1, l2, l3}
#define LANES_2 {l0, l1, l2, l3, l4, l5, l6, l7}

// In each macro, A is ss or ts, and T is what cuda::ptx adds to the name for
// it. The template argument rules out the overload whose scale has a default.
#define PLAIN(A, T, Kind, N)                                                   \
  SAME((__nvvm_tcgen05_mma_##A(#Kind, d, a_##A, b, idesc, add, N)),            \
       (tcgen05_mma##T<dot_kind::Kind>(kind_##Kind, cta_group_##N, d, a_##A,   \
                                       b, idesc, add)));                       \
  SAME((__nvvm_tcgen05_mma_##A(#Kind, d, a_##A, b, idesc, add, N, nullptr,     \
                               nullptr, LANES_##N)),                           \
       (tcgen05_mma##T<dot_kind::Kind>(kind_##Kind, cta_group_##N, d, a_##A,   \
                                       b, idesc, LANES_##N, add)))

#define SPARSE(A, T, Kind, N)                                                  \
  SAME((__nvvm_tcgen05_mma_sp_##A(#Kind, d, a_##A, b, meta, idesc, add, N)),   \
       (tcgen05_mma_sp##T(kind_##Kind, cta_group_##N, d, a_##A, b, meta,       \
                          idesc, add)))

#define SCALE_D(A, T, Kind, N)                                                 \
  SAME(                                                                        \
      (__nvvm_tcgen05_mma_##A(#Kind, d, a_##A, b, idesc, add, N, nullptr, 5)), \
      (tcgen05_mma##T(kind_##Kind, cta_group_##N, d, a_##A, b, idesc, add,     \
                      n32_t<5>())));                                           \
  SAME((__nvvm_tcgen05_mma_##A(#Kind, d, a_##A, b, idesc, add, N, nullptr, 5,  \
                               LANES_##N)),                                    \
       (tcgen05_mma##T(kind_##Kind, cta_group_##N, d, a_##A, b, idesc,         \
                       LANES_##N, add, n32_t<5>())))

#define SCALED(A, T, Kind, N, Scaling, Name, Use)                              \
  SAME((__nvvm_tcgen05_mma_block_scale_##A(#Kind, d, a_##A, b, idesc, sa, sb,  \
                                           add, N, Scaling, #Use)),            \
       (tcgen05_mma_block_scale_##Name##T##_collector_a_##Use(                 \
           kind_##Kind, cta_group_##N, d, a_##A, b, idesc, sa, sb, add)))

#define BLOCKS(A, T, Kind, N, Name, Use)                                       \
  SCALED(A, T, Kind, N, #Name, Name, Use);                                     \
  SAME(                                                                        \
      (__nvvm_tcgen05_mma_sp_block_scale_##A(#Kind, d, a_##A, b, meta, idesc,  \
                                             sa, sb, add, N, #Name, #Use)),    \
      (tcgen05_mma_sp_block_scale_##Name##T##_collector_a_##Use(               \
          kind_##Kind, cta_group_##N, d, a_##A, b, meta, idesc, sa, sb, add)))

#define WS(A, T, Kind, Buffer, Use)                                            \
  SAME((__nvvm_tcgen05_mma_ws_##A(#Kind, d, a_##A, b, idesc, add, #Use,        \
                                  Buffer)),                                    \
       (tcgen05_mma_ws##T##_collector_b##Buffer##_##Use(                       \
           cta_group_1, kind_##Kind, d, a_##A, b, idesc, add)));               \
  SAME((__nvvm_tcgen05_mma_ws_##A(#Kind, d, a_##A, b, idesc, add, #Use,        \
                                  Buffer, zero)),                              \
       (tcgen05_mma_ws##T##_collector_b##Buffer##_##Use(                       \
           cta_group_1, kind_##Kind, d, a_##A, b, idesc, add, zero)))

#define SOURCE(A, T, Vec2)                                                     \
  PLAIN(A, T, f16, 1);                                                         \
  PLAIN(A, T, tf32, 2);                                                        \
  PLAIN(A, T, f8f6f4, 2);                                                      \
  PLAIN(A, T, i8, 1);                                                          \
  SPARSE(A, T, f16, 2);                                                        \
  SPARSE(A, T, f8f6f4, 1);                                                     \
  SCALE_D(A, T, f16, 2);                                                       \
  SCALE_D(A, T, tf32, 1);                                                      \
  SCALED(A, T, mxf8f6f4, 1, "scale_vec::1X", vec_1x, discard);                 \
  SCALED(A, T, mxf4, 2, "scale_vec::2X", Vec2, fill);                          \
  SCALED(A, T, mxf4nvf4, 1, "scale_vec::2X", Vec2, use);                       \
  SCALED(A, T, mxf4nvf4, 2, "scale_vec::4X", vec_4x, lastuse);                 \
  SCALED(A, T, mxf8f6f4, 2, nullptr, block32, discard);                        \
  SCALED(A, T, mxf4, 1, nullptr, block32, discard);                            \
  BLOCKS(A, T, mxf8f6f4, 2, block32, lastuse);                                 \
  BLOCKS(A, T, mxf4, 1, block32, use);                                         \
  BLOCKS(A, T, mxf4nvf4, 2, block32, fill);                                    \
  BLOCKS(A, T, mxf4nvf4, 1, block16, discard);                                 \
  WS(A, T, f16, 0, discard);                                                   \
  WS(A, T, tf32, 1, fill);                                                     \
  WS(A, T, f8f6f4, 2, use);                                                    \
  WS(A, T, i8, 3, lastuse)

SOURCE(ss, , vec_2x);
SOURCE(ts, _tmem_a, vec_2);
