//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXWarpEvaluator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::NVPTX;

static constexpr unsigned MaxDepth = 48;
static constexpr unsigned MaxGuards = 8;

static const BasicBlock *getBlock(const Value &V) {
  const auto *I = dyn_cast<Instruction>(&V);
  return I ? I->getParent() : nullptr;
}

static const Loop *innermost(const Loop *A, const Loop *B) {
  return !A || (B && A->contains(B)) ? B : A;
}

template <typename Fn> static WarpValue forEachLane(Fn Lane) {
  WarpValue Result;
  for (unsigned I = 0; I != WarpSize; ++I)
    Result.Lanes[I] = Lane(I);
  return Result;
}

static WarpValue uniform(uint64_t Value) {
  return forEachLane([&](unsigned) { return Value; });
}

static void inherit(WarpValue &Result, const WarpValue &Operand) {
  Result.VariesIn = innermost(Result.VariesIn, Operand.VariesIn);
  Result.IsShared |= Operand.IsShared;
}

const WarpValue *WarpEvaluator::evaluateIn(const Value &V, const BasicBlock *BB,
                                           Moment When, unsigned Depth) {
  Type *Ty = V.getType();
  if (Depth == MaxDepth || !Ty->isIntOrPtrTy() || DL.getTypeSizeInBits(Ty) > 64)
    return nullptr;
  auto [It, IsNew] = Values.try_emplace({&V, When.key()});
  const WarpValue *Known = It->second;
  if (IsNew) {
    if (Result Computed = compute(V, When, Depth + 1)) {
      auto Mask = maskTrailingOnes<uint64_t>(DL.getTypeSizeInBits(Ty));
      for (uint64_t &Lane : Computed->Lanes)
        Lane &= Mask;
      Known = Values[{&V, When.key()}] = new (Allocator) WarpValue(*Computed);
    }
  }
  // After a loop, a value is that of its last trip and not its first.
  return Known && Known->VariesIn && !Known->VariesIn->contains(BB) ? nullptr
                                                                    : Known;
}

WarpEvaluator::Result WarpEvaluator::placeVariable(const Value &V) {
  if (!V.getType()->isPointerTy() ||
      V.getType()->getPointerAddressSpace() != NVPTXAS::ADDRESS_SPACE_SHARED)
    return std::nullopt;
  const auto *Variable = dyn_cast<GlobalVariable>(&V);
  auto [It, IsNew] = Addresses.try_emplace(&V, 0);
  if (IsNew && !(Variable && Variable->isDeclaration())) {
    // An argument's size is unknown; this is room for a tile.
    uint64_t Size =
        Variable ? DL.getTypeAllocSize(Variable->getValueType()) : 1 << 15;
    LowestVariable -= alignTo(Size, 1024);
    It->second = LowestVariable;
  }
  if (int64_t(It->second) < 0)
    return std::nullopt;
  WarpValue Address = uniform(It->second);
  Address.IsShared = true;
  return Address;
}

WarpEvaluator::Result WarpEvaluator::computePhi(const PHINode &Phi, Moment When,
                                                unsigned Depth) {
  const Loop *L = LI.getLoopFor(Phi.getParent());
  bool IsHeader = L && L->getHeader() == Phi.getParent();
  bool GoesRound = IsHeader && L == When.In && When.Trip;
  When.Trip -= GoesRound;

  // Which way a branch went is unknown, so every way must give the same.
  Result Merged;
  for (const Use &U : Phi.incoming_values()) {
    const BasicBlock *Pred = Phi.getIncomingBlock(U);
    if (IsHeader && L->contains(Pred) != GoesRound)
      continue;
    const WarpValue *In = evaluateIn(*U, Pred, When, Depth);
    if (!In || (Merged && Merged->Lanes != In->Lanes))
      return std::nullopt;
    if (!Merged)
      Merged = *In;
    inherit(*Merged, *In);
  }
  if (Merged && IsHeader)
    Merged->VariesIn = L;
  return Merged;
}

WarpEvaluator::Result WarpEvaluator::computeGEP(const GEPOperator &GEP,
                                                Moment When, unsigned Depth) {
  const WarpValue *Base =
      evaluateIn(*GEP.getPointerOperand(), getBlock(GEP), When, Depth);
  unsigned Bits = DL.getIndexTypeSizeInBits(GEP.getType());
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Offset(Bits, 0);
  if (!Base || !GEP.collectOffset(DL, Bits, Indices, Offset))
    return std::nullopt;
  WarpValue Result = *Base;
  for (uint64_t &Lane : Result.Lanes)
    Lane += Offset.getSExtValue();
  for (auto &[V, Scale] : Indices) {
    const WarpValue *Index = evaluateIn(*V, getBlock(GEP), When, Depth);
    if (!Index)
      return std::nullopt;
    inherit(Result, *Index);
    for (auto [Lane, N] : zip(Result.Lanes, Index->Lanes))
      Lane += SignExtend64(N, V->getType()->getIntegerBitWidth()) *
              Scale.getZExtValue();
  }
  return Result;
}

