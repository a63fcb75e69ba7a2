//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXInlineAsmPlan.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::NVPTX::inlineasm;

std::optional<unsigned> Step::getTarget() const {
  const auto *S = std::get_if<Scalar>(&What);
  if (!S || S->Kind != Scalar::Branch)
    return std::nullopt;
  return S->Inputs.front().Value;
}

SmallVector<const nvvm::async::Variant *, 2> Plan::getVariants() const {
  SmallVector<const nvvm::async::Variant *, 2> Variants;
  for (const Step &S : Steps)
    if (const auto *M = std::get_if<Match>(&S.What))
      Variants.push_back(&M->V);
  return Variants;
}

/// The register in which constraint \p Code puts a value of type \p Ty.
static std::optional<Register> getRegister(StringRef Code, Type *Ty) {
  Register R;
  R.Bits = StringSwitch<unsigned>(Code)
               .Case("b", 1)
               .Cases({"c", "h"}, 16)
               .Cases({"r", "f"}, 32)
               .Cases({"l", "d", "N"}, 64)
               .Case("q", 128)
               .Default(0);
  R.IsFloat = Ty->isFloatingPointTy();
  if (Ty->isPointerTy())
    R.AddressSpace = Ty->getPointerAddressSpace();
  // Integers and pointers are cut or extended to fit.
  if (!R.Bits || (!Ty->isIntOrPtrTy() &&
                  Ty->getPrimitiveSizeInBits() != TypeSize::getFixed(R.Bits)))
    return std::nullopt;
  return R;
}

/// Fills in the registers of the operands, and returns what each `$N` means.
static Expected<SmallVector<Term>> readConstraints(Plan &P) {
  const CallInst &Call = *P.Call;
  const auto &Asm = *cast<InlineAsm>(Call.getCalledOperand());
  P.IsBarrier = Asm.hasSideEffects();
  SmallVector<Term> Operands;
  unsigned NextArgument = 0;
  for (const InlineAsm::ConstraintInfo &C : Asm.ParseConstraints()) {
    if (C.Type == InlineAsm::isClobber) {
      P.IsBarrier |= is_contained(C.Codes, "{memory}");
      continue;
    }
    auto Fail = [&](const char *Why) {
      return createStringError("operand " + Twine(Operands.size()) + Why);
    };
    if (C.isIndirect || C.isMultipleAlternative || C.Codes.size() != 1)
      return Fail(" is in memory, or has several constraints");
    StringRef Code = C.Codes.front();

    std::optional<unsigned> Argument;
    Type *Ty = Call.getType();
    if (C.Type == InlineAsm::isInput) {
      Argument = NextArgument++;
      Ty = Call.getArgOperand(*Argument)->getType();
      // Triton passes a pointer with its offsets; the register gets the first.
      if (Ty->isStructTy() && Ty->getStructNumElements() &&
          Ty->getStructElementType(0)->isPointerTy())
        Ty = Ty->getStructElementType(0);
    } else if (Ty->isStructTy()) {
      Ty = Ty->getStructElementType(P.NumOutputs);
    }

    if (Argument && (Code == "n" || Code == "i")) {
      auto *Number = dyn_cast<ConstantInt>(Call.getArgOperand(*Argument));
      if (!Number || Number->getBitWidth() > 64)
        return Fail(" is not a constant integer");
      Operands.push_back({Term::Integer, Number->getSExtValue()});
      continue;
    }
    unsigned Tied;
    bool IsTied = Argument && !Code.getAsInteger(10, Tied) &&
                  Tied < P.NumOutputs && !P.Arguments[Tied];
    std::optional<Register> R =
        getRegister(IsTied ? StringRef(P.Letters).substr(Tied, 1) : Code, Ty);
    if (!R)
      return Fail(" has a constraint or a type that is not understood");
    if (IsTied) {
      P.Arguments[Tied] = Argument;
      Operands.push_back({Term::Register, Tied});
      continue;
    }
    R->IsWritable = !Argument;
    if (!Argument) {
      ++P.NumOutputs;
      P.Letters += Code;
    }
    Operands.push_back({Term::Register, int64_t(P.Registers.size())});
    P.Registers.push_back(*R);
    P.Arguments.push_back(Argument);
  }
  return Operands;
}

/// Whether control can reach every step, and the end.
static bool isAllReachable(ArrayRef<Step> Steps) {
  SmallBitVector Reached(Steps.size() + 1);
  SmallVector<unsigned> Work = {0};
  while (!Work.empty()) {
    unsigned I = Work.pop_back_val();
    if (Reached[I])
      continue;
    Reached.set(I);
    if (I == Steps.size())
      continue;
    std::optional<unsigned> Target = Steps[I].getTarget();
    if (Target)
      Work.push_back(*Target);
    if (!Target || Steps[I].Guard)
      Work.push_back(I + 1);
  }
  return Reached.all();
}

Expected<Plan> Plan::make(CallInst &Call, Matcher &Forms) {
  if (Call.hasOperandBundles())
    return createStringError("it has an operand bundle");
  Plan P;
  P.Call = &Call;
  Expected<SmallVector<Term>> Operands = readConstraints(P);
  if (!Operands)
    return Operands.takeError();
  Expected<Program> Text =
      read(cast<InlineAsm>(Call.getCalledOperand())->getAsmString(), *Operands,
           P.Registers);
  if (!Text)
    return Text.takeError();
  P.Registers = std::move(Text->Registers);
  P.Arguments.resize(P.Registers.size());
  P.IsWritten.resize(P.Registers.size());

  auto MarkWritten = [&](ArrayRef<Term> Terms) {
    for (const Term &T : Terms)
      if (T.Kind == Term::Register)
        P.IsWritten[T.Value] = true;
  };
  for (const inlineasm::Instruction &I : Text->Instructions) {
    if (std::optional<Scalar> S = Scalar::decode(I, P.Registers)) {
      MarkWritten(S->Results);
      P.Steps.push_back({std::move(*S), I.Guard, I.Line});
      continue;
    }
    Expected<Match> M = Forms.match(I, P.Registers);
    if (!M)
      return M.takeError();
    for (unsigned Result : M->V.F->Results)
      MarkWritten(M->Terms[Result]);
    P.Steps.push_back({std::move(*M), I.Guard, I.Line});
  }
  if (!isAllReachable(P.Steps))
    return createStringError("control cannot reach some of it, or its end");
  P.IsReleased.assign(P.NumOutputs, any_of(P.getVariants(), [](auto *V) {
                        return V->F->On == nvvm::async::Queue::Wgmma &&
                               V->F->Does == nvvm::async::Action::Wait;
                      }));
  return P;
}
