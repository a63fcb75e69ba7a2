//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the variant that an instruction of inline assembly spells, by the
/// syntax of the forms in the description.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMMATCHER_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMMATCHER_H

#include "NVPTXInlineAsmReader.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/NVVMAsyncVariant.h"

namespace llvm::NVPTX::inlineasm {

struct Match {
  nvvm::async::Variant V;
  /// For each operand of the form, a term for each of its registers. There are
  /// none for a constant, nor for an operand that is left out.
  SmallVector<SmallVector<Term, 1>, 0> Terms;
};

/// The forms of a mnemonic are indexed when it is first seen.
class Matcher {
public:
  /// Whether \p Opcode is described, or starts like one that is. That is so of
  /// `st.async.x`, but not of `st.global`.
  bool isOfFamily(StringRef Opcode);

  Expected<Match> match(const Instruction &I, ArrayRef<Register> Registers);

private:
  struct Mnemonic {
    /// By canonical opcode. Only the values that it implies are filled in.
    StringMap<SmallVector<nvvm::async::Variant, 1>> Variants;
    /// The first two parts of each opcode.
    StringSet<> Stems;
  };

  const Mnemonic *getIndex(StringRef Opcode);
  void index(Mnemonic &M, nvvm::async::Variant &V, unsigned Operand);

  StringMap<Mnemonic> Mnemonics;
};

/// Whether \p Text, however malformed, may hold a wgmma instruction.
bool mentionsWgmma(StringRef Text);

/// Whether it may start, wait for or order asynchronous work, or signal.
bool maySynchronize(StringRef Text);

} // namespace llvm::NVPTX::inlineasm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMMATCHER_H
