//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emits the IR for single instructions of inline assembly. Guards and branches
/// are left to NVPTXInlineAsmRewriter.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMEMITTER_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMEMITTER_H

#include "NVPTXInlineAsmPlan.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::NVPTX::inlineasm {

/// What has been emitted in a function, and may turn out not to be needed.
struct Leftovers {
  SmallVector<WeakTrackingVH> MaybeDead;
  SmallPtrSet<llvm::Instruction *, 16> Fences;

  /// Erases what is not, once all of \p F is rewritten.
  void tidy(Function &F);
};

/// Emits the steps of one plan, and keeps the value that each register has.
class Emitter {
protected:
  Emitter(const Plan &P, Leftovers &Left);

  Type *getOutputType(unsigned Output) const;
  /// The type in which a register that is written is held.
  Type *getStorageType(unsigned Register) const;
  Value *convert(Value *V, Type *Ty);
  Value *getRegister(unsigned Register);
  Value *read(const Term &T, Type *Ty);
  void write(const Term &T, Value *V);

  /// Holds back the compiler, if the statement did.
  void emitFence();
  void emit(const Match &M, unsigned Line);
  void emit(const Scalar &S);

  const Plan &P;
  CallInst &Call;
  Leftovers &Left;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> Builder;
  /// Null while a register has had no value.
  SmallVector<Value *> Values;

private:
  Value *readAddress(const Term &T, Type *Ty);
  Value *readVector(ArrayRef<Term> Terms, Type *Ty);
  void keepOrder(llvm::Instruction &I);
  Value *compute(const Scalar &S);
};

} // namespace llvm::NVPTX::inlineasm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXINLINEASMEMITTER_H