WarpEvaluator::Result WarpEvaluator::computeIntrinsic(const IntrinsicInst &Call,
                                                      Moment When,
                                                      unsigned Depth) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::nvvm_read_ptx_sreg_tid_x:
    return forEachLane(
        [&](unsigned Lane) { return When.Warp * WarpSize + Lane; });
  case Intrinsic::nvvm_read_ptx_sreg_laneid:
    return forEachLane([](unsigned Lane) { return Lane; });
  case Intrinsic::nvvm_read_ptx_sreg_tid_y:
  case Intrinsic::nvvm_read_ptx_sreg_tid_z:
    // Which of these a later warp has depends on the launch.
    return When.Warp ? Result() : uniform(0);
  case Intrinsic::nvvm_shfl_sync_idx_i32: {
    const WarpValue *From =
        evaluateIn(*Call.getArgOperand(1), Call.getParent(), When, Depth);
    auto *Lane = dyn_cast<ConstantInt>(Call.getArgOperand(2));
    auto *Clamp = dyn_cast<ConstantInt>(Call.getArgOperand(3));
    if (!From || !Lane || !Clamp || !Clamp->equalsInt(WarpSize - 1))
      return std::nullopt;
    WarpValue Result = uniform(From->Lanes[Lane->getZExtValue() % WarpSize]);
    inherit(Result, *From);
    return Result;
  }
  default:
    return std::nullopt;
  }
}

static std::optional<uint64_t> apply(const Operator &Op, unsigned Bits,
                                     uint64_t A, uint64_t B, uint64_t C) {
  int64_t SignedA = SignExtend64(A, Bits), SignedB = SignExtend64(B, Bits);
  switch (Op.getOpcode()) {
  case Instruction::Add:
    return A + B;
  case Instruction::Sub:
    return A - B;
  case Instruction::Mul:
    return A * B;
  case Instruction::And:
    return A & B;
  case Instruction::Or:
    return A | B;
  case Instruction::Xor:
    return A ^ B;
  case Instruction::Shl:
    return A << B % Bits;
  case Instruction::LShr:
    return A >> B % Bits;
  case Instruction::AShr:
    return SignedA >> B % Bits;
  case Instruction::UDiv:
    return B ? A / B : 0;
  case Instruction::URem:
    return B ? A % B : 0;
  case Instruction::SDiv:
    return SignedB > 0 ? std::optional(SignedA / SignedB) : std::nullopt;
  case Instruction::SRem:
    return SignedB > 0 ? std::optional(SignedA % SignedB) : std::nullopt;
  case Instruction::ICmp:
    return ICmpInst::compare(APInt(Bits, A), APInt(Bits, B),
                             cast<ICmpInst>(Op).getPredicate());
  case Instruction::Select:
    return A ? B : C;
  case Instruction::SExt:
    return SignedA;
  default:
    return A;
  }
}

WarpEvaluator::Result WarpEvaluator::computeOperator(const Operator &Op,
                                                     Moment When,
                                                     unsigned Depth) {
  unsigned Opcode = Op.getOpcode();
  if (!Instruction::isBinaryOp(Opcode) && !Instruction::isCast(Opcode) &&
      !isa<ICmpInst, SelectInst, FreezeInst>(Op))
    return std::nullopt;
  WarpValue Result;
  std::array<const WarpValue *, 3> In = {&Result, &Result, &Result};
  for (auto [I, Operand] : enumerate(Op.operand_values())) {
    if (!(In[I] = evaluateIn(*Operand, getBlock(Op), When, Depth)))
      return std::nullopt;
    inherit(Result, *In[I]);
  }
  unsigned Bits = DL.getTypeSizeInBits(Op.getOperand(0)->getType());
  for (unsigned I = 0; I != WarpSize; ++I) {
    auto Lane =
        apply(Op, Bits, In[0]->Lanes[I], In[1]->Lanes[I], In[2]->Lanes[I]);
    if (!Lane)
      return std::nullopt;
    Result.Lanes[I] = *Lane;
  }
  return Result;
}

