//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The target is not checked here but in code generation, since Sema also sees
/// device code while it compiles for the host.
///
//===----------------------------------------------------------------------===//

#include "SemaNVPTXAsync.h"
#include "clang/AST/NVPTXAsyncCall.h"
#include "clang/Basic/TargetBuiltins.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/Sema.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace clang;
using namespace llvm::nvvm::async;

/// Whether some form of \p Op takes a constant for \p Parameter.
static bool isConstant(const Operation &Op, unsigned Parameter) {
  return llvm::any_of(Op.Forms, [&](unsigned Index) {
    return llvm::any_of(getForms()[Index].Operands, [&](const Operand &O) {
      return O.Parameter == int(Parameter) && O.isConstant();
    });
  });
}

static ExprResult convertScalar(Sema &S, const NVPTX::AsyncCall &Match,
                                const ElementType &Element, Expr *Arg) {
  if (Element.Takes == Accepts::Pointer)
    return S.DefaultFunctionArrayLvalueConversion(Arg);
  // Code generation reads the bits of a struct where it lies.
  if (Element.Takes == Accepts::Bits ||
      (Element.Takes == Accepts::Float && Arg->getType()->isRecordType()))
    return Arg->getType()->isScalarType() || Arg->getType()->isVectorType()
               ? S.DefaultLvalueConversion(Arg)
               : Arg;

  QualType To = Match.getCType(Element);
  // Keep the sign, for -Wsign-conversion. What is narrower than int is a mask.
  if (Element.Takes == Accepts::Integer &&
      Arg->getType()->isSignedIntegerType() && !Element.IsSigned &&
      (S.Context.getTypeSize(Arg->getType()) <= Element.Bits ||
       Element.Bits >= 32))
    To = S.Context.getCorrespondingSignedType(To);
  return S.PerformCopyInitialization(
      InitializedEntity::InitializeParameter(S.Context, To, /*Consumed=*/false),
      SourceLocation(), Arg);
}

static ExprResult convert(Sema &S, const NVPTX::AsyncCall &Match,
                          const Operand &O, Expr *Arg) {
  if (O.IsResult)
    return Arg;
  if (O.isConstant())
    return S.DefaultLvalueConversion(Arg);
  if (auto *List = dyn_cast<InitListExpr>(Arg)) {
    SmallVector<Expr *> Inits;
    for (Expr *Init : List->inits()) {
      ExprResult Converted = convertScalar(S, Match, O.Element, Init);
      if (Converted.isInvalid())
        return ExprError();
      Inits.push_back(Converted.get());
    }
    ExprResult New =
        S.BuildInitList(List->getLBraceLoc(), Inits, List->getRBraceLoc());
    New.get()->setType(S.Context.getConstantArrayType(
        Match.getCType(O.Element), llvm::APInt(32, Inits.size()), nullptr,
        ArraySizeModifier::Normal, /*IndexTypeQuals=*/0));
    return New;
  }
  if (O.isSequence() &&
      (Arg->getType()->isArrayType() || Arg->getType()->isRecordType()))
    return Arg;
  if (Arg->getType()->isVectorType())
    return S.DefaultLvalueConversion(Arg);
  return convertScalar(S, Match, O.Element, Arg);
}

static bool failOnArgument(Sema &S, const CallExpr &Call, StringRef Name,
                           SourceRange Range, StringRef Message) {
  return S.Diag(Range.getBegin(),
                S.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                        "argument '%0' of '%1' %2"))
         << Name << Call.getDirectCallee()->getName() << Message << Range;
}

/// Refuses a number, or a constant offset into a variable, that is misaligned.
static bool checkAlignment(Sema &S, const CallExpr &Call, const Operand &O,
                           uint64_t Align, const Expr &Arg) {
  Expr::EvalResult Result;
  if (Align == 1 || Arg.isValueDependent() ||
      !Arg.EvaluateAsRValue(Result, S.Context) || !Result.Val.isLValue())
    return false;
  uint64_t Known = Align;
  if (APValue::LValueBase Base = Result.Val.getLValueBase()) {
    const auto *Variable = Base.dyn_cast<const ValueDecl *>();
    if (!Variable)
      return false;
    Known = std::min<uint64_t>(Align,
                               S.Context.getDeclAlign(Variable).getQuantity());
  }
  uint64_t Stray = Result.Val.getLValueOffset().getQuantity() % Known;
  return Stray && failOnArgument(S, Call, O.Name, Arg.getSourceRange(),
                                 describeMisalignment(Align, Stray));
}

