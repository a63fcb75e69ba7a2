//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXRepackaging.h"
#include "NVPTXValueSlice.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::NVPTX;

PHINode *NVPTX::createPhi(
    BasicBlock &BB, Type *Ty,
    function_ref<Value *(IRBuilderBase &, BasicBlock *)> Incoming) {
  PHINode *Phi = PHINode::Create(Ty, pred_size(&BB), "", BB.begin());
  for (BasicBlock *Pred : predecessors(&BB)) {
    IRBuilder<> Builder(Pred->getTerminator());
    int Twin = Phi->getBasicBlockIndex(Pred);
    Phi->addIncoming(
        Twin < 0 ? Incoming(Builder, Pred) : Phi->getIncomingValue(Twin), Pred);
  }
  return Phi;
}

static unsigned getNumParts(Type *Ty) {
  if (auto *VectorTy = dyn_cast<FixedVectorType>(Ty))
    return VectorTy->getNumElements();
  return Ty->isArrayTy() ? Ty->getArrayNumElements()
                         : Ty->getStructNumElements();
}

/// Emits lane \p Index of the integer \p V, without the other lanes if it can.
static Value *extractLane(IRBuilderBase &Builder, Value *V, unsigned Index) {
  unsigned Offset = Index * LaneBits;
  if (MaskedValueIsZero(V,
                        APInt::getBitsSet(V->getType()->getIntegerBitWidth(),
                                          Offset, Offset + LaneBits),
                        Builder.GetInsertBlock()->getDataLayout()))
    return Builder.getIntN(LaneBits, 0);
  return Slice{V, Offset}.trace(LaneBits).extract(Builder,
                                                  Builder.getIntNTy(LaneBits));
}

void NVPTX::splitPhi(PHINode &Phi) {
  Type *Ty = Phi.getType();
  bool IsInteger = Ty->isIntegerTy();
  if (IsInteger)
    Ty = FixedVectorType::get(IntegerType::get(Ty->getContext(), LaneBits),
                              getPackedBits(Ty) / LaneBits);
  bool IsVector = Ty->isVectorTy();
  BasicBlock &BB = *Phi.getParent();
  IRBuilder<> After(&BB, BB.getFirstInsertionPt());
  Value *Whole = PoisonValue::get(Ty);
  for (unsigned I = 0, E = getNumParts(Ty); I != E; ++I) {
    Type *PartTy = GetElementPtrInst::getTypeAtIndex(Ty, I);
    Value *Part =
        createPhi(BB, PartTy, [&](IRBuilderBase &B, BasicBlock *Pred) {
          Value *In = Phi.getIncomingValueForBlock(Pred);
          if (IsInteger)
            return extractLane(B, In, I);
          return IsVector ? B.CreateExtractElement(In, I)
                          : B.CreateExtractValue(In, I);
        });
    Whole = IsVector ? After.CreateInsertElement(Whole, Part, I)
                     : After.CreateInsertValue(Whole, Part, I);
  }
  Phi.replaceAllUsesWith(After.CreateBitCast(Whole, Phi.getType()));
  Phi.eraseFromParent();
}

PHINode *NVPTX::joinPhis(ArrayRef<PHINode *> Parts, Type *Ty) {
  if (Parts.front()->getType() == Ty)
    return Parts.front();
  BasicBlock &BB = *Parts.front()->getParent();
  Type *PartTy = Ty->getScalarType();
  if (uint64_t Bits = getPackedBits(Ty) / Parts.size();
      Bits != getPackedBits(PartTy))
    PartTy = IntegerType::get(BB.getContext(), Bits);
  auto *PartsTy = FixedVectorType::get(PartTy, Parts.size());

  PHINode *Phi = createPhi(BB, Ty, [&](IRBuilderBase &B, BasicBlock *Pred) {
    if (Parts.size() == 1)
      return B.CreateBitCast(Parts[0]->getIncomingValueForBlock(Pred), Ty);
    Value *Whole = PoisonValue::get(PartsTy);
    for (auto [I, Part] : enumerate(Parts))
      Whole = B.CreateInsertElement(
          Whole, B.CreateBitCast(Part->getIncomingValueForBlock(Pred), PartTy),
          I);
    return B.CreateBitCast(Whole, Ty);
  });

  IRBuilder<> After(&BB, BB.getFirstInsertionPt());
  Value *Whole = Parts.size() == 1 ? Phi : After.CreateBitCast(Phi, PartsTy);
  for (auto [I, Part] : enumerate(Parts)) {
    Value *Bits =
        Parts.size() == 1 ? Whole : After.CreateExtractElement(Whole, I);
    Part->replaceAllUsesWith(After.CreateBitCast(Bits, Part->getType()));
    Part->eraseFromParent();
  }
  return Phi;
}

