//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXWGMMADEFERRAL_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXWGMMADEFERRAL_H

namespace llvm {
class DominatorTree;
class Function;
class Instruction;

namespace NVPTX {
class Accumulators;

/// Whether an optimizer may have moved \p I past a fence or wait.
bool isMovable(const Instruction &I);

/// Moves pure computation on accumulators that are in flight down to where its
/// result is needed.
void deferAccumulatorUses(Function &F, Accumulators &Accs,
                          const DominatorTree &DT);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXWGMMADEFERRAL_H
