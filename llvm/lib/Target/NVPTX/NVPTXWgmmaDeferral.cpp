//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// In SSA form the result of a wgmma looks ready at once, so optimizers lift
/// pure uses of it above the wait. They cannot lift what has side effects. So
/// if the program was right as written, sinking each "early" instruction to its
/// first user that is not early puts it behind the wait again.
///
/// A phi cannot sink. When an optimizer has made phi(f(acc), x), the phi that
/// it came from is restored: select(came from there, f(phi(acc)), phi(x)).
///
//===----------------------------------------------------------------------===//

#include "NVPTXWgmmaDeferral.h"
#include "NVPTXWgmmaAccumulators.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::NVPTX;

/// How many phis in a row an early value is taken through. In a program that
/// really does use an accumulator in flight, it can go round a loop for ever.
static constexpr unsigned MaxPhiDepth = 6;

bool NVPTX::isMovable(const Instruction &I) {
  if (I.isTerminator() || isa<PHINode, AllocaInst>(I) || I.mayHaveSideEffects())
    return false;
  if (const auto *Call = dyn_cast<CallBase>(&I); Call && Call->isConvergent())
    return false;
  return !I.mayReadFromMemory() ||
         I.hasMetadata(LLVMContext::MD_invariant_load);
}

namespace {
class Deferral {
public:
  Deferral(Function &F, Accumulators &Accs, const DominatorTree &DT);

  /// Returns whether there was any phi to restore.
  bool restorePhis();
  void sink();

private:
  using Roots = SmallVector<const Instruction *, 2>;
  using Edge = std::pair<BasicBlock *, BasicBlock *>;

  bool isEarly(const Value *V) const { return Early.contains(V); }
  void addPendingRoots(const Use &U, Roots &Found);
  SmallVector<Instruction *>
  getEarlyTree(Value *V, function_ref<bool(Value *)> Skip) const;
  Value *carry(Value *V, Edge E);
  Value *recompute(Value *V, Edge E, IRBuilderBase &Builder);
  void sinkTo(Use &U);

  Accumulators &Accs;
  const DominatorTree &DT;
  Positions Pos;
  AsyncTimeline Timeline;
  AccumulatorFlight Flight;
  /// The early instructions, each with the accumulators that make it so.
  DenseMap<const Value *, Roots> Early;
  DenseMap<std::pair<Value *, Edge>, Value *> Carried;
  /// The new phis of accumulators, for the phi that is being restored.
  SmallVector<PHINode *> Carriers;
  DenseMap<Value *, Instruction *> LatestCopy;
};
} // namespace

Deferral::Deferral(Function &F, Accumulators &Accs, const DominatorTree &DT)
    : Accs(Accs), DT(DT), Pos(F), Timeline(Pos, nvvm::async::Queue::Wgmma),
      Flight(Accs, Pos, Timeline) {
  for (BasicBlock *BB : Pos.blocks()) {
    for (Instruction &I : *BB) {
      if (!isMovable(I))
        continue;
      Roots Found;
      for (const Use &U : I.operands())
        addPendingRoots(U, Found);
      if (!Found.empty())
        Early[&I] = std::move(Found);
    }
  }
}

/// Adds the accumulators that \p U depends on and that are in flight there.
void Deferral::addPendingRoots(const Use &U, Roots &Found) {
  auto Add = [&](const Instruction *Acc) {
    if (!is_contained(Found, Acc) && Flight.findPending(*Acc, getUsePoint(U)))
      Found.push_back(Acc);
  };
  if (Accs.contains(U))
    Add(cast<Instruction>(U));
  else if (auto It = Early.find(U); It != Early.end())
    for_each(It->second, Add);
}

/// The early instructions that compute \p V, operands first.
SmallVector<Instruction *>
Deferral::getEarlyTree(Value *V, function_ref<bool(Value *)> Skip) const {
  SetVector<Instruction *> Tree;
  auto Visit = [&](Value *V) {
    if (isEarly(V) && !Skip(V))
      Tree.insert(cast<Instruction>(V));
  };
  Visit(V);
  for (unsigned I = 0; I != Tree.size(); ++I)
    for_each(Tree[I]->operand_values(), Visit);
  SmallVector<Instruction *> Sorted(Tree.getArrayRef());
  sort(Sorted, [&](auto *A, auto *B) { return Pos.of(A) < Pos.of(B); });
  return Sorted;
}

/// A phi that is \p V when coming from \p Pred, and else \p Otherwise.
static PHINode *createEdgePhi(Value *V, Value *Otherwise, BasicBlock *Pred,
                              BasicBlock *BB) {
  PHINode *Phi = PHINode::Create(V->getType(), pred_size(BB), "", BB->begin());
  for (BasicBlock *From : predecessors(BB))
    Phi->addIncoming(From == Pred ? V : Otherwise, From);
  return Phi;
}

