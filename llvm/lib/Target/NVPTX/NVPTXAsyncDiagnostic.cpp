//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXAsyncDiagnostic.h"
#include "NVPTXUtilities.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

static std::string getLocationPrefix(const Instruction &I) {
  const DILocation *Loc = I.getDebugLoc();
  return Loc ? formatv("{0}:{1}:{2}: ", Loc->getFilename(), Loc->getLine(),
                       Loc->getColumn())
                   .str()
             : "";
}

namespace {
/// A diagnostic of a kind that clang knows, but that other tools print our way.
template <typename Kind> class AsyncDiagnostic : public Kind {
public:
  template <typename... Args>
  AsyncDiagnostic(const Instruction &I, const Twine &Message,
                  Args &&...KindArgs)
      : Kind(std::forward<Args>(KindArgs)...), I(I), Message(Message) {}

  void print(DiagnosticPrinter &DP) const override {
    DP << getLocationPrefix(I) << "in function '" << I.getFunction()->getName()
       << "': " << Message;
  }

private:
  const Instruction &I;
  const Twine &Message;
};
} // namespace

void NVPTX::diagnose(const Instruction &I, DiagnosticSeverity Severity,
                     const Twine &Message) {
  // Only the kind for inline assembly carries a front end's own location. For
  // the other, clang falls back on the debug location and then on the function,
  // but it takes no notes.
  if (I.getMetadata("srcloc"))
    I.getContext().diagnose(AsyncDiagnostic<DiagnosticInfoInlineAsm>(
        I, Message, I, Message, Severity));
  else if (Severity == DS_Note)
    I.getContext().diagnose(AsyncDiagnostic<DiagnosticInfoInlineAsm>(
        I, Message, I, getLocationPrefix(I) + Message, Severity));
  else
    I.getContext().diagnose(AsyncDiagnostic<DiagnosticInfoUnsupported>(
        I, Message, *I.getFunction(), Message, I.getDebugLoc(), Severity));
}

bool NVPTX::hasSourceLocation(const Instruction &I) {
  return I.getMetadata("srcloc") ||
         (I.getDebugLoc() && I.getDebugLoc().getLine());
}

bool NVPTX::isLeftOver(const Function &F) {
  SetVector<const Function *> Callers;
  Callers.insert(&F);
  for (unsigned I = 0; I != Callers.size(); ++I) {
    if (isKernelFunction(*Callers[I]))
      return false;
    for (const User *U : Callers[I]->users()) {
      const auto *Call = dyn_cast<CallBase>(U);
      if (!Call)
        return false;
      Callers.insert(Call->getFunction());
    }
  }
  return any_of(*F.getParent(), isKernelFunction);
}
