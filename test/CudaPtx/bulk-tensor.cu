// Bulk tensor copies give the same machine code as cuda::ptx.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_100a -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx

#include "cuda_ptx.h"

#define PARAMETERS                                                             \
  void *tile, const void *map, uint64_t *mbar, int a, int b, int c, int d,     \
      int e, uint16_t mask, uint64_t hint

using namespace ptx;

#define GROUP(N, ...)                                                          \
  SAME((__nvvm_cp_async_bulk_tensor_g2s_cta(tile, map, {__VA_ARGS__}, mbar,    \
                                            nullptr, N)),                      \
       (cp_async_bulk_tensor(space_shared, space_global, cta_group_##N, tile,  \
                             map, {__VA_ARGS__}, mbar)));                      \
  SAME((__nvvm_cp_async_bulk_tensor_g2s(tile, map, {__VA_ARGS__}, mbar, mask,  \
                                        nullptr, N)),                          \
       (cp_async_bulk_tensor(space_cluster, space_global, cta_group_##N, tile, \
                             map, {__VA_ARGS__}, mbar, mask)))

#define REDUCE(Keyword, Op, ...)                                               \
  SAME(                                                                        \
      (__nvvm_cp_reduce_async_bulk_tensor(map, {__VA_ARGS__}, tile, Keyword)), \
      (cp_reduce_async_bulk_tensor(space_global, space_shared, Op, map,        \
                                   {__VA_ARGS__}, tile)))

#define TILE(...)                                                              \
  SAME((__nvvm_cp_async_bulk_prefetch_tensor(map, {__VA_ARGS__}, hint)),       \
       (cp_async_bulk_prefetch_tensor(space_global, map, {__VA_ARGS__},        \
                                      hint)));                                 \
  SAME((__nvvm_cp_async_bulk_tensor_g2s(tile, map, {__VA_ARGS__}, mbar)),      \
       (cp_async_bulk_tensor(space_cluster, space_global, tile, map,           \
                             {__VA_ARGS__}, mbar)));                           \
  SAME(                                                                        \
      (__nvvm_cp_async_bulk_tensor_g2s(tile, map, {__VA_ARGS__}, mbar, mask)), \
      (cp_async_bulk_tensor(space_cluster, space_global, tile, map,            \
                            {__VA_ARGS__}, mbar, mask)));                      \
  SAME((__nvvm_cp_async_bulk_tensor_g2s_cta(tile, map, {__VA_ARGS__}, mbar)),  \
       (cp_async_bulk_tensor(space_shared, space_global, tile, map,            \
                             {__VA_ARGS__}, mbar)));                           \
  SAME((__nvvm_cp_async_bulk_tensor_s2g(map, {__VA_ARGS__}, tile)),            \
       (cp_async_bulk_tensor(space_global, space_shared, map, {__VA_ARGS__},   \
                             tile)));                                          \
  GROUP(1, __VA_ARGS__);                                                       \
  GROUP(2, __VA_ARGS__);                                                       \
  REDUCE("add", op_add, __VA_ARGS__)

TILE(a);
TILE(a, b);
TILE(a, b, c);
TILE(a, b, c, d);
TILE(a, b, c, d, e);

REDUCE("min", op_min, a, b);
REDUCE("max", op_max, a, b);
REDUCE("inc", op_inc, a, b);
REDUCE("dec", op_dec, a, b);
REDUCE("and", op_and_op, a, b);
REDUCE("or", op_or_op, a, b);
REDUCE("xor", op_xor_op, a, b);

#define ROWS {a, b, c, d, e}

SAME((__nvvm_cp_async_bulk_prefetch_tensor(map, ROWS, hint, "tile::gather4")),
     (cp_async_bulk_prefetch_tensor_tile_gather4(space_global, map, ROWS,
                                                 hint)));
SAME((__nvvm_cp_async_bulk_tensor_g2s_cta(tile, map, ROWS, mbar, nullptr,
                                          nullptr, "tile::gather4")),
     (cp_async_bulk_tensor_tile_gather4(space_shared, space_global, tile, map,
                                        ROWS, mbar)));
SAME((__nvvm_cp_async_bulk_tensor_g2s_cta(tile, map, ROWS, mbar, nullptr, 2,
                                          "tile::gather4")),
     (cp_async_bulk_tensor_tile_gather4(space_shared, space_global, cta_group_2,
                                        tile, map, ROWS, mbar)));
SAME((__nvvm_cp_async_bulk_tensor_g2s(tile, map, ROWS, mbar, mask, nullptr,
                                      nullptr, "tile::gather4")),
     (cp_async_bulk_tensor_tile_gather4(space_cluster, space_global, tile, map,
                                        ROWS, mbar, mask)));
SAME((__nvvm_cp_async_bulk_tensor_g2s(tile, map, ROWS, mbar, mask, nullptr, 2,
                                      "tile::gather4")),
     (cp_async_bulk_tensor_tile_gather4(space_cluster, space_global,
                                        cta_group_2, tile, map, ROWS, mbar,
                                        mask)));
SAME((__nvvm_cp_async_bulk_tensor_s2g(map, ROWS, tile, nullptr,
                                      "tile::scatter4")),
     (cp_async_bulk_tensor_tile_scatter4(space_global, space_shared, map, ROWS,
                                         tile)));
