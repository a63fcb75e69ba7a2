// ldmatrix and stmatrix give the same machine code as cuda::ptx.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_100a -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx | FileCheck %s
// CHECK: 21 of 21 pairs agree

#include "cuda_ptx.h"

#define PARAMETERS uint16_t *row, uint32_t *data

#define LOADED(N, Load)                                                        \
  (uint32_t d[N]; Load; for (int i = 0; i < N; ++i) data[i] = d[i])
#define LOAD(N, Name, ...)                                                     \
  SAME(LOADED(N, (__nvvm_ldmatrix(d, row, __VA_ARGS__))),                      \
       LOADED(N, (ptx::ldmatrix_##Name(ptx::space_shared, d, row))))

#define STORED(N, Store)                                                       \
  (uint32_t v[N]; for (int i = 0; i < N; ++i) v[i] = data[i]; Store)
#define STORE(N, Name, Element, ...)                                           \
  SAME(STORED(N, (__nvvm_stmatrix(row, v, __VA_ARGS__))),                      \
       STORED(N, (ptx::stmatrix_##Name((Element *)row, v))))

#define MATRICES(N)                                                            \
  LOAD(N, m8n8, false)                                                         \
  LOAD(N, m8n8_trans, true)                                                    \
  LOAD(N, m8n16_b8x16_b6x16_p32, false, "m8n16", "b8x16.b6x16_p32")            \
  LOAD(N, m8n16_b8x16_b4x16_p64, false, "m8n16", "b8x16.b4x16_p64")            \
  STORE(N, m8n8, uint16_t, false)                                              \
  STORE(N, m8n8_trans, uint16_t, true)                                         \
  STORE(N, m16n8_trans, uint8_t, true, "m16n8", "b8")

MATRICES(1);
MATRICES(2);
MATRICES(4);
