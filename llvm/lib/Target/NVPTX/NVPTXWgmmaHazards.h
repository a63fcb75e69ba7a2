//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAHAZARDS_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAHAZARDS_H

#include "NVPTXHazard.h"
#include "NVPTXWgmmaTuples.h"

namespace llvm::NVPTX {

/// Reports what pinning had to repair, and why ptxas will serialize the wgmmas.
class WgmmaHazards {
public:
  /// Looks at the accumulators, so it must come before they are read.
  explicit WgmmaHazards(const TupleSchedule &Schedule);

  /// Once the tuples are filled, and before TupleSchedule::finish().
  void checkPipelines();
  /// With the result of TupleSchedule::finish().
  void reportFences(ArrayRef<Instruction *> Unfenced);

private:
  void checkWaits();
  void checkCalls(const InstructionIndex &Wgmmas);
  void checkRegisters(const InstructionIndex &Wgmmas);

  const TupleSchedule &Schedule;
  const Function &F;
  HazardReporter Reporter;
  /// Without optimization every accumulator is in memory; and assembly that was
  /// not raised may hold the fence or wait.
  bool IsQuiet = false;
  SmallPtrSet<const Instruction *, 4> InMemory;
};

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAHAZARDS_H
