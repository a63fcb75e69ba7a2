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
/// target, and then each kernel. A function with a refused call loses its body,
/// which may hold more that the target lacks. So selection does not abort, and
/// one run reports every error. Descriptor builders, once checked, become
/// arithmetic.
///
/// If the user named no PTX version, this pass picks the lowest that will do.
///
//===----------------------------------------------------------------------===//

#include "NVPTXAsync.h"
#include "NVPTXAsyncDiagnostic.h"
#include "NVPTXAsyncKernelRules.h"
#include "NVPTXAsyncOperands.h"
#include "NVPTXRaiseAsm.h"
#include "NVPTXTargetMachine.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NVVMAsyncVariant.h"
#include "llvm/Pass.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Local.h"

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
  Expected<Variant> check(const CallBase &Call) const;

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
  if (!V || V->hasRequirements() ||
      !NVPTX::findIllegalOperands(*V, Call).empty())
    return nullptr;
  // Unrolling may yet make a step constant, which has better arithmetic.
  for (const Field &Bits : V->F->Fields)
    if (V->F->Base >= 0 &&
        !isa<Constant>(Call.getArgOperand(V->F->getArgNo(Bits.Operand))))
      return nullptr;
  return V->buildDescriptor(Builder, Call);
}

static bool isInternal(const Function &F) {
  return F.getName().starts_with("llvm.nvvm.internal.");
}

/// The calls that this pass checks, in the order of the module. Those that
/// cannot be reached, as behind __nvvm_reflect, never get to selection.
static SmallVector<CallBase *> collectCalls(Module &M) {
  SmallPtrSet<const Value *, 16> Callees;
  for (const Function &F : M)
    if (!getForms(F.getIntrinsicID()).empty() || isInternal(F))
      Callees.insert(&F);
  SmallVector<CallBase *> Calls;
  if (Callees.empty())
    return Calls;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    SmallPtrSet<const BasicBlock *, 32> Reachable(llvm::from_range,
                                                  depth_first(&F));
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Callees.contains(Call->getCalledOperand()) &&
          Reachable.contains(I.getParent()))
        Calls.push_back(Call);
  }
  return Calls;
}

/// The target that selection works for, which ignores a name that it lacks.
static std::string getTargetName(const NVPTXSubtarget &ST) {
  std::string Name = ST.getTargetName();
  return ST.isCPUStringValid(Name) ? Name : "sm_" + utostr(ST.getSmVersion());
}

/// Whether the target has \p V in PTX version \p PTX.
static Error checkSubtarget(const Variant &V, const NVPTXSubtarget &ST,
                            unsigned PTX) {
  std::string Target = getTargetName(ST);
  if (Error Err = V.checkTarget(Target))
    return Err;
  if (ST.getSmVersion() == 101 && std::max(PTX, V.getMinPTX()) >= 90 &&
      V.hasRequirements())
    return createStringError(
        formatv("{0} needs sm_110{1}, the name that {2} has from PTX 9.0 on",
                V.getName(), Target.substr(strlen("sm_101")), Target));
  // 32-bit addressing ended with sm_89.
  if (!ST.getTargetTriple().isArch64Bit() &&
      errorToBool(V.checkTarget("sm_89")))
    return createStringError(V.getName() +
                             " needs nvptx64, but the triple is 32-bit");
  return V.checkPTX(PTX);
}

// The assembly printer writes the version while it initializes, which is after
// this and before any pass runs.
bool NVPTXAsyncLegality::doInitialization(Module &M) {
  if (!TM)
    return false;
  const NVPTXSubtarget &ST = *TM->getSubtargetImpl();
  unsigned PTX = getRaisedAsmPTXVersion(M, getTargetName(ST));
  bool Changed = false;
  for (CallBase *Call : collectCalls(M)) {
    if (isInternal(*Call->getCalledFunction()))
      continue;
    Changed |= NVPTX::convertOverloadedPointer(*Call, ST);
    std::optional<Variant> V = expectedToOptional(Variant::decode(*Call));
    if (V && !errorToBool(checkSubtarget(*V, ST, V->getMinPTX())))
      PTX = std::max(PTX, V->getMinPTX());
  }
  TM->setDefaultPTXVersion(PTX);
  return Changed;
}

Expected<Variant> NVPTXAsyncLegality::check(const CallBase &Call) const {
  const Function &Callee = *Call.getCalledFunction();
  if (isInternal(Callee))
    return createStringError(Callee.getName() + " is internal to the back end");

  Expected<Variant> V = Variant::decode(Call);
  if (!V)
    return V;
  const NVPTXSubtarget &ST = *TM->getSubtargetImpl();
  Error Err = checkSubtarget(*V, ST, ST.getPTXVersion());
  if (!Err)
    return V;
  // The first sentence is that of LLVM's own check of tensormap.replace, which
  // this one forestalls.
  if (std::optional<unsigned> Index = V->findDecidingImmediate())
    return createStringError("Intrinsic " + Callee.getName() + " with value " +
                             Twine(V->Values[*Index]) +
                             " is not supported on the given target. " +
                             toString(std::move(Err)));
  return std::move(Err);
}

bool NVPTXAsyncLegality::runOnModule(Module &M) {
  if (!TM)
    return false;
  NVPTX::AsyncKernelRules Rules;
  SmallSetVector<Function *, 4> Refused;
  SmallVector<CallBase *> Calls = collectCalls(M);
  for (CallBase *Call : Calls) {
    Expected<Variant> V = check(*Call);
    if (!V) {
      NVPTX::diagnose(*Call, DS_Error, toString(V.takeError()));
      Refused.insert(Call->getFunction());
      continue;
    }
    for (const std::string &Message : NVPTX::findIllegalOperands(*V, *Call))
      NVPTX::diagnose(*Call, DS_Warning, Message);
    if (!V->F->isBuilder()) {
      Rules.add(*Call, *V);
      continue;
    }
    IRBuilder<InstSimplifyFolder> Builder(
        M.getContext(), InstSimplifyFolder(M.getDataLayout()));
    Builder.SetInsertPoint(Call);
    Call->replaceAllUsesWith(V->buildDescriptor(Builder, *Call));
    Call->eraseFromParent();
  }
  Rules.check(M);

  for (Function *F : Refused) {
    changeToUnreachable(&F->getEntryBlock().front());
    removeUnreachableBlocks(*F);
  }
  return !Calls.empty();
}
