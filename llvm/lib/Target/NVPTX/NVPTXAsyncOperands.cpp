//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXAsyncOperands.h"
#include "NVPTXSubtarget.h"
#include "NVPTXUtilities.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::NVPTXAS;
using namespace llvm::nvvm::async;

//===----------------------------------------------------------------------===//
// Address spaces
//===----------------------------------------------------------------------===//

/// The address spaces that the forms of \p F's intrinsic have for an operand.
static SmallVector<unsigned, 4> getAddressSpaces(const Form &F,
                                                 unsigned Index) {
  SmallVector<unsigned, 4> Spaces;
  for (const Form &Sibling : getForms(F.ID)) {
    const ElementType &Element = Sibling.Operands[Index].Element;
    if (!is_contained(Spaces, Element.AddressSpace))
      Spaces.push_back(Element.AddressSpace);
  }
  return Spaces;
}

static bool hasGenericAddress(unsigned Space, const NVPTXSubtarget &ST) {
  if (Space == ADDRESS_SPACE_SHARED_CLUSTER)
    return ST.hasClusters() && ST.getTargetTriple().isArch64Bit();
  return is_contained({ADDRESS_SPACE_GLOBAL, ADDRESS_SPACE_SHARED,
                       ADDRESS_SPACE_CONST, ADDRESS_SPACE_LOCAL},
                      Space);
}

bool NVPTX::convertOverloadedPointer(CallBase &Call, const NVPTXSubtarget &ST) {
  ArrayRef<Form> Forms = getForms(Call.getIntrinsicID());
  if (Forms.size() < 2)
    return false;
  const Form &F = Forms.front();
  for (auto [Index, O] : enumerate(F.Operands)) {
    if (!O.IsInput || O.Element.Takes != Accepts::Pointer)
      continue;
    Use &Pointer = Call.getArgOperandUse(F.getArgNo(Index));
    unsigned Space = Pointer->getType()->getPointerAddressSpace();
    SmallVector<unsigned, 4> Spaces = getAddressSpaces(F, Index);
    if (is_contained(Spaces, Space) || !hasGenericAddress(Space, ST) ||
        !is_contained(Spaces, ADDRESS_SPACE_GENERIC))
      continue;
    IRBuilder<> Builder(&Call);
    Pointer.set(Builder.CreateAddrSpaceCast(Pointer, Builder.getPtrTy()));
    Call.setCalledFunction(Intrinsic::getOrInsertDeclaration(
        Call.getModule(), F.ID, {Builder.getPtrTy()}));
    return true;
  }
  return false;
}

/// The memory that an address space is a window on.
static StringRef getMemoryName(unsigned Space) {
  switch (Space) {
  case ADDRESS_SPACE_SHARED:
  case ADDRESS_SPACE_SHARED_CLUSTER:
    return "shared";
  case ADDRESS_SPACE_LOCAL:
    return "local";
  default:
    return "global";
  }
}

/// The address space that \p Pointer came from, if that is certain.
static std::optional<unsigned> findOrigin(const Value &Pointer) {
  const Value *Object = getUnderlyingObject(&Pointer);
  if (isa<AllocaInst>(Object))
    return ADDRESS_SPACE_LOCAL;
  if (const auto *Variable = dyn_cast<GlobalVariable>(Object))
    return Variable->getAddressSpace();
  const auto *Cast = dyn_cast<AddrSpaceCastOperator>(&Pointer);
  if (Cast && Cast->getDestAddressSpace() == ADDRESS_SPACE_GENERIC)
    return Cast->getSrcAddressSpace();
  return std::nullopt;
}

