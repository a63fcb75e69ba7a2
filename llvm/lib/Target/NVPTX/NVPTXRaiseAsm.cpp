//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides which inline assembly statements become intrinsics. A statement is
/// raised whole, or is left as it is with a remark. The parts are:
///
///  - NVPTXInlineAsmReader parses the text.
///  - NVPTXInlineAsmMatcher finds each instruction in the description, and
///    NVPTXInlineAsmScalar knows the ordinary ones that go with them.
///  - NVPTXInlineAsmPlan ties those to the statement's operands.
///  - NVPTXInlineAsmRewriter replaces the statement, with the IR that
///    NVPTXInlineAsmEmitter gives for each instruction.
///  - NVPTXOperandFences and NVPTXSharedAddresses follow up on it.
///
/// Assembly protects a wgmma's registers with operand fences, and intrinsics
/// with pinning. The two do not mix, so a function has its wgmma instructions
/// raised, and their operand fences removed, all or none. That must be decided
/// after inlining, so the pass ends the optimizer's pipeline. It runs again
/// before code generation, for IR that comes from elsewhere.
///
//===----------------------------------------------------------------------===//

#include "NVPTXRaiseAsm.h"
#include "NVPTXInlineAsmRewriter.h"
#include "NVPTXOperandFences.h"
#include "NVPTXTargetMachine.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::nvvm::async;
using NVPTX::inlineasm::anyOpcode;
using NVPTX::inlineasm::Matcher;
using NVPTX::inlineasm::mentionsWgmma;
using NVPTX::inlineasm::Plan;

#define DEBUG_TYPE "nvptx-raise-asm"

static cl::opt<bool>
    DisableRaiseAsm("disable-nvptx-raise-asm",
                    cl::desc("Leave inline PTX of the asynchronous "
                             "instructions as it is"));

/// The inline assembly that control can reach, definitions before their uses.
static SmallVector<CallInst *> collectStatements(Function &F) {
  auto IsStatement = [](const Instruction &I) {
    return isa<CallInst>(I) && cast<CallInst>(I).isInlineAsm();
  };
  SmallVector<CallInst *> Calls;
  if (DisableRaiseAsm || none_of(instructions(F), IsStatement))
    return Calls;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : make_filter_range(*BB, IsStatement))
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

static StringRef getText(const CallInst &Call) {
  return cast<InlineAsm>(Call.getCalledOperand())->getAsmString();
}

static bool mentionsFamily(const CallInst &Call, Matcher &Forms) {
  return anyOpcode(getText(Call),
                   [&](StringRef Opcode) { return Forms.isOfFamily(Opcode); });
}

/// Raising an instruction that the target lacks makes it an error, at its own
/// line and not in ptxas. But ptxas takes some pure instructions on more
/// targets than the PTX ISA lists, so it stays the judge of those.
static Error checkPureInstructions(const Plan &P, StringRef Target) {
  for (const Variant *V : P.getVariants())
    if (Intrinsic::getFnAttributes(P.Call->getContext(), V->F->ID)
            .getMemoryEffects()
            .doesNotAccessMemory())
      if (Error Err = V->checkTarget(Target))
        return Err;
  return Error::success();
}

namespace {
enum class Stage { Optimizer, CodeGen };
} // namespace

static Expected<Plan> makePlan(CallInst &Call, Matcher &Forms,
                               const NVPTXSubtarget &ST, Stage When) {
  Expected<Plan> P = Plan::make(Call, Forms);
  if (!P)
    return P;
  if (P->getVariants().empty())
    return createStringError("it has no instruction with an intrinsic");
  if (ST.hasTargetName()) {
    if (Error Err = checkPureInstructions(*P, ST.getTargetName()))
      return Err;
  } else if (When == Stage::CodeGen) {
    // With no target named, there is none that the user is wrong about.
    for (const Variant *V : P->getVariants())
      if (Error Err = V->checkTarget(ST.getTargetName()))
        return Err;
  }
  return P;
}

