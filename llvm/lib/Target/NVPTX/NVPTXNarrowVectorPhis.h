//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXNARROWVECTORPHIS_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXNARROWVECTORPHIS_H

#include "llvm/IR/PassManager.h"

namespace llvm {

/// Turns a phi of a long vector into phis of the elements that a branch
/// changes.
struct NVPTXNarrowVectorPhisPass : PassInfoMixin<NVPTXNarrowVectorPhisPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXNARROWVECTORPHIS_H
