// The header gives the same machine code as the builtins do by themselves.
// Where a thread swizzles an address, the arithmetic may be in another order.
//
// DEFINE: %{compile} = %cuda -nogpuinc -nogpulib -O3 -c %s -o %t.cubin
// RUN: %{compile} --cuda-gpu-arch=sm_80
// RUN: %python -m same_code %t.cubin | FileCheck %s --check-prefix=SM80
// RUN: %{compile} --cuda-gpu-arch=sm_90a
// RUN: %python -m same_code %t.cubin | FileCheck %s --check-prefix=SM90
// RUN: %{compile} --cuda-gpu-arch=sm_100a
// RUN: %python -m same_code %t.cubin | FileCheck %s --check-prefix=SM100

#include <nvptx_async.h>

using namespace nvptx;

#define KERNEL extern "C" __attribute__((global)) void
#define SHARED __attribute__((shared, aligned(1024)))
#define THREAD unsigned(__nvvm_read_ptx_sreg_tid_x())

using Tile = SharedTile<_Float16, 64, 64>;
struct Typed {
  Tile A[4], B[4];
  Pipeline<4> Ring;
};
struct Plain {
  char A[4][8192], B[4][8192];
  uint64_t Full[4], Empty[4];
};
extern SHARED Typed S[];
extern SHARED Plain P[];

#if __CUDA_ARCH__ == 800
// SM80: copy: {{the same|no longer}}
KERNEL header_copy(const _Float16 *From, size_t Pitch) {
  AsyncCopy<16>::fill<512>(S->A[0], From, Pitch);
  commitCopies();
  waitForCopies<0>();
}
KERNEL raw_copy(const _Float16 *From, size_t Pitch) {
  const unsigned Row = THREAD % 512 / 8, Chunk = THREAD % 8;
  __nvvm_cp_async_cg(&P->A[0][Row * 128 + (Chunk * 16 ^ Row % 8 * 16)],
                     From + (Row * Pitch + Chunk * 8), 16);
  __nvvm_cp_async_commit_group();
  __nvvm_cp_async_wait_group(0);
}

// SM80: multiply: {{the same|no longer}}
KERNEL header_multiply(const Fragment<_Float16, 16, 16, 1> *A, float *Out) {
  Accumulator<float, 16, 16, 1> D = {};
  const auto Left = A[THREAD];
  mmaSync(D, Left, view(S->B[0]).rows<16>(0).columns<16>(0));
  for (unsigned I = 0; I < 8; ++I)
    Out[THREAD + 32 * I] = D[I];
}
KERNEL raw_multiply(const uint32_t (*A)[4], float *Out) {
  const uint32_t Left[] = {A[THREAD][0], A[THREAD][1], A[THREAD][2],
                           A[THREAD][3]};
  const unsigned Line = THREAD % 8, Quarter = THREAD % 32 / 8;
  uint32_t B[4];
  __nvvm_ldmatrix(B, &P->B[0][Line * 128 + (Quarter % 2 * 16 ^ Line * 16)] +
                         Quarter / 2 * 1024);
  float D[2][4] = {};
  for (unsigned I = 0; I < 2; ++I)
    __nvvm_mma_sync(D[I], Left, {B[2 * I], B[2 * I + 1]}, D[I], "m16n8k16",
                    "f32", "f16", "f16");
  for (unsigned I = 0; I < 8; ++I)
    Out[THREAD + 32 * I] = D[I / 4][I % 4];
}
#endif

