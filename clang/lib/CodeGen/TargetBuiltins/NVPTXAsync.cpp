//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXAsync.h"
#include "CodeGenFunction.h"
#include "clang/AST/NVPTXAsyncCall.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"

using namespace clang;
using namespace clang::CodeGen;
using namespace llvm::nvvm::async;
using llvm::Value;

namespace {

/// An argument, once evaluated: its elements, a vector of them, or the object
/// that holds them.
struct Argument {
  SmallVector<Value *> Elements;
  Value *Vector = nullptr;
  std::optional<LValue> Object;
};

class AsyncEmitter {
public:
  AsyncEmitter(CodeGenFunction &CGF, const NVPTX::AsyncCall &Match)
      : CGF(CGF), Builder(CGF.Builder), Match(Match), V(Match.getVariant()) {}

  Value *emit(SourceLocation Loc);

private:
  llvm::Type *getType(unsigned Index) const {
    return V.getType(Index, CGF.getLLVMContext());
  }
  LValue emitObject(const Expr &E);
  Value *emitElement(const Expr &E, llvm::Type *Ty);
  Argument evaluate(const Operand &O, const Expr &E);
  Address getAddress(const LValue &Object, llvm::Type *Ty, unsigned Index);
  Value *getInput(unsigned Index, unsigned Part, const Argument &Arg);
  Value *assignResults(llvm::CallInst &Call, ArrayRef<Argument> Args);

  CodeGenFunction &CGF;
  CGBuilderTy &Builder;
  const NVPTX::AsyncCall &Match;
  const Variant &V;
};

} // namespace

static void setSourceLocation(llvm::CallInst &Call, SourceLocation Loc) {
  llvm::LLVMContext &Ctx = Call.getContext();
  llvm::Constant *Cookie =
      llvm::ConstantInt::get(llvm::Type::getInt64Ty(Ctx), Loc.getRawEncoding());
  Call.setMetadata(
      "srcloc", llvm::MDNode::get(Ctx, llvm::ConstantAsMetadata::get(Cookie)));
}

Value *CodeGen::addNVPTXSourceLocation(Value *Emitted, const CallExpr &Call) {
  // There is nothing to say of __syncthreads() and its like, and IR that uses
  // only them stays as it is.
  if (auto *Inst = dyn_cast_or_null<llvm::CallInst>(Emitted);
      Inst && Call.getNumArgs() && !Inst->hasMetadata("srcloc") &&
      !getForms(Inst->getIntrinsicID()).empty())
    setSourceLocation(*Inst, Call.getBeginLoc());
  return Emitted;
}

LValue AsyncEmitter::emitObject(const Expr &E) {
  if (E.isGLValue())
    return CGF.EmitLValue(&E);
  return CGF.MakeAddrLValue(CGF.EmitAnyExprToTemp(&E).getAggregateAddress(),
                            E.getType());
}

/// The address of the \p Index th value of type \p Ty in \p Object.
Address AsyncEmitter::getAddress(const LValue &Object, llvm::Type *Ty,
                                 unsigned Index) {
  Address First = Object.getAddress().withElementType(Ty);
  return Index ? Builder.CreateConstInBoundsGEP(First, Index) : First;
}

Value *AsyncEmitter::emitElement(const Expr &E, llvm::Type *Ty) {
  if (CGF.hasAggregateEvaluationKind(E.getType())) {
    LValue Object = emitObject(E);
    return Builder.CreateLoad(getAddress(Object, Ty, 0), Object.isVolatile());
  }
  Value *Scalar = CGF.EmitScalarExpr(&E);
  if (Scalar->getType()->isPointerTy())
    return Builder.CreatePointerCast(Scalar, Ty);
  return Builder.CreateBitOrPointerCast(Scalar, Ty);
}

Argument AsyncEmitter::evaluate(const Operand &O, const Expr &E) {
  Argument Arg;
  llvm::Type *Ty = O.Element.get(CGF.getLLVMContext());
  if (const auto *List = dyn_cast<InitListExpr>(&E)) {
    for (const Expr *Init : List->inits())
      Arg.Elements.push_back(emitElement(*Init, Ty));
  } else if (O.IsResult || CGF.hasAggregateEvaluationKind(E.getType())) {
    Arg.Object = emitObject(E);
  } else if (O.isSequence() && E.getType()->isVectorType()) {
    Arg.Vector = CGF.EmitScalarExpr(&E);
  } else {
    Arg.Elements.push_back(emitElement(E, Ty));
  }
  return Arg;
}

/// The \p Part th argument of the intrinsic that input \p Index stands for.
Value *AsyncEmitter::getInput(unsigned Index, unsigned Part,
                              const Argument &Arg) {
  const Operand &O = V.F->Operands[Index];
  llvm::Type *Ty = getType(Index);
  if (O.isConstant())
    return llvm::ConstantInt::get(Ty, V.Values[Index], V.Values[Index] < 0);
  if (!Match.getArgument(O))
    return O.Default ? llvm::ConstantInt::get(Ty, *O.Default)
                     : llvm::Constant::getNullValue(Ty);
  if (Arg.Object)
    return Builder.CreateLoad(getAddress(*Arg.Object, Ty, Part),
                              Arg.Object->isVolatile());
  if (Arg.Vector && O.getNumValues() == 1)
    return Builder.CreateBitCast(Arg.Vector, Ty);
  if (Arg.Vector) {
    auto *Parts = llvm::FixedVectorType::get(Builder.getIntNTy(O.Element.Bits),
                                             O.getNumValues());
    return Builder.CreateBitCast(
        Builder.CreateExtractElement(Builder.CreateBitCast(Arg.Vector, Parts),
                                     Part),
        Ty);
  }
  if (Arg.Elements[Part]->getType() == Ty)
    return Arg.Elements[Part];
  Value *Vector = llvm::PoisonValue::get(Ty);
  for (auto [I, Element] : llvm::enumerate(Arg.Elements))
    Vector = Builder.CreateInsertElement(Vector, Element, I);
  return Vector;
}

