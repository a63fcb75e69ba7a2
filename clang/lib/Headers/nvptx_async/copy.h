//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cp.async: copies from global to shared memory in which every thread takes
// part, and a pipeline of them. Below sm_80 the copies are ordinary loads and
// stores, and the commits and waits are gone.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_COPY_H
#define __NVPTX_ASYNC_COPY_H

#include "threads.h"
#include "tile.h"

namespace nvptx {

/// How a thread copies \p NumBytes at a time, which both addresses must be
/// aligned to. L2 may fetch \p Prefetch bytes around them. The data bypasses L1
/// (.cg) where that is legal, unless \p KeepInL1; else it is cached (.ca).
template <unsigned NumBytes, unsigned Prefetch = 0, bool KeepInL1 = false>
struct AsyncCopy {
  static constexpr unsigned Bytes = NumBytes;
  static_assert(Bytes == 4 || Bytes == 8 || Bytes == 16,
                "cp.async copies 4, 8 or 16 bytes");
  static_assert(Prefetch == 0 || Prefetch == 64 || Prefetch == 128 ||
                    Prefetch == 256,
                "L2 prefetches 0, 64, 128 or 256 bytes");

  /// Starts a copy. If \p Valid is given, only so many bytes are read, and the
  /// rest are zero. \p Hint is an L2 policy from createpolicy.
  template <typename Size = detail::Absent, typename Policy = detail::Absent>
  __NVPTX_DEVICE static void start(void *To, const void *From,
                                   Size Valid = nullptr,
                                   Policy Hint = nullptr) {
    static_assert(!__is_same(Size, bool), "give the number of valid bytes");
    if constexpr (!detail::atLeastSm(80))
      loadAndStore(To, From, Valid);
    else if constexpr (Bytes == 16 && !KeepInL1)
      __nvvm_cp_async_cg(To, From, Bytes, Valid, Hint, Prefetch);
    else
      __nvvm_cp_async_ca(To, From, Bytes, Valid, Hint, Prefetch);
  }

  /// Has the \p Threads threads of a CTA, warpgroup or warp fill a tile or view
  /// from a row-major matrix, whose rows are \p Pitch elements apart. Elements
  /// beyond \p Rows x \p Columns are zero, and are not read.
  template <unsigned Threads, typename Target, typename T,
            typename Policy = detail::Absent>
  __NVPTX_DEVICE static void fill(Target &&To, const T *From, size_t Pitch,
                                  int Rows, int Columns,
                                  Policy Hint = nullptr) {
    forEachPiece<Threads, T>(view(To), [&](void *Place, int Row, int Column) {
      const int Left = Row < Rows && Column < Columns ? Columns - Column : 0;
      const unsigned Valid =
          Left < int(Bytes / sizeof(T)) ? Left * sizeof(T) : Bytes;
      start(Place, From + (Row * Pitch + Column), Valid, Hint);
    });
  }

  /// The same, for a tile that lies wholly inside the matrix.
  template <unsigned Threads, typename Target, typename T,
            typename Policy = detail::Absent>
  __NVPTX_DEVICE static void fill(Target &&To, const T *From, size_t Pitch,
                                  Policy Hint = nullptr) {
    forEachPiece<Threads, T>(view(To), [&](void *Place, int Row, int Column) {
      start(Place, From + (Row * Pitch + Column), nullptr, Hint);
    });
  }

private:
  template <typename Size>
  __NVPTX_DEVICE static void loadAndStore(void *To, const void *From,
                                          Size Valid) {
    typedef uint32_t Piece __attribute__((vector_size(Bytes), may_alias));
    if constexpr (!__is_same(Size, detail::Absent)) {
      if (unsigned(Valid) < Bytes) {
        *static_cast<Piece *>(To) = Piece{};
#pragma unroll 1
        for (unsigned I = 0; I < unsigned(Valid); ++I)
          static_cast<char *>(To)[I] = static_cast<const char *>(From)[I];
        return;
      }
    }
    *static_cast<Piece *>(To) = *static_cast<const Piece *>(From);
  }

