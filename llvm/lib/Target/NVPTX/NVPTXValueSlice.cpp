//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXValueSlice.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include <set>

using namespace llvm;
using namespace llvm::NVPTX;

uint64_t NVPTX::getPackedBits(Type *Ty) {
  if (Ty->isArrayTy())
    return Ty->getArrayNumElements() * getPackedBits(Ty->getArrayElementType());
  if (!Ty->isStructTy())
    return Ty->getPrimitiveSizeInBits().getKnownMinValue();
  uint64_t Bits = 0;
  for (Type *Member : Ty->subtypes())
    Bits += getPackedBits(Member);
  return Bits;
}

static uint64_t getMemberOffset(Type *Ty, ArrayRef<unsigned> Indices) {
  uint64_t Offset = 0;
  for (unsigned Index : Indices) {
    if (Ty->isArrayTy()) {
      Ty = Ty->getArrayElementType();
      Offset += Index * getPackedBits(Ty);
      continue;
    }
    for (Type *Member : Ty->subtypes().take_front(Index))
      Offset += getPackedBits(Member);
    Ty = Ty->getStructElementType(Index);
  }
  return Offset;
}

/// Where element \p Index of \p Vector starts, if that is known.
static std::optional<uint64_t> getElementOffset(Value *Vector, Value *Index) {
  auto *Ty = dyn_cast<FixedVectorType>(Vector->getType());
  auto *C = dyn_cast<ConstantInt>(Index);
  if (!Ty || !C || C->uge(Ty->getNumElements()))
    return std::nullopt;
  return C->getZExtValue() * Ty->getScalarSizeInBits();
}

/// The bits at \p Offset in \p I, which puts its second operand at \p Start.
static Slice throughInsert(Instruction &I, uint64_t Start, uint64_t Offset,
                           uint64_t Width) {
  uint64_t End = Start + getPackedBits(I.getOperand(1)->getType());
  if (Start <= Offset && Offset + Width <= End)
    return {I.getOperand(1), Offset - Start};
  if (Offset + Width <= Start || End <= Offset)
    return {I.getOperand(0), Offset};
  return {};
}

static Slice throughShuffle(ShuffleVectorInst &I, uint64_t Offset,
                            uint64_t Width) {
  auto *SourceTy = dyn_cast<FixedVectorType>(I.getOperand(0)->getType());
  if (!SourceTy)
    return {};
  unsigned Bits = SourceTy->getScalarSizeInBits();
  int Length = SourceTy->getNumElements();
  ArrayRef<int> Lanes = I.getShuffleMask().slice(
      Offset / Bits, divideCeil(Offset % Bits + Width, Bits));
  for (auto [N, Lane] : enumerate(Lanes))
    if (Lane < 0 || Lane != Lanes[0] + int(N) ||
        Lane / Length != Lanes[0] / Length)
      return {};
  return {I.getOperand(Lanes[0] / Length),
          uint64_t(Lanes[0] % Length) * Bits + Offset % Bits};
}

/// The same for \p I, which may pack or unpack the halves of an integer.
static Slice throughInteger(Instruction &I, uint64_t Offset, uint64_t Width) {
  using namespace PatternMatch;
  unsigned Bits = I.getType()->getIntegerBitWidth();
  if (Offset + Width > Bits)
    return {};
  APInt Wanted = APInt::getBitsSet(Bits, Offset, Offset + Width);
  Value *X, *Y;
  const APInt *C;
  if (match(&I, m_CombineOr(m_Trunc(m_Value(X)), m_ZExt(m_Value(X)))) &&
      Offset + Width <= getPackedBits(X->getType()))
    return {X, Offset};
  if (match(&I, m_LShr(m_Value(X), m_APInt(C))) && C->ule(Wanted.countl_zero()))
    return {X, Offset + C->getZExtValue()};
  if (match(&I, m_Shl(m_Value(X), m_APInt(C))) && C->ule(Offset))
    return {X, Offset - C->getZExtValue()};
  if (match(&I, m_And(m_Value(X), m_APInt(C))) && Wanted.isSubsetOf(*C))
    return {X, Offset};
  if (match(&I, m_Or(m_Value(X), m_Value(Y)))) {
    if (MaskedValueIsZero(Y, Wanted, I.getDataLayout()))
      return {X, Offset};
    if (MaskedValueIsZero(X, Wanted, I.getDataLayout()))
      return {Y, Offset};
  }
  return {};
}

