//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the text of one inline assembly statement: PTX instructions, with
/// guards, labels, comments, nested blocks and `.reg` declarations. It knows no
/// mnemonic. A text that is not self-contained is refused: one that uses a name
/// from outside, or declares one that other assembly could see.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMREADER_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMREADER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm::NVPTX::inlineasm {

/// The limits on one text. The reader does not recurse, and takes linear time.
constexpr size_t MaxBytes = 65536;
constexpr size_t MaxInstructions = 256;
constexpr size_t MaxLocalRegisters = 256;
constexpr size_t MaxDepth = 16;

struct Register {
  unsigned Bits = 0;
  bool IsWritable = true;
  /// What the compiler knows of the contents of an operand.
  bool IsFloat = false;
  std::optional<unsigned> AddressSpace;
};

/// One piece of an instruction's operands.
struct Term {
  enum KindTy : uint8_t {
    Register,    ///< Value indexes Program::Registers.
    Integer,     ///< Value is the number.
    Float,       ///< Value has the bits of a double.
    Label,       ///< Value indexes Program::Instructions, or is their number.
    Sink,        ///< `_`
    Punctuation, ///< Value is one of `[]{}|,`.
  };
  KindTy Kind = Sink;
  int64_t Value = 0;
  /// Of a register in brackets: `[r + Offset]`.
  int64_t Offset = 0;
  /// Of a predicate: `!p`.
  bool IsNegated = false;

  bool is(char C) const { return Kind == Punctuation && Value == C; }
};

struct Instruction {
  std::optional<Term> Guard;
  /// The mnemonic with its modifiers.
  std::string Opcode;
  SmallVector<Term, 8> Terms;
  /// Counted from 0.
  unsigned Line = 0;
};

struct Program {
  /// Those of the operands, then the local ones.
  SmallVector<Register, 8> Registers;
  std::vector<Instruction> Instructions;
};

/// Reads \p Text, in which `$N` stands for \p Operands[N]: an integer, or one
/// of \p Registers. The error says what was not understood.
Expected<Program> read(StringRef Text, ArrayRef<Term> Operands,
                       ArrayRef<Register> Registers);

/// Whether \p Test holds for a word of \p Text that could be an opcode. This
/// works on any text, however long or malformed.
bool anyOpcode(StringRef Text, function_ref<bool(StringRef)> Test);

} // namespace llvm::NVPTX::inlineasm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMREADER_H
