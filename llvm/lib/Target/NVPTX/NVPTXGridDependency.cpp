//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A dependent grid starts while the previous one is still writing its inputs,
/// and griddepcontrol.wait is where those writes become visible. So a function
/// that may wait cannot keep the promise of `noalias` (`__restrict__`), that
/// nothing else writes the memory while it runs. On that promise LLVM moves
/// loads across any call, and selects ld.global.nc, which ptxas moves too.
///
/// This pass removes `noalias` from such functions. It runs before the
/// optimizer, and again in the back end for IR that was optimized elsewhere.
/// A function that is only declared is assumed not to wait.
///
//===----------------------------------------------------------------------===//

#include "NVPTXGridDependency.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NVVMAsyncDescription.h"
#include "llvm/Pass.h"

using namespace llvm;

#define DEBUG_TYPE "nvptx-grid-dependency"

static bool isWait(const CallBase &Call) {
  constexpr Intrinsic::ID Wait = Intrinsic::nvvm_griddepcontrol_wait;
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return Asm->getAsmString().contains(
        nvvm::async::getForms(Wait).front().Syntax);
  return Call.getIntrinsicID() == Wait;
}

/// The waits, and the calls that may lead to one.
static SetVector<CallBase *> findWaitingCalls(Module &M) {
  SetVector<CallBase *> Calls;
  SmallVector<CallBase *> Indirect;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I)) {
        if (isWait(*Call))
          Calls.insert(Call);
        else if (!isa<Function, InlineAsm>(Call->getCalledOperand()))
          Indirect.push_back(Call);
      }

  SmallPtrSet<Function *, 8> Seen;
  for (unsigned I = 0; I != Calls.size(); ++I) {
    Function *F = Calls[I]->getFunction();
    if (!Seen.insert(F).second)
      continue;
    for (Use &U : F->uses()) {
      auto *Call = dyn_cast<CallBase>(U.getUser());
      if (Call && Call->isCallee(&U))
        Calls.insert(Call);
      else if (F->getCallingConv() != CallingConv::PTX_Kernel)
        Calls.insert_range(std::exchange(Indirect, {}));
    }
  }
  return Calls;
}

static bool dropNoAlias(Module &M) {
  SetVector<CallBase *> Calls = findWaitingCalls(M);
  for (CallBase *Call : Calls) {
    for (Argument &Arg : Call->getFunction()->args())
      Arg.removeAttr(Attribute::NoAlias);
    for (unsigned I : seq(Call->arg_size()))
      Call->removeParamAttr(I, Attribute::NoAlias);
    // This is what inlining makes of a noalias parameter.
    Call->setMetadata(LLVMContext::MD_noalias, nullptr);
    Call->setMetadata(LLVMContext::MD_alias_scope, nullptr);
  }
  return !Calls.empty();
}

PreservedAnalyses NVPTXGridDependencyPass::run(Module &M,
                                               ModuleAnalysisManager &) {
  return dropNoAlias(M) ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

namespace {
struct NVPTXGridDependencyLegacy : ModulePass {
  static char ID;
  NVPTXGridDependencyLegacy() : ModulePass(ID) {}
  bool runOnModule(Module &M) override { return dropNoAlias(M); }
};
} // namespace

char NVPTXGridDependencyLegacy::ID = 0;

INITIALIZE_PASS(NVPTXGridDependencyLegacy, DEBUG_TYPE,
                "Keep loads behind griddepcontrol.wait", false, false)

ModulePass *llvm::createNVPTXGridDependencyLegacyPass() {
  return new NVPTXGridDependencyLegacy;
}
