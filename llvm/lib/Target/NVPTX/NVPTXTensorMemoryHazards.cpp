//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Hazards of tensor memory: leaks, and work on it that is not waited for.
///
//===----------------------------------------------------------------------===//

#include "NVPTXHazardContext.h"
#include "NVPTXUtilities.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

/// A signal may be about anything. It is taken to release tensor memory when a
/// tcgen05 fence has come since the access, or when no wait ever comes.
static void checkRelease(HazardContext &C, Queue On, StringRef Wait) {
  InstructionIndex Issues = C.select(Action::Issue, On);
  if (Issues.all().empty())
    return;
  AsyncTimeline Timeline(C.Pos, On, isOpaque);
  InstructionIndex Fences = C.select(Action::Fence, Queue::TensorCore);
  bool NeverWaits = Timeline.events().all().empty() && isKernelFunction(C.F);

  SmallDenseMap<Intrinsic::ID, unsigned> LastOfKind;
  for (const AsyncOp &Op : C.Ops)
    LastOfKind[Op.Call->getIntrinsicID()] = C.Pos.of(Op.Call);

  for (const AsyncOp &Op : C.Ops) {
    bool Frees = Op.V.F->Does == Action::Free;
    if (!Frees && Op.V.F->On != Queue::Threads)
      continue;
    // Two buffers in turn: this signal is for the one that was waited for
    // already, and the pending one gets a signal of its own behind the next
    // wait.
    auto IsForEarlierAccess = [&](const Instruction &Issue) {
      auto Waits = Timeline.events().between(C.Pos.of(Op.Call), ~0U);
      return !Frees && !Waits.empty() &&
             Timeline.events().last(0, C.Pos.of(&Issue)) &&
             LastOfKind.at(Op.Call->getIntrinsicID()) > Waits.front().first;
    };
    auto IsReleased = [&](const Instruction &Issue, bool) {
      if (IsForEarlierAccess(Issue))
        return false;
      return (Frees || NeverWaits ||
              Fences.last(C.Pos.of(&Issue), C.Pos.of(Op.Call))) &&
             C.shareThread(Issue, *Op.Call) &&
             !Timeline.mayBeDone(Issue, *Op.Call);
    };
    if (Instruction *Issue =
            Timeline.findPendingNearby(Issues, *Op.Call, IsReleased))
      C.Reporter.report(Hazard::TensorMemoryRelease, *Issue,
                        describe(*Op.Call) +
                            (Frees ? " frees" : " hands over") +
                            " tensor memory while " + describe(*Issue) +
                            " is pending; add " + Wait + " before it",
                        Op.Call, "tensor memory is released here");
  }
}

/// Whether the whole CTA can make \p Condition equal \p Outcome.
static bool canDecideForCTA(Value *Condition, bool Outcome) {
  using namespace PatternMatch;
  Value *A, *B;
  if (Outcome ? match(Condition, m_LogicalOr(m_Value(A), m_Value(B)))
              : match(Condition, m_LogicalAnd(m_Value(A), m_Value(B))))
    return (A->hasOneUse() && isSameInCTA(*A)) ||
           (B->hasOneUse() && isSameInCTA(*B));
  return Condition->hasOneUse() && isSameInCTA(*Condition);
}

using BlockSet = df_iterator_default_set<const BasicBlock *>;

template <typename Graph>
static void addReachable(Graph From, BlockSet &Blocks) {
  for (const BasicBlock *BB : depth_first_ext(From, Blocks))
    (void)BB;
}

/// Any warp may do the freeing. So a leak shows only on a branch that the whole
/// CTA takes, ahead of every dealloc and away from them all.
static bool canSkipFree(const BasicBlock &Alloc, const InstructionIndex &Frees,
                        HazardContext &C) {
  BlockSet AfterAlloc, BeforeFree, AfterFree, BeforeReturn;
  addReachable(&Alloc, AfterAlloc);
  for (const Instruction *Free : make_second_range(Frees.all())) {
    addReachable(Inverse<const BasicBlock *>(Free->getParent()), BeforeFree);
    addReachable(Free->getParent(), AfterFree);
  }
  for (const BasicBlock *BB : C.Pos.blocks())
    if (isa<ReturnInst>(BB->getTerminator()))
      addReachable(Inverse<const BasicBlock *>(BB), BeforeReturn);

  return any_of(C.Pos.blocks(), [&](const BasicBlock *BB) {
    const auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
    if (!Branch || !Branch->isConditional() || !AfterAlloc.contains(BB) ||
        AfterFree.contains(BB))
      return false;
    return any_of(successors(BB),
                  [&](const BasicBlock *Succ) {
                    return !BeforeFree.contains(Succ) &&
                           BeforeReturn.contains(Succ) &&
                           canDecideForCTA(Branch->getCondition(),
                                           Succ == Branch->getSuccessor(0));
                  }) &&
           all_of(Frees.all(), [&](auto Free) {
             return C.DT.dominates(BB, Free.second->getParent());
           });
  });
}

