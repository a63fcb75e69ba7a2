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

/// The evaluator passes over the branches that it cannot decide. Returns
/// whether none of those could keep only some warps from \p Block.
static bool isDecided(HazardContext &C, const PostDominatorTree &PDT,
                      const BasicBlock &Block, unsigned Warp) {
  const DomTreeNode *Node = C.DT.getNode(&Block);
  for (unsigned Depth = 0; Node->getIDom(); ++Depth) {
    if (Depth == AsyncTimeline::Horizon)
      return false;
    const BasicBlock *BB = std::exchange(Node, Node->getIDom())->getBlock();
    if (PDT.dominates(BB, Node->getBlock()))
      continue;
    const Value *Condition = C.Evaluator.getGuard(*BB);
    if (!Condition || (!isSameInCTA(*Condition) &&
                       !C.Evaluator.evaluate(*Condition, *BB, {Warp})))
      return false;
  }
  return true;
}

void NVPTX::checkDivergence(HazardContext &C) {
  if (!C.Reporter.wants(Hazard::PartialWarp))
    return;
  std::optional<PostDominatorTree> PDT;
  const BasicBlock *Last = nullptr;
  for (const AsyncOp &Op : C.Ops) {
    // A barrier does not wait for the threads that have exited.
    const Form &F = *Op.V.F;
    const BasicBlock &BB = *Op.Call->getParent();
    if (&BB == Last || F.On == Queue::Threads || !F.Syntax.contains(".aligned"))
      continue;
    std::optional<unsigned> Warp = C.Evaluator.findWarp(BB);
    if (!Warp)
      continue;
    auto CountLanes = [&](unsigned Warp) {
      return unsigned(popcount(C.Evaluator.getActiveLanes(BB, {Warp}).Mask));
    };
    if (unsigned Lanes = CountLanes(*Warp); Lanes != WarpSize) {
      Last = &BB;
      C.Reporter.report(Hazard::PartialWarp, *Op.Call,
                        "all 32 threads of a warp must run " +
                            describe(*Op.Call) + ", but at most " +
                            Twine(Lanes) + " of warp " + Twine(*Warp) +
                            " can; branch on the index of the warp");
      continue;
    }

    if (F.On != Queue::Wgmma)
      continue;
    Last = &BB;
    unsigned First = alignDown(*Warp, WarpsInGroup);
    auto Group = seq(First, First + WarpsInGroup);
    auto Absent = find_if(
        Group, [&](unsigned Other) { return CountLanes(Other) != WarpSize; });
    if (Absent == Group.end())
      continue;
    if (!PDT)
      PDT.emplace(C.F);
    if (isDecided(C, *PDT, BB, *Warp))
      C.Reporter.report(Hazard::PartialWarp, *Op.Call,
                        "all of warps " + Twine(First) + " to " +
                            Twine(First + WarpsInGroup - 1) + " must run " +
                            describe(*Op.Call) + ", but warp " + Twine(*Warp) +
                            " does so without all of warp " + Twine(*Absent) +
                            "; branch on the index of the warpgroup");
  }
}
