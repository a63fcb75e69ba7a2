//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The accumulators of a function: the results of its wgmmas, and the phis that
/// carry one of them whole. These are the values that can be in flight.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAACCUMULATORS_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAACCUMULATORS_H

#include "NVPTXAsyncTimeline.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

namespace llvm::NVPTX {

class Accumulators {
public:
  /// Finds the accumulators of \p F. Where one is taken apart, carried by
  /// several phis and put together again, makes one phi of those.
  Accumulators(Function &F, DominatorTree &DT);

  ArrayRef<CallInst *> wgmmas() const { return Wgmmas; }
  ArrayRef<Instruction *> values() const { return Values.getArrayRef(); }
  bool contains(const Value *V) const {
    const auto *I = dyn_cast<Instruction>(V);
    return I && Values.contains(I);
  }
  void insert(PHINode &Phi) { Values.insert(&Phi); }

  /// Erases the instructions that nothing needs, accumulators among them.
  void eraseDeadInstructions(Function &F);

  /// Whether \p U is where an accumulator gets its contents from: the `d` input
  /// of a wgmma, or an incoming value of a phi.
  bool isLink(const Use &U) const {
    return contains(U.getUser()) &&
           (isa<PHINode>(U.getUser()) || U.getOperandNo() == 0);
  }

private:
  bool removeRepeatedParts(BasicBlock &BB, BasicBlock &Pred);
  bool completePhis(Instruction &Acc, MutableArrayRef<PHINode *> Parts,
                    BasicBlock &BB, BasicBlock &Pred);
  bool gatherPhis(BasicBlock &BB, BasicBlock &Pred, bool MayComplete);
  void relink();
  void mergeEqualPhis(BasicBlock &BB);
  void useHeaderPhis(const Loop &L, Loop::Edge Exit);
  void restoreLoopExits();

  DominatorTree &DT;

  SmallVector<CallInst *> Wgmmas;
  SetVector<Instruction *> Values;
};

/// Where accumulators may be in flight.
class AccumulatorFlight {
public:
  AccumulatorFlight(const Accumulators &Accs, const Positions &Pos,
                    const AsyncTimeline &Timeline)
      : Accs(Accs), Pos(Pos), Timeline(Timeline) {}

  /// The wgmma that may still be computing \p Acc at \p Position in \p BB, or
  /// null.
  const Instruction *findPending(const Instruction &Acc, const BasicBlock &BB,
                                 unsigned Position);
  const Instruction *findPending(const Instruction &Acc,
                                 const Instruction &At) {
    return findPending(Acc, *At.getParent(), Pos.of(&At));
  }

private:
  const Accumulators &Accs;
  const Positions &Pos;
  const AsyncTimeline &Timeline;
  /// The most slack with which a value is known to be done at a block's end.
  using Place = std::pair<const Instruction *, const BasicBlock *>;
  DenseMap<Place, unsigned> Done;
};

/// Where \p U takes its value: at the user, or for a phi at the end of the
/// incoming block.
inline Instruction &getUsePoint(const Use &U) {
  if (auto *Phi = dyn_cast<PHINode>(U.getUser()))
    return *Phi->getIncomingBlock(U)->getTerminator();
  return *cast<Instruction>(U.getUser());
}

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXWGMMAACCUMULATORS_H
