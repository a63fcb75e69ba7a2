//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/NVVMAsyncVariant.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::nvvm::async;

template <typename... Ts> static Error fail(const char *Format, Ts &&...Args) {
  return createStringError(formatv(Format, std::forward<Ts>(Args)...).str());
}

static bool holds(ArrayRef<Condition> When, ArrayRef<int64_t> Values) {
  return all_of(When, [&](const Condition &C) {
    return is_contained(C.Values, Values[C.Operand]);
  });
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

unsigned Variant::getNumRegisters(unsigned Index) const {
  const Operand &O = F->Operands[Index];
  if (O.isConstant() || !isPresent(Index))
    return 0;
  if (!O.isSequence())
    return 1;
  return Values[Index] / (O.Element.RegisterBits / O.Element.Bits);
}

unsigned Variant::getAlign(unsigned Index) const {
  const Operand &O = F->Operands[Index];
  if (O.AlignedAs < 0)
    return O.Align;
  return Values[O.AlignedAs] * F->Operands[O.AlignedAs].Element.Bits / 8;
}

Type *Variant::getType(unsigned Index, LLVMContext &Ctx) const {
  const Operand &O = F->Operands[Index];
  Type *Element = O.Element.get(Ctx);
  if (O.Kind == OperandKind::Vector && Values[Index] != 1)
    return FixedVectorType::get(Element, Values[Index]);
  return Element;
}

FunctionType *Variant::getFunctionType(LLVMContext &Ctx) const {
  SmallVector<Type *> Results, Params;
  for (unsigned I : F->Results)
    Results.append(F->Operands[I].getNumValues(), getType(I, Ctx));
  for (auto [I, O] : enumerate(F->Operands))
    if (O.IsInput)
      Params.append(O.getNumValues(), getType(I, Ctx));
  Type *Result = Results.empty()       ? Type::getVoidTy(Ctx)
                 : Results.size() == 1 ? Results.front()
                                       : StructType::get(Ctx, Results);
  return FunctionType::get(Result, Params, /*isVarArg=*/false);
}

//===----------------------------------------------------------------------===//
// Decoding a call
//===----------------------------------------------------------------------===//

/// The type that \p Call has for operand \p Index of \p F.
static Type *getActualType(const Form &F, unsigned Index,
                           const CallBase &Call) {
  if (F.Operands[Index].IsInput)
    return Call.getArgOperand(F.getArgNo(Index))->getType();
  unsigned Member = 0, NumMembers = 0;
  for (unsigned Result : F.Results) {
    if (Result == Index)
      Member = NumMembers;
    NumMembers += F.Operands[Result].getNumValues();
  }
  return NumMembers == 1 ? Call.getType()
                         : Call.getType()->getStructElementType(Member);
}

/// Fills in the lengths of \p V from the types of \p Call. Returns the first
/// operand whose type does not fit, if any.
static std::optional<unsigned> matchTypes(Variant &V, const CallBase &Call) {
  for (auto [I, O] : enumerate(V.F->Operands)) {
    if (!O.Cases.empty())
      V.Values[I] = O.Cases.front().Value;
    if (O.isConstant() || !O.getNumValues())
      continue;
    Type *Actual = getActualType(*V.F, I, Call);
    if (O.Kind == OperandKind::Vector) {
      auto *Vector = dyn_cast<FixedVectorType>(Actual);
      V.Values[I] = Vector ? Vector->getNumElements() : 1;
      if (!O.allows(V.Values[I]))
        return I;
    }
    if (Actual != V.getType(I, Call.getContext()))
      return I;
  }
  return std::nullopt;
}

static Error failOnType(ArrayRef<Form> Forms, const Form &Closest,
                        unsigned Index, const CallBase &Call) {
  StringRef Name = Closest.Operands[Index].Name;
  SmallVector<std::string> Allowed;
  for (const Form &F : Forms) {
    for (const Operand &O : F.Operands) {
      if (O.Name != Name)
        continue;
      std::string Text = formatv("{0}", *O.Element.get(Call.getContext()));
      if (O.Kind == OperandKind::Vector)
        Text = formatv("<n x {0}> with n = {1}", Text, O.describeValues());
      if (!is_contained(Allowed, Text))
        Allowed.push_back(Text);
    }
  }
  return fail("operand '{0}' of {1} must be {2}, but is {3}", Name,
              Intrinsic::getBaseName(Closest.ID), join(Allowed, ", or "),
              *getActualType(Closest, Index, Call));
}

static Error failOnValue(const Form &F, const Operand &O, int64_t Value) {
  return fail("operand '{0}' of {1} must be {2}, but is {3}", O.Name,
              Intrinsic::getBaseName(F.ID), O.describeValues(), Value);
}

static Error readConstants(Variant &V, const CallBase &Call) {
  for (auto [I, O] : enumerate(V.F->Operands)) {
    if (!O.isConstant() || O.Kind == OperandKind::Implied)
      continue;
    auto *C = dyn_cast<ConstantInt>(Call.getArgOperand(V.F->getArgNo(I)));
    if (!C)
      return fail("operand '{0}' of {1} must be a constant", O.Name,
                  Intrinsic::getBaseName(V.F->ID));
    V.Values[I] = O.getValue(C->getValue());
    if (!O.allows(V.Values[I]))
      return failOnValue(*V.F, O, V.Values[I]);
  }
  return V.checkCombination();
}

Expected<Variant> Variant::decode(const CallBase &Call) {
  ArrayRef<Form> Forms = getForms(Call.getIntrinsicID());
  assert(!Forms.empty() && "not a described intrinsic");
  unsigned Misfit = 0;
  std::string Complaint;
  for (const Form &F : Forms) {
    Variant V{&F, SmallVector<int64_t, 12>(F.Operands.size())};
    if (std::optional<unsigned> Index = matchTypes(V, Call)) {
      Misfit = *Index;
      continue;
    }
    Error Err = readConstants(V, Call);
    if (!Err)
      return V;
    Complaint = toString(std::move(Err));
  }
  if (Complaint.empty())
    return failOnType(Forms, Forms.back(), Misfit, Call);
  return createStringError(Complaint);
}

//===----------------------------------------------------------------------===//
// Legality
//===----------------------------------------------------------------------===//

Error nvvm::async::verifyCall(const CallBase &Call) {
  ArrayRef<Form> Forms = getForms(Call.getIntrinsicID());
  if (Forms.empty() || Forms.front().IsUpstream)
    return Error::success();
  return Variant::decode(Call).takeError();
}

Error Variant::checkCombination() const {
  for (auto [I, O] : enumerate(F->Operands))
    if (O.SameTypeAs >= 0 && Values[I] != Values[O.SameTypeAs])
      return fail("'{0}' and '{1}' must have the same length", O.Name,
                  F->Operands[O.SameTypeAs].Name);
  for (const Refusal &R : F->Refusals)
    if (holds(R.When, Values))
      return createStringError(R.Why);
  return Error::success();
}

std::optional<unsigned> Variant::findDecidingImmediate() const {
  StringRef Opcode = F->Syntax.split(' ').first;
  for (const Requirement &R : F->Needs)
    for (const Condition &C : R.When)
      if (F->Operands[C.Operand].Kind == OperandKind::Immediate &&
          !F->isBuilder() && holds(R.When, Values) &&
          !Opcode.contains(std::string{'<', char('A' + C.Operand)}))
        return C.Operand;
  return std::nullopt;
}

/// The name of \p V, with all that decides where it is legal.
static std::string describe(const Variant &V) {
  std::optional<unsigned> Index = V.findDecidingImmediate();
  if (!Index)
    return V.getName();
  const Operand &O = V.F->Operands[*Index];
  const Case *C = O.findCase(V.Values[*Index]);
  if (C && !C->Keyword.empty())
    return formatv("{0} with \"{1}\"", V.getName(), C->Keyword);
  return formatv("{0} with {1} = {2}", V.getName(), O.Name, V.Values[*Index]);
}

Error Variant::checkTarget(StringRef Target) const {
  unsigned SM = 0;
  StringRef Number = Target;
  if (Number.consume_front("sm_"))
    Number.consumeInteger(10, SM);

  // What is allowed is what every requirement that applies allows.
  unsigned MinSM = 0;
  SmallVector<std::string> Allowed;
  bool IsListed = true;
  for (const Requirement &R : F->Needs) {
    if (!holds(R.When, Values))
      continue;
    MinSM = std::max<unsigned>(MinSM, R.SM);
    IsListed &= R.Targets.empty() || is_contained(R.Targets, Target);
  }
  if (IsListed && SM >= MinSM)
    return Error::success();

  for (const Requirement &R : F->Needs) {
    if (R.Targets.empty() || !holds(R.When, Values))
      continue;
    if (Allowed.empty())
      Allowed.assign(R.Targets.begin(), R.Targets.end());
    erase_if(Allowed, [&](StringRef T) { return !is_contained(R.Targets, T); });
  }
  if (Allowed.empty())
    Allowed = {"sm_" + utostr(MinSM), "later"};
  return fail("{0} needs {1}, but the target is {2}", describe(*this),
              joinAlternatives(Allowed), Target);
}

bool Variant::hasRequirements() const {
  return any_of(F->Needs,
                [&](const Requirement &R) { return holds(R.When, Values); });
}

unsigned Variant::getMinPTX() const {
  unsigned PTX = 0;
  for (const Requirement &R : F->Needs)
    if (holds(R.When, Values))
      PTX = std::max<unsigned>(PTX, R.PTX);
  return PTX;
}

Error Variant::checkPTX(unsigned PTX) const {
  unsigned Min = getMinPTX();
  if (PTX >= Min)
    return Error::success();
  return fail("{0} needs PTX {1}.{2} (+ptx{3}), but the version is {4}.{5}",
              describe(*this), Min / 10, Min % 10, Min, PTX / 10, PTX % 10);
}

Error Variant::checkRegisters(const CallBase &Call) const {
  Error Errors = Error::success();
  for (auto [I, O] : enumerate(F->Operands)) {
    if (O.Kind != OperandKind::Register || !O.isRestricted() || !O.IsInput ||
        !isPresent(I))
      continue;
    auto *C = dyn_cast<ConstantInt>(Call.getArgOperand(F->getArgNo(I)));
    if (!C)
      continue;
    if (int64_t Value = O.getValue(C->getValue()); !O.allows(Value))
      Errors = joinErrors(std::move(Errors), failOnValue(*F, O, Value));
  }
  return Errors;
}

//===----------------------------------------------------------------------===//
// Printing
//===----------------------------------------------------------------------===//

static void expand(const Variant &V, StringRef Syntax, raw_ostream &OS,
                   function_ref<void(unsigned)> PrintRegisters) {
  for (const char *P = Syntax.begin(); P != Syntax.end(); ++P) {
    char Sigil = *P;
    if (Sigil != '$' && Sigil != '<') {
      OS << Sigil;
      continue;
    }
    unsigned Index = *++P - 'A';
    const Operand &O = V.F->Operands[Index];
    if (Sigil == '<')
      OS << O.findCase(V.Values[Index])->Spelling;
    else if (O.isConstant())
      OS << V.Values[Index];
    else
      PrintRegisters(Index);
  }
}

std::string Variant::getName() const {
  if (F->isBuilder())
    return Intrinsic::getBaseName(F->ID).str();
  std::string Name;
  raw_string_ostream OS(Name);
  expand(*this, F->Syntax.split(' ').first, OS, nullptr);
  return Name;
}

void Variant::print(raw_ostream &OS,
                    function_ref<void(unsigned)> PrintRegisters) const {
  auto [Opcode, Arguments] = F->Syntax.split(' ');
  expand(*this, Opcode, OS, PrintRegisters);
  ListSeparator Comma;
  if (!Arguments.empty())
    OS << " \t";
  for (StringRef Argument : split(Arguments, ", ")) {
    size_t Sigil = Argument.find('$');
    if (Sigil != StringRef::npos && !isPresent(Argument[Sigil + 1] - 'A'))
      continue;
    OS << Comma;
    expand(*this, Argument, OS, PrintRegisters);
  }
}

//===----------------------------------------------------------------------===//
// Descriptors
//===----------------------------------------------------------------------===//

// The GPU has no 64-bit adder, so each 32-bit word is computed by itself. The
// high one is then visibly constant when only the address varies.
/// Adds the one field of \p F to the low word of its base.
static Value *buildAdvance(IRBuilderBase &Builder, const Form &F,
                           const CallBase &Call) {
  const Field &Bits = F.Fields.front();
  Value *Base = Call.getArgOperand(F.getArgNo(F.Base));
  Value *Step = Builder.CreateAShr(Call.getArgOperand(F.getArgNo(Bits.Operand)),
                                   Bits.Shift);
  // Nothing carries out of the word, so either width will do. A run of constant
  // steps is shortest in 64 bits, since it then copies no high word.
  if (isa<Constant>(Step))
    return Builder.CreateAdd(Base, Builder.CreateSExt(Step, Base->getType()));
  Value *Low =
      Builder.CreateAdd(Builder.CreateTrunc(Base, Step->getType()), Step);
  Value *High = Builder.CreateAnd(Base, maskLeadingOnes<uint64_t>(32));
  return Builder.CreateOr(High, Builder.CreateZExt(Low, Base->getType()));
}

Value *Variant::buildDescriptor(IRBuilderBase &Builder,
                                const CallBase &Call) const {
  if (F->Base >= 0)
    return buildAdvance(Builder, *F, Call);

  Type *WordTy = Builder.getInt32Ty();
  Type *ResultTy = Call.getType();
  SmallVector<Value *, 2> Words = {Builder.getInt32(Lo_32(F->FixedBits))};
  if (ResultTy != WordTy)
    Words.push_back(Builder.getInt32(Hi_32(F->FixedBits)));

  for (const Field &Bits : F->Fields) {
    const Operand &O = F->Operands[Bits.Operand];
    Value *V;
    if (O.isConstant()) {
      const Case *C = O.findCase(Values[Bits.Operand]);
      V = Builder.getInt32(C ? C->Encoding : Values[Bits.Operand]);
    } else {
      V = Call.getArgOperand(F->getArgNo(Bits.Operand));
      V = V->getType()->isPointerTy() ? Builder.CreatePtrToInt(V, WordTy)
                                      : Builder.CreateZExtOrTrunc(V, WordTy);
    }
    V = Builder.CreateAShr(V, Bits.Shift);
    V = Builder.CreateAnd(V, maskTrailingOnes<uint32_t>(Bits.Width));
    V = Builder.CreateShl(V, Bits.Low % 32);
    Value *&Word = Words[Bits.Low / 32];
    Word = Builder.CreateOr(Word, V);
  }

  if (Words.size() == 1)
    return Words[0];
  return Builder.CreateOr(
      Builder.CreateShl(Builder.CreateZExt(Words[1], ResultTy), 32),
      Builder.CreateZExt(Words[0], ResultTy));
}
