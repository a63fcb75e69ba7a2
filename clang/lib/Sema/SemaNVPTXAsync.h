//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_LIB_SEMA_SEMANVPTXASYNC_H
#define LLVM_CLANG_LIB_SEMA_SEMANVPTXASYNC_H

namespace clang {
class CallExpr;
class Sema;

/// Checks a call to a builtin of NVPTX's asynchronous instructions, converts
/// its arguments and gives it a type. Returns true on error.
bool checkNVPTXAsyncBuiltinCall(Sema &S, CallExpr &Call);

/// Checks a call to one of the builtins that BuiltinsNVPTX.td declares, if the
/// description has its intrinsic. Returns true on error.
bool checkNVPTXDescribedBuiltinCall(Sema &S, unsigned BuiltinID,
                                    CallExpr &Call);

} // namespace clang

#endif // LLVM_CLANG_LIB_SEMA_SEMANVPTXASYNC_H
