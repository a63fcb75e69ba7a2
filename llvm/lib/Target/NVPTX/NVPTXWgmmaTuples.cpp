//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXWgmmaTuples.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::NVPTX;

#define DEBUG_TYPE "nvptx-wgmma-pinning"

static void remark(const Instruction &At, StringRef Name, StringRef Message) {
  OptimizationRemarkEmitter(At.getFunction(), nullptr).emit([&] {
    return OptimizationRemarkMissed(DEBUG_TYPE, Name, &At) << Message;
  });
}

const PostDominatorTree &TupleSchedule::getPostDominators() {
  if (!PDT)
    PDT.emplace(F);
  return *PDT;
}

BasicBlock *TupleSchedule::getDominator(const BasicBlock *BB) const {
  const DomTreeNode *Node = DT.getNode(BB)->getIDom();
  return Node ? Node->getBlock() : nullptr;
}

PinnedRange::Point TupleSchedule::getLinkPoint(const Use &Link) const {
  const Instruction &At = getUsePoint(Link);
  return {At.getParent(),
          At.isTerminator() ? Pos.end(At.getParent()) : Pos.of(&At)};
}

TupleSchedule::Builder TupleSchedule::getBuilder(Instruction &At) {
  return Builder(At.getContext(), ConstantFolder(),
                 IRBuilderCallbackInserter([this, &At](Instruction *I) {
                   I->insertBefore(At.getIterator());
                   I->setDebugLoc(At.getDebugLoc());
                   Pos.setBefore(I, &At);
                 }));
}

Tuple &TupleSchedule::createTuple(Type *Ty) {
  unsigned First =
      Tuples.empty() ? 0 : Tuples.back().First + Tuples.back().NumWords;
  Tuple &T = Tuples.emplace_back();
  T.First = First;
  T.NumWords = getPackedBits(Ty) / 32;
  return T;
}

Value *TupleSchedule::read(IRBuilderBase &Builder, Tuple &T, unsigned Word) {
  return T.Moves.emplace_back(
      Builder.CreateCall(getIntrinsic(Intrinsic::nvvm_internal_pinned_read),
                         Builder.getInt32(T.First + Word)));
}

void TupleSchedule::write(IRBuilderBase &Builder, Tuple &T, unsigned Word,
                          Slice Source) {
  T.Moves.push_back(
      Builder.CreateCall(getIntrinsic(Intrinsic::nvvm_internal_pinned_write),
                         {Builder.getInt32(T.First + Word),
                          Source.extract(Builder, Builder.getInt32Ty())}));
}

void TupleSchedule::write(Instruction &At, Tuple &T, unsigned Word,
                          Slice Source) {
  if (isa<UndefValue>(Source.V)) {
    T.HasUndefinedWords = true;
    return;
  }
  Builder B = getBuilder(At);
  write(B, T, Word, Source);
}

void TupleSchedule::writeOnEdge(BasicBlock &From, BasicBlock &To, Tuple &T,
                                unsigned Word, Slice Source) {
  if (From.getUniqueSuccessor() || isa<UndefValue>(Source.V))
    write(*From.getTerminator(), T, Word, Source);
  else
    EdgeWrites[{&From, &To}].push_back({&T, Word, Source});
}

void TupleSchedule::drainBefore(Instruction &At, Drain Reason) {
  Drains.push_back(Reason);
  remark(At, "AddedWait",
         "waiting for every wgmma here, since a register of one that may be in "
         "flight is used");
  Builder B = getBuilder(At);
  Timeline.insert(*B.CreateCall(
      getIntrinsic(Intrinsic::nvvm_wgmma_commit_group_sync_aligned)));
  Timeline.insert(
      *B.CreateCall(getIntrinsic(Intrinsic::nvvm_wgmma_wait_group_sync_aligned),
                    B.getInt64(0)));
}

/// Whether some path reaches \p Wgmma with no fence, from the entry or from a
/// move among the \p Uses of its tuple. An earlier wgmma among them has had its
/// own check.
static bool needsFence(const Instruction &Wgmma, const InstructionIndex &Uses,
                       const Positions &Pos, const AsyncTimeline &Timeline) {
  SmallVector<PinnedRange::Point> Worklist = {
      {Wgmma.getParent(), Pos.of(&Wgmma)}};
  SmallPtrSet<const BasicBlock *, 8> Visited;
  while (!Worklist.empty()) {
    auto [BB, End] = Worklist.pop_back_val();
    const Instruction *Fence = Timeline.fences().last(Pos.begin(BB), End);
    if (const auto *Use =
            Uses.last(Fence ? Pos.of(Fence) : Pos.begin(BB), End)) {
      if (getAsyncAction(*Use, nvvm::async::Queue::Wgmma) ==
          nvvm::async::Action::None)
        return true;
    } else if (!Fence) {
      if (BB->isEntryBlock())
        return true;
      for (const BasicBlock *Pred : predecessors(BB))
        if (Visited.insert(Pred).second)
          Worklist.emplace_back(Pred, Pos.end(Pred));
    }
  }
  return false;
}

SmallVector<Instruction *> TupleSchedule::addMissingFences() {
  Positions Final(F);
  AsyncTimeline Fences(Final, nvvm::async::Queue::Wgmma);
  SetVector<Instruction *> Unfenced;
  SmallVector<Instruction *> AtFault;
  for (Tuple &T : Tuples) {
    SmallVector<Instruction *, 0> Users = std::move(T.Moves);
    append_range(Users, make_second_range(T.Wgmmas.all()));
    sort(Users, [&](auto *A, auto *B) { return Final.of(A) < Final.of(B); });
    InstructionIndex Uses;
    for (Instruction *User : Users)
      Uses.insert(Final.of(User), User);
    for (Instruction *Wgmma : make_second_range(T.Wgmmas.all())) {
      if (!needsFence(*Wgmma, Uses, Final, Fences))
        continue;
      Unfenced.insert(Wgmma);
      if (!T.IsWrittenLate)
        AtFault.push_back(Wgmma);
    }
  }
  for (Instruction *Wgmma : Unfenced) {
    remark(*Wgmma, "AddedFence",
           "adding a wgmma.fence here, since none may follow the last access "
           "to this wgmma's registers");
    IRBuilder<>(Wgmma).CreateCall(
        getIntrinsic(Intrinsic::nvvm_wgmma_fence_sync_aligned));
  }
  return AtFault;
}

SmallVector<Instruction *> TupleSchedule::finish() {
  for (auto &[Edge, Writes] : EdgeWrites) {
    BasicBlock *Middle = SplitBlockPredecessors(Edge.second, Edge.first, "");
    IRBuilder<> Builder(Middle->getTerminator());
    for (auto [T, Word, Source] : Writes)
      write(Builder, *T, Word, Source);
  }
  SmallVector<Instruction *> Unfenced = addMissingFences();

  // Every register needs a definition, though this one emits nothing.
  IRBuilder<> Entry(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (Tuple &T : Tuples)
    for (unsigned Word = 0; T.HasUndefinedWords && Word != T.NumWords; ++Word)
      write(Entry, T, Word, {UndefValue::get(Entry.getInt32Ty()), 0});
  return Unfenced;
}
