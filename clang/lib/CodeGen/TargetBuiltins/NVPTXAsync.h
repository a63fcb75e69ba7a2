//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_LIB_CODEGEN_TARGETBUILTINS_NVPTXASYNC_H
#define LLVM_CLANG_LIB_CODEGEN_TARGETBUILTINS_NVPTXASYNC_H

namespace llvm {
class Attribute;
class LLVMContext;
class Value;
} // namespace llvm

namespace clang {
class CallExpr;
class Decl;

namespace CodeGen {
class CodeGenFunction;

/// If \p Emitted calls a described intrinsic, gives the back end's diagnostics
/// the line of \p Call, even without -g. Returns \p Emitted.
llvm::Value *addNVPTXSourceLocation(llvm::Value *Emitted, const CallExpr &Call);

/// Emits a call to a builtin of NVPTX's asynchronous instructions.
llvm::Value *emitNVPTXAsyncBuiltin(CodeGenFunction &CGF, const CallExpr &Call);

/// The attribute that turns off the back end's checks which \p D names in
/// [[clang::suppress("nvptx-async-NAME")]], if there are any. A function's
/// calls carry it too, so that it outlives inlining.
llvm::Attribute getNVPTXSuppressedWarnings(llvm::LLVMContext &Ctx,
                                           const Decl *D);

} // namespace CodeGen
} // namespace clang

#endif // LLVM_CLANG_LIB_CODEGEN_TARGETBUILTINS_NVPTXASYNC_H
