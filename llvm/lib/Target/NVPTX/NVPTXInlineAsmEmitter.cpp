//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXInlineAsmEmitter.h"
#include "NVPTXSharedAddresses.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::nvvm::async;
using namespace llvm::PatternMatch;
using NVPTX::inlineasm::Emitter;
using NVPTX::inlineasm::Leftovers;

Emitter::Emitter(const Plan &P, Leftovers &Left)
    : P(P), Call(*P.Call), Left(Left),
      Builder(Call.getContext(), ConstantFolder(),
              IRBuilderCallbackInserter([&Left](llvm::Instruction *I) {
                if (!isa<CallInst>(I))
                  Left.MaybeDead.push_back(I);
              })) {
  Builder.SetInsertPoint(&Call);
  for (std::optional<unsigned> Argument : P.Arguments) {
    Value *V = Argument ? Call.getArgOperand(*Argument) : nullptr;
    if (V && V->getType()->isStructTy())
      V = Builder.CreateExtractValue(V, 0);
    Values.push_back(V);
  }
}

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

/// A register's bits pass from one type to another unchanged, also between
/// address spaces.
Value *Emitter::convert(Value *V, Type *Ty) {
  Type *From = V->getType();
  if (From == Ty)
    return V;
  if (CastInst::isBitCastable(From, Ty))
    return Builder.CreateBitCast(V, Ty);
  auto GetInteger = [&](Type *Ty) {
    return Builder.getIntNTy(Call.getDataLayout().getTypeSizeInBits(Ty));
  };
  V = From->isPointerTy() ? Builder.CreatePtrToInt(V, GetInteger(Ty))
                          : Builder.CreateBitCast(V, GetInteger(From));
  V = Builder.CreateZExtOrTrunc(V, GetInteger(Ty));
  return Builder.CreateBitOrPointerCast(V, Ty);
}

Type *Emitter::getOutputType(unsigned Output) const {
  Type *Ty = Call.getType();
  return Ty->isStructTy() ? Ty->getStructElementType(Output) : Ty;
}

Type *Emitter::getStorageType(unsigned Register) const {
  if (Register < P.NumOutputs && !getOutputType(Register)->isIntOrPtrTy())
    return getOutputType(Register);
  return IntegerType::get(Call.getContext(), P.Registers[Register].Bits);
}

Value *Emitter::getRegister(unsigned Register) {
  Value *V = Values[Register];
  if (!V)
    return Builder.CreateFreeze(PoisonValue::get(getStorageType(Register)));
  if (V->getType()->isIntOrPtrTy())
    return convert(V, Builder.getIntNTy(P.Registers[Register].Bits));
  return V;
}

Value *Emitter::read(const Term &T, Type *Ty) {
  if (Ty->isPointerTy())
    return readAddress(T, Ty);
  if (T.Kind == Term::Float)
    return ConstantFP::get(Ty, bit_cast<double>(T.Value));
  if (T.Kind == Term::Integer && Ty->isIntegerTy(1))
    return Builder.getInt1(T.Value);
  if (T.Kind == Term::Integer)
    return convert(ConstantInt::getSigned(Builder.getInt128Ty(), T.Value), Ty);
  Value *V = getRegister(T.Value);
  return convert(T.IsNegated ? Builder.CreateNot(V) : V, Ty);
}

Value *Emitter::readAddress(const Term &T, Type *Ty) {
  if (T.Kind == Term::Integer)
    return convert(Builder.getInt64(T.Value), Ty);

  // Go back to the pointer that the register was made from, if no bit of it
  // was lost on the way. Only generic and global addresses need over 32.
  unsigned Space = Ty->getPointerAddressSpace();
  unsigned Needed = Space == NVPTXAS::ADDRESS_SPACE_GENERIC ||
                            Space == NVPTXAS::ADDRESS_SPACE_GLOBAL
                        ? Call.getDataLayout().getPointerSizeInBits(Space)
                        : 32;
  Value *Bits = getRegister(T.Value);
  Value *V = Bits;
  for (Value *Source;
       V->getType()->isIntegerTy() &&
       V->getType()->getIntegerBitWidth() >= Needed &&
       match(V, m_CombineOr(m_PtrToInt(m_Value(Source)),
                            m_CombineOr(m_Trunc(m_Value(Source)),
                                        m_ZExt(m_Value(Source)))));)
    V = Source;
  // An address in this CTA's shared memory is also one in the cluster's.
  bool IsLocal =
      Space == NVPTXAS::ADDRESS_SPACE_SHARED_CLUSTER &&
      V->getType() == Builder.getPtrTy(NVPTXAS::ADDRESS_SPACE_SHARED);
  if (V->getType() != Ty && !IsLocal)
    V = convert(Bits, Ty);
  if (T.Offset)
    V = Builder.CreatePtrAdd(V, Builder.getInt64(T.Offset));
  return Builder.CreateAddrSpaceCast(V, Ty);
}

