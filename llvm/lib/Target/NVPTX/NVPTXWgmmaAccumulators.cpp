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
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;
using namespace llvm::PatternMatch;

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

/// Whether \p V, which \p Phi takes, has parts of an accumulator that are
/// smaller than it.
static bool isTooWide(const PHINode &Phi, Value *V, const Accumulators &Accs) {
  bool IsVector = isa<FixedVectorType>(V->getType());
  if (!isa<Instruction>(V) || !(IsVector || V->getType()->isIntegerTy(32)) ||
      any_of(Phi.incoming_values(),
             [&](Value *In) { return Accs.contains(In); }))
    return false;
  uint64_t Bits = getPackedBits(V->getType());
  for (uint64_t Offset = 0; Offset + LaneBits <= Bits; Offset += LaneBits)
    if (Value *Source = Slice{V, Offset}.trace(LaneBits).V;
        Accs.contains(Source) &&
        (IsVector || Source->getType()->getScalarSizeInBits() == LaneBits))
      return true;
  return false;
}

/// Replaces the phis of \p BB that only repeat a part of an accumulator's phi.
bool Accumulators::removeRepeatedParts(BasicBlock &BB, BasicBlock &Pred) {
  auto GetSource = [&](PHINode &Phi) {
    return findSource(Phi.getIncomingValueForBlock(&Pred), *this);
  };
  SmallDenseMap<Value *, PHINode *> Carriers;
  for (PHINode &Phi : BB.phis())
    if (Value *Acc = contains(&Phi) ? GetSource(Phi).V : nullptr)
      Carriers[Acc] = &Phi;
  if (Carriers.empty())
    return false;

  SmallVector<std::pair<PHINode *, Slice>> Repeats;
  for (PHINode &Phi : BB.phis()) {
    if (Phi.getType()->isVectorTy())
      continue;
    uint64_t Bits = getPackedBits(Phi.getType());
    Slice Source = GetSource(Phi);
    Slice Part = {Carriers.lookup(Source.V), Source.Offset};
    if (Part.V && Part.V->getType() == Source.V->getType() && Bits <= 32 &&
        Part.Offset % Bits == 0 && Part.equals({&Phi, 0}, Bits))
      Repeats.emplace_back(&Phi, Part);
  }
  for (auto [Phi, Part] : Repeats) {
    IRBuilder<> Builder(&BB, BB.getFirstInsertionPt());
    Phi->replaceAllUsesWith(Part.extract(Builder, Phi->getType()));
    Phi->eraseFromParent();
  }
  return !Repeats.empty();
}

static bool hasWait(const BasicBlock *BB) {
  return any_of(*BB, [](const Instruction &I) {
    return getAsyncAction(I, Queue::Wgmma) == Action::Wait;
  });
}

/// A branch that waits for \p Acc and changes some elements leaves phis of only
/// those, its \p Parts. This adds phis for the others, if that is the case.
bool Accumulators::completePhis(Instruction &Acc,
                                MutableArrayRef<PHINode *> Parts,
                                BasicBlock &BB, BasicBlock &Pred) {
  auto *Ty = cast<FixedVectorType>(Acc.getType());
  if (Parts.size() != Ty->getNumElements() ||
      !DT.properlyDominates(Acc.getParent(), &BB) ||
      none_of(predecessors(&BB),
              [&](BasicBlock *Other) {
                return Other != &Pred && hasWait(Other);
              }) ||
      any_of(BB.phis(), [&](PHINode &Phi) {
        return contains(&Phi) &&
               findSource(Phi.getIncomingValueForBlock(&Pred), *this).V == &Acc;
      }))
    return false;

  // Where another accumulator comes in, the other elements are just unused.
  for (PHINode *Part : Parts)
    if (Part && any_of(Part->incoming_values(), [&](Value *In) {
          Value *Source = findSource(In, *this).V;
          return Source && Source != &Acc;
        }))
      return false;

  SmallBitVector IsNew(Parts.size());
  for (auto [Index, Part] : enumerate(Parts)) {
    if (Part)
      continue;
    IsNew.set(Index);
    Part = createPhi(BB, Ty->getElementType(),
                     [&, Lane = Index](IRBuilderBase &B, BasicBlock *) {
                       return B.CreateExtractElement(&Acc, Lane);
                     });
  }
  for (User *U : Acc.users()) {
    uint64_t Index;
    if (match(U, m_ExtractElt(m_Value(), m_ConstantInt(Index))) &&
        Index < Parts.size() && IsNew[Index])
      U->replaceUsesWithIf(Parts[Index], [&](Use &Later) {
        return DT.dominates(&BB, getUsePoint(Later).getParent());
      });
  }
  return true;
}

