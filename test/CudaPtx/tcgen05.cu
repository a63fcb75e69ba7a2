// Tensor memory's builtins give the same machine code as cuda::ptx.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_103a -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx

#include "cuda_ptx.h"

#define PARAMETERS                                                             \
  uint32_t *slot, uint64_t *mbar, uint32_t t, uint32_t columns, uint64_t desc, \
      uint16_t mask, void *data

using namespace ptx;

#define COPY(N, Keyword, Shape)                                                \
  SAME((__nvvm_tcgen05_cp(Keyword, t, desc, N)),                               \
       (tcgen05_cp_##Shape(cta_group_##N, t, desc)));                          \
  SAME((__nvvm_tcgen05_cp(Keyword, t, desc, N, "b6x16_p32")),                  \
       (tcgen05_cp_##Shape##_b8x16_b6x16_p32(cta_group_##N, t, desc)));        \
  SAME((__nvvm_tcgen05_cp(Keyword, t, desc, N, "b4x16_p64")),                  \
       (tcgen05_cp_##Shape##_b8x16_b4x16_p64(cta_group_##N, t, desc)))

#define GROUP(N)                                                               \
  SAME((__nvvm_tcgen05_alloc(slot, columns, N)),                               \
       (tcgen05_alloc(cta_group_##N, slot, columns)));                         \
  SAME((__nvvm_tcgen05_dealloc(t, columns, N)),                                \
       (tcgen05_dealloc(cta_group_##N, t, columns)));                          \
  SAME((__nvvm_tcgen05_relinquish_alloc_permit(N)),                            \
       (tcgen05_relinquish_alloc_permit(cta_group_##N)));                      \
  SAME((__nvvm_tcgen05_commit(mbar, N)),                                       \
       (tcgen05_commit(cta_group_##N, mbar)));                                 \
  SAME((__nvvm_tcgen05_commit(mbar, N, mask)),                                 \
       (tcgen05_commit_multicast(cta_group_##N, mbar, mask)));                 \
  SAME((__nvvm_tcgen05_shift_down(t, N)),                                      \
       (tcgen05_shift_down(cta_group_##N, t)));                                \
  COPY(N, "128x256b", 128x256b);                                               \
  COPY(N, "4x256b", 4x256b);                                                   \
  COPY(N, "128x128b", 128x128b);                                               \
  COPY(N, "64x128b.warpx2::02_13", 64x128b_warpx2_02_13);                      \
  COPY(N, "64x128b.warpx2::01_23", 64x128b_warpx2_01_23);                      \
  COPY(N, "32x128b.warpx4", 32x128b_warpx4)

GROUP(1);
GROUP(2);

SAME((__nvvm_tcgen05_wait_ld()), (tcgen05_wait_ld()));
SAME((__nvvm_tcgen05_wait_st()), (tcgen05_wait_st()));
SAME((__nvvm_tcgen05_fence_before_thread_sync()),
     (tcgen05_fence_before_thread_sync()));
SAME((__nvvm_tcgen05_fence_after_thread_sync()),
     (tcgen05_fence_after_thread_sync()));

// Registers that come from memory or go to it, one at a time and in order.
template <typename T, int N> struct Registers {
  T r[N];
  __device__ void read(void *data) {
#pragma unroll
    for (int i = 0; i != N; ++i)
      r[i] = static_cast<volatile T *>(data)[i];
  }
  __device__ void write(void *data, T last = 0) {
#pragma unroll
    for (int i = 0; i != N; ++i)
      static_cast<volatile T *>(data)[i] = r[i];
    static_cast<volatile T *>(data)[N] = last;
  }
};

#define LOAD(N, Ours, Theirs)                                                  \
  SAME((Registers<float, N> v; Ours; v.write(data)),                           \
       (Registers<float, N> v; Theirs; v.write(data)))
#define STORE(N, Ours, Theirs)                                                 \
  SAME((Registers<int, N> v; v.read(data); Ours),                              \
       (Registers<int, N> v; v.read(data); Theirs))

#define MOVE(Shape, N)                                                         \
  LOAD(N, __nvvm_tcgen05_ld(#Shape, v.r, t), tcgen05_ld_##Shape(v.r, t));      \
  LOAD(N, __nvvm_tcgen05_ld(#Shape, v.r, t, true),                             \
       tcgen05_ld_##Shape##_pack_16b(v.r, t));                                 \
  STORE(N, __nvvm_tcgen05_st(#Shape, t, v.r), tcgen05_st_##Shape(t, v.r));     \
  STORE(N, __nvvm_tcgen05_st(#Shape, t, v.r, true),                            \
        tcgen05_st_##Shape##_unpack_16b(t, v.r))

MOVE(32x32b, 1);
MOVE(32x32b, 128);
MOVE(16x64b, 2);
MOVE(16x128b, 8);
MOVE(16x256b, 16);

constexpr n32_t<48> split;
LOAD(4, __nvvm_tcgen05_ld("16x32bx2", v.r, t, false, 48),
     tcgen05_ld_16x32bx2(v.r, t, split));
LOAD(4, __nvvm_tcgen05_ld("16x32bx2", v.r, t, true, 48),
     tcgen05_ld_16x32bx2_pack_16b(v.r, t, split));
STORE(4, __nvvm_tcgen05_st("16x32bx2", t, v.r, false, 48),
      tcgen05_st_16x32bx2(t, split, v.r));
STORE(4, __nvvm_tcgen05_st("16x32bx2", t, v.r, true, 48),
      tcgen05_st_16x32bx2_unpack_16b(t, split, v.r));

#define REDUCED(T, N, Ours, Theirs)                                            \
  SAME((Registers<T, N> v; v.write(data, Ours)),                               \
       (Registers<T, N> v; v.write(data, Theirs)))
#define REDUCE(T, Type, N, Op, Abs, Suffix)                                    \
  REDUCED(T, N, __nvvm_tcgen05_ld_red("32x32b", #Op, Type, v.r, t, Abs),       \
          tcgen05_ld_red_32x32b##Suffix(op_##Op, v.r, t));                     \
  REDUCED(                                                                     \
      T, N,                                                                    \
      __nvvm_tcgen05_ld_red("16x32bx2", #Op, Type, v.r, t, Abs, false, 48),    \
      tcgen05_ld_red_16x32bx2##Suffix(op_##Op, v.r, t, split))

REDUCE(uint32_t, "u32", 2, min, false, );
REDUCE(int32_t, "s32", 4, max, false, );
REDUCE(float, "f32", 8, min, true, _abs);
REDUCE(float, "f32", 64, max, false, );