static Type *getRegisterType(Type *VectorTy, unsigned NumRegisters) {
  auto *Ty = cast<FixedVectorType>(VectorTy);
  if (Ty->getNumElements() == NumRegisters)
    return Ty->getElementType();
  return IntegerType::get(Ty->getContext(),
                          Ty->getPrimitiveSizeInBits() / NumRegisters);
}

Value *Emitter::readVector(ArrayRef<Term> Terms, Type *Ty) {
  Type *RegisterTy = getRegisterType(Ty, Terms.size());
  Type *WholeTy = FixedVectorType::get(RegisterTy, Terms.size());
  SmallVector<Value *> Elements;
  for (const Term &T : Terms)
    Elements.push_back(read(T, RegisterTy));

  // In a chain, each instruction takes the whole result of the one before.
  Value *Whole;
  if (match(Elements[0], m_ExtractElt(m_Value(Whole), m_Zero())) &&
      Whole->getType() == WholeTy && all_of(enumerate(Elements), [&](auto E) {
        return match(E.value(),
                     m_ExtractElt(m_Specific(Whole), m_SpecificInt(E.index())));
      }))
    return Builder.CreateBitCast(Whole, Ty);

  Whole = PoisonValue::get(WholeTy);
  for (auto [I, Element] : enumerate(Elements))
    Whole = Builder.CreateInsertElement(Whole, Element, I);
  return Builder.CreateBitCast(Whole, Ty);
}

