//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXGRIDDEPENDENCY_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXGRIDDEPENDENCY_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class ModulePass;
class PassRegistry;

/// Withdraws the promises of no aliasing that griddepcontrol.wait breaks.
struct NVPTXGridDependencyPass : PassInfoMixin<NVPTXGridDependencyPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

ModulePass *createNVPTXGridDependencyLegacyPass();
void initializeNVPTXGridDependencyLegacyPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXGRIDDEPENDENCY_H
