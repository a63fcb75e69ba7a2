//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXAsyncDiagnostic.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace {
/// Of the kinds of diagnostic, only that for inline assembly carries a front
/// end's own source location.
struct AsyncDiagnostic : DiagnosticInfoInlineAsm {
  using DiagnosticInfoInlineAsm::DiagnosticInfoInlineAsm;

  void print(DiagnosticPrinter &DP) const override {
    const Instruction &I = *getInstruction();
    if (const DILocation *Loc = I.getDebugLoc())
      DP << Loc->getFilename() << ":" << Loc->getLine() << ":"
         << Loc->getColumn() << ": ";
    DP << "in function '" << I.getFunction()->getName() << "': " << getMsgStr();
  }
};
} // namespace

void NVPTX::diagnose(const Instruction &I, DiagnosticSeverity Severity,
                     const Twine &Message) {
  I.getContext().diagnose(AsyncDiagnostic(I, Message, Severity));
}
