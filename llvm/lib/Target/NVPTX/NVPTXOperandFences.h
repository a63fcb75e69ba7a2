//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An operand fence is empty inline assembly that passes registers through, as
/// in `asm volatile("" : "+f"(x))`. Programs put them around wgmma assembly to
/// hold other code away. To pinning, one would be a use of a register in
/// flight.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXOPERANDFENCES_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXOPERANDFENCES_H

namespace llvm {
class Function;

namespace NVPTX::inlineasm {
class Matcher;

/// Takes the registers that go to or come from the wgmma intrinsics of \p F out
/// of its operand fences. Returns whether there were any.
bool removeOperandFences(Function &F, Matcher &Forms);

} // namespace NVPTX::inlineasm
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXOPERANDFENCES_H