void Emitter::write(const Term &T, Value *V) {
  if (T.Kind == Term::Register)
    Values[T.Value] = convert(V, getStorageType(T.Value));
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

static bool isFullBarrier(const Instruction &I) {
  if (const auto *Fence = dyn_cast<FenceInst>(&I))
    return Fence->getOrdering() == AtomicOrdering::SequentiallyConsistent;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getMemoryEffects() == MemoryEffects::unknown();
}

void Emitter::emitFence() {
  if (P.IsBarrier)
    Left.Fences.insert(Builder.CreateFence(
        AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread));
}

/// Puts \p I, which was just emitted, between fences.
void Emitter::keepOrder(llvm::Instruction &I) {
  {
    IRBuilderBase::InsertPointGuard Guard(Builder);
    Builder.SetInsertPoint(&I);
    emitFence();
  }
  emitFence();
}

void Emitter::emit(const Match &M, unsigned Line) {
  const Variant &V = M.V;
  LLVMContext &Ctx = Call.getContext();
  auto IsVector = [&](unsigned Index) {
    return V.F->Operands[Index].Kind == OperandKind::Vector &&
           V.Values[Index] != 1;
  };

  SmallVector<Value *> Args;
  for (auto [I, O] : enumerate(V.F->Operands)) {
    if (!O.IsInput || !O.getNumValues())
      continue;
    Type *Ty = V.getType(I, Ctx);
    if (O.isConstant())
      Args.push_back(read({Term::Integer, V.Values[I]}, Ty));
    else if (M.Terms[I].empty())
      Args.push_back(read({Term::Integer, O.Default.value_or(0)}, Ty));
    else if (IsVector(I))
      Args.push_back(readVector(M.Terms[I], Ty));
    else
      for (const Term &T : M.Terms[I])
        Args.push_back(read(T, Ty));
  }

  CallInst *New = Builder.CreateIntrinsic(
      V.getFunctionType(Ctx)->getReturnType(), V.F->ID, Args);
  if (Call.isConvergent() && !New->isConvergent())
    New->setConvergent();
  if (Call.cannotMerge())
    New->setCannotMerge();
  NVPTX::markAddressesInRegisters(*New);
  // clang gives a location for each line of the text.
  if (MDNode *Lines = Call.getMetadata("srcloc");
      Lines && Lines->getNumOperands())
    New->setMetadata(
        "srcloc",
        MDNode::get(Ctx, {Lines->getOperand(
                             Line < Lines->getNumOperands() ? Line : 0)}));
  if (!isFullBarrier(*New))
    keepOrder(*New);

  unsigned Member = 0;
  auto Next = [&]() -> Value * {
    return New->getType()->isStructTy()
               ? Builder.CreateExtractValue(New, Member++)
               : New;
  };
  for (unsigned Index : V.F->Results) {
    ArrayRef<Term> Terms = M.Terms[Index];
    if (!IsVector(Index)) {
      for (const Term &T : Terms)
        write(T, Next());
      continue;
    }
    Type *RegisterTy = getRegisterType(V.getType(Index, Ctx), Terms.size());
    Value *Whole = Builder.CreateBitCast(
        Next(), FixedVectorType::get(RegisterTy, Terms.size()));
    for (auto [I, T] : enumerate(Terms))
      write(T, Builder.CreateExtractElement(Whole, I));
  }
}

Value *Emitter::compute(const Scalar &S) {
  Type *Ty = Builder.getIntNTy(S.Bits);
  auto Input = [&](unsigned I) { return read(S.Inputs[I], Ty); };
  switch (S.Kind) {
  case Scalar::Move:
    if (S.Inputs.size() == 1)
      return Input(0);
    return Builder.CreateBitCast(
        readVector(S.Inputs, FixedVectorType::get(
                                 Builder.getIntNTy(S.Bits / S.Inputs.size()),
                                 S.Inputs.size())),
        Ty);
  case Scalar::Not:
    return Builder.CreateNot(Input(0));
  case Scalar::Binary: {
    Value *LHS = Input(0);
    return Builder.CreateBinOp(llvm::Instruction::BinaryOps(S.Code), LHS,
                               Input(1));
  }
  case Scalar::Compare: {
    Value *LHS = Input(0);
    return Builder.CreateICmp(CmpInst::Predicate(S.Code), LHS, Input(1));
  }
  case Scalar::Select: {
    Value *True = Input(0), *False = Input(1);
    return Builder.CreateSelect(read(S.Inputs[2], Builder.getInt1Ty()), True,
                                False);
  }
  case Scalar::Convert:
    return Builder.CreateIntCast(read(S.Inputs[0], Builder.getIntNTy(S.Code)),
                                 Ty, S.IsSigned);
  case Scalar::ToSpace:
    return Builder.CreateAddrSpaceCast(read(S.Inputs[0], Builder.getPtrTy()),
                                       Builder.getPtrTy(S.Code));
  case Scalar::Load: {
    LoadInst *Load = Builder.CreateAlignedLoad(
        Ty, read(S.Inputs[0], Builder.getPtrTy(S.Code)), Align(S.Bits / 8));
    keepOrder(*Load);
    // Memory that was never written holds some bits, not poison.
    return Builder.CreateFreeze(Load);
  }
  case Scalar::Branch:
    break;
  }
  llvm_unreachable("a branch has no value");
}

void Emitter::emit(const Scalar &S) {
  Value *V = compute(S);
  if (S.Results.size() == 1)
    return write(S.Results[0], V);
  V = Builder.CreateBitCast(
      V, FixedVectorType::get(Builder.getIntNTy(S.Bits / S.Results.size()),
                              S.Results.size()));
  for (auto [I, T] : enumerate(S.Results))
    write(T, Builder.CreateExtractElement(V, I));
}

//===----------------------------------------------------------------------===//
// Leftovers
//===----------------------------------------------------------------------===//

/// Erases each of \p Fences that has no access between it and another barrier.
static void eraseRedundantFences(BasicBlock &BB,
                                 const SmallPtrSetImpl<Instruction *> &Fences) {
  Instruction *Previous = nullptr;
  for (Instruction &I : make_early_inc_range(BB)) {
    if (!I.mayReadOrWriteMemory())
      continue;
    if (Previous && Fences.contains(&I) && isFullBarrier(*Previous)) {
      I.eraseFromParent();
      continue;
    }
    if (Fences.contains(Previous) && isFullBarrier(I))
      Previous->eraseFromParent();
    Previous = &I;
  }
}

void Leftovers::tidy(Function &F) {
  for (BasicBlock &BB : F)
    eraseRedundantFences(BB, Fences);
  for (WeakTrackingVH &V : reverse(MaybeDead)) {
    if (auto *Phi = dyn_cast_or_null<PHINode>(V))
      RecursivelyDeleteDeadPHINode(Phi);
    else if (V && !isa<CallInst>(V))
      RecursivelyDeleteTriviallyDeadInstructions(V);
  }
}