/// Stores the results that are parameters, and returns the builtin's value.
Value *AsyncEmitter::assignResults(llvm::CallInst &Call,
                                   ArrayRef<Argument> Args) {
  Value *Returned = nullptr;
  unsigned Member = 0;
  for (unsigned Index : V.F->Results) {
    const Operand &O = V.F->Operands[Index];
    for (unsigned Part = 0; Part != O.getNumValues(); ++Part) {
      Value *Result = &Call;
      if (Call.getType()->isStructTy())
        Result = Builder.CreateExtractValue(&Call, Member++);
      if (Index == Match.getReturnedOperand()) {
        llvm::Type *Ty = CGF.ConvertType(Match.getCType(O.Element));
        Returned = Ty->isPointerTy()
                       ? Builder.CreatePointerBitCastOrAddrSpaceCast(Result, Ty)
                       : Builder.CreateBitOrPointerCast(Result, Ty);
      } else if (const std::optional<LValue> &Object = Args[Index].Object) {
        if (O.Element.Takes == Accepts::Bool)
          CGF.EmitStoreOfScalar(Result, *Object);
        else
          Builder.CreateStore(Result,
                              getAddress(*Object, Result->getType(), Part),
                              Object->isVolatile());
      }
    }
  }
  return Returned ? Returned : &Call;
}

Value *AsyncEmitter::emit(SourceLocation Loc) {
  ArrayRef<Operand> Operands = V.F->Operands;
  // Arguments are evaluated from left to right, and only then are arrays read.
  SmallVector<Argument, 12> Args(Operands.size());
  for (unsigned P = 0, E = Match.getOperation().Parameters.size(); P != E; ++P)
    for (auto [I, O] : llvm::enumerate(Operands))
      if (O.Parameter == int(P) && !O.isConstant() && Match.getArgument(O))
        Args[I] = evaluate(O, *Match.getArgument(O));

  SmallVector<Value *> Inputs;
  for (auto [I, O] : llvm::enumerate(Operands))
    for (unsigned Part = 0; O.IsInput && Part != O.getNumValues(); ++Part)
      Inputs.push_back(getInput(I, Part, Args[I]));

  SmallVector<llvm::Type *> Overloads;
  [[maybe_unused]] bool Fits = llvm::Intrinsic::getIntrinsicSignature(
      V.F->ID, V.getFunctionType(CGF.getLLVMContext()), Overloads);
  assert(Fits && "the description disagrees with the intrinsic");
  llvm::CallInst *Call =
      Builder.CreateCall(CGF.CGM.getIntrinsic(V.F->ID, Overloads), Inputs);
  setSourceLocation(*Call, Loc);
  if (llvm::Attribute NoWarn =
          getNVPTXSuppressedWarnings(CGF.getLLVMContext(), CGF.CurCodeDecl);
      NoWarn.isValid())
    Call->addFnAttr(NoWarn);
  return assignResults(*Call, Args);
}

llvm::Attribute CodeGen::getNVPTXSuppressedWarnings(llvm::LLVMContext &Ctx,
                                                    const Decl *D) {
  SmallVector<StringRef> Names;
  if (D)
    for (const auto *Suppress : D->specific_attrs<SuppressAttr>())
      for (StringRef Name : Suppress->diagnosticIdentifiers())
        if (Name.consume_front("nvptx-async-"))
          Names.push_back(Name);
  return Names.empty() ? llvm::Attribute()
                       : llvm::Attribute::get(Ctx, "nvptx-async-no-warn",
                                              llvm::join(Names, ","));
}

/// Checks whichever of the target and the PTX version have been chosen.
static llvm::Error checkTarget(const Variant &V, const TargetOptions &Options) {
  if (!Options.CPU.empty())
    if (llvm::Error Err = V.checkTarget(Options.CPU))
      return Err;
  unsigned PTX = 0;
  for (StringRef Feature : Options.Features)
    if (unsigned Version;
        Feature.consume_front("+ptx") && !Feature.getAsInteger(10, Version))
      PTX = std::max(PTX, Version);
  return PTX ? V.checkPTX(PTX) : llvm::Error::success();
}

Value *CodeGen::emitNVPTXAsyncBuiltin(CodeGenFunction &CGF,
                                      const CallExpr &Call) {
  if (!CGF.getTarget().getTriple().isNVPTX())
    return nullptr;
  NVPTX::AsyncCall Match(CGF.getContext(), Call);
  [[maybe_unused]] bool Failed = Match.resolve().has_value();
  assert(!Failed && "Sema accepted the call");
  if (llvm::Error Err =
          checkTarget(Match.getVariant(), CGF.getTarget().getTargetOpts()))
    CGF.CGM.Error(Call.getBeginLoc(), toString(std::move(Err)));
  // Only here is it known that ptxas will make relocatable code.
  if (CGF.getLangOpts().GPURelocatableDeviceCode &&
      Match.getVariant().F->Syntax.starts_with("setmaxnreg."))
    CGF.CGM.getDiags().Report(Call.getBeginLoc(), diag::warn_fe_inline_asm)
        << "ptxas will ignore setmaxnreg in relocatable code; compile this "
           "file without -fgpu-rdc";
  return AsyncEmitter(CGF, Match).emit(Call.getBeginLoc());
}
