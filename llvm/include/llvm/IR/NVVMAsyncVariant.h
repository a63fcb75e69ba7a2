//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One exact asynchronous instruction, and the rules that make it legal. The
/// verifier, the NVPTX back end and clang all ask here.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_NVVMASYNCVARIANT_H
#define LLVM_IR_NVVMASYNCVARIANT_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/NVVMAsyncDescription.h"
#include "llvm/Support/Error.h"

namespace llvm {
class CallBase;
class FunctionType;
class IRBuilderBase;
class Value;

namespace nvvm::async {

/// A form, and the value of each of its operands: that of a constant, the
/// length of a vector or list, and 0 for a scalar.
struct Variant {
  const Form *F = nullptr;
  SmallVector<int64_t, 12> Values;

  /// The variant that a call to a described intrinsic asks for. The error says
  /// what is allowed. The target plays no part.
  LLVM_ABI static Expected<Variant> decode(const CallBase &Call);

  /// Whether the values, each allowed by itself, can go together.
  LLVM_ABI Error checkCombination() const;

  /// Whether a target such as "sm_90a" has this variant, in some PTX version.
  LLVM_ABI Error checkTarget(StringRef Target) const;

  /// An immediate that the opcode does not show, but that narrows the targets.
  LLVM_ABI std::optional<unsigned> findDecidingImmediate() const;

  /// Whether any target or PTX version lacks this variant.
  LLVM_ABI bool hasRequirements() const;

  /// Whether PTX version \p PTX (86 is 8.6) has this variant.
  LLVM_ABI Error checkPTX(unsigned PTX) const;
  LLVM_ABI unsigned getMinPTX() const;

  /// Whether the run-time operands of \p Call that happen to be constant are in
  /// range. There is an error for each that is not.
  LLVM_ABI Error checkRegisters(const CallBase &Call) const;

  /// Whether operand \p Index is not optional, or is given.
  bool isPresent(unsigned Index) const {
    const Operand &O = F->Operands[Index];
    return O.Partner < 0 || O.Kind == OperandKind::Presence ||
           Values[O.Partner];
  }

  /// The alignment in bytes that pointer \p Index needs.
  LLVM_ABI unsigned getAlign(unsigned Index) const;

  /// How many PTX registers operand \p Index takes.
  LLVM_ABI unsigned getNumRegisters(unsigned Index) const;

  /// The IR type of each value that operand \p Index stands for.
  LLVM_ABI Type *getType(unsigned Index, LLVMContext &Ctx) const;
  LLVM_ABI FunctionType *getFunctionType(LLVMContext &Ctx) const;

  /// The opcode with its modifiers, or for a builder its intrinsic.
  LLVM_ABI std::string getName() const;

  /// Prints the instruction, less its semicolon. \p PrintRegisters is called
  /// with the index of each operand that is in registers.
  LLVM_ABI void print(raw_ostream &OS,
                      function_ref<void(unsigned)> PrintRegisters) const;

  /// Emits the arithmetic that a call to a descriptor builder stands for.
  LLVM_ABI Value *buildDescriptor(IRBuilderBase &Builder,
                                  const CallBase &Call) const;
};

/// Whether \p Call is well formed, if it calls an intrinsic that the
/// description defines.
LLVM_ABI Error verifyCall(const CallBase &Call);

} // namespace nvvm::async
} // namespace llvm

#endif // LLVM_IR_NVVMASYNCVARIANT_H
