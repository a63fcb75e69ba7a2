//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXOperandFences.h"
#include "NVPTXInlineAsmRewriter.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::nvvm::async;
using NVPTX::inlineasm::Matcher;
using NVPTX::inlineasm::Plan;

/// The values that \p F's wgmmas take and give in flight.
static SmallVector<const Value *> collectInFlight(Function &F) {
  SmallVector<const Value *> InFlight;
  for (Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      continue;
    for (const Form &Described : getForms(Call->getIntrinsicID()).take_front())
      for (auto [Index, O] : enumerate(Described.Operands)) {
        if (O.InFlight && O.IsInput)
          InFlight.push_back(Call->getArgOperand(Described.getArgNo(Index)));
        if (O.InFlight && O.IsResult)
          InFlight.push_back(Call);
      }
  }
  return InFlight;
}

/// Shifts, masks and extensions are how the optimizer packs 16-bit elements.
static bool onlyMovesBits(const Instruction &I) {
  if (I.isLogicalShift() || I.getOpcode() == Instruction::And)
    return isa<Constant>(I.getOperand(1));
  if (const auto *Or = dyn_cast<PossiblyDisjointInst>(&I))
    return Or->isDisjoint();
  return isa<PHINode, BitCastInst, TruncInst, ZExtInst, FreezeInst,
             InsertElementInst, ExtractElementInst, ShuffleVectorInst,
             InsertValueInst, ExtractValueInst>(I);
}

/// The plan of \p I, if it is an operand fence.
static std::optional<Plan> getOperandFence(Instruction &I, Matcher &Forms) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->isInlineAsm() || Call->getType()->isVoidTy())
    return std::nullopt;
  std::optional<Plan> P = expectedToOptional(Plan::make(*Call, Forms));
  if (!P || !P->Steps.empty() || Call->arg_size() != P->NumOutputs ||
      !all_of(seq(P->NumOutputs),
              [&](unsigned Output) { return P->passesThrough(Output); }))
    return std::nullopt;
  return P;
}

bool NVPTX::inlineasm::removeOperandFences(Function &F, Matcher &Forms) {
  SmallVector<const Value *> InFlight = collectInFlight(F);
  if (InFlight.empty())
    return false;
  std::vector<Plan> Fences;
  for (BasicBlock *BB : depth_first(&F))
    for (llvm::Instruction &I : *BB)
      if (std::optional<Plan> P = getOperandFence(I, Forms))
        Fences.push_back(std::move(*P));
  if (Fences.empty())
    return false;

  // Group the values that are moved into each other. A fence's operands stay
  // apart: each is known by the Use of its input, which may be a constant.
  EquivalenceClasses<const void *> Moved;
  auto Join = [&](const void *Key, const Value *V) {
    Moved.insert(Key);
    if (!isa<Constant>(V))
      Moved.unionSets(Key, V);
  };
  auto GetInput = [](const Plan &P, unsigned Output) -> const Use & {
    return P.Call->getArgOperandUse(*P.Arguments[Output]);
  };
  SmallPtrSet<const Value *, 32> Members;
  for (const Plan &P : Fences) {
    for (unsigned Output : seq(P.NumOutputs))
      Join(&GetInput(P, Output), GetInput(P, Output));
    if (!P.Call->getType()->isStructTy())
      Join(&GetInput(P, 0), P.Call);
    for (const User *U : P.Call->users()) {
      if (const auto *Member = dyn_cast<ExtractValueInst>(U)) {
        Join(&GetInput(P, Member->getIndices().front()), Member);
        Members.insert(Member);
      }
    }
  }
  for (const llvm::Instruction &I : instructions(F))
    if (onlyMovesBits(I) && !Members.contains(&I))
      for (const Value *Operand : I.operand_values())
        Join(&I, Operand);
  for (const Value *V : InFlight)
    Join(&F, V);

  for (Plan &P : Fences)
    for (unsigned Output : seq(P.NumOutputs))
      P.IsReleased[Output] = Moved.isEquivalent(&GetInput(P, Output), &F);
  erase_if(Fences,
           [](const Plan &P) { return !is_contained(P.IsReleased, true); });
  if (Fences.empty())
    return false;
  rewrite(F, Fences);
  return true;
}
