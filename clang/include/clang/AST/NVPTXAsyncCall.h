//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Matches a call to a builtin of NVPTX's asynchronous instructions with a form
/// of its operation. Sema and code generation both do so, with the same result.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_AST_NVPTXASYNCCALL_H
#define LLVM_CLANG_AST_NVPTXASYNCCALL_H

#include "clang/AST/Type.h"
#include "llvm/IR/NVVMAsyncVariant.h"

namespace clang {
class CallExpr;

namespace NVPTX {

/// The value of \p Arg as it was written, if it is an integer constant.
std::optional<int64_t> getInteger(const ASTContext &Ctx, const Expr &Arg);

class AsyncCall {
public:
  AsyncCall(const ASTContext &Ctx, const CallExpr &Call);

  const llvm::nvvm::async::Operation &getOperation() const { return Op; }

  /// Why no form fits.
  struct Mismatch {
    /// The parameter at fault, if it is only one.
    std::optional<unsigned> Parameter;
    /// Continues "argument 'name' of 'builtin' ", or else stands alone.
    std::string Message;
  };

  /// Finds the variant. An argument whose value depends on a template parameter
  /// fits any form.
  std::optional<Mismatch> resolve();

  const llvm::nvvm::async::Variant &getVariant() const { return V; }

  /// The argument for \p O, or null if there is none.
  const Expr *getArgument(const llvm::nvvm::async::Operand &O) const {
    return O.Parameter < 0 ? nullptr : getArgument(O.Parameter);
  }

  /// The result that the builtin returns, if any.
  std::optional<unsigned> getReturnedOperand() const;

  /// The C type that stands for \p Element.
  QualType getCType(const llvm::nvvm::async::ElementType &Element) const;

private:
  const Expr *getArgument(unsigned Parameter) const;
  std::optional<int64_t> match(const llvm::nvvm::async::Form &F,
                               unsigned Parameter) const;
  std::optional<int64_t> match(const llvm::nvvm::async::Operand &O,
                               const Expr &Arg) const;
  std::optional<int64_t> getLength(const llvm::nvvm::async::Operand &O,
                                   const Expr &Arg) const;
  bool isElement(const llvm::nvvm::async::ElementType &Element,
                 QualType Ty) const;
  bool convertsTo(const llvm::nvvm::async::ElementType &Element,
                  QualType Ty) const;
  std::string describeMismatch(ArrayRef<const llvm::nvvm::async::Form *> Forms,
                               unsigned Parameter) const;
  bool fill(const llvm::nvvm::async::Form &F);

  const ASTContext &Ctx;
  const CallExpr &Call;
  const llvm::nvvm::async::Operation &Op;
  llvm::nvvm::async::Variant V;
};

} // namespace NVPTX
} // namespace clang

#endif // LLVM_CLANG_AST_NVPTXASYNCCALL_H