bool NVPTX::removeRedundantPhi(PHINode &Phi) {
  Type *ElementTy = Phi.getType()->getScalarType();
  uint64_t Width = getPackedBits(ElementTy);
  if (!Width || Width % LaneBits || Phi.getType()->isScalableTy())
    return false;
  SmallVector<Slice> Elements;
  for (uint64_t Bit = 0, E = getPackedBits(Phi.getType()); Bit != E;
       Bit += Width) {
    Slice &Only = Elements.emplace_back();
    for (Value *In : Phi.incoming_values()) {
      Slice Source = Slice{In, Bit}.trace(Width);
      if (Source == Slice{&Phi, Bit})
        continue;
      if (Only.V && Only != Source)
        return false;
      Only = Source;
    }
  }

  // What every edge brings dominates the block.
  IRBuilder<> Builder(Phi.getParent(), Phi.getParent()->getFirstInsertionPt());
  Value *Whole = PoisonValue::get(Phi.getType());
  for (auto [I, Element] : enumerate(Elements)) {
    Value *V = Element.extract(Builder, ElementTy);
    Whole = Phi.getType()->isVectorTy()
                ? Builder.CreateInsertElement(Whole, V, I)
                : V;
  }
  Phi.replaceAllUsesWith(Whole);
  Phi.eraseFromParent();
  return true;
}

static Value *selectMembers(IRBuilderBase &Builder, Value *Condition, Value *A,
                            Value *B) {
  if (A == B)
    return A;
  if (!A->getType()->isAggregateType())
    return Builder.CreateSelect(Condition, A, B);
  Value *Whole = PoisonValue::get(A->getType());
  for (unsigned I = 0, E = getNumParts(A->getType()); I != E; ++I) {
    auto Member = [&](Value *V) {
      Value *Inserted = FindInsertedValue(V, I);
      return Inserted ? Inserted : Builder.CreateExtractValue(V, I);
    };
    Value *First = Member(A);
    Whole = Builder.CreateInsertValue(
        Whole, selectMembers(Builder, Condition, First, Member(B)), I);
  }
  return Whole;
}

void NVPTX::splitAggregates(BasicBlock &BB) {
  SmallVector<PHINode *> Aggregates;
  do {
    for (PHINode *Phi : std::exchange(Aggregates, {}))
      splitPhi(*Phi);
    for (PHINode &Phi : BB.phis())
      if (Phi.getType()->isAggregateType())
        Aggregates.push_back(&Phi);
  } while (!Aggregates.empty());

  for (Instruction &I : BB) {
    if (!isa<SelectInst>(I) || !I.getType()->isAggregateType())
      continue;
    IRBuilder<> Builder(&I);
    I.replaceAllUsesWith(selectMembers(Builder, I.getOperand(0),
                                       I.getOperand(1), I.getOperand(2)));
  }
}

void NVPTX::forwardInsertions(BasicBlock &BB) {
  for (Instruction &I : BB) {
    Value *Inserted = nullptr;
    if (auto *Extract = dyn_cast<ExtractValueInst>(&I))
      Inserted = FindInsertedValue(Extract->getAggregateOperand(),
                                   Extract->getIndices());
    else if (auto *Extract = dyn_cast<ExtractElementInst>(&I))
      if (auto *Index = dyn_cast<ConstantInt>(Extract->getIndexOperand()))
        Inserted = findScalarElement(Extract->getVectorOperand(),
                                     Index->getLimitedValue(UINT_MAX));
    if (Inserted)
      I.replaceAllUsesWith(Inserted);
  }
}
