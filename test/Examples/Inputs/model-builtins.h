// The builtins that the attention example needs, on the host, as the PTX ISA
// defines them. The layouts owe nothing to <nvptx_async.h>.
//
// Asynchronous work is as unkind as it may be. It spoils its destination when
// it starts, and a wgmma or a store reads shared memory only at its wait.
// Fences between proxies are not modelled.

#ifndef NVPTX_ASYNC_TEST_MODEL_BUILTINS_H
#define NVPTX_ASYNC_TEST_MODEL_BUILTINS_H

#include "model-threads.h"
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <deque>
#include <map>
#include <utility>

namespace model {

inline char *SharedMemory;
inline Meeting Named[16];

inline float widen(uint16_t Bf16) {
  return __builtin_bit_cast(float, uint32_t(Bf16) << 16);
}
inline uint32_t narrow(float Value) {
  const auto Bits = __builtin_bit_cast(uint32_t, Value);
  return std::isnan(Value) ? 0x7fff : (Bits + 0x7fff + (Bits >> 16 & 1)) >> 16;
}

/// The 128-byte swizzle flips bits 4 to 6 of an address by bits 7 to 9.
inline uint16_t &swizzled(unsigned Address) {
  return *reinterpret_cast<uint16_t *>(SharedMemory +
                                       (Address ^ (Address >> 3 & 0x70)));
}
inline unsigned addressOf(const void *Pointer) {
  return static_cast<const char *>(Pointer) - SharedMemory;
}

struct Mbarrier {
  int Count, Pending, Bytes = 0;
  unsigned Phase = 0;

  void update(int Arrivals, int MoreBytes) {
    Pending -= Arrivals;
    Bytes += MoreBytes;
    require(Pending >= 0, "too many arrivals");
    if (!Pending && !Bytes)
      Pending = Count, ++Phase;
  }
};
inline std::map<const void *, Mbarrier> Mbarriers;

/// A thread's asynchronous work of one kind.
struct Groups {
  std::vector<std::function<void()>> Open;
  std::deque<std::vector<std::function<void()>>> Committed;

  void commit() { Committed.push_back(std::exchange(Open, {})); }
  void wait(unsigned Left) {
    Cta.waitUntil(nullptr);
    for (; Committed.size() > Left; Committed.pop_front())
      for (const auto &Work : Committed.front())
        Work();
  }
  bool idle() const { return Open.empty() && Committed.empty(); }
};
inline Groups Mmas[1024], Stores[1024];
/// The true values of the accumulators in flight, and how many MMAs each has.
inline std::map<float *, std::pair<std::vector<float>, int>> InFlight;

/// What the model keeps in a tensor map of rank 3 with the 128-byte swizzle.
struct Tensor {
  uint16_t *Data;
  uint64_t Extents[3], Strides[2];
  unsigned BoxRows;

  unsigned bytes() const { return 128 * BoxRows; }

  /// Calls Visit(Shared, Global), where Global is null outside the tensor.
  template <typename Visitor>
  void forBox(const void *Box, std::array<int, 3> At, Visitor Visit) const {
    for (unsigned I = 0; I < bytes() / 2; ++I) {
      const uint64_t X = At[0] + I % 64, Y = At[1] + I / 64, Z = At[2];
      const bool Inside = X < Extents[0] && Y < Extents[1] && Z < Extents[2];
      Visit(swizzled(addressOf(Box) + 2 * I),
            Inside ? Data + X + (Y * Strides[0] + Z * Strides[1]) / 2
                   : nullptr);
    }
  }
};

/// An element of the N x 16 matrix that a descriptor names.
inline float elementOf(uint64_t Descriptor, bool Transposed, unsigned N,
                       unsigned K) {
  const auto Field = [&](int Bit) { return (Descriptor >> Bit & 0x3fff) * 16; };
  const unsigned Leading = Field(16), Stride = Field(32);
  return widen(
      swizzled(Field(0) + (Transposed ? N / 64 * Leading + N % 64 * 2 +
                                            K / 8 * Stride + K % 8 * 128
                                      : N / 8 * Stride + N % 8 * 128 + K * 2)));
}

} // namespace model

