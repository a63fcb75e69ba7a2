//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The few ordinary instructions that inline assembly puts around an
/// asynchronous one: to make a predicate or an address, or to loop.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMSCALAR_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMSCALAR_H

#include "NVPTXInlineAsmReader.h"

namespace llvm::NVPTX::inlineasm {

struct Scalar {
  enum KindTy : uint8_t {
    Move,    ///< Joins Inputs, or splits one into Results, low bits first.
    Not,     ///< Flips every bit.
    Binary,  ///< Code is an Instruction::BinaryOps.
    Compare, ///< Code is a CmpInst::Predicate.
    Select,  ///< The last input chooses between the others.
    Convert, ///< Code is the width of the source, which is signed if IsSigned.
    ToSpace, ///< Code is the address space of the result.
    Load,    ///< Code is the address space of the source.
    Branch,  ///< The input is a label.
  };
  KindTy Kind = Move;
  unsigned Code = 0;
  /// The width of the instruction's type.
  unsigned Bits = 0;
  bool IsSigned = false;
  SmallVector<Term, 1> Results;
  SmallVector<Term, 3> Inputs;

  static std::optional<Scalar> decode(const Instruction &I,
                                      ArrayRef<Register> Registers);
};

} // namespace llvm::NVPTX::inlineasm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMSCALAR_H
