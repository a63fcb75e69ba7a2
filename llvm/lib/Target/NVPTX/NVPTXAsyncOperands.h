//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the back end can tell of the run-time operands of a described call.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXASYNCOPERANDS_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXASYNCOPERANDS_H

#include "llvm/IR/NVVMAsyncVariant.h"

namespace llvm {
class NVPTXSubtarget;

namespace NVPTX {

/// If the intrinsic is overloaded on a pointer, and has no form for the address
/// space that \p Call gives it, passes the generic address instead. Returns
/// whether it did.
bool convertOverloadedPointer(CallBase &Call, const NVPTXSubtarget &ST);

/// Says what is wrong with each run-time operand that is provably illegal. The
/// call may never run, so that is no reason to reject it.
SmallVector<std::string, 0> findIllegalOperands(const nvvm::async::Variant &V,
                                                const CallBase &Call);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXASYNCOPERANDS_H