/// A value that equals \p V after edge \p E.
Value *Deferral::carry(Value *V, Edge E) {
  auto [Pred, BB] = E;
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return V;
  Value *&Result = Carried[{V, E}];
  if (Result)
    return Result;
  // A second phi of one accumulator would need a copy of it in flight.
  if (Accs.contains(V))
    for (PHINode &Phi : BB->phis())
      if (Accs.contains(&Phi) && Phi.getIncomingValueForBlock(Pred) == V)
        return Result = &Phi;
  if (!Accs.contains(V) && DT.properlyDominates(I->getParent(), BB))
    return V;
  // What one phi merges was one variable, so one phi carries it on every edge.
  for (PHINode *Phi : Carriers) {
    if (Accs.contains(V) && Phi->getType() == V->getType() &&
        isa<PoisonValue>(Phi->getIncomingValueForBlock(Pred))) {
      Phi->setIncomingValueForBlock(Pred, V);
      return Result = Phi;
    }
  }
  PHINode *Phi = createEdgePhi(V, PoisonValue::get(V->getType()), Pred, BB);
  if (Accs.contains(V)) {
    Accs.insert(*Phi);
    Carriers.push_back(Phi);
  }
  return Result = Phi;
}

/// Computes \p V again after edge \p E.
Value *Deferral::recompute(Value *V, Edge E, IRBuilderBase &Builder) {
  SmallDenseMap<Value *, Value *> Copies;
  for (Instruction *I : getEarlyTree(V, [](Value *) { return false; })) {
    Instruction *Copy = I->clone();
    for (Use &U : Copy->operands())
      U.set(isEarly(U) ? Copies.at(U) : carry(U, E));
    Copy->dropUBImplyingAttrsAndMetadata();
    Copies[I] = Builder.Insert(Copy);
  }
  return isEarly(V) ? Copies.at(V) : carry(V, E);
}

bool Deferral::restorePhis() {
  MapVector<PHINode *, SmallSetVector<BasicBlock *, 2>> Work;
  for (BasicBlock *BB : Pos.blocks()) {
    for (PHINode &Phi : BB->phis()) {
      if (Accs.contains(&Phi))
        continue;
      for (Use &U : Phi.incoming_values()) {
        Roots Found;
        addPendingRoots(U, Found);
        if (!Found.empty() &&
            all_of(
                getEarlyTree(U, [](Value *) { return false; }),
                [](Instruction *I) { return isSafeToSpeculativelyExecute(I); }))
          Work[&Phi].insert(Phi.getIncomingBlock(U));
      }
    }
  }

  // The phis are replaced last, so the trees are recomputed as they were.
  SmallVector<std::pair<PHINode *, Value *>> Replacements;
  DenseMap<Edge, Value *> CameFrom;
  for (auto &[Phi, Preds] : Work) {
    BasicBlock *BB = Phi->getParent();
    IRBuilder<> Builder(BB, BB->getFirstInsertionPt());
    auto *Rest = cast<PHINode>(Phi->clone());
    Rest->insertBefore(BB->begin());
    Value *Result = Rest;
    Carriers.clear();
    for (BasicBlock *Pred : Preds) {
      Value *&Taken = CameFrom[{Pred, BB}];
      if (!Taken)
        Taken = createEdgePhi(Builder.getTrue(), Builder.getFalse(), Pred, BB);
      Value *V =
          recompute(Phi->getIncomingValueForBlock(Pred), {Pred, BB}, Builder);
      Result = Builder.CreateSelect(Taken, V, Result);
      Rest->setIncomingValueForBlock(Pred, PoisonValue::get(Phi->getType()));
    }
    Replacements.emplace_back(Phi, Result);
  }
  for (auto [Phi, Result] : Replacements) {
    Phi->replaceAllUsesWith(Result);
    Phi->eraseFromParent();
  }
  return !Work.empty();
}

/// Gives \p U a copy of its early value. Uses come in program order, so an
/// earlier copy serves if its block dominates.
void Deferral::sinkTo(Use &U) {
  if (!isEarly(U))
    return;
  Instruction &At = getUsePoint(U);
  auto HasCopy = [&](Value *V) {
    Instruction *Copy = LatestCopy.lookup(V);
    return Copy && DT.dominates(Copy->getParent(), At.getParent());
  };
  for (Instruction *I : getEarlyTree(U, HasCopy)) {
    Instruction *Copy = I->clone();
    for (Use &Operand : Copy->operands())
      if (isEarly(Operand))
        Operand.set(LatestCopy.at(Operand));
    Copy->insertBefore(At.getIterator());
    LatestCopy[I] = Copy;
  }
  U.set(LatestCopy.at(U));
}

void Deferral::sink() {
  if (Early.empty())
    return;
  for (BasicBlock *BB : Pos.blocks()) {
    for (Instruction &I : *BB)
      if (!isa<PHINode>(I) && !isEarly(&I))
        for (Use &U : I.operands())
          sinkTo(U);
    for (BasicBlock *Succ : successors(BB))
      for (PHINode &Phi : Succ->phis())
        for (Use &U : Phi.incoming_values())
          if (Phi.getIncomingBlock(U) == BB)
            sinkTo(U);
  }
  Accs.eraseDeadInstructions(*Pos.blocks().front()->getParent());
}

void NVPTX::deferAccumulatorUses(Function &F, Accumulators &Accs,
                                 const DominatorTree &DT) {
  for (unsigned Depth = 0;; ++Depth) {
    Deferral Round(F, Accs, DT);
    if (Depth == MaxPhiDepth || !Round.restorePhis())
      return Round.sink();
    Accs.eraseDeadInstructions(F);
  }
}