/// Finds the phis of \p BB that, between them, take a whole accumulator from
/// \p Pred, or a part of one if it \p MayComplete them.
bool Accumulators::gatherPhis(BasicBlock &BB, BasicBlock &Pred,
                              bool MayComplete) {
  if (removeRepeatedParts(BB, Pred))
    return true;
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
    } else if (isTooWide(Phi, In, *this)) {
      TooWide.push_back(&Phi);
    }
  }

  bool Changed = false;
  for (auto &[Key, Parts] : Groups) {
    if (!is_contained(Parts, nullptr))
      Changed |= Values.insert(joinPhis(Parts, Key.first->getType()));
    else if (Key.second == 32 && Groups.contains({Key.first, LaneBits}))
      // Some words travel whole and some in halves.
      copy_if(Parts, std::back_inserter(TooWide), [](PHINode *Phi) {
        return Phi && Phi->getType()->isIntegerTy();
      });
  }
  for (PHINode *Phi : TooWide)
    splitPhi(*Phi);
  if (Changed || !TooWide.empty())
    return true;
  for (auto &[Key, Parts] : Groups)
    if (MayComplete && is_contained(Parts, nullptr) &&
        completePhis(*cast<Instruction>(Key.first), Parts, BB, Pred))
      return Values.insert(joinPhis(Parts, Key.first->getType()));
  return false;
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

Accumulators::Accumulators(Function &F, DominatorTree &DT) : DT(DT) {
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
  auto Gather = [&](BasicBlock &BB, bool MayComplete) {
    bool Gathered = false;
    for (BasicBlock *Pred : predecessors(&BB))
      for (; gatherPhis(BB, *Pred, MayComplete); RemoveRedundantPhis(BB))
        Gathered = true;
    return Gathered;
  };
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (BasicBlock *BB : Blocks)
      Changed |= RemoveRedundantPhis(*BB);
    if (Changed)
      continue;
    for (BasicBlock *BB : Blocks)
      Changed |= Gather(*BB, false);
    if (Changed)
      continue;
    for (BasicBlock *BB : Blocks) {
      Changed |= Gather(*BB, false);
      Changed |= Gather(*BB, true);
    }
  }
  for (BasicBlock *BB : Blocks) {
    forwardInsertions(*BB);
    mergeEqualPhis(*BB);
  }
  relink();
  restoreLoopExits();
  eraseDeadInstructions(F);
}

/// Whether \p V is the same on every trip of \p L.
static bool isInvariant(const Value *V, const Loop &L, unsigned Depth = 0) {
  // CodeGenPrepare sinks a comparison, and a mask under it, to its branch.
  return L.isLoopInvariant(V) ||
         (Depth != 2 && isa<CmpInst, BinaryOperator>(V) &&
          all_of(cast<User>(V)->operand_values(), [&](const Value *Operand) {
            return isInvariant(Operand, L, Depth + 1);
          }));
}

/// \p Exit is taken on the first trip of \p L or never, so what follows it may
/// use the header's phis in place of their first values.
void Accumulators::useHeaderPhis(const Loop &L, Loop::Edge Exit) {
  for (PHINode &Phi : L.getHeader()->phis()) {
    if (!contains(&Phi))
      continue;
    Value *First = Phi.getIncomingValueForBlock(L.getLoopPredecessor());
    Value *Next = Phi.getIncomingValueForBlock(L.getLoopLatch());
    if (contains(First)) {
      replaceDominatedUsesWith(First, &Phi, DT, {Exit.first, Exit.second});
      continue;
    }
    for (PHINode &Merge : Exit.second->phis())
      if (contains(&Merge) && is_contained(Merge.incoming_values(), Next) &&
          Slice{Merge.getIncomingValueForBlock(Exit.first), 0}.equals(
              {First, 0}, getPackedBits(Phi.getType())))
        Merge.setIncomingValueForBlock(Exit.first, &Phi);
  }
}

/// An optimizer may give a loop's exit the first value of an accumulator, which
/// would then need a copy. This gives it the loop's own again.
void Accumulators::restoreLoopExits() {
  LoopInfo LI(DT);
  for (const Loop *L : LI.getLoopsInPreorder()) {
    if (!L->getLoopPredecessor() || !L->getLoopLatch())
      continue;
    SmallVector<Loop::Edge> Exits;
    L->getExitEdges(Exits);
    for (auto [From, To] : Exits)
      if (auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
          Branch && isInvariant(Branch->getCondition(), *L) &&
          DT.dominates(From, L->getLoopLatch()))
        useHeaderPhis(*L, {From, To});
  }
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
