//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins that examples/gemm_sm90.cu calls, as inline assembly, so that
// nvcc can be timed on the same source.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_ASYNC_BENCHMARKS_INLINE_ASM_H
#define NVPTX_ASYNC_BENCHMARKS_INLINE_ASM_H

#include <stdint.h>

#define PTX(Text, ...) asm volatile(Text ";" ::__VA_ARGS__ : "memory")
#define SHARED(Pointer) "r"(uint32_t(__cvta_generic_to_shared(Pointer)))
#define WRAPPER static __device__ __forceinline__

#define __nvvm_barrier_cluster_arrive_relaxed_aligned()                        \
  PTX("barrier.cluster.arrive.relaxed.aligned")
#define __nvvm_barrier_cluster_wait_aligned()                                  \
  PTX("barrier.cluster.wait.aligned")
#define __nvvm_cp_async_bulk_commit_group() PTX("cp.async.bulk.commit_group")
#define __nvvm_cp_async_bulk_wait_group_read(N)                                \
  PTX("cp.async.bulk.wait_group.read " #N)
#define __nvvm_fence_mbarrier_init() PTX("fence.mbarrier_init.release.cluster")
#define __nvvm_fence_proxy_async(Space) PTX("fence.proxy.async." Space)
#define __nvvm_griddepcontrol_launch_dependents()                              \
  PTX("griddepcontrol.launch_dependents")
#define __nvvm_griddepcontrol_wait() PTX("griddepcontrol.wait")
#define __nvvm_mbarrier_arrive_cluster(Barrier)                                \
  PTX("mbarrier.arrive.shared::cluster.b64 _, [%0]", "r"(Barrier))
#define __nvvm_mbarrier_arrive_expect_tx_cta(Barrier, Bytes)                   \
  PTX("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1", SHARED(Barrier),     \
      "r"(int(Bytes)))
#define __nvvm_mbarrier_init_cta(Barrier, Count)                               \
  PTX("mbarrier.init.shared.b64 [%0], %1", SHARED(Barrier), "r"(Count))
#define __nvvm_prefetch_tensormap(Map) PTX("prefetch.tensormap [%0]", "l"(Map))
#define __nvvm_setmaxnreg_dec(N) PTX("setmaxnreg.dec.sync.aligned.u32 " #N)
#define __nvvm_setmaxnreg_inc(N) PTX("setmaxnreg.inc.sync.aligned.u32 " #N)
#define __nvvm_wgmma_commit_group() PTX("wgmma.commit_group.sync.aligned")
#define __nvvm_wgmma_desc_advance(Desc, Bytes) ((Desc) + (Bytes) / 16)
#define __nvvm_wgmma_fence() PTX("wgmma.fence.sync.aligned")
#define __nvvm_wgmma_wait_group(N) PTX("wgmma.wait_group.sync.aligned " #N)

WRAPPER bool __nvvm_elect_sync() {
  uint32_t Elected;
  asm volatile("{.reg .pred p; elect.sync _|p, -1; selp.u32 %0, 1, 0, p;}"
               : "=r"(Elected));
  return Elected;
}

WRAPPER uint32_t __nvvm_mapa_shared(void *Address, uint32_t Rank) {
  uint32_t Mapped;
  asm("mapa.shared::cluster.u32 %0, %1, %2;"
      : "=r"(Mapped)
      : SHARED(Address), "r"(Rank));
  return Mapped;
}

WRAPPER bool __nvvm_mbarrier_try_wait_parity(void *Barrier, uint32_t Parity) {
  uint32_t Done;
  asm volatile("{.reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2;"
               "selp.u32 %0, 1, 0, p;}"
               : "=r"(Done)
               : SHARED(Barrier), "r"(Parity)
               : "memory");
  return Done;
}

#define LOAD                                                                   \
  "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::"     \
  "bytes"
WRAPPER void __nvvm_cp_async_bulk_tensor_g2s(void *To, const void *Map, int2 At,
                                             void *Barrier, uint16_t Mask = 0) {
  if (Mask)
    PTX(LOAD ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5", SHARED(To),
        "l"(Map), "r"(At.x), "r"(At.y), SHARED(Barrier), "h"(Mask));
  else
    PTX(LOAD " [%0], [%1, {%2, %3}], [%4]", SHARED(To), "l"(Map), "r"(At.x),
        "r"(At.y), SHARED(Barrier));
}

WRAPPER void __nvvm_cp_async_bulk_tensor_s2g(const void *Map, int2 At,
                                             void *From) {
  PTX("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group "
      "[%0, {%1, %2}], [%3]",
      "l"(Map), "r"(At.x), "r"(At.y), SHARED(From));
}

WRAPPER void __nvvm_stmatrix(void *To, uint4 V) {
  PTX("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4}",
      SHARED(To), "r"(V.x), "r"(V.y), "r"(V.z), "r"(V.w));
}

// Volatile, so that it stays after the wait for its inputs.
WRAPPER uint32_t __nvvm_ff2bf16x2_rn(float High, float Low) {
  uint32_t Pair;
  asm volatile("cvt.rn.bf16x2.f32 %0, %1, %2;"
               : "=r"(Pair)
               : "f"(High), "f"(Low));
  return Pair;
}

WRAPPER uint64_t __nvvm_wgmma_desc(void *Matrix, uint64_t Leading,
                                   uint64_t Stride, int Swizzle) {
  const uint64_t Mode = Swizzle == 128  ? 1
                        : Swizzle == 64 ? 2
                        : Swizzle       ? 3
                                        : 0;
  return __cvta_generic_to_shared(Matrix) / 16 % 0x4000 | Leading / 16 << 16 |
         Stride / 16 << 32 | Mode << 62;
}

#define D2(I) "+f"(D[I]), "+f"(D[I + 1])
#define D8(I) D2(I), D2(I + 2), D2(I + 4), D2(I + 6)
#define D32(I) D8(I), D8(I + 8), D8(I + 16), D8(I + 24)
WRAPPER void __nvvm_wgmma_mma_async_ss_bf16_bf16(float (&D)[128], uint64_t A,
                                                 uint64_t B, int Add) {
  asm volatile(
      "{.reg .pred p; setp.ne.b32 p, %130, 0;"
      "wgmma.mma_async.sync.aligned.m64n256k16.f32.bf16.bf16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
      "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, "
      "%30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, "
      "%44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, "
      "%58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, %70, %71, "
      "%72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, "
      "%86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, "
      "%100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, "
      "%111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, "
      "%122, %123, %124, %125, %126, %127 "
      "}, %128, %129, p, 1, 1, 0, 0;}"
      : D32(0), D32(32), D32(64), D32(96)
      : "l"(A), "l"(B), "r"(Add)
      : "memory");
}

// Only the bf16 kernel is timed.
__device__ void __nvvm_wgmma_mma_async_ss_e4m3_e4m3(float (&)[128], uint64_t,
                                                    uint64_t, int);

#endif // NVPTX_ASYNC_BENCHMARKS_INLINE_ASM_H
