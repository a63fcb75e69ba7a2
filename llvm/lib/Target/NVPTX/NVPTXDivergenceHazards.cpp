//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instructions that a whole warp or warpgroup must run together, behind
/// branches that only a part of it takes.
///
//===----------------------------------------------------------------------===//

#include "NVPTXHazardContext.h"
#include "llvm/Analysis/PostDominators.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

static constexpr unsigned WarpsInGroup = 4;

namespace {
class DivergenceChecker {
public:
  explicit DivergenceChecker(HazardContext &C) : C(C) {}

  /// Returns whether \p Op is wrong.
  bool check(const AsyncOp &Op);

private:
  unsigned countLanes(const BasicBlock &BB, unsigned Warp) {
    return popcount(C.Evaluator.getActiveLanes(BB, {Warp}).Mask);
  }
  bool isDecided(const BasicBlock &Block, unsigned Warp);

  HazardContext &C;
  std::optional<PostDominatorTree> PDT;
};
} // namespace

/// The evaluator passes over the branches that it cannot decide. Returns
/// whether none of those could keep \p Warp from \p Block but let others in.
bool DivergenceChecker::isDecided(const BasicBlock &Block, unsigned Warp) {
  if (!PDT)
    PDT.emplace(C.F);
  const DomTreeNode *Node = C.DT.getNode(&Block);
  for (unsigned Depth = 0; Node->getIDom(); ++Depth) {
    if (Depth == AsyncTimeline::Horizon)
      return false;
    const BasicBlock *BB = std::exchange(Node, Node->getIDom())->getBlock();
    if (PDT->dominates(BB, Node->getBlock()))
      continue;
    SmallVector<Guard, 2> Guards = C.Evaluator.getGuards(*BB);
    if (Guards.empty() || any_of(Guards, [&](const Guard &G) {
          return !isSameInCTA(*G.Condition) &&
                 !C.Evaluator.evaluate(*G.Condition, *BB, {Warp});
        }))
      return false;
  }
  return true;
}

bool DivergenceChecker::check(const AsyncOp &Op) {
  const BasicBlock &BB = *Op.Call->getParent();
  std::optional<unsigned> Warp = C.Evaluator.findWarp(BB);
  if (!Warp)
    return false;
  auto IsWhole = [&](unsigned W) { return countLanes(BB, W) == WarpSize; };

  if (!IsWhole(*Warp)) {
    if (any_of(seq(*Warp, MaxWarps), IsWhole) && !isDecided(BB, *Warp))
      return false;
    C.Reporter.report(
        Hazard::PartialWarp, *Op.Call,
        "all 32 threads of a warp must run " + describe(*Op.Call) +
            ", but at most " + Twine(countLanes(BB, *Warp)) + " of warp " +
            Twine(*Warp) + " can; branch on the index of the warp");
    return true;
  }

  if (Op.V.F->On != Queue::Wgmma)
    return false;
  unsigned First = alignDown(*Warp, WarpsInGroup);
  auto Group = seq(First, First + WarpsInGroup);
  auto Absent = find_if_not(Group, IsWhole);
  if (Absent == Group.end() || !isDecided(BB, *Warp))
    return false;
  C.Reporter.report(Hazard::PartialWarp, *Op.Call,
                    "all of warps " + Twine(First) + " to " +
                        Twine(First + WarpsInGroup - 1) + " must run " +
                        describe(*Op.Call) + ", but warp " + Twine(*Warp) +
                        " does so without all of warp " + Twine(*Absent) +
                        "; branch on the index of the warpgroup");
  return true;
}

void NVPTX::checkDivergence(HazardContext &C) {
  if (!C.Reporter.wants(Hazard::PartialWarp))
    return;
  DivergenceChecker Checker(C);
  // The last block to need no more checks: it has had a warning, or a wgmma,
  // which needs the most threads.
  const BasicBlock *Settled = nullptr;
  for (const AsyncOp &Op : C.Ops) {
    const Form &F = *Op.V.F;
    // A barrier does not wait for the threads that have exited.
    if (F.On == Queue::Threads || Op.Call->getParent() == Settled ||
        !F.Syntax.contains(".aligned"))
      continue;
    if (Checker.check(Op) || F.On == Queue::Wgmma)
      Settled = Op.Call->getParent();
  }
}
