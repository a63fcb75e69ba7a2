//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXWgmmaAccumulators.h"
#include "NVPTXRepackaging.h"
#include "NVPTXValueSlice.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

void Accumulators::eraseDeadInstructions(Function &F) {
  // Marking what is needed, unlike counting uses, also finds dead cycles of
  // phis.
  SmallPtrSet<const Instruction *, 32> Needed;
  SmallVector<const Instruction *> Worklist;
  auto Need = [&](const Value *V) {
    if (const auto *I = dyn_cast<Instruction>(V); I && Needed.insert(I).second)
      Worklist.push_back(I);
  };
  for (const Instruction &I : instructions(F))
    if (!wouldInstructionBeTriviallyDead(&I))
      Need(&I);
  while (!Worklist.empty())
    for_each(Worklist.pop_back_val()->operand_values(), Need);

  SmallVector<Instruction *> Dead;
  for (Instruction &I : instructions(F))
    if (!Needed.contains(&I))
      Dead.push_back(&I);
  for (Instruction *I : Dead)
    I->dropAllReferences();
  Values.remove_if([&](Instruction *I) { return !Needed.contains(I); });
  for (Instruction *I : Dead)
    I->eraseFromParent();
}

/// Where all of \p V lies in one accumulator, or a null slice.
static Slice findSource(Value *V, const Accumulators &Accs) {
  uint64_t Bits = getPackedBits(V->getType());
  if (!Bits || Bits % LaneBits)
    return {};
  if (Accs.contains(V))
    return {V, 0};
  Slice First = Slice{V, 0}.trace(LaneBits);
  if (!Accs.contains(First.V))
    return {};
  for (uint64_t Offset = LaneBits; Offset != Bits; Offset += LaneBits)
    if (Slice{V, Offset}.trace(LaneBits) !=
        Slice{First.V, First.Offset + Offset})
      return {};
  return First;
}

static bool hasAccumulatorBits(Value *V, const Accumulators &Accs) {
  if (!isa<Instruction>(V))
    return false;
  uint64_t Bits = getPackedBits(V->getType());
  for (uint64_t Offset = 0; Offset + LaneBits <= Bits; Offset += LaneBits)
    if (Accs.contains(Slice{V, Offset}.trace(LaneBits).V))
      return true;
  return false;
}

/// Finds the phis of \p BB that, between them, take a whole accumulator from
/// \p Pred.
bool Accumulators::gatherPhis(BasicBlock &BB, BasicBlock &Pred) {
  MapVector<std::pair<Value *, uint64_t>, SmallVector<PHINode *, 0>> Groups;
  SmallVector<PHINode *> TooWide;
  for (PHINode &Phi : BB.phis()) {
    if (contains(&Phi))
      continue;
    Type *Ty = Phi.getType();
    Value *In = Phi.getIncomingValueForBlock(&Pred);
    uint64_t Bits = getPackedBits(Ty);
    Slice Source = findSource(In, *this);
    uint64_t Total = Source.V ? getPackedBits(Source.V->getType()) : 0;
    if (Source.V && (Bits == Total || !Ty->isVectorTy())) {
      if (Source.Offset % Bits || Total % Bits)
        continue;
      auto &Parts = Groups[{Source.V, Bits}];
      Parts.resize(Total / Bits);
      if (!Parts[Source.Offset / Bits])
        Parts[Source.Offset / Bits] = &Phi;
    } else if (isa<FixedVectorType>(Ty) && hasAccumulatorBits(In, *this)) {
      TooWide.push_back(&Phi);
    }
  }

  bool Changed = !TooWide.empty();
  for (auto &[Key, Parts] : Groups)
    if (!is_contained(Parts, nullptr))
      Changed |= Values.insert(joinPhis(Parts, Key.first->getType()));
  for (PHINode *Phi : TooWide)
    splitPhi(*Phi);
  return Changed;
}

