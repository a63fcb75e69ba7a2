//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAINPUTS_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAINPUTS_H

#include "NVPTXWgmmaTuples.h"

namespace llvm::NVPTX {

/// Writes every ordinary value that enters a tuple, given the tuple of each
/// accumulator. Returns the tuple of each wgmma operand that stays in flight.
MapVector<Use *, Tuple *>
writeWgmmaInputs(TupleSchedule &Schedule,
                 const DenseMap<const Value *, Tuple *> &Tuples);

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAINPUTS_H