static void checkLeak(HazardContext &C) {
  InstructionIndex Allocs = C.select(Action::Allocate, Queue::TensorCore);
  if (Allocs.all().empty() || !isKernelFunction(C.F) || C.HasOpaqueCall)
    return;
  InstructionIndex Frees = C.select(Action::Free, Queue::TensorCore);
  const Instruction &Alloc = *Allocs.all().front().second;
  // One dealloc cannot free two allocations, unless a loop repeats it.
  const Instruction &Last = *Allocs.all().back().second;
  bool IsOneShort = Frees.all().size() == 1 && &Last != &Alloc &&
                    !C.LI.getLoopFor(Frees.all().front().second->getParent()) &&
                    !C.excludeEachOther(Alloc, Last) &&
                    isPotentiallyReachable(&Alloc, &Last, nullptr, &C.DT);
  if (Frees.all().empty() || IsOneShort ||
      canSkipFree(*Alloc.getParent(), Frees, C))
    C.Reporter.report(
        Hazard::TensorMemoryLeak, Alloc,
        "the kernel can end without freeing the tensor memory from " +
            describe(Alloc) + "; add tcgen05.dealloc on every path");
}

/// With one alloc and one dealloc, their counts can be compared.
static void checkColumns(HazardContext &C) {
  SmallVector<const AsyncOp *, 2> Allocs, Frees;
  for (const AsyncOp &Op : C.Ops)
    if (Op.V.F->Does == Action::Allocate || Op.V.F->Does == Action::Free)
      (Op.V.F->Does == Action::Free ? Frees : Allocs).push_back(&Op);
  if (Allocs.size() != 1 || Frees.size() != 1 || !isKernelFunction(C.F) ||
      C.HasOpaqueCall)
    return;
  const AsyncOp &Alloc = *Allocs.front(), &Free = *Frees.front();
  auto *Taken = dyn_cast<ConstantInt>(Alloc.get("columns"));
  auto *Freed = dyn_cast<ConstantInt>(Free.get("columns"));
  if (Taken && Freed && Taken != Freed &&
      C.LI.getLoopFor(Alloc.Call->getParent()) ==
          C.LI.getLoopFor(Free.Call->getParent()))
    C.Reporter.report(Hazard::TensorMemoryLeak, *Free.Call,
                      describe(*Free.Call) + " frees " +
                          Twine(Freed->getZExtValue()) + " columns, but " +
                          Twine(Taken->getZExtValue()) +
                          " were allocated; give both the same count",
                      Alloc.Call, "they are allocated here");
}

/// Only a commit to an mbarrier can tell that the tensor cores are done.
static void checkCompletion(HazardContext &C) {
  InstructionIndex Issues = C.select(Action::Issue, Queue::TensorCore);
  if (Issues.all().empty() || !isKernelFunction(C.F) || C.HasOpaqueCall)
    return;
  bool Commits = !C.select(Action::Commit, Queue::TensorCore).all().empty();
  if (Commits && !C.select(Action::Wait, Queue::Mbarrier).all().empty())
    return;
  const Instruction &Issue = *Issues.all().back().second;
  C.Reporter.report(Hazard::TensorCoreWait, Issue,
                    "nothing waits for " + describe(Issue) + " to end; " +
                        (Commits ? "" : "add tcgen05.commit after it, and ") +
                        "repeat mbarrier.try_wait on the commit's mbarrier "
                        "until it succeeds");
}

void NVPTX::checkTensorMemory(HazardContext &C) {
  checkRelease(C, Queue::TensorLoad, "tcgen05.wait::ld");
  checkRelease(C, Queue::TensorStore, "tcgen05.wait::st");
  checkLeak(C);
  checkColumns(C);
  checkCompletion(C);
}
