//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A plain GEMM as it is written by hand on inline assembly: one 128 x 256 x 64
// tile for each CTA, no clusters, and no edges. It is only compiled, to time
// nvcc.
//
//===----------------------------------------------------------------------===//

#include <cuda.h>
#include <stdint.h>

#define DEV static __device__ __forceinline__

constexpr int BM = 128, BN = 256, BK = 64, Stages = 4;

struct Storage {
  alignas(1024) uint16_t A[Stages][BM * BK], B[Stages][BN * BK];
  uint64_t Full[Stages], Empty[Stages];
};

DEV uint32_t toShared(const void *Pointer) {
  return (uint32_t)__cvta_generic_to_shared(Pointer);
}

DEV void initBarrier(uint64_t *B, int Count) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(toShared(B)),
               "r"(Count)
               : "memory");
}

DEV void expectBytes(uint64_t *B, int Count) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(
                   toShared(B)),
               "r"(Count)
               : "memory");
}

DEV void arrive(uint64_t *B) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(toShared(B))
               : "memory");
}

DEV void wait(uint64_t *B, int Phase) {
  uint32_t Done;
  do
    asm volatile("{.reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, "
                 "[%1], %2; selp.u32 %0, 1, 0, p;}"
                 : "=r"(Done)
                 : "r"(toShared(B)), "r"(Phase)
                 : "memory");
  while (!Done);
}

DEV void load(void *To, const CUtensorMap *Map, uint64_t *B, int X, int Y) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::"
      "bytes [%0], [%1, {%3, %4}], [%2];" ::"r"(toShared(To)),
      "l"(Map), "r"(toShared(B)), "r"(X), "r"(Y)
      : "memory");
}

DEV uint64_t describe(const void *Pointer) {
  return ((toShared(Pointer) & 0x3FFFF) >> 4) | (1ull << 16) | (64ull << 32) |
         (1ull << 62);
}

#define R4(I)                                                                  \
  "+f"(Sums[I]), "+f"(Sums[I + 1]), "+f"(Sums[I + 2]), "+f"(Sums[I + 3])
#define R16(I) R4(I), R4(I + 4), R4(I + 8), R4(I + 12)
#define R64(I) R16(I), R16(I + 16), R16(I + 32), R16(I + 48)
#define REGS128                                                                \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "     \
  "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, "     \
  "%30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, "     \
  "%44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, "     \
  "%58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, %70, %71, "     \
  "%72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, "     \
  "%86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, "     \
  "%100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, "   \
  "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, "   \
  "%124, %125, %126, %127"

DEV void wgmma(float (&Sums)[128], uint64_t A, uint64_t B, int Adds) {
  asm volatile("{.reg .pred p; setp.ne.b32 p, %130, 0;\n"
               "wgmma.mma_async.sync.aligned.m64n256k16.f32.bf16.bf16 {" REGS128
               "}, %128, %129, p, 1, 1, 0, 0;}"
               : R64(0), R64(64)
               : "l"(A), "l"(B), "r"(Adds));
}

DEV void fenceOperands(float (&Sums)[128]) {
#pragma unroll
  for (int I = 0; I < 128; I++)
    asm volatile("" : "+f"(Sums[I]) : : "memory");
}

template <int N> DEV void waitGroup() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(N) : "memory");
}

extern "C" __global__ void __launch_bounds__(384, 1)
    gemm(const __grid_constant__ CUtensorMap MapA,
         const __grid_constant__ CUtensorMap MapB, float *D, int N, int K,
         float Alpha) {
  extern __shared__ __align__(1024) uint8_t Raw[];
  Storage &S = *reinterpret_cast<Storage *>(Raw);
  const int Group = __shfl_sync(~0u, threadIdx.x / 128, 0),
            Thread = threadIdx.x % 128, Steps = K / BK;
  if (threadIdx.x == 0) {
    for (int I = 0; I < Stages; I++)
      initBarrier(&S.Full[I], 1), initBarrier(&S.Empty[I], 2);
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  }
  __syncthreads();
  if (Group == 0) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    if (Thread == 0)
      for (int Step = 0; Step < Steps; Step++) {
        unsigned I = Step % Stages;
        wait(&S.Empty[I], (Step / Stages & 1) ^ 1);
        expectBytes(&S.Full[I], (BM + BN) * BK * 2);
        load(S.A[I], &MapA, &S.Full[I], Step * BK, blockIdx.y * BM);
        load(S.B[I], &MapB, &S.Full[I], Step * BK, blockIdx.x * BN);
      }
    return;
  }
  asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
  float Sums[128] = {};
  fenceOperands(Sums);
#pragma unroll 1
  for (int Step = 0; Step < Steps; Step++) {
    unsigned I = Step % Stages;
    wait(&S.Full[I], Step / Stages & 1);
    uint64_t DescA = describe(S.A[I] + (Group - 1) * 64 * BK),
             DescB = describe(S.B[I]);
    fenceOperands(Sums);
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int J = 0; J < BK / 16; J++)
      wgmma(Sums, DescA + 2 * J, DescB + 2 * J, Step > 0 || J > 0);
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
    waitGroup<1>();
    fenceOperands(Sums);
    if (Step > 0 && Thread == 0)
      arrive(&S.Empty[(Step - 1) % Stages]);
  }
  waitGroup<0>();
  fenceOperands(Sums);
  float *Out = D +
               size_t(blockIdx.y * BM + (Group - 1) * 64 + Thread / 32 * 16 +
                      Thread % 32 / 4) *
                   N +
               blockIdx.x * BN + Thread % 4 * 2;
#pragma unroll
  for (int I = 0; I < 128; I += 2)
    *reinterpret_cast<float2 *>(Out + I / 2 % 2 * 8 * N + I / 4 * 8) =
        make_float2(Alpha * Sums[I], Alpha * Sums[I + 1]);
}
