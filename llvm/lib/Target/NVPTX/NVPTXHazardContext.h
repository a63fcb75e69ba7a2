//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the checks of NVPTXAsyncHazards.cpp share about one function.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXHAZARDCONTEXT_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXHAZARDCONTEXT_H

#include "NVPTXAsyncTimeline.h"
#include "NVPTXHazard.h"
#include "NVPTXWarpEvaluator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/NVVMAsyncVariant.h"

namespace llvm::NVPTX {

/// A call to a described intrinsic.
struct AsyncOp {
  CallBase *Call;
  nvvm::async::Variant V;

  bool is(nvvm::async::Action Does, nvvm::async::Queue On) const {
    return V.F->On == On && getAsyncAction(*Call, *V.F) == Does;
  }
  /// The input of this name, if there is one and it is present.
  Value *get(StringRef Name) const;
};

struct HazardContext {
  explicit HazardContext(Function &F);

  /// The calls that have this effect.
  InstructionIndex select(nvvm::async::Action Does,
                          nvvm::async::Queue On) const;

  /// Whether the branches that lead to the two contradict each other, for one
  /// thread or \p InWholeCTA.
  bool excludeEachOther(const Instruction &A, const Instruction &B,
                        bool InWholeCTA = false) const;

  /// Whether some thread can run both, as far as their conditions show.
  bool shareThread(const Instruction &A, const Instruction &B);

  Function &F;
  HazardReporter Reporter;
  DominatorTree DT;
  LoopInfo LI;
  Positions Pos;
  WarpEvaluator Evaluator;
  /// In the order of their positions.
  std::vector<AsyncOp> Ops;
  bool HasOpaqueCall = false;
};

/// Whether every thread of a CTA has the same \p V.
bool isSameInCTA(const Value &V, unsigned Depth = 0);

/// Races on shared memory.
void checkSharedMemory(HazardContext &C);
/// Tensor memory that leaks or is still in use.
void checkTensorMemory(HazardContext &C);
/// Changed tensor maps.
void checkTensorMaps(HazardContext &C);
/// Byte counts and descriptors.
void checkConstants(HazardContext &C);
/// Instructions that too few threads run.
void checkDivergence(HazardContext &C);

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXHAZARDCONTEXT_H
