//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The description of NVPTX's asynchronous instructions, as tables. They are
/// generated from llvm/IR/NVVMAsync/*.td, and Schema.td there explains each
/// concept.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_IR_NVVMASYNCDESCRIPTION_H
#define LLVM_IR_NVVMASYNCDESCRIPTION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Compiler.h"
#include <optional>
#include <string>

namespace llvm {
class APInt;
class LLVMContext;
class Type;

namespace Intrinsic {
using ID = unsigned;
} // namespace Intrinsic

namespace nvvm::async {

enum class ElementKind : uint8_t { Integer, Float, BFloat, HalfPair, Pointer };

/// What a builtin accepts for an element.
enum class Accepts : uint8_t { Bool, Integer, Float, Bits, Pointer };

struct ElementType {
  ElementKind Kind;
  Accepts Takes;
  uint8_t Bits;
  uint8_t RegisterBits;
  uint8_t AddressSpace;
  bool IsSigned;

  LLVM_ABI Type *get(LLVMContext &Ctx) const;
  LLVM_ABI bool mayPointToShared() const;
};

struct Range {
  int64_t Min, Max, Step;

  bool contains(int64_t V) const {
    return Min <= V && V <= Max && V % Step == 0;
  }
  /// As in "a multiple of 8 from 24 to 256".
  LLVM_ABI std::string describe() const;
};

struct Case {
  int64_t Value;
  int64_t Encoding;
  StringLiteral Spelling;
  StringLiteral Keyword;
};

enum class OperandKind : uint8_t {
  Register,
  Vector,
  List,
  Immediate,
  Presence,
  Implied
};

struct Form;

struct Operand {
  StringLiteral Name;
  OperandKind Kind;
  ElementType Element;
  ArrayRef<Case> Cases;
  std::optional<Range> Bounds;
  std::optional<int64_t> Default;
  uint16_t Align;
  /// The presence flag of an optional operand, the operand of a flag, or -1.
  int8_t Partner;
  /// The operand whose length this one must have, or -1.
  int8_t SameTypeAs;
  /// The operand to whose size this pointer is aligned, or -1.
  int8_t AlignedAs;
  /// Its place among the builtin's parameters, or -1.
  int8_t Parameter;
  bool IsInput;
  bool IsResult;
  /// The syntax has it alone in brackets, where it can take an offset.
  bool IsAddress;
  bool InFlight;
  bool Reads;
  bool Writes;
  /// For a descriptor, the intrinsic that builds it; else 0.
  Intrinsic::ID Builder;

  bool isSequence() const {
    return Kind == OperandKind::Vector || Kind == OperandKind::List;
  }
  bool isConstant() const {
    return Kind != OperandKind::Register && !isSequence();
  }
  /// How many arguments or results of the intrinsic it stands for.
  unsigned getNumValues() const {
    return Kind == OperandKind::List ? Cases.front().Value
                                     : Kind != OperandKind::Implied;
  }
  bool isRestricted() const { return Bounds || !Cases.empty(); }
  LLVM_ABI const Case *findCase(int64_t Value) const;
  LLVM_ABI const Form *getBuilder() const;
  LLVM_ABI bool allows(int64_t Value) const;
  LLVM_ABI std::string describeValues() const;
  /// \p Bits as the description numbers it: negative only if it may be.
  LLVM_ABI int64_t getValue(const APInt &Bits) const;
};

struct Condition {
  uint8_t Operand;
  ArrayRef<int64_t> Values;
};

struct Requirement {
  ArrayRef<Condition> When;
  ArrayRef<StringLiteral> Targets;
  uint8_t SM;
  uint8_t PTX;
};

struct Refusal {
  ArrayRef<Condition> When;
  StringLiteral Why;
};

struct Field {
  uint8_t Operand, Low, Width, Shift;
};

enum class Action : uint8_t {
  None,
  Issue,
  Commit,
  Wait,
  Fence,
  Signal,
  Expect,
  Allocate,
  Free
};

enum class Queue : uint8_t {
  None,
  Wgmma,
  CpAsync,
  Bulk,
  Mbarrier,
  TensorLoad,
  TensorStore,
  TensorCore,
  AsyncProxy,
  TensormapProxy,
  Threads
};

struct Form {
  Intrinsic::ID ID;
  /// As in the description, but an operand is named by 'A' plus its index, and
  /// there is no '>'.
  StringLiteral Syntax;
  /// The inputs, then the results that are not inputs too.
  ArrayRef<Operand> Operands;
  ArrayRef<uint8_t> Results;
  ArrayRef<Requirement> Needs;
  ArrayRef<Refusal> Refusals;
  ArrayRef<Field> Fields;
  uint64_t FixedBits;
  int8_t Base;
  Action Does;
  Queue On;
  bool IsUpstream;

  bool isBuilder() const { return Syntax.empty(); }
  /// The first argument of the intrinsic that input \p Index stands for.
  LLVM_ABI unsigned getArgNo(unsigned Index) const;
};

struct Operation {
  StringLiteral Builtin;
  ArrayRef<StringLiteral> Parameters;
  uint8_t NumRequired;
  /// Indices into getForms(), in order of preference.
  ArrayRef<uint16_t> Forms;
};

struct Synonym {
  StringLiteral Opcode, From, To;
};

LLVM_ABI ArrayRef<Synonym> getSynonyms();
LLVM_ABI ArrayRef<ArrayRef<StringLiteral>> getOrderedModifiers();

LLVM_ABI ArrayRef<Form> getForms();

/// The forms of an intrinsic; none if it is not described.
LLVM_ABI ArrayRef<Form> getForms(Intrinsic::ID ID);

/// The operation of a builtin, or null.
LLVM_ABI const Operation *getOperation(StringRef Builtin);

/// Joins \p Items as in "a, b or c".
LLVM_ABI std::string joinAlternatives(ArrayRef<std::string> Items);

/// Lists \p Values, with long runs shortened as in "4, 8, ..., 128".
LLVM_ABI std::string describeNumbers(ArrayRef<int64_t> Values);

/// Continues the name of a pointer that needs \p Align, and of whose address
/// the bits \p Stray, all lower than that, are known to be set.
LLVM_ABI std::string describeMisalignment(uint64_t Align, uint64_t Stray);

} // namespace nvvm::async
} // namespace llvm

#endif // LLVM_IR_NVVMASYNCDESCRIPTION_H