/// The same bits in an operand of the value, or a null slice.
static Slice stepBack(Slice S, uint64_t Width) {
  auto *I = dyn_cast<Instruction>(S.V);
  if (!I)
    return {};
  switch (I->getOpcode()) {
  case Instruction::BitCast:
  case Instruction::Freeze:
    return {I->getOperand(0), S.Offset};
  case Instruction::ExtractElement:
    if (auto Start = getElementOffset(I->getOperand(0), I->getOperand(1)))
      return {I->getOperand(0), *Start + S.Offset};
    return {};
  case Instruction::InsertElement:
    if (auto Start = getElementOffset(I, I->getOperand(2)))
      return throughInsert(*I, *Start, S.Offset, Width);
    return {};
  case Instruction::ShuffleVector:
    return throughShuffle(*cast<ShuffleVectorInst>(I), S.Offset, Width);
  case Instruction::ExtractValue:
    return {I->getOperand(0),
            S.Offset +
                getMemberOffset(I->getOperand(0)->getType(),
                                cast<ExtractValueInst>(I)->getIndices())};
  case Instruction::InsertValue:
    return throughInsert(
        *I,
        getMemberOffset(I->getType(), cast<InsertValueInst>(I)->getIndices()),
        S.Offset, Width);
  default:
    return I->getType()->isIntegerTy() ? throughInteger(*I, S.Offset, Width)
                                       : Slice();
  }
}

static std::optional<uint64_t> getConstantLane(Slice S) {
  auto *C = dyn_cast<Constant>(S.V);
  unsigned Bits = S.V->getType()->getScalarSizeInBits();
  if (!C || Bits < LaneBits)
    return std::nullopt;
  if (C->getType()->isVectorTy())
    C = C->getAggregateElement(S.Offset / Bits);
  if (!isa_and_nonnull<ConstantInt, ConstantFP>(C))
    return std::nullopt;
  APInt Element = isa<ConstantInt>(C)
                      ? cast<ConstantInt>(C)->getValue()
                      : cast<ConstantFP>(C)->getValue().bitcastToAPInt();
  return Element.extractBitsAsZExtValue(LaneBits, S.Offset % Bits);
}

Slice Slice::trace(uint64_t Width) const {
  Slice Best = *this;
  for (Slice S = *this; (S = stepBack(S, Width)).V;)
    if (Type *Ty = S.V->getType(); !Ty->isAggregateType() &&
                                   S.Offset % Width == 0 &&
                                   getPackedBits(Ty) % Width == 0)
      Best = S;
  return Best;
}

bool Slice::equals(Slice Other, uint64_t Width) const {
  constexpr unsigned MaxPhiPairs = 1 << 14;
  SmallVector<std::tuple<Slice, Slice, uint64_t>> Worklist = {
      {*this, Other, Width}};
  // Phis are assumed equal until one of their inputs shows otherwise.
  std::set<std::tuple<Slice, Slice, uint64_t>> Assumed;
  while (!Worklist.empty()) {
    auto [A, B, Bits] = Worklist.pop_back_val();
    A = A.trace(Bits);
    B = B.trace(Bits);
    if (A == B)
      continue;
    auto *PhiA = dyn_cast<PHINode>(A.V), *PhiB = dyn_cast<PHINode>(B.V);
    if (PhiA && PhiB && PhiA->getParent() == PhiB->getParent() &&
        Assumed.size() != MaxPhiPairs) {
      if (Assumed.insert({A, B, Bits}).second)
        for (BasicBlock *Pred : PhiA->blocks())
          Worklist.push_back({{PhiA->getIncomingValueForBlock(Pred), A.Offset},
                              {PhiB->getIncomingValueForBlock(Pred), B.Offset},
                              Bits});
    } else if (Bits > LaneBits) {
      for (uint64_t Lane = 0; Lane != Bits; Lane += LaneBits)
        Worklist.push_back(
            {{A.V, A.Offset + Lane}, {B.V, B.Offset + Lane}, LaneBits});
    } else if (std::optional<uint64_t> Lane = getConstantLane(A);
               !Lane || Lane != getConstantLane(B)) {
      return false;
    }
  }
  return true;
}

Value *Slice::extract(IRBuilderBase &Builder, Type *Ty) const {
  uint64_t Bits = getPackedBits(Ty);
  uint64_t Length = getPackedBits(V->getType()) / Bits;
  if (Length == 1)
    return Builder.CreateBitCast(V, Ty);
  Value *Parts = V;
  if (V->getType()->getScalarSizeInBits() != Bits)
    Parts = Builder.CreateBitCast(V, FixedVectorType::get(Ty, Length));
  return Builder.CreateBitCast(
      Builder.CreateExtractElement(Parts, Offset / Bits), Ty);
}
