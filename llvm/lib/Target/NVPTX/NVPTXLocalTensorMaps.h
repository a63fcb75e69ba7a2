//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXLOCALTENSORMAPS_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXLOCALTENSORMAPS_H

namespace llvm {
class Module;

namespace NVPTX {

/// Reports each instruction whose tensor map is provably in local memory, which
/// TMA cannot read.
void reportLocalTensorMaps(Module &M);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXLOCALTENSORMAPS_H
