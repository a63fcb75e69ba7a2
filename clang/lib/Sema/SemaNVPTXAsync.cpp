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
#include "clang/Sema/Initialization.h"
#include "clang/Sema/Sema.h"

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

  // A keyword can be evaluated only as a pointer.
  for (unsigned I = 0; I != Call.getNumArgs(); ++I) {
    QualType Ty = Call.getArg(I)->getType();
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
    return S.Diag(Range.getBegin(),
                  S.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                          "argument '%0' of '%1' %2"))
           << Op.Parameters[*Error->Parameter] << Op.Builtin << Error->Message
           << Range;
  }

  const Form &F = *Match.getVariant().F;
  std::optional<unsigned> Returned = Match.getReturnedOperand();
  Call.setType(Returned ? Match.getCType(F.Operands[*Returned].Element)
                        : S.Context.VoidTy);
  // The call is checked again when its template is instantiated.
  if (Call.isValueDependent())
    return false;
  for (const Operand &O : F.Operands) {
    if (!Match.getArgument(O))
      continue;
    ExprResult Converted = convert(S, Match, O, Call.getArg(O.Parameter));
    if (Converted.isInvalid())
      return true;
    Call.setArg(O.Parameter, Converted.get());
  }
  return false;
}
