//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which asynchronous work may be pending where, for one queue of a function.
///
/// A query walks backwards from a point, and carries a "slack": how many
/// commits it must still cross before everything earlier is known to be done.
/// A wait for all but N groups lowers the slack to N + 1, and a commit takes
/// one off. Work that some path reaches with slack to spare may be pending.
/// Every path counts, so correlated branches make the answer conservative.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXASYNCTIMELINE_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXASYNCTIMELINE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/NVVMAsyncDescription.h"

namespace llvm::NVPTX {

/// The reachable instructions of a function, numbered in reverse post-order.
/// The numbers are even; the odd one below is for whatever is later put before.
class Positions {
public:
  explicit Positions(Function &F);

  ArrayRef<BasicBlock *> blocks() const { return Blocks; }
  ArrayRef<CallBase *> calls() const { return Calls; }
  /// The predecessors of \p BB that can be reached, and so have positions.
  auto predecessors(const BasicBlock *BB) const {
    return make_filter_range(
        llvm::predecessors(BB),
        [this](const BasicBlock *Pred) { return Ranges.contains(Pred); });
  }

  unsigned of(const Instruction *I) const { return Numbers.at(I); }
  unsigned begin(const BasicBlock *BB) const { return Ranges.at(BB).first; }
  unsigned end(const BasicBlock *BB) const { return Ranges.at(BB).second; }

  /// The position of whatever is put just before \p Anchor.
  unsigned before(const Instruction *Anchor) const {
    return (of(Anchor) - 1) | 1;
  }

  /// Records that \p I now stands just before \p Anchor.
  void setBefore(const Instruction *I, const Instruction *Anchor) {
    unsigned Position = before(Anchor);
    Numbers[I] = Position;
  }

private:
  SmallVector<BasicBlock *> Blocks;
  SmallVector<CallBase *> Calls;
  DenseMap<const Instruction *, unsigned> Numbers;
  DenseMap<const BasicBlock *, std::pair<unsigned, unsigned>> Ranges;
};

/// Some instructions, for looking up by position.
class InstructionIndex {
public:
  void insert(unsigned Position, Instruction *I);

  using Entry = std::pair<unsigned, Instruction *>;
  ArrayRef<Entry> all() const { return Entries; }
  /// Those from position \p From up to, but not including, \p To.
  ArrayRef<Entry> between(unsigned From, unsigned To) const;
  /// The last of those, or null.
  Instruction *last(unsigned From, unsigned To) const {
    ArrayRef<Entry> Found = between(From, To);
    return Found.empty() ? nullptr : Found.back().second;
  }

private:
  SmallVector<Entry, 2> Entries;
};

class AsyncTimeline {
public:
  /// The slack of a query that has met no wait.
  static constexpr unsigned Unbounded = ~0U;

  /// How many blocks and issues a check looks back over, which keeps it linear.
  static constexpr unsigned Horizon = 128;

  /// A call for which \p Ends is true counts as a wait for everything.
  AsyncTimeline(const Positions &Pos, nvvm::async::Queue Queue,
                function_ref<bool(const CallBase &)> Ends = nullptr);

  /// Takes note of a new commit, wait or fence.
  void insert(Instruction &I);

  /// The commits and waits.
  const InstructionIndex &events() const { return Events; }
  const InstructionIndex &fences() const { return Fences; }

  /// What is left of \p Slack after going back from \p To to \p From in one
  /// block. At 0, all work from before \p From is done at \p To.
  unsigned goBack(unsigned From, unsigned To, unsigned Slack) const;

  /// One of \p Issues that may be pending just before \p At, or null.
  Instruction *findPending(const InstructionIndex &Issues,
                           const Instruction &At) const {
    return search(Issues, At, nullptr, Unbounded);
  }

  /// Is told whether the path from the issue takes the back edge of a loop.
  using Filter =
      function_ref<bool(const Instruction &Issue, bool IsEarlierTrip)>;

  /// Likewise within the horizon, for an issue that \p Accept accepts.
  Instruction *findPendingNearby(const InstructionIndex &Issues,
                                 const Instruction &At, Filter Accept) const {
    return search(Issues, At, Accept, Horizon);
  }

  /// Whether the work of \p Issue is done at \p At on any path that does not
  /// pass \p At on the way. If it \p Repeats, running it again starts the same
  /// work anew.
  bool mayBeDone(const Instruction &Issue, const Instruction &At,
                 bool Repeats = true) const;

  /// Whether the work of \p Issue is pending at \p At, \p Trips later in the
  /// loop of \p Header, on every path that leads there, and there is one.
  bool isPendingTripsLater(const Instruction &Issue, const Instruction &At,
                           const BasicBlock &Header, unsigned Trips) const;

  /// One of \p Issues that no path retires before the function returns, or
  /// null. With \p PerBranch, each branch to a bare return is an exit of its
  /// own.
  Instruction *findPendingAtExit(const InstructionIndex &Issues,
                                 bool PerBranch) const;

private:
  Instruction *search(const InstructionIndex &Issues, const Instruction &At,
                      Filter Accept, unsigned Budget) const;
  const Positions &Pos;
  nvvm::async::Queue Queue;
  InstructionIndex Events, Fences;
};

/// What \p Call, of form \p F, does to the work of that form's queue.
nvvm::async::Action getAsyncAction(const CallBase &Call,
                                   const nvvm::async::Form &F);

/// What \p I does to the work of \p Queue, by the description.
nvvm::async::Action getAsyncAction(const Instruction &I,
                                   nvvm::async::Queue Queue);

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXASYNCTIMELINE_H
