//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The release of nvptx-async that this LLVM has.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_SUPPORT_NVPTXASYNCVERSION_H
#define LLVM_SUPPORT_NVPTXASYNCVERSION_H

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/raw_ostream.h"

// The build reads the package's version from this line.
#define NVPTX_ASYNC_VERSION "0.1.0"

namespace llvm {

/// Prints the line that the tools add to their --version.
inline void printNVPTXAsyncVersion(raw_ostream &OS) {
  OS << "nvptx-async " NVPTX_ASYNC_VERSION
        ", based on LLVM " LLVM_VERSION_STRING "\n";
}

} // namespace llvm

#endif // LLVM_SUPPORT_NVPTXASYNCVERSION_H
