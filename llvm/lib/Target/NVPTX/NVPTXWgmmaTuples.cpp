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

Function *TupleSchedule::getIntrinsic(Intrinsic::ID ID, Type *Overload) {
  Function *&Known = Intrinsics[{ID, Overload}];
  if (!Known)
    Known = Intrinsic::getOrInsertDeclaration(
        F.getParent(), ID, Overload ? ArrayRef(Overload) : ArrayRef<Type *>());
  return Known;
}

Value *TupleSchedule::read(IRBuilderBase &Builder, Tuple &T, unsigned Word,
                           Type *Ty) {
  return T.Moves.emplace_back(
      Builder.CreateCall(getIntrinsic(Intrinsic::nvvm_internal_pinned_read, Ty),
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

/// The wgmmas of \p T that some path reaches with no fence, from a move of \p T
/// or from the entry. The fence that one gets serves those after it.
static SmallSetVector<Instruction *, 2>
findUnfenced(const Tuple &T, const Positions &Pos,
             const InstructionIndex &Fences) {
  InstructionIndex Wgmmas;
  for (Instruction *Wgmma : make_second_range(T.Wgmmas.all()))
    Wgmmas.insert(Pos.of(Wgmma), Wgmma);
  SmallVector<PinnedRange::Point> Worklist;
  for (const Instruction *Move : T.Moves)
    Worklist.emplace_back(Move->getParent(), Pos.of(Move));
  if (T.HasUndefinedWords)
    Worklist.emplace_back(Pos.blocks().front(), 0);

  SmallSetVector<Instruction *, 2> Unfenced;
  SmallPtrSet<const BasicBlock *, 8> Visited;
  while (!Worklist.empty()) {
    auto [BB, From] = Worklist.pop_back_val();
    auto Later = Fences.between(From, Pos.end(BB));
    auto Reached =
        Wgmmas.between(From, Later.empty() ? Pos.end(BB) : Later.front().first);
    if (!Reached.empty())
      Unfenced.insert(Reached.front().second);
    else if (Later.empty())
      for (const BasicBlock *Succ : successors(BB))
        if (Visited.insert(Succ).second)
          Worklist.emplace_back(Succ, Pos.begin(Succ));
  }
  return Unfenced;
}

SmallVector<Instruction *> TupleSchedule::addMissingFences() {
  Positions Final(F);
  AsyncTimeline Fences(Final, nvvm::async::Queue::Wgmma);
  SetVector<Instruction *> Unfenced;
  SmallVector<Instruction *> AtFault;
  for (const Tuple &T : Tuples) {
    for (Instruction *Wgmma : findUnfenced(T, Final, Fences.fences())) {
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
