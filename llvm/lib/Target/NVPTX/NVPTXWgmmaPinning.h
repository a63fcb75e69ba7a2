//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAPINNING_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAPINNING_H

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class Function;
class Use;

namespace NVPTX {

/// The first pinned register of each wgmma operand that stays in flight.
using PinnedOperands = DenseMap<const Use *, unsigned>;

/// Moves those operands to pinned registers. Afterwards they are poison, and no
/// wgmma's result has a use. \p F must have no unreachable block.
PinnedOperands pinWgmmaOperands(Function &F);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAPINNING_H
