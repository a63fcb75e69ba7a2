//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/NVVMAsyncDescription.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::nvvm::async;

#include "NVVMAsyncDescription.inc"

static constexpr bool areFormsSorted() {
  for (size_t I = 1; I != std::size(Forms); ++I)
    if (Forms[I - 1].ID > Forms[I].ID)
      return false;
  return true;
}
static_assert(areFormsSorted(), "getForms searches by intrinsic");

ArrayRef<Synonym> nvvm::async::getSynonyms() { return Synonyms; }

ArrayRef<ArrayRef<StringLiteral>> nvvm::async::getOrderedModifiers() {
  return OrderedModifiers;
}

ArrayRef<Form> nvvm::async::getForms() { return Forms; }

ArrayRef<Form> nvvm::async::getForms(Intrinsic::ID ID) {
  if (ID < Forms[0].ID)
    return {};
  const Form *First =
      partition_point(Forms, [&](const Form &F) { return F.ID < ID; });
  return ArrayRef(First, std::end(Forms)).take_while([&](const Form &F) {
    return F.ID == ID;
  });
}

const Operation *nvvm::async::getOperation(StringRef Builtin) {
  const Operation *It = partition_point(
      Operations, [&](const Operation &O) { return O.Builtin < Builtin; });
  return It != std::end(Operations) && It->Builtin == Builtin ? It : nullptr;
}

Type *ElementType::get(LLVMContext &Ctx) const {
  switch (Kind) {
  case ElementKind::Integer:
    return Type::getIntNTy(Ctx, Bits);
  case ElementKind::Float:
    return Bits == 16   ? Type::getHalfTy(Ctx)
           : Bits == 32 ? Type::getFloatTy(Ctx)
                        : Type::getDoubleTy(Ctx);
  case ElementKind::BFloat:
    return Type::getBFloatTy(Ctx);
  case ElementKind::HalfPair:
    return FixedVectorType::get(Type::getHalfTy(Ctx), 2);
  case ElementKind::Pointer:
    return PointerType::get(Ctx, AddressSpace);
  }
  llvm_unreachable("unknown kind of element");
}

bool ElementType::mayPointToShared() const {
  using namespace NVPTXAS;
  return Kind == ElementKind::Pointer &&
         is_contained({ADDRESS_SPACE_GENERIC, ADDRESS_SPACE_SHARED,
                       ADDRESS_SPACE_SHARED_CLUSTER},
                      AddressSpace);
}

const Form *Operand::getBuilder() const {
  return Builder ? &getForms(Builder).front() : nullptr;
}

const Case *Operand::findCase(int64_t Value) const {
  const Case *It =
      find_if(Cases, [&](const Case &C) { return C.Value == Value; });
  return It == Cases.end() ? nullptr : It;
}

bool Operand::allows(int64_t Value) const {
  if (!Cases.empty())
    return findCase(Value);
  return !Bounds || Bounds->contains(Value);
}

int64_t Operand::getValue(const APInt &Bits) const {
  bool IsSigned =
      Element.Bits != 1 && (!Bounds || Bounds->Max <= maxIntN(Element.Bits));
  return IsSigned ? Bits.getSExtValue() : Bits.getZExtValue();
}

unsigned Form::getArgNo(unsigned Index) const {
  unsigned ArgNo = 0;
  for (const Operand &O : Operands.take_front(Index))
    ArgNo += O.getNumValues();
  return ArgNo;
}

std::string nvvm::async::joinAlternatives(ArrayRef<std::string> Items) {
  if (Items.size() < 2)
    return join(Items, "");
  return join(Items.drop_back(), ", ") + " or " + Items.back();
}

std::string nvvm::async::describeNumbers(ArrayRef<int64_t> Values) {
  SmallVector<int64_t> Sorted(Values);
  sort(Sorted);
  Sorted.erase(unique(Sorted), Sorted.end());
  SmallVector<std::string> Items;
  for (ArrayRef<int64_t> Rest = Sorted; !Rest.empty();) {
    size_t Run = std::min<size_t>(2, Rest.size());
    while (Run != Rest.size() && Rest[Run] - Rest[Run - 1] == Rest[1] - Rest[0])
      ++Run;
    if (Run > 5) {
      Items.push_back(
          formatv("{0}, {1}, ..., {2}", Rest[0], Rest[1], Rest[Run - 1]));
    } else {
      Items.push_back(itostr(Rest[0]));
      Run = 1;
    }
    Rest = Rest.drop_front(Run);
  }
  return joinAlternatives(Items);
}

std::string nvvm::async::describeMisalignment(uint64_t Align, uint64_t Stray) {
  return formatv("must be aligned to {0} bytes, but is misaligned: bit {1} of "
                 "its address is set",
                 Align, countr_zero(Stray));
}

std::string Range::describe() const {
  if (Min == Max)
    return itostr(Min);
  if (Min + Step == Max)
    return formatv("{0} or {1}", Min, Max);
  if (Step == 1)
    return formatv("from {0} to {1}", Min, Max);
  return formatv("a multiple of {0} from {1} to {2}", Step, Min, Max);
}

std::string Operand::describeValues() const {
  if (Bounds)
    return Bounds->describe();
  return describeNumbers(
      to_vector(map_range(Cases, std::mem_fn(&Case::Value))));
}
