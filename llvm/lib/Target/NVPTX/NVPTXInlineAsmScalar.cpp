//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXInlineAsmScalar.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::NVPTX::inlineasm;

/// Takes an integer or predicate type off the end of \p Opcode, and returns its
/// width, or else 0.
static unsigned takeType(StringRef &Opcode, bool &IsSigned) {
  StringRef Type;
  std::tie(Opcode, Type) = Opcode.rsplit('.');
  IsSigned = Type.starts_with("s");
  if (Type == "pred")
    return 1;
  if (!IsSigned && !Type.starts_with("b") && !Type.starts_with("u"))
    return 0;
  return StringSwitch<unsigned>(Type.drop_front())
      .Case("8", 8)
      .Case("16", 16)
      .Case("32", 32)
      .Case("64", 64)
      .Case("128", 128)
      .Default(0);
}

static unsigned getPredicate(StringRef Name, bool IsSigned) {
  return StringSwitch<unsigned>(Name)
      .Case("eq", CmpInst::ICMP_EQ)
      .Case("ne", CmpInst::ICMP_NE)
      .Case("lt", IsSigned ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT)
      .Case("le", IsSigned ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE)
      .Case("gt", IsSigned ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT)
      .Case("ge", IsSigned ? CmpInst::ICMP_SGE : CmpInst::ICMP_UGE)
      .Default(0);
}

static unsigned getBinaryOpcode(StringRef Name) {
  return StringSwitch<unsigned>(Name)
      .Case("add", BinaryOperator::Add)
      .Case("sub", BinaryOperator::Sub)
      .Case("and", BinaryOperator::And)
      .Case("or", BinaryOperator::Or)
      .Case("xor", BinaryOperator::Xor)
      .Default(0);
}

static unsigned getAddressSpace(StringRef Name) {
  return StringSwitch<unsigned>(Name)
      .Case("global", NVPTXAS::ADDRESS_SPACE_GLOBAL)
      .Cases({"shared", "shared::cta"}, NVPTXAS::ADDRESS_SPACE_SHARED)
      .Default(0);
}

namespace {
/// Takes the operands of an instruction from left to right.
class Decoder {
public:
  Decoder(Scalar &S, ArrayRef<Term> Terms, ArrayRef<Register> Registers)
      : S(S), Rest(Terms), Registers(Registers) {}

  bool run(StringRef Opcode) { return decode(Opcode) && Rest.empty(); }

private:
  bool accept(char C) {
    return !Rest.empty() && Rest.front().is(C) && (Rest.consume_front(), true);
  }
  bool take(bool IsResult, unsigned Bits, bool MayBeWider = false);
  bool result(unsigned Bits) { return take(/*IsResult=*/true, Bits); }
  bool input(unsigned Bits) {
    return accept(',') && take(/*IsResult=*/false, Bits);
  }
  bool takeParts(bool IsResult);
  bool decode(StringRef Opcode);

  Scalar &S;
  ArrayRef<Term> Rest;
  ArrayRef<Register> Registers;
};
} // namespace

bool Decoder::take(bool IsResult, unsigned Bits, bool MayBeWider) {
  if (Rest.empty())
    return false;
  const Term &T = Rest.consume_front();
  if (IsResult)
    S.Results.push_back(T);
  else
    S.Inputs.push_back(T);
  if (T.Kind != Term::Register)
    return T.Kind == (IsResult ? Term::Sink : Term::Integer);
  const Register &R = Registers[T.Value];
  return (MayBeWider ? R.Bits >= Bits : R.Bits == Bits) &&
         (!IsResult || R.IsWritable) &&
         (!T.IsNegated || (!IsResult && R.Bits == 1));
}

/// One side of a `mov`: a register, or its two or four parts in braces.
bool Decoder::takeParts(bool IsResult) {
  if (!accept('{'))
    return take(IsResult, S.Bits);
  size_t Count =
      (Rest.take_until([](const Term &T) { return T.is('}'); }).size() + 1) / 2;
  if ((Count != 2 && Count != 4) || S.Bits < 8 * Count)
    return false;
  for (size_t I = 0; I != Count; ++I)
    if ((I && !accept(',')) || !take(IsResult, S.Bits / Count))
      return false;
  return accept('}');
}

bool Decoder::decode(StringRef Opcode) {
  if (Opcode == "bra" || Opcode == "bra.uni") {
    S.Kind = Scalar::Branch;
    if (Rest.empty() || Rest.front().Kind != Term::Label)
      return false;
    S.Inputs.push_back(Rest.consume_front());
    return true;
  }

  unsigned Bits = S.Bits = takeType(Opcode, S.IsSigned);
  auto Is = [&](Scalar::KindTy Kind, unsigned Code = 1) {
    S.Kind = Kind;
    S.Code = Code;
    return Code != 0;
  };
  if (!Bits)
    return false;
  if (Opcode == "mov")
    return Is(Scalar::Move) && takeParts(/*IsResult=*/true) && accept(',') &&
           takeParts(/*IsResult=*/false);
  if (Opcode == "not")
    return Is(Scalar::Not) && result(Bits) && input(Bits);
  if (Opcode == "selp")
    return Is(Scalar::Select) && result(Bits) && input(Bits) && input(Bits) &&
           input(1);
  if (Opcode.consume_front("setp."))
    return Is(Scalar::Compare, getPredicate(Opcode, S.IsSigned)) && result(1) &&
           input(Bits) && input(Bits);
  if (Opcode.consume_front("cvta.to."))
    return Is(Scalar::ToSpace, getAddressSpace(Opcode)) && Bits == 64 &&
           result(Bits) && input(Bits);
  if (Opcode.consume_front("ld."))
    return Is(Scalar::Load, getAddressSpace(Opcode)) && Bits >= 8 &&
           result(Bits) && accept(',') && accept('[') &&
           take(/*IsResult=*/false, 32, /*MayBeWider=*/true) && accept(']');
  if (Opcode.starts_with("cvt.")) {
    bool IsResultSigned;
    S.Bits = takeType(Opcode, IsResultSigned);
    return Is(Scalar::Convert, Bits) && Opcode == "cvt" && Bits >= 8 &&
           S.Bits >= 8 && take(/*IsResult=*/true, S.Bits, !IsResultSigned) &&
           accept(',') && take(/*IsResult=*/false, Bits, /*MayBeWider=*/true);
  }
  return Is(Scalar::Binary, getBinaryOpcode(Opcode)) && result(Bits) &&
         input(Bits) && input(Bits);
}

std::optional<Scalar> Scalar::decode(const Instruction &I,
                                     ArrayRef<Register> Registers) {
  Scalar S;
  if (!Decoder(S, I.Terms, Registers).run(I.Opcode))
    return std::nullopt;
  return S;
}
