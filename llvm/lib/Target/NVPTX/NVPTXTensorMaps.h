//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXTENSORMAPS_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXTENSORMAPS_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class ModulePass;
class PassRegistry;

/// Uses tensor maps in place where they would be copied to local memory.
struct NVPTXTensorMapsPass : PassInfoMixin<NVPTXTensorMapsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

/// Does the same, and then reports the maps that are left in local memory.
ModulePass *createNVPTXTensorMapsLegacyPass();
void initializeNVPTXTensorMapsLegacyPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXTENSORMAPS_H
