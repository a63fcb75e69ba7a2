//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A warpgroup's product of tiles, written once for all engines.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_TILE_GEMM_H
#define __NVPTX_ASYNC_TILE_GEMM_H

#include "mma_sync.h"
#include "tensor_memory.h"
#include "wgmma.h"

namespace nvptx {
namespace detail {

/// The room for sums, and after them for the pattern of a sparse A.
constexpr unsigned getGemmAllocation(unsigned SumColumns) {
  unsigned Columns = 32;
  while (Columns < SumColumns + 32 && Columns < TensorMemoryColumns)
    Columns *= 2;
  return Columns;
}

/// How a TileGemm lies in tensor memory: in blocks of rows, side by side.
template <unsigned Rows, unsigned Columns> struct GemmBlocks {
  static constexpr unsigned BlockRows = Rows % 128 == 0 ? 128 : 64;
  static constexpr unsigned Blocks = Rows / BlockRows;
  static constexpr unsigned SumColumns = Blocks * Columns;
  static constexpr unsigned Allocated = getGemmAllocation(SumColumns);

  struct Storage {
    Barrier Done;
    TensorMemory<Allocated> Memory;
  };
};

} // namespace detail

/// Sums of products of tiles, in float or int, that start at zero. All threads
/// of a warpgroup call each member together.
///
///   TileGemm<float, 128, 128> Gemm(Shared.Storage);
///   ...write A and B...
///   Gemm.publish();
///   __syncthreads();
///   Gemm.multiply(A, B);
///   Gemm.forEach([&](unsigned Row, unsigned Column, float Sum) { ... });
template <typename T, unsigned Rows, unsigned Columns, Engine With = BestEngine>
class TileGemm {
public:
  /// Each warpgroup needs one in shared memory. It is the same on all engines.
  using Storage = typename detail::GemmBlocks<Rows, Columns>::Storage;

  __NVPTX_DEVICE explicit TileGemm(Storage &) {}
  TileGemm(const TileGemm &) = delete;

  /// Each thread that writes tiles by stores or cp.async calls this once its
  /// writes are done, and before the barrier. Tiles from TMA need none.
  __NVPTX_DEVICE static void publish() {
    if constexpr (With == Engine::Wgmma)
      __nvvm_fence_proxy_async("shared::cta");
  }

  /// Starts to add Left * Right^T. Both are tiles or views.
  template <typename A, typename B>
  __NVPTX_DEVICE void multiply(const A &Left, const B &Right) {
    issue(view(Left), detail::Dense(), view(Right));
  }

  /// The same for a sparse \p Left, with its SparsePattern.
  template <typename A, typename Positions, typename B>
  __NVPTX_DEVICE void multiply(const A &Left, const Positions &Pattern,
                               const B &Right) {
    issue(view(Left), Pattern.load(), view(Right));
  }

  /// Waits until this thread's products are done. After a barrier, their tiles
  /// can be overwritten.
  __NVPTX_DEVICE void wait() {
    if constexpr (With == Engine::Wgmma)
      __nvvm_wgmma_wait_group(0);
  }

  /// Waits, and calls Visit(Row, Column, Sum) for this thread's share.
  template <typename Visitor> __NVPTX_DEVICE void forEach(Visitor &&Visit) {
    wait();
    Sums.forEach(
        [&](unsigned Row, unsigned Column, T Sum) { Visit(Row, Column, Sum); });
  }

  /// Waits, and starts again from zero.
  __NVPTX_DEVICE void clear() {
    wait();
    Sums = {};
  }

private:
  template <typename A, typename Positions, typename B>
  __NVPTX_DEVICE void issue(A Left, const Positions &Pattern, B Right) {
    if constexpr (With == Engine::Wgmma) {
      __nvvm_wgmma_fence();
      detail::wgmma(Sums, Left, Pattern, Right, /*Add=*/true);
      __nvvm_wgmma_commit_group();
    } else {
      detail::mmaSync(Sums, Left, Pattern, Right);
    }
  }

  Accumulator<T, Rows, Columns> Sums = {};
};

/// The same members, with the sums in tensor memory. That is allocated for the
/// life of the object, which also uses the barrier of syncWarpgroup().
template <typename T, unsigned Rows, unsigned Columns>
class TileGemm<T, Rows, Columns, Engine::Tcgen05> {
  using Layout = detail::GemmBlocks<Rows, Columns>;
  static constexpr unsigned BlockRows = Layout::BlockRows;
  static_assert(Rows && Rows % 64 == 0,
                "each warp needs a multiple of 16 rows");
  static_assert(Layout::SumColumns <= TensorMemoryColumns,
                "the sums do not fit in tensor memory");

public:
  using Storage = typename Layout::Storage;

  __NVPTX_DEVICE explicit TileGemm(Storage &Shared)
      : Shared(Shared), FirstWarp(warpIndex() % WarpgroupWarps == 0) {
    if (FirstWarp) {
      Shared.Memory.allocate();
      // No phase can pass a thread by, because each waits for all of them.
      if (electInWarp())
        Shared.Done.init(WarpgroupThreads + 1);
    }
    synchronize();
  }
  TileGemm(const TileGemm &) = delete;

