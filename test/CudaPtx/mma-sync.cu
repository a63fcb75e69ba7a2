// cuda::ptx has neither mma.sync nor movmatrix, so these compare with CuTe.
//
// RUN: %cuda -I %root/test/lib -isystem %cutlass --cuda-gpu-arch=sm_120a \
// RUN:   -D__CUDACC_VER_MAJOR__=13 -D__CUDACC_VER_MINOR__=0 -DNDEBUG -O2 -S \
// RUN:   %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx | FileCheck %s
// CHECK: 8 of 8 pairs agree

#include "cuda_ptx.h"

// CUTLASS does not turn these on for clang.
#define CUTLASS_ARCH_MMA_SM120A_ENABLED 1

#include <cute/arch/copy_sm75.hpp>
#include <cute/arch/mma_sm120.hpp>
#include <cute/arch/mma_sm120_sparse.hpp>
#include <cute/arch/mma_sm80.hpp>

using namespace cute;
using E2M1 = float_e2m1_t;

#define PARAMETERS void *out, uint32_t e, uint32_t sa, uint32_t sb, Fragments in

struct Fragments {
  uint32_t a[4], b2[2], b4[4], ci[4], ch[2];
  float c[4];
};

#define TWO(X) X[0], X[1]
#define FOUR(X) X[0], X[1], X[2], X[3]
#define D(Type, N) (*(Type(*)[N])out)

SAME((__nvvm_mma_sync(D(float, 4), in.a, in.b2, in.c, "m16n8k16", "f32", "bf16",
                      "bf16")),
     (SM80_16x8x16_F32BF16BF16F32_TN::fma(FOUR(D(float, 4)), FOUR(in.a),
                                          TWO(in.b2), FOUR(in.c))));
SAME((__nvvm_mma_sync(D(uint32_t, 2), in.a, in.b2, in.ch, "m16n8k16", "f16",
                      "f16", "f16")),
     (SM80_16x8x16_F16F16F16F16_TN::fma(TWO(D(uint32_t, 2)), FOUR(in.a),
                                        TWO(in.b2), TWO(in.ch))));
SAME((__nvvm_mma_sync(D(uint32_t, 4), in.a, in.b2, in.ci, "m16n8k32", "s32",
                      "s8", "u8", "satfinite")),
     (SM80_16x8x32_S32S8U8S32_TN_SATURATE::fma(FOUR(D(uint32_t, 4)), FOUR(in.a),
                                               TWO(in.b2), FOUR(in.ci))));
SAME((__nvvm_mma_sync(D(float, 4), in.a, in.b2, in.c, "m16n8k32", "f32", "e2m1",
                      "e3m2", "kind::f8f6f4")),
     (SM120_16x8x32_TN<E2M1, float_e3m2_t, float>::fma(FOUR(D(float, 4)),
                                                       FOUR(in.a), TWO(in.b2),
                                                       FOUR(in.c))));

SAME((__nvvm_mma_sp_sync(D(float, 4), in.a, in.b4, in.c, e, 0, "m16n8k64",
                         "f32", "e2m1", "e3m2", "kind::f8f6f4", true)),
     (SM120::SPARSE::SM120_SPARSE_16x8x64_TN<E2M1, float_e3m2_t, float>::fma(
         FOUR(D(float, 4)), FOUR(in.a), FOUR(in.b4), FOUR(in.c), e)));

SAME((__nvvm_mma_sync_block_scale(D(float, 4), in.a, in.b2, in.c, sa, sb,
                                  "m16n8k64", "mxf4nvf4", "e2m1", "e2m1",
                                  "ue4m3", 4)),
     (SM120::BLOCKSCALED::SM120_16x8x64_TN_VS<E2M1, E2M1, float, float_ue4m3_t,
                                              16>::fma(FOUR(D(float, 4)),
                                                       FOUR(in.a), TWO(in.b2),
                                                       FOUR(in.c), sa, sb)));
SAME((__nvvm_mma_sp_sync_block_scale(D(float, 4), in.a, in.b4, in.c, e, 0, sa,
                                     sb, "m16n8k128", "mxf4nvf4", "e2m1",
                                     "e2m1", "ue4m3", 4)),
     (SM120::BLOCKSCALED::SPARSE::SM120_SPARSE_16x8x128_TN_VS<
         E2M1, E2M1, float, float_ue4m3_t, 32>::fma(FOUR(D(float, 4)),
                                                    FOUR(in.a), FOUR(in.b4),
                                                    FOUR(in.c), e, sa, sb)));

SAME((*(uint32_t *)out = __nvvm_movmatrix(e)),
     (SM75_U32x1_MOVM_T::copy(e, *(uint32_t *)out)));
