//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tuples of pinned registers, and the moves, waits and fences that are added
/// around them. NVPTXWgmmaPinning.cpp gives the whole picture.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXWGMMATUPLES_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXWGMMATUPLES_H

#include "NVPTXPinnedRange.h"
#include "NVPTXValueSlice.h"
#include "NVPTXWgmmaAccumulators.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/IRBuilder.h"
#include <deque>

namespace llvm::NVPTX {

/// The pinned registers of one accumulator or A operand.
struct Tuple {
  unsigned First = 0;
  unsigned NumWords = 0;
  PinnedRange Range;
  /// The wgmmas that use it.
  InstructionIndex Wgmmas;
  /// The reads and writes.
  SmallVector<Instruction *, 0> Moves;
  /// Whether some path leaves a word unwritten.
  bool HasUndefinedWords = false;
  /// Whether a write follows the fence through no fault of the program.
  bool IsWrittenLate = false;
};

/// Why a wait was added: `User` has "read" or "written" a register of `Wgmma`.
struct Drain {
  const Instruction *Wgmma;
  const Instruction *User;
  StringRef Verb;
};

/// The function being pinned. Its blocks stay as they are until finish().
class TupleSchedule {
public:
  TupleSchedule(Function &F, const Accumulators &Accs, const DominatorTree &DT)
      : Accs(Accs), DT(DT), LI(DT), Pos(F),
        Timeline(Pos, nvvm::async::Queue::Wgmma), F(F) {}

  const Accumulators &Accs;
  const DominatorTree &DT;
  const LoopInfo LI;
  Positions Pos;
  AsyncTimeline Timeline;
  SmallVector<Drain, 0> Drains;

  const PostDominatorTree &getPostDominators();
  BasicBlock *getDominator(const BasicBlock *BB) const;

  /// Where a link takes its value.
  PinnedRange::Point getLinkPoint(const Use &Link) const;

  /// Emits before \p At, and keeps the positions up to date.
  using Builder = IRBuilder<ConstantFolder, IRBuilderCallbackInserter>;
  Builder getBuilder(Instruction &At);

  const std::deque<Tuple> &tuples() const { return Tuples; }
  Tuple &createTuple(Type *Ty);
  /// \p Ty is i32 or float.
  Value *read(IRBuilderBase &Builder, Tuple &T, unsigned Word, Type *Ty);
  void write(Instruction &At, Tuple &T, unsigned Word, Slice Source);
  void writeOnEdge(BasicBlock &From, BasicBlock &To, Tuple &T, unsigned Word,
                   Slice Source);

  /// Waits for every wgmma before \p At. That changes nothing for later waits,
  /// which count back from the latest group.
  void drainBefore(Instruction &At, Drain Reason);

  /// Emits the writes on edges, and any fence that is missing. Returns the
  /// wgmmas for which the program should have had one.
  SmallVector<Instruction *> finish();

private:
  struct EdgeWrite {
    Tuple *T;
    unsigned Word;
    Slice Source;
  };

  void write(IRBuilderBase &Builder, Tuple &T, unsigned Word, Slice Source);
  SmallVector<Instruction *> addMissingFences();
  Function *getIntrinsic(Intrinsic::ID ID, Type *Overload = nullptr);

  Function &F;
  /// Looking one up by its name would cost more than the move that calls it.
  SmallDenseMap<std::pair<Intrinsic::ID, Type *>, Function *, 8> Intrinsics;
  std::optional<PostDominatorTree> PDT;
  std::deque<Tuple> Tuples;
  MapVector<std::pair<BasicBlock *, BasicBlock *>, SmallVector<EdgeWrite, 0>>
      EdgeWrites;
};

} // namespace llvm::NVPTX

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXWGMMATUPLES_H
