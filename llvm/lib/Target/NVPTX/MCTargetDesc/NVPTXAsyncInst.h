//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The machine instructions made from the description of the asynchronous
/// instructions. All of them have these operands:
///
///  - a def for each register of each result;
///  - the index of the form, and the value of each of its operands;
///  - a use for each register of each input. An address is followed by its
///    offset. Until NVPTXAssignPinnedRegs runs, an operand that stays in flight
///    has no defs or uses, only the number of its first pinned register.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_MCTARGETDESC_NVPTXASYNCINST_H
#define LLVM_LIB_TARGET_NVPTX_MCTARGETDESC_NVPTXASYNCINST_H

#include "llvm/IR/NVVMAsyncVariant.h"
#include "llvm/MC/MCInstrDesc.h"

namespace llvm {
class MCInst;
class NVPTXInstPrinter;

namespace NVPTX {

inline bool isAsyncInst(const MCInstrDesc &Desc) {
  return Desc.TSFlags & (1 << 12);
}

/// Reads a variant from the integers that successive calls to \p Next return.
template <typename Fn> nvvm::async::Variant readAsyncVariant(Fn Next) {
  nvvm::async::Variant V;
  V.F = &nvvm::async::getForms()[Next()];
  while (V.Values.size() != V.F->Operands.size())
    V.Values.push_back(Next());
  return V;
}

void printAsyncInst(NVPTXInstPrinter &Printer, const MCInst &MI,
                    raw_ostream &OS);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_MCTARGETDESC_NVPTXASYNCINST_H
