//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What one inline assembly statement does, worked out before any IR changes.
/// A statement that has a plan can always be rewritten.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMPLAN_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMPLAN_H

#include "NVPTXInlineAsmMatcher.h"
#include "NVPTXInlineAsmScalar.h"
#include <variant>

namespace llvm {
class CallInst;

namespace NVPTX::inlineasm {

struct Step {
  std::variant<Match, Scalar> What;
  std::optional<Term> Guard;
  unsigned Line = 0;

  /// The step that a branch goes to; their number stands for the end.
  std::optional<unsigned> getTarget() const;
};

struct Plan {
  CallInst *Call = nullptr;
  /// The outputs in their order, then the other inputs, then the locals.
  SmallVector<Register, 8> Registers;
  unsigned NumOutputs = 0;
  /// For each register, the argument that it starts with, if any.
  SmallVector<std::optional<unsigned>, 8> Arguments;
  /// For each register, whether a step writes it.
  SmallVector<bool, 8> IsWritten;
  /// For each output, whether its uses may come before the statement, if it
  /// only passes through. That is so where pinning keeps them in order.
  SmallVector<bool, 8> IsReleased;
  /// The constraint of each output, such as 'r'.
  std::string Letters;
  /// The statement is volatile or clobbers memory, so no access may cross it.
  bool IsBarrier = false;
  std::vector<Step> Steps;

  /// The error says why \p Call must stay as it is.
  static Expected<Plan> make(CallInst &Call, Matcher &Forms);

  SmallVector<const nvvm::async::Variant *, 2> getVariants() const;

  /// Whether an output is just the input that is tied to it.
  bool passesThrough(unsigned Output) const {
    return Arguments[Output] && !IsWritten[Output];
  }
};

} // namespace NVPTX::inlineasm
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMPLAN_H