// NOLINTBEGIN(bugprone-reserved-identifier)
inline unsigned __nvvm_read_ptx_sreg_tid_x() { return model::Cta.Current; }
inline unsigned __nvvm_shfl_sync_idx_i32(unsigned, unsigned Value, int Lane,
                                         int) {
  return model::gather(Value)[Lane];
}
inline float __shfl_xor_sync(unsigned, float Value, int Mask) {
  return model::gather(Value)[model::Cta.Current % 32 ^ Mask];
}
inline bool __nvvm_elect_sync() {
  model::gather(0);
  return model::Cta.Current % 32 == 0;
}
inline void __nvvm_bar_cta_sync(unsigned Id, unsigned Threads) {
  model::gather(0);
  model::Named[Id].sync(Threads);
}
inline void __nvvm_bar_cta_arrive(unsigned Id, unsigned Threads) {
  model::gather(0);
  model::Named[Id].arrive(Threads);
}
inline void __nvvm_setmaxnreg_inc(int) {}
inline void __nvvm_setmaxnreg_dec(int) {}
inline void __nvvm_fence_mbarrier_init() {}
inline void __nvvm_fence_proxy_async(const char *) {}
inline float __nvvm_ex2_approx_ftz_f(float X) { return std::exp2(X); }
inline float __nvvm_rcp_approx_ftz_f(float X) { return 1 / X; }
inline uint32_t __nvvm_ff2bf16x2_rn(float High, float Low) {
  return model::narrow(High) << 16 | model::narrow(Low);
}

inline void __nvvm_mbarrier_init_cta(void *Barrier, int Count) {
  model::Mbarriers[Barrier] = {Count, Count};
}
inline void __nvvm_mbarrier_arrive_expect_tx_cta(void *Barrier, int Bytes) {
  model::Mbarriers.at(Barrier).update(1, Bytes);
}
inline void __nvvm_mbarrier_arrive_cta(void *Barrier) {
  model::Mbarriers.at(Barrier).update(1, 0);
}
inline bool __nvvm_mbarrier_try_wait_parity(void *Barrier, unsigned Parity) {
  const unsigned &Phase = model::Mbarriers.at(Barrier).Phase;
  model::Cta.waitUntil([&] { return Phase % 2 != Parity; });
  return true;
}

inline void __nvvm_cp_async_bulk_tensor_g2s(void *To, const void *Map,
                                            const int (&At)[3], void *Barrier,
                                            std::nullptr_t, std::nullptr_t) {
  const auto &T = *static_cast<const model::Tensor *>(Map);
  std::memset(To, 0xff, T.bytes());
  model::Cta.later([=, Start = std::to_array(At)] {
    T.forBox(To, Start, [](uint16_t &Shared, const uint16_t *Global) {
      Shared = Global ? *Global : 0;
    });
    model::Mbarriers.at(Barrier).update(0, -int(T.bytes()));
  });
}
inline void __nvvm_cp_async_bulk_tensor_s2g(const void *Map, const int (&At)[3],
                                            const void *From, std::nullptr_t) {
  const auto &T = *static_cast<const model::Tensor *>(Map);
  model::Stores[model::Cta.Current].Open.push_back(
      [=, Start = std::to_array(At)] {
        T.forBox(From, Start, [](uint16_t Shared, uint16_t *Global) {
          if (Global)
            *Global = Shared;
        });
      });
}
inline void __nvvm_cp_async_bulk_commit_group() {
  model::Stores[model::Cta.Current].commit();
}
inline void __nvvm_cp_async_bulk_wait_group_read(unsigned Left) {
  model::Stores[model::Cta.Current].wait(Left);
}

