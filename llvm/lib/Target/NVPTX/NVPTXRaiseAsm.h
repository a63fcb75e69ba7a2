//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns inline assembly of the asynchronous instructions into intrinsics.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXRAISEASM_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXRAISEASM_H

#include "NVPTXInlineAsmMatcher.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class FunctionPass;
class NVPTXTargetMachine;
class PassRegistry;

class NVPTXRaiseAsmPass : public PassInfoMixin<NVPTXRaiseAsmPass> {
public:
  explicit NVPTXRaiseAsmPass(NVPTXTargetMachine &TM) : TM(TM) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM);
  static bool isRequired() { return true; }

private:
  NVPTXTargetMachine &TM;
  NVPTX::inlineasm::Matcher Forms;
};

FunctionPass *createNVPTXRaiseAsmLegacyPass();
void initializeNVPTXRaiseAsmLegacyPass(PassRegistry &);

/// The PTX version that the assembly in \p M needs on \p Target, once raised.
unsigned getRaisedAsmPTXVersion(Module &M, StringRef Target);

} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXRAISEASM_H
