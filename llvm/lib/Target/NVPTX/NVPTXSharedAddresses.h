//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Just before selection, gives shared addresses the shape that ptxas does best
/// with. None goes by way of a generic address if it need not.
///
/// A raised call takes pointers, which the checks can follow. Here they become
/// what the assembly had: registers that are computed in 32 bits. Once a
/// variable's address is computed anew under a divergent branch, ptxas keeps it
/// out of the uniform registers for the whole kernel.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXSHAREDADDRESSES_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXSHAREDADDRESSES_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class CallInst;
class Function;

namespace NVPTX {

/// Records that \p Call was raised, if it has a shared address.
void markAddressesInRegisters(CallInst &Call);

/// Rewrites the constant addresses of \p F, and the arguments of its \p Calls
/// to described intrinsics. Returns whether anything changed.
bool simplifySharedAddresses(Function &F, ArrayRef<CallInst *> Calls);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXSHAREDADDRESSES_H
