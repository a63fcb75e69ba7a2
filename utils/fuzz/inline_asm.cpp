//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A libFuzzer target for the reader, the matcher and the rewriter of inline
/// assembly. The input is the text of a statement whose operands are of every
/// kind. If it gets a plan, the IR that replaces it must be valid.
///
//===----------------------------------------------------------------------===//

#include "NVPTXInlineAsmRewriter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using NVPTX::inlineasm::Matcher;
using NVPTX::inlineasm::Plan;

/// Makes a function of one statement, with \p Text.
static CallInst *createStatement(Module &M, StringRef Text) {
  IRBuilder<> B(M.getContext());
  Type *Halves = FixedVectorType::get(B.getHalfTy(), 2);
  auto *Results = StructType::get(B.getInt32Ty(), B.getFloatTy(), Halves,
                                  B.getPtrTy(3), B.getInt1Ty(), B.getInt8Ty());
  SmallVector<Type *> Types = {
      B.getInt32Ty(),  B.getInt64Ty(),  B.getInt1Ty(),
      B.getInt16Ty(),  B.getPtrTy(3),   B.getPtrTy(),
      B.getDoubleTy(), B.getInt128Ty(), B.getFloatTy()};
  Function *F =
      Function::Create(FunctionType::get(Results, Types, /*isVarArg=*/false),
                       Function::ExternalLinkage, "f", M);
  SmallVector<Value *> Args(make_pointer_range(F->args()));
  Args.push_back(B.getInt32(1));
  Types.push_back(B.getInt32Ty());
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  CallInst *Call = B.CreateCall(
      InlineAsm::get(FunctionType::get(Results, Types, /*isVarArg=*/false),
                     Text, "=r,=f,=r,=l,=b,=h,r,l,b,h,r,l,d,q,1,n",
                     /*hasSideEffects=*/true),
      Args);
  B.CreateRet(Call);
  return Call;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static Matcher Forms;
  StringRef Text(reinterpret_cast<const char *>(Data), Size);
  NVPTX::inlineasm::anyOpcode(Text, [](StringRef Opcode) {
    Forms.isOfFamily(Opcode);
    return false;
  });

  LLVMContext Ctx;
  Module M("fuzz", Ctx);
  CallInst *Call = createStatement(M, Text);
  Function &F = *Call->getFunction();
  std::optional<Plan> P = expectedToOptional(Plan::make(*Call, Forms));
  if (!P)
    return 0;
  NVPTX::inlineasm::rewrite(F, *P);
  if (verifyModule(M, &errs()))
    report_fatal_error("the IR is not valid");
  for (Instruction &I : instructions(F))
    if (auto *Raised = dyn_cast<IntrinsicInst>(&I))
      if (Error Err = nvvm::async::Variant::decode(*Raised).takeError())
        report_fatal_error(std::move(Err));
  return 0;
}