  /// Neighbouring threads take neighbouring pieces of a row.
  template <unsigned Threads, typename T, typename View, typename Copier>
  __NVPTX_DEVICE static void forEachPiece(View To, Copier Copy) {
    static_assert(__is_same(T, typename View::Element),
                  "the tile has another element type");
    static_assert(!View::Transposed, "cp.async does not transpose");
    static_assert(sizeof(T) <= Bytes, "a copy must hold whole elements");
    constexpr unsigned Width = (Bytes + sizeof(T) - 1) / sizeof(T);
    constexpr unsigned InRow = View::Columns / Width, All = View::Rows * InRow;
    const unsigned Thread = threadIndex() % Threads;
    // Each unrolled copy holds registers for its addresses.
#pragma unroll 8
    for (unsigned First = 0; First < All; First += Threads) {
      // Where it can, a thread keeps its column, and so its addresses.
      const unsigned Whole = Threads % InRow == 0 ? First : 0;
      const unsigned Index = First - Whole + Thread;
      const unsigned Row = Whole / InRow + Index / InRow;
      const unsigned Column = Index % InRow * Width;
      if (First + Threads <= All || First + Thread < All)
        Copy(&To(Row, Column), Row, Column);
    }
  }
};

/// Makes a group of the copies that this thread has started.
__NVPTX_DEVICE void commitCopies() {
  if constexpr (detail::atLeastSm(80))
    __nvvm_cp_async_commit_group();
}

/// Waits for all but the latest \p Pending groups of this thread.
template <unsigned Pending> __NVPTX_DEVICE void waitForCopies() {
  if constexpr (detail::atLeastSm(80))
    __nvvm_cp_async_wait_group(Pending);
}

/// Runs \p Steps steps through a ring of stages, with the copies for all but
/// one in flight. All threads of the CTA call this. For each step in order:
///
///  - Load(Step, Stage) starts its copies.
///  - Arrived() runs when this thread's copies are done, before the barrier.
///    wgmma and tcgen05 need their proxy fence here, and to finish reading.
///  - Use(Step, Stage) runs when those of all threads are done.
///
/// It ends with Arrived() and a barrier, after which the ring can be reused.
template <unsigned Stages, typename Loader, typename User, typename Fence>
__NVPTX_DEVICE void runCopyPipeline(unsigned Steps, Loader &&Load, User &&Use,
                                    Fence &&Arrived) {
  static_assert(Stages >= 2, "a copy pipeline needs 2 or more stages");
  // Steps past the end commit empty groups, so that the count stays the same.
#pragma unroll
  for (unsigned Step = 0; Step + 1 < Stages; ++Step) {
    if (Step < Steps)
      Load(Step, Step);
    commitCopies();
  }
  unsigned Stage = 0, Free = Stages - 1;
#pragma unroll 1
  for (unsigned Step = 0; Step < Steps; ++Step) {
    waitForCopies<(Stages > 2 ? Stages - 2 : 0)>();
    Arrived();
    // This also shows that everyone has left the stage of the step before.
    __nvvm_bar_cta_sync(0);
    if (Steps - Step >= Stages)
      Load(Step + Stages - 1, Free);
    commitCopies();
    Use(Step, Stage);
    Free = Stage;
    Stage = Stage + 1 == Stages ? 0 : Stage + 1;
  }
  waitForCopies<0>();
  Arrived();
  __nvvm_bar_cta_sync(0);
}

template <unsigned Stages, typename Loader, typename User>
__NVPTX_DEVICE void runCopyPipeline(unsigned Steps, Loader &&Load, User &&Use) {
  runCopyPipeline<Stages>(Steps, Load, Use, [] {});
}

} // namespace nvptx

#endif // __NVPTX_ASYNC_COPY_H
