// The shared memory of each CTA, and the races of asynchronous work on it.
//
// __shared__ is thread_local, which suits both static and extern variables. So
// the program's block of thread-local storage is the window in which a kernel
// sees shared memory, and the contents of the running CTA are swapped into it.

#ifndef NVPTX_ASYNC_TEST_MODEL_SHARED_MEMORY_H
#define NVPTX_ASYNC_TEST_MODEL_SHARED_MEMORY_H

#include "threads.h"
#include <cstdint>
#include <cstring>
#include <link.h>
#include <span>

namespace model {

inline const std::span<uint8_t> Window = [] {
  std::span<uint8_t> Block;
  dl_iterate_phdr(
      [](dl_phdr_info *Program, size_t, void *Result) {
        for (const auto &Part :
             std::span(Program->dlpi_phdr, Program->dlpi_phnum))
          if (Part.p_type == PT_TLS)
            *static_cast<decltype(Block) *>(Result) = {
                static_cast<uint8_t *>(Program->dlpi_tls_data), Part.p_memsz};
        return 1;
      },
      &Block);
  return Block;
}();

/// A NaN in each floating-point type.
constexpr uint8_t Poison = 0xff;

class SharedMemory {
public:
  SharedMemory() {
    Gpu.OnLaunch.push_back([this] {
      std::ranges::fill(Window, Poison);
      Other.assign(Window.size(), Poison);
    });
    Gpu.OnTurn.push_back([this] {
      if (std::exchange(Resident, rank()) == rank())
        return;
      std::vector<uint8_t> Old(Window.begin(), Window.end());
      std::ranges::copy(Other, Window.begin());
      Other = std::move(Old);
    });
  }
  uint8_t *of(unsigned Rank) {
    return Rank == Resident ? Window.data() : Other.data();
  }

private:
  static_assert(Cluster == 2 * Cta);
  std::vector<uint8_t> Other;
  unsigned Resident = 0;
};
inline SharedMemory Contents;

/// What asynchronous work knows of each byte.
struct AsyncView {
  /// Whether a copy in flight writes it.
  std::vector<uint8_t> InFlight = std::vector<uint8_t>(Window.size(), false);
  /// Its value after the last copy or proxy fence. The model cannot see who
  /// made an ordinary store, so the fence of any thread in the CTA will do.
  std::vector<uint8_t> Fenced = std::vector<uint8_t>(Window.size(), Poison);
};
inline Per<Cta, AsyncView> Views;

/// A place in the shared memory of a CTA.
struct Address {
  unsigned Rank, Offset;

  /// Pointers from mapa lie at multiples of this beyond the window.
  static constexpr size_t RankBytes = 1 << 24;

  Address(unsigned Rank, unsigned Offset) : Rank(Rank), Offset(Offset) {}
  Address(const void *Pointer, unsigned Alignment) {
    const size_t Distance = uintptr_t(Pointer) - uintptr_t(Window.data());
    Rank = Distance < RankBytes ? rank() : Distance / RankBytes - 1;
    Offset = Distance % RankBytes;
    require(Distance / RankBytes <= Gpu.Ctas && Offset < Window.size(),
            "the address is not in the cluster's shared memory");
    require(Offset % Alignment == 0, "the address is misaligned");
  }

  Address operator+(unsigned Bytes) const { return {Rank, Offset + Bytes}; }
  Address in(unsigned OtherRank) const { return {OtherRank, Offset}; }

  /// A swizzle of 32, 64 or 128 bytes flips 1, 2 or 3 bits of the address from
  /// bit 4 on, by those from bit 7 on.
  Address swizzled(unsigned Width) const {
    return {Rank, Offset ^ (Offset >> 3 & (Width - 16))};
  }

  void requireAlive() const {
    require(!Gpu.hasExited(Cta, Rank), "a CTA exits while its memory is used");
  }

  /// The bytes from here on, which no copy in flight may write.
  uint8_t *access(unsigned Bytes) const {
    require(Offset + Bytes <= Window.size(), "beyond the end of shared memory");
    require(!std::memchr(&Views[Rank].InFlight[Offset], true, Bytes),
            "shared memory is used before its copy lands");
    return Contents.of(Rank) + Offset;
  }
};

/// Calls Visit(Rank) for each CTA that has its bit in \p Mask.
template <typename Visitor> void forEachCta(unsigned Mask, Visitor Visit) {
  require(Mask >> Gpu.Ctas == 0, "the mask names a CTA outside the cluster");
  for (unsigned Rank = 0; Rank < Gpu.Ctas; ++Rank)
    if (Mask >> Rank & 1)
      Visit(Rank);
}

/// Starts an asynchronous write, and returns what lands it. Until then the
/// bytes are spoiled, which shows in ordinary loads and in reads under way.
inline Action startWrite(Address To, std::vector<uint8_t> Data) {
  std::memset(To.access(Data.size()), Poison, Data.size());
  std::memset(&Views[To.Rank].InFlight[To.Offset], true, Data.size());
  return [To, Data = std::move(Data)] {
    To.requireAlive();
    std::memset(&Views[To.Rank].InFlight[To.Offset], false, Data.size());
    std::ranges::copy(Data, To.access(Data.size()));
    std::ranges::copy(Data, &Views[To.Rank].Fenced[To.Offset]);
  };
}

/// An asynchronous read of 16-byte chunks. They must not change until its end.
struct Reading {
  static constexpr unsigned ChunkBytes = 16;
  struct Chunk {
    Address From;
    uint8_t Data[ChunkBytes];
  };
  std::vector<Chunk> Chunks;

  /// The result lasts until the next call.
  const uint8_t *read(Address From) {
    uint8_t *Data = Chunks.emplace_back(Chunk{From, {}}).Data;
    std::memcpy(Data, From.access(ChunkBytes), ChunkBytes);
    require(
        !std::memcmp(Data, &Views[From.Rank].Fenced[From.Offset], ChunkBytes),
        "an MMA or a store reads a write that has had no proxy fence");
    return Data;
  }

  /// Ends the read.
  void operator()() const {
    for (const auto &[From, Data] : Chunks)
      require(
          !std::memcmp(Contents.of(From.Rank) + From.Offset, Data, ChunkBytes),
          "shared memory is overwritten while an MMA or a store reads it");
  }
};

} // namespace model

inline void __nvvm_fence_proxy_async(const char *) {
  std::ranges::copy(model::Window, model::Views->Fenced.begin());
}

template <typename T> T *__nvvm_mapa_shared(T *Pointer, unsigned Rank) {
  using namespace model;
  return reinterpret_cast<T *>(uintptr_t(Window.data()) +
                               Address(Pointer, 1).Offset +
                               (Rank + 1) * Address::RankBytes);
}

#endif