/// Register I of a lane is word Lane % 4 of line Lane / 4 of matrix I.
inline void __nvvm_ldmatrix(uint32_t (&To)[4], void *Line, bool Transposed) {
  model::require(!Transposed, "no model of .trans");
  const auto Lines = model::gather(static_cast<uint32_t *>(Line));
  const unsigned Lane = model::Cta.Current % 32;
  for (unsigned I = 0; I < 4; ++I)
    To[I] = Lines[8 * I + Lane / 4][Lane % 4];
}
inline void __nvvm_stmatrix(void *Line, const uint32_t (&From)[4],
                            bool Transposed) {
  model::require(!Transposed, "no model of .trans");
  const auto Lines = model::gather(static_cast<uint32_t *>(Line));
  const unsigned Lane = model::Cta.Current % 32;
  for (unsigned I = 0; I < 4; ++I)
    Lines[8 * I + Lane / 4][Lane % 4] = From[I];
}

inline uint64_t __nvvm_wgmma_desc(const void *Matrix, uint64_t Leading,
                                  uint64_t Stride, int Swizzle) {
  model::require(Swizzle == 128, "no model of this swizzle");
  return model::addressOf(Matrix) / 16 | Leading / 16 << 16 | Stride / 16 << 32;
}
inline uint64_t __nvvm_wgmma_desc_advance(uint64_t Descriptor, int Bytes) {
  return Descriptor + Bytes / 16;
}
inline void __nvvm_wgmma_fence() {}
inline void __nvvm_wgmma_commit_group() {
  model::Mmas[model::Cta.Current].commit();
}
inline void __nvvm_wgmma_wait_group(unsigned Left) {
  model::Mmas[model::Cta.Current].wait(Left);
}

template <unsigned Size>
void __nvvm_wgmma_mma_async_rs_bf16_bf16(float (&D)[Size],
                                         const uint32_t (&A)[4], uint64_t B,
                                         bool Add, bool NegateA, bool NegateB,
                                         bool TransposeB) {
  using namespace model;
  require(!NegateA && !NegateB, "no model of negation");
  // A thread's sums lie in two rows, whose A is spread over its quad.
  const auto Lanes = gather(std::to_array(A));
  const unsigned Lane = Cta.Current % 32;
  std::array<float, 16> Rows[2];
  for (unsigned Row = 0; Row < 2; ++Row)
    for (unsigned K = 0; K < 16; ++K)
      Rows[Row][K] =
          widen(Lanes[Lane / 4 * 4 + K % 8 / 2][Row + K / 8 * 2] >> K % 2 * 16);

  if (auto &[Sums, Count] = InFlight[D]; Count++ == 0)
    Sums.assign(D, D + Size);
  std::fill_n(D, Size, NAN);
  Mmas[Cta.Current].Open.push_back([=, &D] {
    auto &[Sums, Count] = InFlight[D];
    for (unsigned I = 0; I < Size; ++I) {
      const unsigned Column = I / 4 * 8 + Lane % 4 * 2 + I % 2;
      if (!Add)
        Sums[I] = 0;
      for (unsigned K = 0; K < 16; ++K)
        Sums[I] += Rows[I / 2 % 2][K] * elementOf(B, TransposeB, Column, K);
    }
    if (--Count == 0)
      std::ranges::copy(Sums, D);
  });
}

// The header names these, but the example does not reach them.
unsigned __nvvm_read_ptx_sreg_cluster_ctarank();
void __nvvm_barrier_cluster_arrive_aligned();
void __nvvm_barrier_cluster_wait_aligned();
void __nvvm_mbarrier_inval_cta(void *);
void __nvvm_mbarrier_arrive_cluster(void *);
void *__nvvm_mapa_shared(void *, unsigned);
bool __nvvm_mbarrier_test_wait_parity(void *, unsigned);
// NOLINTEND(bugprone-reserved-identifier)

#endif
