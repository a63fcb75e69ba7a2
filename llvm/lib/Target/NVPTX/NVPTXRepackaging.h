//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Changes how values are packaged in vectors, aggregates and phis, and
/// computes nothing new.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXREPACKAGING_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXREPACKAGING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class BasicBlock;
class IRBuilderBase;
class PHINode;
class Type;
class Value;

namespace NVPTX {

/// Makes a phi in \p BB of what \p Incoming emits at the end of each
/// predecessor.
PHINode *
createPhi(BasicBlock &BB, Type *Ty,
          function_ref<Value *(IRBuilderBase &, BasicBlock *)> Incoming);

/// Replaces a phi of a vector or aggregate with a phi for each element, and one
/// of an integer with a phi for each lane.
void splitPhi(PHINode &Phi);

/// Replaces \p Parts, phis of one size, with a single phi of type \p Ty.
PHINode *joinPhis(ArrayRef<PHINode *> Parts, Type *Ty);

/// Replaces \p Phi if it has the same bits whichever way it is reached.
bool removeRedundantPhi(PHINode &Phi);

/// Splits the phis and selects of aggregates in \p BB, down to their leaves.
void splitAggregates(BasicBlock &BB);

/// Replaces each extraction in \p BB with the value that was inserted.
void forwardInsertions(BasicBlock &BB);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXREPACKAGING_H