/// Makes each link that is an accumulator in disguise use it directly.
void Accumulators::relink() {
  for (Instruction *Acc : Values) {
    for (Use &U : Acc->operands()) {
      if (!isLink(U))
        continue;
      Slice Source = findSource(U, *this);
      if (Source.V && Source.V->getType() == U->getType())
        U.set(Source.V);
    }
  }
}

/// Optimizers leave twin cycles of phis, and a twin would be a copy in flight.
void Accumulators::mergeEqualPhis(BasicBlock &BB) {
  SmallVector<PHINode *> Distinct;
  for (PHINode &Phi : make_early_inc_range(BB.phis())) {
    if (!contains(&Phi))
      continue;
    auto *Twin = find_if(Distinct, [&](PHINode *Other) {
      return Other->getType() == Phi.getType() &&
             Slice{Other, 0}.equals({&Phi, 0}, getPackedBits(Phi.getType()));
    });
    if (Twin == Distinct.end()) {
      Distinct.push_back(&Phi);
      continue;
    }
    Phi.replaceAllUsesWith(*Twin);
    Values.remove(&Phi);
    Phi.eraseFromParent();
  }
}

Accumulators::Accumulators(Function &F) {
  ReversePostOrderTraversal<Function *> Blocks(&F);
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : *BB)
      if (getAsyncAction(I, Queue::Wgmma) == Action::Issue)
        Wgmmas.push_back(cast<CallInst>(&I));
  if (Wgmmas.empty())
    return;
  Values.insert_range(Wgmmas);
  // An aggregate may hold an accumulator beside other things, and taking one of
  // those out must not count as a use of it.
  for (BasicBlock *BB : Blocks)
    splitAggregates(*BB);
  for (BasicBlock *BB : Blocks)
    forwardInsertions(*BB);

  // A redundant phi would be a second name for an accumulator, and so a copy.
  auto RemoveRedundantPhis = [&](BasicBlock &BB) {
    bool Removed = false;
    for (PHINode &Phi : make_early_inc_range(BB.phis()))
      Removed |= !contains(&Phi) && removeRedundantPhi(Phi);
    return Removed;
  };
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (BasicBlock *BB : Blocks)
      Changed |= RemoveRedundantPhis(*BB);
    if (Changed)
      continue;
    for (BasicBlock *BB : Blocks)
      for (BasicBlock *Pred : predecessors(BB))
        for (; gatherPhis(*BB, *Pred); RemoveRedundantPhis(*BB))
          Changed = true;
  }
  for (BasicBlock *BB : Blocks) {
    forwardInsertions(*BB);
    mergeEqualPhis(*BB);
  }
  relink();
  eraseDeadInstructions(F);
}

const Instruction *AccumulatorFlight::findPending(const Instruction &Acc,
                                                  const BasicBlock &Block,
                                                  unsigned At) {
  struct Cursor {
    const Instruction *V;
    const BasicBlock *BB;
    unsigned Position, Slack;
  };
  SmallVector<Cursor> Worklist = {{&Acc, &Block, At, AsyncTimeline::Unbounded}};
  SmallDenseMap<Place, unsigned, 8> Visited;
  // Breadth first, since only the answer that it is done is remembered.
  for (unsigned Next = 0; Next != Worklist.size(); ++Next) {
    auto [V, BB, Position, Slack] = Worklist[Next];
    bool IsHere = V->getParent() == BB;
    Slack =
        Timeline.goBack(IsHere ? Pos.of(V) : Pos.begin(BB), Position, Slack);
    if (!Slack)
      continue;
    if (IsHere && !isa<PHINode>(V))
      return V;
    for (const BasicBlock *Pred : predecessors(BB)) {
      const Value *In = V->DoPHITranslation(BB, Pred);
      if (!Accs.contains(In))
        continue;
      Place Key(cast<Instruction>(In), Pred);
      if (Slack > std::max(Done.lookup(Key), Visited.lookup(Key))) {
        Visited[Key] = Slack;
        Worklist.push_back({Key.first, Pred, Pos.end(Pred), Slack});
      }
    }
  }
  for (auto [Key, Slack] : Visited)
    Done[Key] = Slack;
  return nullptr;
}
