//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The rules that ptxas applies to a whole kernel, with all that it calls.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXASYNCKERNELRULES_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXASYNCKERNELRULES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/NVVMAsyncVariant.h"

namespace llvm {
class Function;
class Module;

namespace NVPTX {

/// Checks that a kernel's tcgen05 instructions have one CTA group, and that
/// its setmaxnreg instructions fit its register count.
class AsyncKernelRules {
public:
  /// Notes a call that is legal by itself.
  void add(const CallBase &Call, const nvvm::async::Variant &V);

  /// Reports the rules that the kernels of \p M break.
  void check(const Module &M) const;

private:
  /// A call, and its CTA group or register count.
  struct Site {
    const CallBase *Call;
    int64_t Value;
  };
  using Sites = SmallVector<Site, 2>;

  static void checkGroups(const Function &Root, ArrayRef<Site> Groups);
  static void checkRegisterCounts(const Function &Kernel,
                                  ArrayRef<Site> Counts);

  DenseMap<const Function *, Sites> Groups, Counts;
};

/// The registers that the launch bounds of \p Kernel leave for each thread.
/// This may be more than a thread can have.
unsigned getRegistersInLaunchBounds(const Function &Kernel);

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXASYNCKERNELRULES_H
