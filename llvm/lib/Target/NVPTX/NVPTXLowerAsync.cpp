//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites each call to one of our own intrinsics as a call to
/// llvm.nvvm.internal.async, whose arguments and results are the operands of
/// the machine instruction, one register each. Vectors of any length are thus
/// gone before selection, which has types for only some of them.
///
/// NVPTXSharedAddresses.h and NVPTXWgmmaPinning.h prepare the operands.
///
//===----------------------------------------------------------------------===//

#include "NVPTXAsync.h"
#include "NVPTXSharedAddresses.h"
#include "NVPTXWgmmaPinning.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/NVVMAsyncVariant.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::nvvm::async;

#define DEBUG_TYPE "nvptx-lower-async"

namespace {
struct NVPTXLowerAsync : FunctionPass {
  static char ID;
  NVPTXLowerAsync() : FunctionPass(ID) {}
  bool runOnFunction(Function &F) override;
};
} // namespace

char NVPTXLowerAsync::ID = 0;

INITIALIZE_PASS(NVPTXLowerAsync, DEBUG_TYPE,
                "Lower NVPTX asynchronous instructions", false, false)

FunctionPass *llvm::createNVPTXLowerAsyncPass() { return new NVPTXLowerAsync; }

static Type *getRegisterType(const Operand &O, LLVMContext &Ctx) {
  // There are no 8-bit registers; the printer converts.
  if (O.Element.Bits == 8)
    return Type::getInt16Ty(Ctx);
  if (O.Element.RegisterBits == O.Element.Bits)
    return O.Element.get(Ctx);
  return Type::getIntNTy(Ctx, O.Element.RegisterBits);
}

/// Appends the registers that hold \p Arg, one value of input \p O.
static void splitInput(IRBuilderBase &Builder, const Operand &O, Value *Arg,
                       unsigned NumRegisters, SmallVectorImpl<Value *> &Args) {
  Type *RegisterTy = getRegisterType(O, Builder.getContext());
  if (RegisterTy->isIntegerTy(128)) {
    // i128 is no legal type, so selection joins the halves.
    RegisterTy = Builder.getInt64Ty();
    NumRegisters = 2;
    Arg = Builder.CreateBitCast(Arg, FixedVectorType::get(RegisterTy, 2));
  } else if (O.Kind != OperandKind::Vector || !Arg->getType()->isVectorTy()) {
    Args.push_back(Builder.CreateZExtOrBitCast(Arg, RegisterTy));
    return;
  }
  Arg = Builder.CreateZExtOrBitCast(
      Arg, FixedVectorType::get(RegisterTy, NumRegisters));
  for (unsigned I = 0; I != NumRegisters; ++I)
    Args.push_back(Builder.CreateExtractElement(Arg, I));
}

/// Builds the result of the intrinsic from the registers that \p New returns.
static Value *joinResults(IRBuilderBase &Builder, const Variant &V,
                          CallInst &New, Type *ResultTy) {
  unsigned NextRegister = 0;
  auto Next = [&] { return Builder.CreateExtractValue(&New, NextRegister++); };
  SmallVector<Value *> Members;
  for (unsigned Index : V.F->Results) {
    const Operand &O = V.F->Operands[Index];
    Type *Ty = V.getType(Index, New.getContext());
    unsigned NumRegisters = V.getNumRegisters(Index);
    if (O.Kind != OperandKind::Vector || !Ty->isVectorTy()) {
      for (unsigned I = 0; I != NumRegisters; ++I)
        Members.push_back(Builder.CreateTruncOrBitCast(Next(), Ty));
      continue;
    }
    Value *Vector = PoisonValue::get(FixedVectorType::get(
        getRegisterType(O, New.getContext()), NumRegisters));
    for (unsigned I = 0; I != NumRegisters; ++I)
      Vector = Builder.CreateInsertElement(Vector, Next(), I);
    Members.push_back(Builder.CreateTruncOrBitCast(Vector, Ty));
  }
  if (Members.size() == 1)
    return Members.front();
  Value *Result = PoisonValue::get(ResultTy);
  for (auto [I, Member] : enumerate(Members))
    Result = Builder.CreateInsertValue(Result, Member, I);
  return Result;
}

static void lower(CallInst &Call, const NVPTX::PinnedOperands &Pinned) {
  Variant V = cantFail(Variant::decode(Call));
  IRBuilder<> Builder(&Call);
  SmallVector<Value *, 32> Args = {Builder.getInt64(V.F - getForms().data())};
  for (int64_t Value : V.Values)
    Args.push_back(Builder.getInt64(Value));

  for (auto [Index, O] : enumerate(V.F->Operands)) {
    if (!O.IsInput || !V.getNumRegisters(Index))
      continue;
    const Use *First = &Call.getArgOperandUse(V.F->getArgNo(Index));
    if (O.InFlight)
      Args.push_back(Builder.getInt64(Pinned.at(First)));
    else
      for (Value *Arg : ArrayRef(First, O.getNumValues()))
        splitInput(Builder, O, Arg, V.getNumRegisters(Index), Args);
  }

  SmallVector<Type *> Defs;
  for (unsigned Index : V.F->Results)
    if (const Operand &O = V.F->Operands[Index]; !O.InFlight)
      Defs.append(V.getNumRegisters(Index),
                  getRegisterType(O, Call.getContext()));
  Type *ResultTy = Defs.empty() ? Builder.getVoidTy()
                                : StructType::get(Call.getContext(), Defs);
  CallInst *New =
      Builder.CreateIntrinsic(Intrinsic::nvvm_internal_async, {ResultTy}, Args);
  if (!Defs.empty())
    Call.replaceAllUsesWith(joinResults(Builder, V, *New, Call.getType()));
  Call.eraseFromParent();
}

static SmallVector<CallInst *> collectCalls(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (!getForms(Call->getIntrinsicID()).empty())
        Calls.push_back(Call);
  return Calls;
}

bool NVPTXLowerAsync::runOnFunction(Function &F) {
  auto IsOurs = [](const CallInst *Call) {
    return !getForms(Call->getIntrinsicID()).front().IsUpstream;
  };
  SmallVector<CallInst *> Calls = collectCalls(F);
  if (Calls.empty())
    return false;
  bool Changed = NVPTX::simplifySharedAddresses(F, Calls);
  if (none_of(Calls, IsOurs))
    return Changed;
  EliminateUnreachableBlocks(F);
  NVPTX::PinnedOperands Pinned = NVPTX::pinWgmmaOperands(F);
  for (CallInst *Call : collectCalls(F))
    if (IsOurs(Call))
      lower(*Call, Pinned);
  return true;
}
