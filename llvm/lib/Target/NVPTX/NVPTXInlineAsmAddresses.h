//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A raised call takes pointers, which the checks can follow. Just before
/// selection its shared addresses become what the assembly had: registers that
/// are computed in 32 bits. Once a variable's address is computed anew under a
/// divergent branch, ptxas keeps it out of the uniform registers for the whole
/// kernel.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMADDRESSES_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMADDRESSES_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class CallInst;

namespace NVPTX::inlineasm {

/// Records that \p Call was raised, if it has a shared address.
void markAddressesInRegisters(CallInst &Call);

/// Rewrites the addresses of the marked ones among \p Calls, which are of one
/// function. Returns whether anything changed.
bool keepAddressesInRegisters(ArrayRef<CallInst *> Calls);

} // namespace NVPTX::inlineasm
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMADDRESSES_H
