//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXASYNCDIAGNOSTIC_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXASYNCDIAGNOSTIC_H

#include "llvm/IR/DiagnosticInfo.h"

namespace llvm::NVPTX {

/// Reports \p Message at \p I. clang shows the line that `!srcloc` names. Other
/// tools name the function, and the debug location if there is one.
void diagnose(const Instruction &I, DiagnosticSeverity Severity,
              const Twine &Message);

/// Whether a diagnostic at \p I can name a line.
bool hasSourceLocation(const Instruction &I);

/// Whether no kernel of the module can reach \p F, though it has kernels. Such
/// a function is mostly what is left after all its calls were inlined.
bool isLeftOver(const Function &F);

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXASYNCDIAGNOSTIC_H
