//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "clang/AST/NVPTXAsyncCall.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace clang;
using namespace clang::NVPTX;
using namespace llvm::nvvm::async;

AsyncCall::AsyncCall(const ASTContext &Ctx, const CallExpr &Call)
    : Ctx(Ctx), Call(Call),
      Op(*llvm::nvvm::async::getOperation(Call.getDirectCallee()->getName())) {}

static const Operand *findOperand(const Form &F, unsigned Parameter) {
  const Operand *It = llvm::find_if(F.Operands, [&](const Operand &O) {
    return O.Parameter == int(Parameter);
  });
  return It == F.Operands.end() ? nullptr : It;
}

static bool takesKeyword(const Operand &O) {
  return llvm::any_of(O.Cases,
                      [](const Case &C) { return !C.Keyword.empty(); });
}

const Expr *AsyncCall::getArgument(unsigned Parameter) const {
  if (Parameter >= Call.getNumArgs())
    return nullptr;
  const Expr *Arg = Call.getArg(Parameter);
  if (Parameter < Op.NumRequired)
    return Arg;
  // nullptr or NULL skips an optional argument. A plain 0 does not.
  QualType Ty = Arg->getType();
  bool IsSkipped =
      Ty->isNullPtrType() || isa<GNUNullExpr>(Arg->IgnoreParenImpCasts()) ||
      (Ty->isVoidPointerType() &&
       Arg->isNullPointerConstant(const_cast<ASTContext &>(Ctx),
                                  Expr::NPC_ValueDependentIsNotNull));
  return IsSkipped ? nullptr : Arg;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

QualType AsyncCall::getCType(const ElementType &Element) const {
  if (Element.Takes == Accepts::Bool)
    return Ctx.BoolTy;
  if (Element.Takes == Accepts::Pointer)
    return Ctx.VoidPtrTy;
  if (Element.Kind == ElementKind::BFloat)
    return Ctx.BFloat16Ty;
  if (Element.Kind == ElementKind::Float)
    return Element.Bits == 16   ? Ctx.Float16Ty
           : Element.Bits == 32 ? Ctx.FloatTy
                                : Ctx.DoubleTy;
  return Element.Bits == 64
             ? Ctx.UnsignedLongLongTy
             : Ctx.getIntTypeForBitwidth(Element.Bits, Element.IsSigned);
}

/// The size of plain data, or 0 for any other type.
static uint64_t getDataBits(const ASTContext &Ctx, QualType Ty) {
  if (Ty->isIncompleteType() || !Ty->isObjectType() ||
      !Ty->isConstantSizeType() || Ty->hasBooleanRepresentation() ||
      Ty->isBitIntType() || Ty->isAnyComplexType() || Ty->isAtomicType() ||
      Ty->isMemberPointerType() || Ty->isNullPtrType())
    return 0;
  // CUDA's __half2 has a copy constructor, so ask only for a plain layout.
  if (Ty->isRecordType() && !Ty->isStandardLayoutType())
    return 0;
  return Ctx.getTypeSize(Ty);
}

/// Whether an object of type \p Ty is one \p Element, bit for bit.
bool AsyncCall::isElement(const ElementType &Element, QualType Ty) const {
  if (Element.Takes == Accepts::Bool)
    return Ty->isBooleanType();
  if (getDataBits(Ctx, Ty) != Element.Bits)
    return false;
  // The size of any other vector includes padding.
  if (const auto *Vector = Ty->getAs<VectorType>();
      Vector && !llvm::isPowerOf2_32(Vector->getNumElements()))
    return false;
  if (Element.Takes == Accepts::Integer)
    return Ty->isIntegralOrEnumerationType();
  if (Element.Takes != Accepts::Float)
    return Element.Takes == Accepts::Bits;
  bool WantsBFloat = Element.Kind == ElementKind::BFloat;
  if (const RecordDecl *Record = Ty->getAsRecordDecl())
    return Record->getName() == (WantsBFloat ? "__nv_bfloat16" : "__half");
  return Ty->isRealFloatingType() && Ty->isBFloat16Type() == WantsBFloat;
}

/// Whether a scalar of type \p Ty can be given for \p Element.
bool AsyncCall::convertsTo(const ElementType &Element, QualType Ty) const {
  using namespace llvm::NVPTXAS;
  switch (Element.Takes) {
  case Accepts::Bits:
    return isElement(Element, Ty);
  case Accepts::Float:
    return isElement(Element, Ty) || Ty->isRealType();
  case Accepts::Bool:
  case Accepts::Integer:
    // A class may have a conversion, which Sema looks for.
    return Ty->isIntegralOrUnscopedEnumerationType() ||
           (Ty->isRecordType() && Ctx.getLangOpts().CPlusPlus);
  case Accepts::Pointer:
    break;
  }
  if (Ty->isArrayType())
    Ty = Ctx.getArrayDecayedType(Ty);
  if (!Ty->isObjectPointerType() && !Ty->isVoidPointerType())
    return false;
  unsigned From =
      Ctx.getTargetAddressSpace(Ty->getPointeeType().getAddressSpace());
  unsigned To = Element.AddressSpace;
  auto IsShared = [](unsigned Space) {
    return Space == ADDRESS_SPACE_SHARED ||
           Space == ADDRESS_SPACE_SHARED_CLUSTER;
  };
  return From == To || From == ADDRESS_SPACE_GENERIC ||
         To == ADDRESS_SPACE_GENERIC || (IsShared(From) && IsShared(To));
}

/// How many elements of \p O there are in \p Arg, if it holds such elements.
std::optional<int64_t> AsyncCall::getLength(const Operand &O,
                                            const Expr &Arg) const {
  if (const auto *List = dyn_cast<InitListExpr>(&Arg)) {
    if (O.IsResult || !llvm::all_of(List->inits(), [&](const Expr *Init) {
          return convertsTo(O.Element, Init->getType());
        }))
      return std::nullopt;
    return List->getNumInits();
  }

  QualType Ty = Arg.getType();
  // Any class may convert to an integer, but here it stands for its members.
  if (isElement(O.Element, Ty) ||
      (!O.IsResult && Ty->isScalarType() && convertsTo(O.Element, Ty)))
    return 1;
  uint64_t Bits = getDataBits(Ctx, Ty);
  QualType Inner = Ctx.getBaseElementType(Ty);
  // A struct that only wraps an array, such as std::array, stands for it.
  while (const RecordDecl *Wrapper =
             Bits ? Inner->getAsRecordDecl() : nullptr) {
    if (Wrapper->getNumFields() != 1 ||
        !Wrapper->field_begin()->getType()->isConstantArrayType() ||
        Ctx.getTypeSize(Wrapper->field_begin()->getType()) !=
            Ctx.getTypeSize(Inner))
      break;
    Inner = Ctx.getBaseElementType(Wrapper->field_begin()->getType());
  }
  if (const auto *Vector = Inner->getAs<VectorType>()) {
    // Only a vector by itself may have padding.
    uint64_t Used =
        Vector->getNumElements() * Ctx.getTypeSize(Vector->getElementType());
    if (Used != Ctx.getTypeSize(Inner))
      Bits = Ty->isArrayType() || !Bits ? 0 : Used;
    Inner = Vector->getElementType();
  }
  // A struct such as float4 counts as an array of its members.
  if (const RecordDecl *Record = Inner->getAsRecordDecl();
      Record && Bits && !Record->isUnion() &&
      Record->getNumFields() * O.Element.Bits == Ctx.getTypeSize(Inner) &&
      llvm::all_of(Record->fields(), [&](const FieldDecl *Field) {
        return isElement(O.Element, Field->getType()) && !Field->isBitField();
      }))
    Inner = Record->field_begin()->getType();
  // Untyped registers also take smaller elements packed, and structs.
  bool IsPacked =
      O.Element.Takes == Accepts::Bits && getDataBits(Ctx, Inner) &&
      (Inner->isRecordType() || Ctx.getTypeSize(Inner) < O.Element.Bits);
  if (!Bits || Bits % O.Element.Bits ||
      !(IsPacked || isElement(O.Element, Inner)))
    return std::nullopt;
  return Bits / O.Element.Bits;
}

//===----------------------------------------------------------------------===//
// Matching
//===----------------------------------------------------------------------===//

static std::optional<std::string> getKeyword(const ASTContext &Ctx,
                                             const Expr &Arg) {
  QualType Ty = Arg.getType();
  if (!Arg.isPRValue() || !Ty->isPointerType() ||
      !Ty->getPointeeType()->isCharType())
    return std::nullopt;
  return Arg.tryEvaluateString(const_cast<ASTContext &>(Ctx));
}

std::optional<int64_t> NVPTX::getInteger(const ASTContext &Ctx,
                                         const Expr &Arg) {
  // Look at the value as it was written, before it is narrowed.
  const Expr *Written = Arg.IgnoreImpCasts();
  if (Arg.isValueDependent() ||
      !Written->getType()->isIntegralOrEnumerationType())
    return std::nullopt;
  std::optional<llvm::APSInt> Value = Written->getIntegerConstantExpr(Ctx);
  if (!Value)
    return std::nullopt;
  return Value->tryExtValue().value_or(INT64_MAX);
}

/// This catches a source and destination that are swapped.
static bool isWrittenThroughConst(const Operand &O, const Expr &Arg) {
  QualType Ty = Arg.getType();
  return O.Writes && !O.Reads && O.Element.Takes == Accepts::Pointer &&
         (Ty->isPointerType() ? Ty->getPointeeType() : Ty).isConstQualified();
}

/// The value of \p O when \p Arg is given for it, if \p Arg fits.
std::optional<int64_t> AsyncCall::match(const Operand &O,
                                        const Expr &Arg) const {
  if (O.IsResult && (!Arg.isLValue() || Arg.getObjectKind() != OK_Ordinary ||
                     Arg.getType().isConstQualified()))
    return std::nullopt;

  if (O.Kind == OperandKind::Register) {
    if (O.IsResult ? !isElement(O.Element, Arg.getType())
                   : !convertsTo(O.Element, Arg.getType()))
      return std::nullopt;
    if (isWrittenThroughConst(O, Arg))
      return std::nullopt;
    std::optional<int64_t> Constant = getInteger(Ctx, Arg);
    return !Constant || O.allows(*Constant) ? std::optional(0) : std::nullopt;
  }

  std::optional<int64_t> Value;
  if (O.isSequence()) {
    Value = getLength(O, Arg);
  } else if (Arg.isValueDependent()) {
    return O.Cases.empty() ? 0 : O.Cases.front().Value;
  } else if (!takesKeyword(O)) {
    Value = getInteger(Ctx, Arg);
  } else if (std::optional<std::string> Keyword = getKeyword(Ctx, Arg)) {
    for (const Case &C : O.Cases)
      if (!C.Keyword.empty() && C.Keyword == *Keyword)
        Value = C.Value;
  }
  return Value && O.allows(*Value) ? Value : std::nullopt;
}

/// The value of an operand that has no argument, if it can do without one.
static std::optional<int64_t> matchAbsent(const Operand &O) {
  if (O.Partner >= 0 || !O.IsInput || (O.Default && !O.isConstant()))
    return O.isSequence() ? O.Cases.front().Value : 0;
  return O.Default && O.allows(*O.Default) ? O.Default : std::nullopt;
}

std::optional<int64_t> AsyncCall::match(const Form &F,
                                        unsigned Parameter) const {
  const Operand *O = findOperand(F, Parameter);
  const Expr *Arg = getArgument(Parameter);
  if (!O)
    return Arg ? std::nullopt : std::optional(0);
  return Arg ? match(*O, *Arg) : matchAbsent(*O);
}

/// Makes the variant that of \p F, if every operand has a value.
bool AsyncCall::fill(const Form &F) {
  V.F = &F;
  V.Values.clear();
  for (const Operand &O : F.Operands) {
    const Expr *Arg = getArgument(O);
    std::optional<int64_t> Value = Arg ? match(O, *Arg) : matchAbsent(O);
    if (O.Kind == OperandKind::Presence)
      Value = getArgument(F.Operands[O.Partner]) != nullptr;
    if (!Value)
      return false;
    V.Values.push_back(*Value);
  }
  return true;
}

std::optional<AsyncCall::Mismatch> AsyncCall::resolve() {
  SmallVector<const Form *> Forms;
  for (unsigned Index : Op.Forms)
    Forms.push_back(&getForms()[Index]);

  // Keywords say what the caller wants, so they go first and the rest must fit.
  auto Order = llvm::to_vector(llvm::seq<unsigned>(Op.Parameters.size()));
  std::stable_partition(Order.begin(), Order.end(), [&](unsigned Parameter) {
    return getArgument(Parameter) && llvm::any_of(Forms, [&](const Form *F) {
             const Operand *O = findOperand(*F, Parameter);
             return O && takesKeyword(*O);
           });
  });
  for (unsigned Parameter : Order) {
    auto Fits = [&](const Form *F) { return match(*F, Parameter).has_value(); };
    auto Fitting = llvm::filter_to_vector(Forms, Fits);
    if (Fitting.empty())
      return Mismatch{Parameter, describeMismatch(Forms, Parameter)};
    Forms = std::move(Fitting);
  }

  std::string Complaint;
  for (const Form *F : Forms) {
    if (!fill(*F))
      continue;
    llvm::Error Err =
        Call.isValueDependent() ? llvm::Error::success() : V.checkCombination();
    if (!Err)
      return std::nullopt;
    std::string Message = toString(std::move(Err));
    if (Complaint.empty())
      Complaint = Message;
  }
  return Mismatch{std::nullopt,
                  Complaint.empty() ? "no instruction takes them" : Complaint};
}

std::optional<unsigned> AsyncCall::getReturnedOperand() const {
  for (unsigned Index : V.F->Results)
    if (V.F->Operands[Index].Parameter < 0)
      return Index;
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Saying what is allowed
//===----------------------------------------------------------------------===//

static std::string describeElement(const ElementType &Element, bool IsExact) {
  std::string Width = llvm::utostr(Element.Bits) + "-bit ";
  switch (Element.Takes) {
  case Accepts::Bool:
    return "bool";
  case Accepts::Integer:
    return (IsExact ? Width : "") + "integer";
  case Accepts::Bits:
    return Width + "value";
  case Accepts::Float:
    return Element.Kind == ElementKind::BFloat ? "bfloat16"
           : Element.Bits == 16                ? "half"
           : Element.Bits == 32                ? "float"
                                               : "double";
  case Accepts::Pointer:
    return Element.AddressSpace == llvm::NVPTXAS::ADDRESS_SPACE_GENERIC
               ? "pointer"
           : Element.AddressSpace == llvm::NVPTXAS::ADDRESS_SPACE_GLOBAL
               ? "pointer to global memory"
               : "pointer to shared memory";
  }
  llvm_unreachable("unknown kind of element");
}

static std::string withArticle(const std::string &Noun) {
  return (Noun[0] == 'i' || Noun[0] == '8' ? "an " : "a ") + Noun;
}

/// Continues "must be ", with what any of \p Operands would take.
static std::string describeAllowed(ArrayRef<const Operand *> Operands) {
  using Strings = SmallVector<std::string>;
  auto Add = [](Strings &List, const std::string &Item) {
    if (!llvm::is_contained(List, Item))
      List.push_back(Item);
  };
  Strings Keywords, Allowed;
  SmallVector<int64_t> Numbers;
  llvm::MapVector<std::string, SmallVector<int64_t>,
                  std::map<std::string, unsigned>>
      Lengths;
  for (const Operand *O : Operands) {
    auto Values = llvm::map_range(O->Cases, std::mem_fn(&Case::Value));
    if (O->isSequence()) {
      llvm::append_range(Lengths[describeElement(O->Element, true)], Values);
    } else if (!O->isConstant()) {
      Add(Allowed, O->isRestricted() && !O->IsResult
                       ? "an integer that is " + O->describeValues()
                       : withArticle(describeElement(O->Element, O->IsResult)));
    } else if (takesKeyword(*O)) {
      for (const Case &C : O->Cases)
        if (!C.Keyword.empty())
          Add(Keywords, ("\"" + C.Keyword + "\"").str());
    } else if (O->Element.Takes == Accepts::Bool && O->Cases.size() == 2) {
      Add(Allowed, "a constant bool");
    } else if (O->Bounds) {
      Add(Allowed, "a constant that is " + O->describeValues());
    } else {
      llvm::append_range(Numbers, Values);
    }
  }
  for (auto &[Element, Values] : Lengths)
    Allowed.push_back("an array or vector of " + describeNumbers(Values) + " " +
                      (Element == "half" ? "halves" : Element + "s"));
  if (!Keywords.empty())
    Allowed.push_back("the string " + joinAlternatives(Keywords));
  if (!Numbers.empty())
    Allowed.push_back("the constant " + describeNumbers(Numbers));
  return llvm::join(Allowed, ", or ") +
         (Operands.front()->IsResult ? ", and assignable" : "");
}

std::string AsyncCall::describeMismatch(ArrayRef<const Form *> Forms,
                                        unsigned Parameter) const {
  auto GetOperands = [&](auto &&Candidates) {
    SmallVector<const Operand *> Operands;
    for (const Form *F : Candidates)
      if (const Operand *O = findOperand(*F, Parameter))
        Operands.push_back(O);
    return Operands;
  };
  SmallVector<const Operand *> Operands = GetOperands(Forms);
  if (Operands.empty())
    return "cannot be given with the other arguments";

  std::string Allowed = describeAllowed(Operands);
  bool IsNarrowed =
      Allowed != describeAllowed(GetOperands(llvm::map_range(
                     Op.Forms, [](unsigned I) { return &getForms()[I]; })));
  const Expr *Arg = getArgument(Parameter);
  if (!Arg)
    return "is needed with the other arguments, and must be " + Allowed;

  if (isWrittenThroughConst(*Operands.front(), *Arg))
    return "is written, so it must not point to const";

  std::string Message = "must be " + Allowed;
  if (IsNarrowed)
    Message += " with the other arguments";
  if (const auto *List = dyn_cast<InitListExpr>(Arg)) {
    for (const Expr *Init : List->inits())
      if (!convertsTo(Operands.front()->Element, Init->getType()))
        return Message + ", but holds a '" +
               Init->getType().getAsString(Ctx.getPrintingPolicy()) + "'";
    return Message + ", but is a list of " + llvm::utostr(List->getNumInits());
  }
  if (std::optional<int64_t> Value = getInteger(Ctx, *Arg))
    return Message + ", but is " + llvm::itostr(*Value);
  if (auto Keyword =
          Arg->isValueDependent() ? std::nullopt : getKeyword(Ctx, *Arg))
    return Message + ", but is \"" + *Keyword + "\"";
  if (Operands.front()->isConstant() &&
      Arg->getType()->isIntegralOrEnumerationType())
    return Message + ", but is not constant";
  return Message + ", but has type '" +
         Arg->getType().getAsString(Ctx.getPrintingPolicy()) + "'";
}
