// TMA. A load lands at a random time, and in each CTA by itself. A store reads
// shared memory until its wait, and writes only when a wait asks for that too.

#ifndef NVPTX_ASYNC_TEST_MODEL_TMA_H
#define NVPTX_ASYNC_TEST_MODEL_TMA_H

#include "groups.h"
#include "ignored.h"
#include "mbarrier.h"
#include "tensor-map.h"
#include <string_view>

namespace model {

/// Pads coordinates with zeros, from dimension \p First on.
template <typename T>
Point toPoint(std::span<const T> Coordinates, unsigned First = 0) {
  Point Result = {};
  std::ranges::copy(Coordinates, Result.begin() + First);
  return Result;
}

inline void loadBox(Address To, const Tensor &T, Point Start, Point Filter,
                    Address Barrier) {
  std::vector<uint8_t> Box(T.bytes());
  T.forEachPiece(Start, Filter, [&](unsigned At, uint8_t *From, unsigned Size) {
    const unsigned Place = (To + At).swizzled(T.Swizzle).Offset - To.Offset;
    std::memcpy(&Box[Place], From, Size);
  });
  getMbarrier(Barrier); // It may land at once.
  Gpu.later([Barrier, Land = startWrite(To, Box), Bytes = int(Box.size())] {
    Land();
    getMbarrier(Barrier).update(0, -Bytes);
  });
}

struct BulkGroups {
  Groups Reads;
  /// The writes that each group has yet to make. The last group is open.
  std::deque<std::vector<Action>> Writes{1};

  /// Makes those of all but \p Left. Nothing orders them: the latest go first.
  void write(unsigned Left) {
    for (size_t Age = Left; Age < Writes.size(); ++Age)
      for (const Action &Write : std::exchange(Writes.rbegin()[Age], {}))
        Write();
  }
  void finish() {
    Reads.finish();
    write(0);
  }
};
inline Per<Thread, BulkGroups> Stores;

using Combiner = void (*)(uint8_t *To, const uint8_t *From, unsigned Bytes);

inline void storeBox(const Tensor &T, Point Start, Address From,
                     Combiner Combine) {
  require(!T.Im2col, "no model of this store");
  Reading Source;
  for (unsigned At = 0; At < T.bytes(); At += Reading::ChunkBytes)
    Source.read((From + At).swizzled(T.Swizzle));
  Stores->Reads.add(Source);
  Stores->Writes.back().push_back([=, &T] {
    T.forEachPiece(Start, {}, [&](unsigned At, uint8_t *To, unsigned Size) {
      Combine(To, Source.Chunks[At / Reading::ChunkBytes].Data, Size);
    });
  });
}

/// A mask of CTAs, or 0 if it is left out.
struct CtaMask {
  unsigned Bits = 0;
  CtaMask(std::nullptr_t) {}
  CtaMask(unsigned Bits) : Bits(Bits) {}
};

} // namespace model

template <size_t Rank, size_t Spatial = 1>
void __nvvm_cp_async_bulk_tensor_g2s(void *To, const void *Map,
                                     const int (&At)[Rank], void *Barrier,
                                     model::CtaMask Ctas = nullptr,
                                     model::Ignored = 0, std::nullptr_t = {},
                                     std::string_view Mode = "tile",
                                     const uint16_t (&Filter)[Spatial] = {0}) {
  using namespace model;
  const Tensor &T = Tensor::of(Map);
  const Address Box(To, 128), Done = mbarrierAt(Barrier);
  require(T.Rank == Rank && Mode == (T.Im2col ? "im2col" : "tile"),
          "the copy does not suit its map");
  require(Done.Rank == Box.Rank, "a copy and its mbarrier are in two CTAs");
  forEachCta(Ctas.Bits ? Ctas.Bits : 1 << Box.Rank, [&](unsigned Target) {
    loadBox(Box.in(Target), T, toPoint<int>(At), toPoint<uint16_t>(Filter, 1),
            Done.in(Target));
  });
  Gpu.yield();
}

template <size_t Rank>
void __nvvm_cp_async_bulk_tensor_g2s_cta(void *To, const void *Map,
                                         const int (&At)[Rank], void *Barrier,
                                         model::Ignored, unsigned Group) {
  using namespace model;
  const Address Done = mbarrierAt(Barrier);
  require(Done.Rank / Group == rank() / Group,
          "the mbarrier is outside the CTA group");
  loadBox({To, 128}, Tensor::of(Map), toPoint<int>(At), {}, Done);
  Gpu.yield();
}

template <size_t Rank>
void __nvvm_cp_async_bulk_tensor_s2g(const void *Map, const int (&At)[Rank],
                                     const void *From, model::Ignored = 0) {
  using namespace model;
  storeBox(Tensor::of(Map), toPoint<int>(At), {From, 128},
           [](uint8_t *Global, const uint8_t *Shared, unsigned Bytes) {
             std::memcpy(Global, Shared, Bytes);
           });
}

template <size_t Rank>
void __nvvm_cp_reduce_async_bulk_tensor(const void *Map, const int (&At)[Rank],
                                        const void *From, std::string_view Op,
                                        model::Ignored) {
  using namespace model;
  require(Op == "add" && Tensor::of(Map).Type == CU_TENSOR_MAP_DATA_TYPE_INT32,
          "no model of this reduction");
  storeBox(Tensor::of(Map), toPoint<int>(At), {From, 128},
           [](uint8_t *Global, const uint8_t *Shared, unsigned Bytes) {
             for (unsigned I = 0; I < Bytes; I += 4)
               *reinterpret_cast<uint32_t *>(Global + I) +=
                   *reinterpret_cast<const uint32_t *>(Shared + I);
           });
}

inline void __nvvm_cp_async_bulk_commit_group() {
  model::Stores->Reads.commit();
  model::Stores->Writes.emplace_back();
}
inline void __nvvm_cp_async_bulk_wait_group_read(unsigned Left) {
  model::Gpu.yield();
  model::Stores->Reads.completeAllBut(Left);
}
inline void __nvvm_cp_async_bulk_wait_group(unsigned Left) {
  __nvvm_cp_async_bulk_wait_group_read(Left);
  model::Stores->write(Left + 1);
}

#endif