static bool raiseAsm(Function &F, Matcher &Forms, const NVPTXTargetMachine &TM,
                     Stage When) {
  SmallVector<CallInst *> Calls = collectStatements(F);
  if (Calls.empty())
    return false;

  OptimizationRemarkEmitter ORE(&F, /*BFI=*/nullptr);
  auto Leave = [&](const CallInst &Call, StringRef Why) {
    if (When == Stage::Optimizer || !TM.HasRaisedAsmInOptimizer)
      ORE.emit([&] {
        return OptimizationRemarkMissed(DEBUG_TYPE, "NotRaised", &Call)
               << "inline assembly is left as it is: "
               << ore::NV("Reason", Why);
      });
  };

  std::vector<Plan> Plans;
  bool KeepsWgmma = false;
  for (CallInst *Call : Calls) {
    if (!mentionsFamily(*Call, Forms)) {
      KeepsWgmma |= mentionsWgmma(getText(*Call));
      continue;
    }
    Expected<Plan> P = makePlan(*Call, Forms, *TM.getSubtargetImpl(), When);
    if (P) {
      Plans.push_back(std::move(*P));
      continue;
    }
    Leave(*Call, toString(P.takeError()));
    KeepsWgmma |= mentionsWgmma(getText(*Call));
  }
  if (KeepsWgmma) {
    erase_if(Plans, [&](const Plan &P) {
      if (!mentionsWgmma(getText(*P.Call)))
        return false;
      Leave(*P.Call, "another wgmma statement here cannot be raised");
      return true;
    });
  }

  for (const Plan &P : Plans)
    for (const Variant *V : P.getVariants())
      ORE.emit([&] {
        return OptimizationRemark(DEBUG_TYPE, "Raised", P.Call)
               << "raised " << ore::NV("Opcode", V->getName())
               << " from inline assembly";
      });
  if (!Plans.empty())
    rewrite(F, Plans);

  bool Changed = !Plans.empty();
  if (!KeepsWgmma)
    Changed |= removeOperandFences(F, Forms);
  return Changed;
}

unsigned llvm::getRaisedAsmPTXVersion(Module &M, StringRef Target) {
  Matcher Forms;
  unsigned PTX = 0;
  for (Function &F : M)
    for (CallInst *Call : collectStatements(F))
      if (mentionsFamily(*Call, Forms))
        if (auto P = expectedToOptional(Plan::make(*Call, Forms)))
          for (const Variant *V : P->getVariants())
            if (!errorToBool(V->checkTarget(Target)))
              PTX = std::max(PTX, V->getMinPTX());
  return PTX;
}

PreservedAnalyses NVPTXRaiseAsmPass::run(Function &F,
                                         FunctionAnalysisManager &) {
  TM.HasRaisedAsmInOptimizer = true;
  return raiseAsm(F, Forms, TM, Stage::Optimizer) ? PreservedAnalyses::none()
                                                  : PreservedAnalyses::all();
}

namespace {
class NVPTXRaiseAsmLegacy : public FunctionPass {
public:
  static char ID;
  NVPTXRaiseAsmLegacy() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }

  bool runOnFunction(Function &F) override {
    const auto &TM =
        getAnalysis<TargetPassConfig>().getTM<NVPTXTargetMachine>();
    return raiseAsm(F, Forms, TM, Stage::CodeGen);
  }

private:
  Matcher Forms;
};
} // namespace

char NVPTXRaiseAsmLegacy::ID = 0;

INITIALIZE_PASS_BEGIN(NVPTXRaiseAsmLegacy, DEBUG_TYPE,
                      "Raise inline PTX to intrinsics", false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(NVPTXRaiseAsmLegacy, DEBUG_TYPE,
                    "Raise inline PTX to intrinsics", false, false)

FunctionPass *llvm::createNVPTXRaiseAsmLegacyPass() {
  return new NVPTXRaiseAsmLegacy;
}
