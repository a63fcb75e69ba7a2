//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes a builtin of each operation in the description of the asynchronous
// instructions. Sema checks the arguments against the description, and code
// generation checks the target.
//
//===----------------------------------------------------------------------===//

include "clang/Basic/BuiltinsBase.td"
include "llvm/IR/NVVMAsync/Description.td"

foreach operation = !instances<NVOperation>() in
  if !not(operation.StockBuiltin) then
    def : TargetBuiltin {
      let Spellings = [operation.Builtin];
      let Attributes = [NoThrow, CustomTypeChecking];
      let Prototype = "void(...)";
    }
