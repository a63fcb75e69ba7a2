//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The checks for asynchronous hazards, and how they are reported and turned
/// off. A check warns only of what it can show, and changes no code.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXHAZARD_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXHAZARD_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Twine.h"
#include <string>

namespace llvm {
class Function;
class Instruction;

namespace NVPTX {

enum class Hazard {
  WgmmaInFlight,
  WgmmaFence,
  WgmmaWait,
  WgmmaCall,
  WgmmaInMemory,
  WgmmaRegisters,
  ProxyFence,
  CopySource,
  CopyDestination,
  TensorMemoryRelease,
  TensorMemoryLeak,
  TensorCoreWait,
  TensorMapFence,
  ExpectedBytes,
  DescriptorBits,
  PartialWarp,
  // The doubtful rules, which are off by default.
  RefillFence,
  CpAsyncFence,
  CopyAtExit,
};

class HazardReporter {
public:
  explicit HazardReporter(const Function &F) : F(F) {}

  /// Whether the user wants this check for the function.
  bool wants(Hazard Check) const;
  bool wantsAny() const;

  /// Warns, once for each \p Pending, and adds a note at \p Other if that has a
  /// place in the source.
  void report(Hazard Check, const Instruction &Pending, const Twine &Message,
              const Instruction *Other = nullptr, const Twine &Note = "");

private:
  const Function &F;
  DenseSet<std::pair<unsigned, const void *>> Reported;
};

/// \p I as a message names it: by its PTX opcode, or as "a store".
std::string describe(const Instruction &I);

/// Whether \p I is a call or inline assembly that may synchronize.
bool isOpaque(const Instruction &I);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXHAZARD_H
