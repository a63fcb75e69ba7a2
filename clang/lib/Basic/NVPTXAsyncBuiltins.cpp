//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "clang/Basic/NVPTXAsyncBuiltins.h"

using namespace clang;

#define GET_BUILTIN_STR_TABLE
#include "clang/Basic/BuiltinsNVPTXAsync.inc"
#undef GET_BUILTIN_STR_TABLE

static constexpr Builtin::Info BuiltinInfos[] = {
#define GET_BUILTIN_INFOS
#include "clang/Basic/BuiltinsNVPTXAsync.inc"
#undef GET_BUILTIN_INFOS
};

Builtin::InfosShard NVPTX::getAsyncBuiltins() {
  return {&BuiltinStrings, BuiltinInfos};
}