  __NVPTX_DEVICE ~TileGemm() {
    wait();
    synchronize();
    if (FirstWarp) {
      if (electInWarp())
        Shared.Done.invalidate();
      __nvvm_bar_warp_sync(~0u);
      Shared.Memory.free();
    }
  }

  __NVPTX_DEVICE static void publish() {
    __nvvm_fence_proxy_async("shared::cta");
  }

  template <typename A, typename B>
  __NVPTX_DEVICE void multiply(const A &Left, const B &Right) {
    issue(view(Left), [&](unsigned Block, auto Part) {
      tcgen05Mma(getSums(Block), Part, Right, Started);
    });
  }

  template <typename A, typename Positions, typename B>
  __NVPTX_DEVICE void multiply(const A &Left, const Positions &Pattern,
                               const B &Right) {
    using Copy = TensorPattern<Positions>;
    constexpr unsigned Pitch = (Copy::Columns + 1) / 2 * 2;
    constexpr bool Tall = BlockRows == 128;
    static_assert(Tall, "sparse tcgen05 needs blocks of 128 rows");
    constexpr bool Fits =
        Layout::SumColumns + Layout::Blocks * Pitch <= Layout::Allocated;
    static_assert(Fits, "the pattern does not fit in tensor memory");
    const auto GetCopy = [&](unsigned Block) {
      return Copy{Shared.Memory.template matrix<uint32_t, 128, Copy::Columns>(
          Layout::SumColumns + Block * Pitch)};
    };

    if constexpr (Tall && Fits &&
                  detail::checkPattern<Positions, decltype(view(Left))>()) {
      wait(); // The previous product may still read its pattern.
#pragma unroll
      for (unsigned Block = 0; Block < Layout::Blocks; ++Block)
        GetCopy(Block).store(Pattern, Block * BlockRows);
      __nvvm_tcgen05_wait_st();
      synchronize();
      issue(view(Left), [&](unsigned Block, auto Part) {
        tcgen05MmaSparse(getSums(Block), Part, GetCopy(Block), Right, Started);
      });
    }
  }

  __NVPTX_DEVICE void wait() {
    if (!Pending)
      return;
    if (FirstWarp && electInWarp())
      __nvvm_tcgen05_commit(&Shared.Done);
    Shared.Done.arrive();
    Shared.Done.wait(Parity);
    __nvvm_bar_warp_sync(~0u);
    __nvvm_tcgen05_fence_after_thread_sync();
    Parity ^= 1;
    Pending = false;
  }

  template <typename Visitor> __NVPTX_DEVICE void forEach(Visitor &&Visit) {
    constexpr unsigned Count = Columns % 32 == 0 ? 32 : 8;
    wait();
#pragma unroll
    for (unsigned Block = 0; Block < Layout::Blocks; ++Block) {
      const auto Sums = getSums(Block);
      const unsigned Row = Block * BlockRows + Sums.row(threadIndex());
      for (unsigned First = 0; First < Columns; First += Count) {
        T Part[Count];
        Sums.load(Part, First);
        __nvvm_tcgen05_wait_ld();
        if (Sums.hasRow(threadIndex()))
#pragma unroll
          for (unsigned I = 0; I < Count; ++I)
            Visit(Row, First + I, Started ? Part[I] : T());
        __nvvm_bar_warp_sync(~0u);
      }
    }
    synchronize(); // The next product must not overtake a load.
  }

  __NVPTX_DEVICE void clear() {
    wait();
    Started = false;
  }

private:
  __NVPTX_DEVICE static void synchronize() {
    __nvvm_bar_warp_sync(~0u);
    __nvvm_tcgen05_fence_before_thread_sync();
    syncWarpgroup();
    __nvvm_tcgen05_fence_after_thread_sync();
  }

  __NVPTX_DEVICE auto getSums(unsigned Block) const {
    return Shared.Memory.template matrix<T, BlockRows, Columns>(Block *
                                                                Columns);
  }

  /// Has one thread call Start(Block, RowsOfLeft) for each block.
  template <typename A, typename Starter>
  __NVPTX_DEVICE void issue(A Left, Starter Start) {
    static_assert(A::Rows == Rows,
                  "A needs a row for each row of the accumulator");
    __nvvm_tcgen05_fence_after_thread_sync();
    if (FirstWarp && electInWarp())
#pragma unroll
      for (unsigned Block = 0; Block < Layout::Blocks; ++Block)
        Start(Block, Left.template rows<BlockRows>(Block * BlockRows));
    Started = Pending = true;
  }

  Storage &Shared;
  const bool FirstWarp;
  bool Started = false, Pending = false;
  unsigned Parity = 0;
};

} // namespace nvptx

#endif // __NVPTX_ASYNC_TILE_GEMM_H
