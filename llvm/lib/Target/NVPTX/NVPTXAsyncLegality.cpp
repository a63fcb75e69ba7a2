//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks each call to a described intrinsic against the description and the
/// target. A call that is refused is also removed, so that selection does not
/// abort and one run reports every error. Descriptor builders, once checked,
/// become arithmetic.
///
/// If the user named no PTX version, this pass picks the lowest that will do.
///
//===----------------------------------------------------------------------===//

#include "NVPTXAsync.h"
#include "NVPTXAsyncDiagnostic.h"
#include "NVPTXRaiseAsm.h"
#include "NVPTXTargetMachine.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NVVMAsyncVariant.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace llvm::nvvm::async;

#define DEBUG_TYPE "nvptx-async-legality"

namespace {
class NVPTXAsyncLegality : public ModulePass {
public:
  static char ID;
  explicit NVPTXAsyncLegality(NVPTXTargetMachine *TM = nullptr)
      : ModulePass(ID), TM(TM) {}

  bool doInitialization(Module &M) override;
  bool runOnModule(Module &M) override;

private:
  Error legalize(CallBase &Call) const;

  NVPTXTargetMachine *TM;
};
} // namespace

char NVPTXAsyncLegality::ID = 0;

INITIALIZE_PASS(NVPTXAsyncLegality, DEBUG_TYPE,
                "Check NVPTX asynchronous instructions", false, false)

ModulePass *llvm::createNVPTXAsyncLegalityPass(NVPTXTargetMachine &TM) {
  return new NVPTXAsyncLegality(&TM);
}

Value *llvm::foldNVPTXDescriptor(IRBuilderBase &Builder, const CallBase &Call) {
  ArrayRef<Form> Forms = getForms(Call.getIntrinsicID());
  if (Forms.empty() || !Forms.front().isBuilder())
    return nullptr;
  std::optional<Variant> V = expectedToOptional(Variant::decode(Call));
  // One that needs a certain target stays until that is checked.
  if (!V || V->hasRequirements() || errorToBool(V->checkRegisters(Call)))
    return nullptr;
  return V->buildDescriptor(Builder, Call);
}

static bool isInternal(const Function &F) {
  return F.getName().starts_with("llvm.nvvm.internal.");
}

/// The calls that this pass checks, in the order of the module.
static SmallVector<CallBase *> collectCalls(Module &M) {
  SmallPtrSet<const Value *, 16> Callees;
  for (const Function &F : M)
    if (!getForms(F.getIntrinsicID()).empty() || isInternal(F))
      Callees.insert(&F);
  SmallVector<CallBase *> Calls;
  if (Callees.empty())
    return Calls;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Callees.contains(Call->getCalledOperand()))
        Calls.push_back(Call);
  return Calls;
}

// The assembly printer writes the version while it initializes, which is after
// this and before any pass runs.
bool NVPTXAsyncLegality::doInitialization(Module &M) {
  if (!TM)
    return false;
  std::string Target = TM->getSubtargetImpl()->getTargetName();
  unsigned PTX = getRaisedAsmPTXVersion(M, Target);
  for (const CallBase *Call : collectCalls(M)) {
    if (isInternal(*Call->getCalledFunction()))
      continue;
    std::optional<Variant> V = expectedToOptional(Variant::decode(*Call));
    if (V && !errorToBool(V->checkTarget(Target)))
      PTX = std::max(PTX, V->getMinPTX());
  }
  TM->setDefaultPTXVersion(PTX);
  return false;
}

Error NVPTXAsyncLegality::legalize(CallBase &Call) const {
  if (const Function &Callee = *Call.getCalledFunction(); isInternal(Callee))
    return createStringError(Callee.getName() + " is internal to the back end");

  Expected<Variant> V = Variant::decode(Call);
  if (!V)
    return V.takeError();
  const NVPTXSubtarget &ST = *TM->getSubtargetImpl();
  if (Error Err = V->checkTarget(ST.getTargetName()))
    return Err;
  if (Error Err = V->checkPTX(ST.getPTXVersion()))
    return Err;
  if (Error Err = V->checkRegisters(Call))
    NVPTX::diagnose(Call, DS_Warning, toString(std::move(Err)));

  if (V->F->isBuilder()) {
    IRBuilder<InstSimplifyFolder> Builder(
        Call.getContext(), InstSimplifyFolder(Call.getDataLayout()));
    Builder.SetInsertPoint(&Call);
    Call.replaceAllUsesWith(V->buildDescriptor(Builder, Call));
    Call.eraseFromParent();
  }
  return Error::success();
}

bool NVPTXAsyncLegality::runOnModule(Module &M) {
  if (!TM)
    return false;
  SmallVector<CallBase *> Calls = collectCalls(M);
  for (CallBase *Call : Calls) {
    if (Error Err = legalize(*Call)) {
      NVPTX::diagnose(*Call, DS_Error, toString(std::move(Err)));
      if (!Call->use_empty())
        Call->replaceAllUsesWith(PoisonValue::get(Call->getType()));
      Call->eraseFromParent();
    }
  }
  return !Calls.empty();
}
