//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces inline assembly with the IR that its plan stands for.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMREWRITER_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMREWRITER_H

#include "NVPTXInlineAsmPlan.h"

namespace llvm {
class Function;

namespace NVPTX::inlineasm {

/// Rewrites the statements of \p Plans, which are in \p F.
///
/// Volatile assembly is a barrier to every memory access. Where an intrinsic is
/// less than that, a single-thread fence, which is no instruction, makes up for
/// it. Operands that a statement only passes through are left in an empty one,
/// unless the plan releases them.
void rewrite(Function &F, ArrayRef<Plan> Plans);

} // namespace NVPTX::inlineasm
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMREWRITER_H