WarpEvaluator::Result WarpEvaluator::compute(const Value &V, Moment When,
                                             unsigned Depth) {
  if (const auto *C = dyn_cast<ConstantInt>(&V))
    return uniform(C->getZExtValue());
  if (isa<GlobalVariable, Argument>(V))
    return placeVariable(V);
  if (const auto *Phi = dyn_cast<PHINode>(&V))
    return computePhi(*Phi, When, Depth);
  if (const auto *GEP = dyn_cast<GEPOperator>(&V))
    return computeGEP(*GEP, When, Depth);
  if (const auto *Call = dyn_cast<IntrinsicInst>(&V))
    return computeIntrinsic(*Call, When, Depth);
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&V)) {
    const auto *Call = dyn_cast<IntrinsicInst>(Extract->getAggregateOperand());
    if (Call && Call->getIntrinsicID() == Intrinsic::nvvm_elect_sync &&
        V.getType()->isIntegerTy(1))
      return forEachLane([](unsigned Lane) { return Lane == 0; });
  }
  const auto *Op = dyn_cast<Operator>(&V);
  return Op ? computeOperator(*Op, When, Depth) : std::nullopt;
}

SmallVector<Guard, 2> WarpEvaluator::getGuards(const BasicBlock &BB) const {
  using namespace PatternMatch;
  const DomTreeNode *Above = DT.getNode(&BB)->getIDom();
  if (!Above || Above->getBlock()->getUniqueSuccessor() ||
      !all_of(predecessors(&BB), [&](const BasicBlock *Pred) {
        return Pred == Above->getBlock() || DT.dominates(&BB, Pred);
      }))
    return {};
  const Instruction *Fork = Above->getBlock()->getTerminator();
  if (const auto *Switch = dyn_cast<SwitchInst>(Fork))
    return {{Switch->getCondition(), false, Switch}};
  const auto *Branch = dyn_cast<BranchInst>(Fork);
  if (!Branch)
    return {};

  // The optimizer merges a test of the thread with others, which may be
  // unknown.
  bool Outcome = Branch->getSuccessor(0) == &BB;
  SmallVector<Guard, 2> Guards = {{Branch->getCondition(), Outcome}};
  for (unsigned I = 0; I != Guards.size() && Guards.size() != MaxGuards;) {
    const Value *Whole = Guards[I].Condition, *A, *B;
    if (Outcome ? match(Whole, m_LogicalAnd(m_Value(A), m_Value(B)))
                : match(Whole, m_LogicalOr(m_Value(A), m_Value(B)))) {
      Guards[I].Condition = A;
      Guards.push_back({B, Outcome});
    } else {
      ++I;
    }
  }
  return Guards;
}

bool WarpEvaluator::admits(const Guard &G, uint64_t Value,
                           const BasicBlock &BB) {
  if (!G.Switch)
    return Value == G.Outcome;
  const BasicBlock *&Taken = Cases[{G.Switch, Value}];
  if (!Taken)
    Taken = G.Switch
                ->findCaseValue(ConstantInt::get(
                    cast<IntegerType>(G.Condition->getType()), Value))
                ->getCaseSuccessor();
  return Taken == &BB;
}

ActiveLanes WarpEvaluator::getActiveLanes(const BasicBlock &Block,
                                          Moment When) {
  SmallVector<const BasicBlock *> Path;
  ActiveLanes Lanes;
  for (const DomTreeNode *Node = DT.getNode(&Block); Node;
       Node = Node->getIDom()) {
    if (auto Known = Active.find({Node->getBlock(), When.key()});
        Known != Active.end()) {
      Lanes = Known->second;
      break;
    }
    Path.push_back(Node->getBlock());
  }

  for (const BasicBlock *BB : reverse(Path)) {
    for (const Guard &G : getGuards(*BB)) {
      const WarpValue *Condition = evaluate(*G.Condition, *BB, When);
      if (!Condition)
        continue;
      for (auto [Lane, Value] : enumerate(Condition->Lanes))
        if (!admits(G, Value, *BB))
          Lanes.Mask &= ~(1U << Lane);
      Lanes.VariesIn = innermost(Lanes.VariesIn, Condition->VariesIn);
    }
    Active[{BB, When.key()}] = Lanes;
  }
  return Lanes;
}

bool WarpEvaluator::mayContinue(Moment When) {
  const BasicBlock *Latch = When.In->getLoopLatch();
  const auto *Branch =
      Latch ? dyn_cast<BranchInst>(Latch->getTerminator()) : nullptr;
  if (!Branch)
    return false;
  const WarpValue *Condition =
      Branch->isConditional() ? evaluate(*Branch->getCondition(), *Latch, When)
                              : nullptr;
  return getActiveLanes(*Latch, When).Mask &&
         (!Condition || all_of(Condition->Lanes, [&](uint64_t Taken) {
           return Branch->getSuccessor(!Taken) == When.In->getHeader();
         }));
}

std::optional<unsigned> WarpEvaluator::findWarp(const BasicBlock &BB) {
  for (unsigned Warp = 0; Warp != MaxWarps; ++Warp)
    if (getActiveLanes(BB, {Warp}).Mask)
      return Warp;
  return std::nullopt;
}