/// An address must lie where one of the forms that name their memory can point.
static std::optional<std::string> checkMemory(const Variant &V, unsigned Index,
                                              const Value &Pointer) {
  std::optional<unsigned> From = findOrigin(Pointer);
  if (!From)
    return std::nullopt;
  if (From == ADDRESS_SPACE_CONST && V.F->Operands[Index].Writes)
    return "is written, but points to constant memory";

  SmallVector<std::string> Allowed;
  for (unsigned Space : getAddressSpaces(*V.F, Index))
    if (Space != ADDRESS_SPACE_GENERIC &&
        !is_contained(Allowed, getMemoryName(Space)))
      Allowed.emplace_back(getMemoryName(Space));
  if (Allowed.empty() || is_contained(Allowed, getMemoryName(*From)))
    return std::nullopt;
  return formatv("must point to {0} memory, but points to {1} memory",
                 joinAlternatives(Allowed), getMemoryName(*From))
      .str();
}

//===----------------------------------------------------------------------===//
// Alignment
//===----------------------------------------------------------------------===//

/// The low bits of an address. Unlike computeKnownBits, this knows that a cast
/// between address spaces keeps them.
static KnownBits getLowBits(const Value *Pointer, const DataLayout &DL,
                            unsigned Depth = 0) {
  constexpr unsigned NumBits = 16;
  if (Depth == 2 * MaxAnalysisRecursionDepth)
    return KnownBits(NumBits);
  if (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer))
    return getLowBits(Cast->getPointerOperand(), DL, Depth + 1);

  unsigned Width = DL.getIndexTypeSizeInBits(Pointer->getType());
  SmallMapVector<Value *, APInt, 4> Terms;
  APInt Offset(Width, 0);
  const auto *GEP = dyn_cast<GEPOperator>(Pointer);
  if (!GEP || !GEP->collectOffset(DL, Width, Terms, Offset))
    return computeKnownBits(Pointer, DL).trunc(NumBits);

  KnownBits Sum =
      KnownBits::add(getLowBits(GEP->getPointerOperand(), DL, Depth + 1),
                     KnownBits::makeConstant(Offset.trunc(NumBits)));
  for (auto &[Index, Scale] : Terms)
    Sum = KnownBits::add(
        Sum, KnownBits::mul(computeKnownBits(Index, DL).sextOrTrunc(NumBits),
                            KnownBits::makeConstant(Scale.trunc(NumBits))));
  return Sum;
}

static std::optional<std::string>
checkAlignment(uint64_t Align, const Value &Pointer, const DataLayout &DL) {
  if (Align == 1)
    return std::nullopt;
  // Unlike a variable, a kernel's parameter is packed as tightly as it may be.
  if (const auto *Param = dyn_cast<Argument>(getUnderlyingObject(&Pointer));
      Param && Param->hasByValAttr() && isKernelFunction(*Param->getParent()) &&
      Param->getAttributes().getStackAlignment().valueOrOne() < Align &&
      DL.getValueOrABITypeAlignment(Param->getParamAlign(),
                                    Param->getParamByValType()) < Align)
    return formatv("must be aligned to {0} bytes, but is in a kernel parameter "
                   "that is not; declare the parameter with that alignment",
                   Align)
        .str();
  KnownBits Known = getLowBits(&Pointer, DL);
  uint64_t Stray = Known.One.getZExtValue() % Align;
  if (!Stray || Known.hasConflict())
    return std::nullopt;
  return describeMisalignment(Align, Stray);
}

SmallVector<std::string, 0> NVPTX::findIllegalOperands(const Variant &V,
                                                       const CallBase &Call) {
  SmallVector<std::string, 0> Messages;
  handleAllErrors(V.checkRegisters(Call), [&](const ErrorInfoBase &Err) {
    Messages.push_back(Err.message());
  });
  for (auto [Index, O] : enumerate(V.F->Operands)) {
    if (!O.IsInput || O.Element.Takes != Accepts::Pointer ||
        !V.isPresent(Index))
      continue;
    const Value &Pointer = *Call.getArgOperand(V.F->getArgNo(Index));
    std::optional<std::string> Fault = checkMemory(V, Index, Pointer);
    if (!Fault)
      Fault = checkAlignment(V.getAlign(Index), Pointer, Call.getDataLayout());
    if (Fault)
      Messages.push_back(formatv("operand '{0}' of {1} {2}", O.Name,
                                 Intrinsic::getBaseName(V.F->ID), *Fault));
  }
  return Messages;
}