#if __CUDA_ARCH__ == 900
// SM90: consume: the same
KERNEL header_consume(unsigned Steps, float *Out) {
  Accumulator<float, 64, 64> D = {};
  Pipeline<4>::Step At;
#pragma unroll 1
  for (unsigned I = 0; I < Steps; ++I, ++At) {
    S->Ring.wait(At);
    __nvvm_wgmma_fence();
    wgmma(D, view(S->A, At.stage()), view(S->B, At.stage()));
    __nvvm_wgmma_commit_group();
    __nvvm_wgmma_wait_group(0);
    S->Ring.release(At);
  }
#pragma unroll
  for (unsigned I = 0; I < 32; ++I)
    Out[THREAD + 128 * I] = D[I];
}
KERNEL raw_consume(unsigned Steps, float *Out) {
  float D[32] = {};
#pragma unroll 1
  for (unsigned I = 0; I < Steps; ++I) {
    while (!__nvvm_mbarrier_try_wait_parity(&P->Full[I % 4], I / 4 % 2)) {
    }
    __nvvm_wgmma_fence();
    const uint64_t B = __nvvm_wgmma_desc_advance(
        __nvvm_wgmma_desc(P->B, 16, 1024, 128), I % 4 * 8192);
    const uint64_t A = __nvvm_wgmma_desc_advance(
        __nvvm_wgmma_desc(P->A, 16, 1024, 128), I % 4 * 8192);
#pragma unroll
    for (unsigned K = 0; K < 128; K += 32)
      __nvvm_wgmma_mma_async_ss_f16_f16(D, __nvvm_wgmma_desc_advance(A, K),
                                        __nvvm_wgmma_desc_advance(B, K), true);
    __nvvm_wgmma_commit_group();
    __nvvm_wgmma_wait_group(0);
    __nvvm_mbarrier_arrive_cta(&P->Empty[I % 4]);
  }
#pragma unroll
  for (unsigned I = 0; I < 32; ++I)
    Out[THREAD + 128 * I] = D[I];
}

// SM90: produce: the same
KERNEL header_produce(const TileMap<Tile> *Map, unsigned Steps, int Row) {
  Pipeline<4>::Step At;
#pragma unroll 1
  for (unsigned I = 0; I < Steps; ++I, ++At)
    tmaLoad(S->A[At.stage()], *Map, {int(64 * I), Row},
            S->Ring.acquire(At, sizeof(Tile)));
}
KERNEL raw_produce(const TensorMap *Map, unsigned Steps, int Row) {
#pragma unroll 1
  for (unsigned I = 0; I < Steps; ++I) {
    while (!__nvvm_mbarrier_try_wait_parity(&P->Empty[I % 4], I / 4 % 2 ^ 1)) {
    }
    __nvvm_mbarrier_arrive_expect_tx_cta(&P->Full[I % 4], 8192);
    __nvvm_cp_async_bulk_tensor_g2s(P->A[I % 4], Map, {int(64 * I), Row},
                                    &P->Full[I % 4]);
  }
}
#endif

#if __CUDA_ARCH__ == 1000
// SM100: load: the same
KERNEL header_load(uint32_t Address, float *Out) {
  float Row[4];
  TensorMatrix<float, 128, 64>{Address}.load(Row, 8);
  __nvvm_tcgen05_wait_ld();
  Out[THREAD] = Row[0] + Row[3];
}
KERNEL raw_load(uint32_t Address, float *Out) {
  float Row[4];
  __nvvm_tcgen05_ld("32x32b", Row, Address + ((THREAD & 96) << 16) + 8);
  __nvvm_tcgen05_wait_ld();
  Out[THREAD] = Row[0] + Row[3];
}

// SM100: multiply: the same
KERNEL header_multiply(uint32_t Address, int Step) {
  tcgen05Mma(TensorMatrix<float, 64, 64>{Address}, S->A[0], S->B[0], Step);
}
KERNEL raw_multiply(uint32_t Address, int Step) {
  const auto Describe = [](void *Data, unsigned Bytes) {
    return __nvvm_tcgen05_desc_advance(__nvvm_tcgen05_desc(Data, 16, 1024, 128),
                                       Bytes);
  };
#pragma unroll
  for (unsigned K = 0; K < 128; K += 32)
    __nvvm_tcgen05_mma_ss(
        "f16", Address, Describe(P->A, K), Describe(P->B, K),
        __nvvm_tcgen05_instr_desc("f32", "f16", "f16", 64, 64), Step || K);
}
#endif
