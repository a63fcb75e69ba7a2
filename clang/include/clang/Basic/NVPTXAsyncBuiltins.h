//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_BASIC_NVPTXASYNCBUILTINS_H
#define LLVM_CLANG_BASIC_NVPTXASYNCBUILTINS_H

#include "clang/Basic/Builtins.h"

namespace clang::NVPTX {

/// The builtins of the asynchronous instructions. They are numbered from
/// LastTSBuiltin, and known by their names in the description.
Builtin::InfosShard getAsyncBuiltins();

} // namespace clang::NVPTX

#endif // LLVM_CLANG_BASIC_NVPTXASYNCBUILTINS_H
