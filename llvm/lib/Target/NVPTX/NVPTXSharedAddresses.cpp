//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXSharedAddresses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// Marks a call whose shared addresses the assembly had in registers.
static constexpr StringLiteral InRegisters = "nvptx.addresses.in.registers";

static bool isSharedAddress(const Value *V) {
  const auto *Ty = dyn_cast<PointerType>(V->getType());
  return Ty && (Ty->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED ||
                Ty->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED_CLUSTER);
}

/// An address in this CTA's shared memory is also its address in the cluster's,
/// but a cast goes by way of a generic address, which ptxas does not undo.
static bool skipGenericAddress(Use &U) {
  auto *Cast = dyn_cast<AddrSpaceCastOperator>(U);
  if (!Cast || !isSharedAddress(Cast))
    return false;
  Value *Source = Cast->getPointerOperand();
  if (auto *Inner = dyn_cast<AddrSpaceCastOperator>(Source))
    Source = Inner->getPointerOperand();
  if (!isSharedAddress(Source) || Source->getType() == U->getType())
    return false;
  IRBuilder<NoFolder> Builder(cast<Instruction>(U.getUser()));
  U.set(Builder.CreateIntToPtr(
      Builder.CreatePtrToInt(Source, Builder.getInt64Ty()), U->getType()));
  return true;
}

/// Turns a constant that offsets a shared variable's generic address, and casts
/// it back, into an offset in shared memory. No generic pass looks into one.
static Constant *stayInSharedMemory(ConstantExpr &C, const DataLayout &DL) {
  auto *Inner = dyn_cast<ConstantExpr>(C.getOperand(0));
  if (!Inner)
    return &C;
  if (isa<PtrToIntOperator>(C))
    return ConstantExpr::getPtrToInt(stayInSharedMemory(*Inner, DL),
                                     C.getType());
  if (!isa<AddrSpaceCastOperator>(C) || !isa<GEPOperator>(Inner) ||
      !isSharedAddress(&C))
    return &C;
  APInt Offset(DL.getIndexTypeSizeInBits(Inner->getType()), 0);
  auto *Base =
      dyn_cast<GlobalVariable>(Inner->stripAndAccumulateConstantOffsets(
          DL, Offset, /*AllowNonInbounds=*/true));
  if (!Base || !isSharedAddress(Base))
    return &C;
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(
      ConstantExpr::getGetElementPtr(Type::getInt8Ty(C.getContext()), Base,
                                     ConstantInt::get(C.getContext(), Offset)),
      C.getType());
}

void NVPTX::markAddressesInRegisters(CallInst &Call) {
  if (any_of(Call.args(), isSharedAddress))
    Call.setMetadata(InRegisters, MDNode::get(Call.getContext(), {}));
}

/// \p Address, computed from one register that is set on entry, if it is a
/// constant place in a variable.
static Value *fromRegister(Use &Address, DenseMap<Value *, Value *> &Known) {
  auto &Call = *cast<CallInst>(Address.getUser());
  const DataLayout &DL = Call.getDataLayout();
  Value *Pointer = Address;
  match(Address.get(), m_IntToPtr(m_PtrToInt(m_Value(Pointer))));
  APInt Offset(DL.getIndexTypeSizeInBits(Pointer->getType()), 0);
  Value *Variable = Pointer->stripAndAccumulateConstantOffsets(
      DL, Offset, /*AllowNonInbounds=*/true);
  if (!isa<GlobalValue>(Variable) || !isSharedAddress(Variable))
    return nullptr;

  // Selection does not fold an address through a freeze.
  Value *&Register = Known[Variable];
  if (!Register)
    Register = new FreezeInst(
        Variable, "",
        Call.getFunction()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  IRBuilder<> Builder(&Call);
  Type *Ty = Address->getType();
  Value *V = Builder.CreatePtrAdd(Register, Builder.getInt(Offset));
  if (V->getType() == Ty)
    return V;
  return Builder.CreateIntToPtr(Builder.CreatePtrToInt(V, DL.getIntPtrType(Ty)),
                                Ty);
}

/// \p Address, computed again in 32 bits, if it is an element with a wider one.
static Value *narrowed(Value *Address, DenseMap<Value *, Value *> &Known) {
  auto *GEP = dyn_cast<GetElementPtrInst>(Address);
  if (!GEP || GEP->getDataLayout().getTypeSizeInBits(GEP->getType()) <= 32)
    return nullptr;
  Value *&Narrow = Known[GEP];
  if (!Narrow) {
    IRBuilder<> Builder(GEP->getNextNode());
    Type *Ty = Builder.getInt32Ty();
    Value *Base = GEP;
    SmallMapVector<Value *, APInt, 4> Scaled;
    APInt Offset(64, 0);
    for (GEPOperator *Step; (Step = dyn_cast<GEPOperator>(Base));) {
      if (!Step->collectOffset(GEP->getDataLayout(), 64, Scaled, Offset))
        return nullptr;
      Base = Step->getPointerOperand();
    }
    Value *Sum = Builder.CreatePtrToInt(Base, Ty);
    for (auto &[Index, Scale] : Scaled)
      Sum = Builder.CreateAdd(
          Sum, Builder.CreateMul(Builder.CreateSExtOrTrunc(Index, Ty),
                                 Builder.getInt(Scale.trunc(32))));
    Sum = Builder.CreateAdd(Sum, Builder.getInt(Offset.trunc(32)));
    Narrow = Builder.CreateIntToPtr(Sum, GEP->getType());
  }
  return Narrow;
}

static bool keepAddressesInRegisters(ArrayRef<CallInst *> Calls) {
  DenseMap<Value *, Value *> Known;
  for (CallInst *Call : Calls) {
    for (Use &Arg : Call->args()) {
      if (!isSharedAddress(Arg) || !Call->hasMetadata(InRegisters))
        continue;
      if (Value *V = fromRegister(Arg, Known))
        Arg.set(V);
      else if (Value *V = narrowed(Arg, Known))
        Arg.set(V);
    }
  }
  return !Known.empty();
}

bool NVPTX::simplifySharedAddresses(Function &F, ArrayRef<CallInst *> Calls) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    for (Use &U : I.operands()) {
      if (auto *C = dyn_cast<ConstantExpr>(U)) {
        U.set(stayInSharedMemory(*C, F.getDataLayout()));
        Changed |= U != C;
      }
    }
  }
  for (CallInst *Call : Calls)
    for (Use &Arg : Call->args())
      Changed |= skipGenericAddress(Arg);
  return keepAddressesInRegisters(Calls) || Changed;
}