bool clang::checkNVPTXAsyncBuiltinCall(Sema &S, CallExpr &Call) {
  NVPTX::AsyncCall Match(S.Context, Call);
  const Operation &Op = Match.getOperation();
  if (S.checkArgCountRange(&Call, Op.NumRequired, Op.Parameters.size())) {
    SmallVector<std::string> Names;
    for (auto [I, Name] : llvm::enumerate(Op.Parameters))
      Names.push_back(I < Op.NumRequired ? Name.str()
                                         : ("[" + Name + "]").str());
    S.Diag(Call.getBeginLoc(), S.Diags.getCustomDiagID(DiagnosticsEngine::Note,
                                                       "the builtin is %0(%1)"))
        << Op.Builtin << llvm::join(Names, ", ");
    return true;
  }

  for (unsigned I = 0; I != Call.getNumArgs(); ++I) {
    QualType Ty = Call.getArg(I)->getType();
    // This instantiates a class, whose layout the match needs.
    if (Ty->isRecordType())
      (void)S.isCompleteType(Call.getArg(I)->getBeginLoc(), Ty);
    // A keyword can be evaluated only as a pointer.
    if ((Ty->isArrayType() || Ty->isPointerType()) && isConstant(Op, I)) {
      ExprResult Decayed =
          S.DefaultFunctionArrayLvalueConversion(Call.getArg(I));
      if (Decayed.isInvalid())
        return true;
      Call.setArg(I, Decayed.get());
    }
  }

  if (std::optional<NVPTX::AsyncCall::Mismatch> Error = Match.resolve()) {
    if (!Error->Parameter)
      return S.Diag(Call.getBeginLoc(),
                    S.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                            "invalid arguments to '%0': %1"))
             << Op.Builtin << Error->Message << Call.getSourceRange();
    SourceRange Range = *Error->Parameter < Call.getNumArgs()
                            ? Call.getArg(*Error->Parameter)->getSourceRange()
                            : Call.getRParenLoc();
    return failOnArgument(S, Call, Op.Parameters[*Error->Parameter], Range,
                          Error->Message);
  }

  const Form &F = *Match.getVariant().F;
  std::optional<unsigned> Returned = Match.getReturnedOperand();
  Call.setType(Returned ? Match.getCType(F.Operands[*Returned].Element)
                        : S.Context.VoidTy);
  // The call is checked again when its template is instantiated.
  if (Call.isValueDependent())
    return false;
  for (auto [Index, O] : llvm::enumerate(F.Operands)) {
    if (!Match.getArgument(O))
      continue;
    ExprResult Converted = convert(S, Match, O, Call.getArg(O.Parameter));
    if (Converted.isInvalid() ||
        checkAlignment(S, Call, O, Match.getVariant().getAlign(Index),
                       *Converted.get()))
      return true;
    Call.setArg(O.Parameter, Converted.get());
  }
  return false;
}

//===----------------------------------------------------------------------===//
// The builtins of BuiltinsNVPTX.td
//===----------------------------------------------------------------------===//

/// The intrinsic that gets the arguments of \p Call as they are, if any.
static llvm::Intrinsic::ID getIntrinsic(unsigned BuiltinID,
                                        const CallExpr &Call) {
  using namespace llvm::Intrinsic;
  bool HasSize = Call.getNumArgs() == 3;
  switch (BuiltinID) {
  case NVPTX::BI__nvvm_cp_async_ca_shared_global_4:
    return HasSize ? nvvm_cp_async_ca_shared_global_4_s
                   : nvvm_cp_async_ca_shared_global_4;
  case NVPTX::BI__nvvm_cp_async_ca_shared_global_8:
    return HasSize ? nvvm_cp_async_ca_shared_global_8_s
                   : nvvm_cp_async_ca_shared_global_8;
  case NVPTX::BI__nvvm_cp_async_ca_shared_global_16:
    return HasSize ? nvvm_cp_async_ca_shared_global_16_s
                   : nvvm_cp_async_ca_shared_global_16;
  case NVPTX::BI__nvvm_cp_async_cg_shared_global_16:
    return HasSize ? nvvm_cp_async_cg_shared_global_16_s
                   : nvvm_cp_async_cg_shared_global_16;
  case NVPTX::BI__nvvm_bar_sync:
    return nvvm_barrier_cta_sync_aligned_all;
  case NVPTX::BI__nvvm_barrier_sync:
    return nvvm_barrier_cta_sync_all;
  case NVPTX::BI__nvvm_barrier_sync_cnt:
    return nvvm_barrier_cta_sync_count;
  default:
    return getIntrinsicForClangBuiltin("nvvm",
                                       Call.getDirectCallee()->getName());
  }
}

bool clang::checkNVPTXDescribedBuiltinCall(Sema &S, unsigned BuiltinID,
                                           CallExpr &Call) {
  ArrayRef<Form> Forms = getForms(getIntrinsic(BuiltinID, Call));
  if (Forms.empty())
    return false;
  const Form &F = Forms.front();
  for (auto [Index, O] : llvm::enumerate(F.Operands)) {
    unsigned ArgNo = F.getArgNo(Index);
    if (!O.IsInput || !O.getNumValues() || ArgNo >= Call.getNumArgs())
      continue;
    Expr *Arg = Call.getArg(ArgNo);
    // The prototype has not converted a variadic argument.
    if (ArgNo >= Call.getDirectCallee()->getNumParams()) {
      if (!Arg->getType()->isIntegralOrUnscopedEnumerationType())
        return failOnArgument(
            S, Call, O.Name, Arg->getSourceRange(),
            "must be an integer, but has type '" +
                Arg->getType().getAsString(S.getPrintingPolicy()) + "'");
      QualType To = S.Context.getIntTypeForBitwidth(O.Element.Bits, false);
      Call.setArg(ArgNo, S.ImpCastExprToType(Arg, To, CK_IntegralCast).get());
    }
    if (checkAlignment(S, Call, O, O.Align, *Arg))
      return true;
    if (std::optional<int64_t> Value = NVPTX::getInteger(S.Context, *Arg);
        Value && !O.allows(*Value))
      return failOnArgument(S, Call, O.Name, Arg->getSourceRange(),
                            "must be " + O.describeValues() + ", but is " +
                                std::to_string(*Value));
  }
  return false;
}
