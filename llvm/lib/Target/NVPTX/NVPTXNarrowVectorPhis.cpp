//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// `if (c) d[i] = x` on an accumulator gives a phi of whole vectors. A run of
/// those becomes a chain of selects, which InstCombine ties together where one
/// condition implies another, and then each costs a select for every element.
/// This leaves only the changed elements to the phi.
///
//===----------------------------------------------------------------------===//

#include "NVPTXNarrowVectorPhis.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// Shorter vectors are left to the generic passes.
static constexpr unsigned MinElements = 16;

/// Narrows \p Phi if its value from \p Then is that from \p Head with some
/// elements replaced.
static bool narrow(PHINode &Phi, BasicBlock &Head, BasicBlock &Then) {
  auto *Ty = dyn_cast<FixedVectorType>(Phi.getType());
  if (!Ty || Ty->getNumElements() < MinElements)
    return false;
  Value *Old = Phi.getIncomingValueForBlock(&Head);
  SmallVector<InsertElementInst *> Changes;
  for (Value *V = Phi.getIncomingValueForBlock(&Then); V != Old;
       V = Changes.back()->getOperand(0)) {
    if (!match(V,
               m_OneUse(m_InsertElt(m_Value(), m_Value(), m_ConstantInt()))) ||
        cast<Instruction>(V)->getParent() != &Then)
      return false;
    Changes.push_back(cast<InsertElementInst>(V));
  }

  BasicBlock &Join = *Phi.getParent();
  IRBuilder<> Before(Head.getTerminator());
  IRBuilder<> After(&Join, Join.getFirstInsertionPt());
  Value *Whole = Old;
  for (InsertElementInst *Change : reverse(Changes)) {
    Value *Index = Change->getOperand(2);
    PHINode *Element =
        PHINode::Create(Ty->getElementType(), 2, "", Phi.getIterator());
    Element->addIncoming(Before.CreateExtractElement(Old, Index), &Head);
    Element->addIncoming(Change->getOperand(1), &Then);
    Whole = After.CreateInsertElement(Whole, Element, Index);
  }
  Phi.replaceAllUsesWith(Whole);
  Phi.eraseFromParent();
  for (InsertElementInst *Change : Changes)
    Change->eraseFromParent();
  return true;
}

PreservedAnalyses NVPTXNarrowVectorPhisPass::run(Function &F,
                                                 FunctionAnalysisManager &) {
  bool Changed = false;
  for (BasicBlock &Then : F) {
    BasicBlock *Head = Then.getSinglePredecessor();
    BasicBlock *Join = Then.getSingleSuccessor();
    // Behind a wait, the elements may not be ready to read in Head.
    if (!Head || !Join || Head == Join || !Join->hasNPredecessors(2) ||
        !isa<BranchInst>(Head->getTerminator()) ||
        !is_contained(successors(Head), Join) ||
        any_of(Then, [](Instruction &I) { return I.mayHaveSideEffects(); }))
      continue;
    for (PHINode &Phi : make_early_inc_range(Join->phis()))
      Changed |= narrow(Phi, *Head, Then);
  }
  return Changed ? PreservedAnalyses().preserveSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}
