// cuda::ptx has no im2col and no cache hints for copies, so compare with CuTe.
//
// RUN: %cuda -I %root/test/lib -I %cutlass --cuda-gpu-arch=sm_90a \
// RUN:   -DCUTE_ARCH_TMA_SM90_ENABLED -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx

#include "cuda_ptx.h"

#include <cute/arch/copy_sm90_tma.hpp>

#define PARAMETERS                                                             \
  void *tile, const void *map, uint64_t *mbar, int a, int b, int c, int d,     \
      uint16_t w, uint16_t h, uint16_t mask, uint64_t hint

using namespace cute;

SAME((__nvvm_cp_async_bulk_tensor_g2s(tile, map, {a, b}, mbar, mask, hint)),
     (SM90_TMA_LOAD_MULTICAST_2D::copy(map, mbar, mask, hint, tile, a, b)));
SAME((__nvvm_cp_async_bulk_tensor_g2s(tile, map, {a, b, c, d}, mbar, mask,
                                      nullptr, nullptr, "im2col", {w, h})),
     (SM90_TMA_LOAD_IM2COL_MULTICAST_4D::copy(map, mbar, mask, tile, a, b, c, d,
                                              w, h)));
SAME((__nvvm_cp_async_bulk_prefetch_tensor(map, {a, b, c, d}, nullptr, "im2col",
                                           {w, h})),
     (SM90_TMA_LOAD_IM2COL_4D::PREFETCH::copy(map, a, b, c, d, w, h)));
SAME((__nvvm_cp_async_bulk_tensor_s2g(map, {a, b, c}, tile, nullptr,
                                      "im2col_no_offs")),
     (SM90_TMA_STORE_IM2COL_3D::copy(map, tile, a, b, c)));
