// tcgen05 on a pair of CTAs, with one allocation. An MMA lasts until a random
// time after its commit, and a load from tensor memory until its wait.

#ifndef NVPTX_ASYNC_TEST_MODEL_TCGEN05_H
#define NVPTX_ASYNC_TEST_MODEL_TCGEN05_H

#include "groups.h"
#include "mbarrier.h"
#include "operands.h"
#include "warps.h"
#include <string_view>

namespace model {

struct TensorMemory {
  static constexpr unsigned Lanes = 128, Columns = 512;
  struct Column {
    std::vector<float> Cells = std::vector<float>(Lanes, NAN);
    /// How many of each are in flight.
    unsigned Mmas = 0, Loads = 0;
  };
  Column All[Columns];
  /// The allocation is the columns from here on.
  unsigned First = Columns;
  bool MayAllocate = true;
  /// How many instructions this CTA has issued that its peer must issue too.
  unsigned Collective = 0;

  std::span<Column> at(uint32_t Address, unsigned Count) {
    const unsigned Start = Address & 0xffff;
    require(Start >= First && Start + Count <= Columns,
            "tensor memory is not allocated");
    return {All + Start, Count};
  }
  void finish() const {
    require(First == Columns, "a CTA exits with tensor memory allocated");
  }
};
inline Per<Cta, TensorMemory> Tmem;
inline Per<Thread, Groups> TensorMmas, TensorLoads;

inline void requirePair(unsigned Group) {
  require(Group == 2 && Gpu.Ctas == 2, "no model of a CTA with no peer");
}

/// One warp of each CTA issues this, and the first may wait for the second.
template <typename Instruction>
void withPeer(unsigned Group, Instruction Execute) {
  requirePair(Group);
  together([&] {
    const unsigned &Peer = Tmem[rank() ^ 1].Collective;
    ++Tmem->Collective;
    for (const bool Waits = pick(2); Waits && Peer < Tmem->Collective;)
      Gpu.waitWhile(Peer, Peer);
    Execute();
  });
}

} // namespace model

inline void __nvvm_tcgen05_alloc(uint32_t *Result, unsigned Columns,
                                 unsigned Group) {
  using namespace model;
  withPeer(Group, [=] {
    require(Tmem->MayAllocate, "the CTA has given up its right to allocate");
    require(Tmem->First == Tmem->Columns, "no model of two allocations");
    *Result = Tmem->First -= Columns;
  });
}
inline void __nvvm_tcgen05_relinquish_alloc_permit(unsigned Group) {
  model::withPeer(Group, [] { model::Tmem->MayAllocate = false; });
}
inline void __nvvm_tcgen05_dealloc(uint32_t Address, unsigned Columns,
                                   unsigned Group) {
  using namespace model;
  withPeer(Group, [=] {
    for (const auto &Column : Tmem->at(Address, Columns))
      require(!Column.Mmas && !Column.Loads, "tensor memory is freed in use");
    Tmem->First += Columns;
  });
}

/// All that the model needs of an instruction's descriptor is N.
inline uint32_t __nvvm_tcgen05_instr_desc(std::string_view D,
                                          std::string_view A,
                                          std::string_view B, unsigned M,
                                          unsigned N, unsigned Group,
                                          auto... Options) {
  model::require(D == "f32" && A == "bf16" && B == A && M == 128 * Group &&
                     (!Options && ...),
                 "no model of this tcgen05.mma");
  return N;
}

/// Each CTA has 128 rows of A and of D, and half of the rows of B.
[[gnu::noinline]] inline void __nvvm_tcgen05_mma_ss(const char *, uint32_t D,
                                                    uint64_t A, uint64_t B,
                                                    uint32_t N, bool Add,
                                                    unsigned Group) {
  using namespace model;
  requirePair(Group);
  require(D >> 16 == 0, "an MMA of 128 rows starts at lane 0");
  Reading Reader;
  const auto Read = [&](uint64_t Bits, unsigned Rank, unsigned Rows) {
    return readShared(Reader, Format::Bf16, Descriptor::of(Bits), false, Rank,
                      0, Rows);
  };
  const Operand Right[] = {Read(B, 0, N / 2), Read(B, 1, N / 2)};
  for (unsigned Rank = 0; Rank < 2; ++Rank) {
    const Operand Left = Read(A, Rank, TensorMemory::Lanes);
    const auto Columns = Tmem[Rank].at(D, N);
    for (unsigned X = 0; X < N; ++X) {
      auto &[Cells, Mmas, Loads] = Columns[X];
      require(!Loads, "an MMA overwrites tensor memory that a load reads");
      ++Mmas;
      for (unsigned Y = 0; Y < TensorMemory::Lanes; ++Y)
        Cells[Y] = (Add ? Cells[Y] : 0) +
                   Left[Y].dot(Right[2 * X / N][X % (N / 2)], Format::Bf16);
    }
    TensorMmas->add([Columns] {
      for (auto &Column : Columns)
        --Column.Mmas;
    });
  }
  TensorMmas->add(std::move(Reader));
}

inline void __nvvm_tcgen05_commit(void *Barrier, unsigned Group,
                                  unsigned Ctas) {
  using namespace model;
  requirePair(Group);
  Gpu.later([Ctas, At = mbarrierAt(Barrier), &Mmas = *TensorMmas,
             Count = TensorMmas->commit()] {
    Mmas.complete(Count);
    forEachCta(Ctas, [&](unsigned Rank) { arriveLater(At.in(Rank)); });
  });
}

/// Each thread reads one lane.
inline void __nvvm_tcgen05_ld(std::string_view Shape, std::span<float> To,
                              uint32_t From) {
  using namespace model;
  require(Shape == "32x32b", "no model of this tcgen05.ld");
  require(From >> 16 == Current / Warp % 4 * Warp,
          "a warp reads another's lanes of tensor memory");
  together([] {});
  const auto Columns = Tmem->at(From, To.size());
  for (auto &Column : Columns) {
    require(!Column.Mmas, "tensor memory is read before its MMA ends");
    ++Column.Loads;
  }
  std::ranges::fill(To, NAN);
  TensorLoads->add([=] {
    for (unsigned I = 0; I < To.size(); ++I) {
      To[I] = Columns[I].Cells[(From >> 16) + lane()];
      --Columns[I].Loads;
    }
  });
}
inline void __nvvm_tcgen05_wait_ld() {
  model::together([] {});
  model::TensorLoads->complete(model::TensorLoads->commit());
}

#endif
