//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass that checks for hazards. Those in wgmma's registers come to light
/// later, while they are pinned; see NVPTXWgmmaHazards.cpp.
///
//===----------------------------------------------------------------------===//

#include "NVPTXAsync.h"
#include "NVPTXHazardContext.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

#define DEBUG_TYPE "nvptx-async-hazards"

namespace {
struct NVPTXAsyncHazards : FunctionPass {
  static char ID;
  NVPTXAsyncHazards() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override;
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }
};
} // namespace

char NVPTXAsyncHazards::ID = 0;

INITIALIZE_PASS(NVPTXAsyncHazards, DEBUG_TYPE,
                "Report NVPTX asynchronous hazards", false, true)

FunctionPass *llvm::createNVPTXAsyncHazardsPass() {
  return new NVPTXAsyncHazards;
}

static bool startsWork(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && any_of(getForms(Call->getIntrinsicID()), [](const Form &F) {
           return F.Does == Action::Issue || F.Does == Action::Allocate;
         });
}

bool NVPTXAsyncHazards::runOnFunction(Function &F) {
  if (!HazardReporter(F).wantsAny() || none_of(instructions(F), startsWork))
    return false;
  HazardContext C(F);
  checkSharedMemory(C);
  checkTensorMemory(C);
  checkTensorMaps(C);
  checkConstants(C);
  checkDivergence(C);
  return false;
}
