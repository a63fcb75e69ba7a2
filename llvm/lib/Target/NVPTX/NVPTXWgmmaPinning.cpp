//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps everything away from the registers that a wgmma has in flight.
///
/// Those registers are taken out of SSA form here, before selection. They
/// become numbered "pinned" registers, and a wgmma names a run of them, a
/// "tuple". All other code reaches them by explicit reads and writes, which
/// have side effects and so keep their place among the fences and waits. No
/// later pass can copy or move an accumulator, at any optimization level, for
/// none sees one.
///
///  1. Find the accumulators (NVPTXWgmmaAccumulators.h), and sink the uses that
///     an optimizer lifted above their wait (NVPTXWgmmaDeferral.h).
///  2. Give one tuple to accumulators that flow into each other, unless both
///     are live at once.
///  3. Read an accumulator as soon as it is retired, for its ordinary uses.
///  4. Write what enters a tuple before the fence of its wgmma.
///  5. Where the program has no wait or fence that makes such a move legal, as
///     when its accumulator lives in memory, add one, and report it
///     (NVPTXWgmmaHazards.h).
///
//===----------------------------------------------------------------------===//

#include "NVPTXWgmmaPinning.h"
#include "NVPTXPinnedRange.h"
#include "NVPTXWgmmaAccumulators.h"
#include "NVPTXWgmmaDeferral.h"
#include "NVPTXWgmmaHazards.h"
#include "NVPTXWgmmaInputs.h"
#include "NVPTXWgmmaTuples.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

namespace {

/// Steps 2 and 3.
class AccumulatorAssignment {
public:
  explicit AccumulatorAssignment(TupleSchedule &Schedule)
      : Schedule(Schedule), Accs(Schedule.Accs), Pos(Schedule.Pos),
        Flight(Accs, Pos, Schedule.Timeline) {}

  /// Returns the tuple of each accumulator.
  DenseMap<const Value *, Tuple *> run();

private:
  void retireBefore(Instruction &Acc, Instruction &Use);
  Instruction &findEarliestReady(Instruction &Acc, Instruction &At);
  void planRead(Instruction &Acc, Use &U);
  PinnedRange getRange(Instruction &Acc) const;
  unsigned findLeader(unsigned Index);
  void coalesce(Use &Link);
  void emitRead(Tuple &T, Instruction &At, ArrayRef<Use *> Uses);

  TupleSchedule &Schedule;
  const Accumulators &Accs;
  Positions &Pos;
  AccumulatorFlight Flight;

  MapVector<std::pair<Instruction *, Instruction *>, SmallVector<Use *>> Reads;
  DenseMap<const Value *, SmallVector<PinnedRange::Point, 2>> ReadPoints;
  DenseMap<std::pair<Instruction *, BasicBlock *>, Instruction *> ReadInBlock;

  // A union-find over the accumulators, in which each leader has the range.
  DenseMap<const Value *, unsigned> Indices;
  SmallVector<unsigned> Leaders;
  std::vector<PinnedRange> Ranges;
};

} // namespace

/// Makes sure that \p Acc is not in flight at \p Use.
void AccumulatorAssignment::retireBefore(Instruction &Acc, Instruction &Use) {
  const Instruction *Wgmma = Flight.findPending(Acc, Use);
  if (!Wgmma)
    return;
  // The whole warp must wait together, so leave any divergent region first.
  BasicBlock *Home = Acc.getParent();
  BasicBlock *BB = Use.getParent();
  auto IsReconverged = [&] {
    const Loop *L = Schedule.LI.getLoopFor(BB);
    return (!L || L->contains(Home)) &&
           Schedule.getPostDominators().dominates(BB, Home);
  };
  while (BB != Home && !IsReconverged())
    BB = Schedule.getDominator(BB);
  Schedule.drainBefore(BB == Use.getParent() ? Use : *BB->getTerminator(),
                       {Wgmma, &Use, "read"});
  ReadInBlock.clear();
}

/// The earliest point that dominates \p At, where \p Acc is ready too. Reading
/// there frees the tuple for the next wgmma.
Instruction &AccumulatorAssignment::findEarliestReady(Instruction &Acc,
                                                      Instruction &At) {
  // Entering a loop would repeat the read, unless the loop can reuse the tuple
  // between the definition and the exit.
  auto ShouldEnter = [&](BasicBlock *BB) {
    const Loop *L = Schedule.LI.getLoopFor(BB);
    return !L || L->contains(&At) || any_of(Acc.users(), [&](User *U) {
      return isa<CallInst>(U) && Accs.contains(U) &&
             L->contains(cast<CallInst>(U)) &&
             (L->getExitingBlock() != Acc.getParent() ||
              cast<CallInst>(U)->getParent() == Acc.getParent());
    });
  };

  Instruction *Best = &At;
  SmallVector<BasicBlock *> Climbed;
  for (BasicBlock *BB = At.getParent();; BB = Schedule.getDominator(BB)) {
    bool IsHome = BB == Acc.getParent();
    if (ShouldEnter(BB)) {
      Instruction *Last = BB == At.getParent() ? &At : BB->getTerminator();
      if (Flight.findPending(Acc, *Last))
        break;
      if (Instruction *Known = ReadInBlock.lookup({&Acc, BB})) {
        Best = Known;
        break;
      }
      Climbed.push_back(BB);
      unsigned From = IsHome ? Pos.of(&Acc) : Pos.begin(BB);
      if (Flight.findPending(Acc, *BB, From)) {
        for (auto [Position, Event] :
             Schedule.Timeline.events().between(From, Pos.of(Last)))
          if (getAsyncAction(*Event, Queue::Wgmma) == Action::Wait &&
              !Flight.findPending(Acc, *BB, Position + 1)) {
            Best = Event->getNextNode();
            break;
          }
        break;
      }
      Best = &*BB->getFirstInsertionPt();
    }
    if (IsHome)
      break;
  }
  for (BasicBlock *BB : Climbed)
    ReadInBlock[{&Acc, BB}] = Best;
  return *Best;
}

void AccumulatorAssignment::planRead(Instruction &Acc, Use &U) {
  retireBefore(Acc, getUsePoint(U));
  Instruction &At = findEarliestReady(Acc, getUsePoint(U));
  SmallVector<Use *> &Uses = Reads[{&Acc, &At}];
  if (Uses.empty())
    ReadPoints[&Acc].emplace_back(At.getParent(), Pos.before(&At));
  Uses.push_back(&U);
}

PinnedRange AccumulatorAssignment::getRange(Instruction &Acc) const {
  SmallVector<PinnedRange::Point, 2> Uses = ReadPoints.lookup(&Acc);
  for (const Use &U : Acc.uses())
    if (Accs.isLink(U))
      Uses.push_back(Schedule.getLinkPoint(U));
  return PinnedRange(Pos, {Acc.getParent(), Pos.of(&Acc)}, Uses);
}

unsigned AccumulatorAssignment::findLeader(unsigned Index) {
  while (Leaders[Index] != Index)
    Index = Leaders[Index] = Leaders[Leaders[Index]];
  return Index;
}

/// Gives both ends of \p Link one tuple, or else makes it a copy.
void AccumulatorAssignment::coalesce(Use &Link) {
  unsigned Big = findLeader(Indices.at(Link));
  unsigned Small = findLeader(Indices.at(Link.getUser()));
  if (Big == Small)
    return;
  if (Ranges[Big].size() < Ranges[Small].size())
    std::swap(Big, Small);
  if (Ranges[Big].conflictsWith(Ranges[Small]))
    return planRead(*cast<Instruction>(Link), Link);
  Ranges[Big].merge(std::exchange(Ranges[Small], {}));
  Leaders[Small] = Big;
}

void AccumulatorAssignment::emitRead(Tuple &T, Instruction &At,
                                     ArrayRef<Use *> Uses) {
  auto *Ty = cast<FixedVectorType>(Uses.front()->get()->getType());
  unsigned PerWord = 32 / Ty->getScalarSizeInBits();
  TupleSchedule::Builder Builder = Schedule.getBuilder(At);

  Type *WordTy = PerWord == 1 ? Ty->getElementType() : Builder.getInt32Ty();
  SmallVector<Value *> Words(T.NumWords);
  auto GetWord = [&](unsigned I) {
    if (!Words[I])
      Words[I] = Schedule.read(Builder, T, I, WordTy);
    return Words[I];
  };
  Value *Whole = nullptr;
  for (Use *U : Uses) {
    // Most uses want one element, and building the vector would be wasted.
    auto *Extract = dyn_cast<ExtractElementInst>(U->getUser());
    auto *Lane =
        Extract ? dyn_cast<ConstantInt>(Extract->getIndexOperand()) : nullptr;
    if (Lane && !Lane->uge(Ty->getNumElements())) {
      Value *Word = GetWord(Lane->getZExtValue() / PerWord);
      Extract->replaceAllUsesWith(
          PerWord == 1 ? Word
                       : Builder.CreateExtractElement(
                             Builder.CreateBitCast(
                                 Word, FixedVectorType::get(Extract->getType(),
                                                            PerWord)),
                             Lane->getZExtValue() % PerWord));
      U->set(PoisonValue::get(Ty));
      continue;
    }
    if (!Whole) {
      Whole = PoisonValue::get(FixedVectorType::get(WordTy, T.NumWords));
      for (unsigned I = 0; I != T.NumWords; ++I)
        Whole = Builder.CreateInsertElement(Whole, GetWord(I), I);
      Whole = Builder.CreateBitCast(Whole, Ty);
    }
    U->set(Whole);
  }
}

DenseMap<const Value *, Tuple *> AccumulatorAssignment::run() {
  SmallVector<Use *> Ordinary, Links;
  for (Instruction *Acc : Accs.values())
    for (Use &U : Acc->uses())
      (Accs.isLink(U) ? Links : Ordinary).push_back(&U);
  auto InProgramOrder = [&](const Use *A, const Use *B) {
    return Pos.of(&getUsePoint(*A)) < Pos.of(&getUsePoint(*B));
  };
  stable_sort(Ordinary, InProgramOrder);
  stable_sort(Links, InProgramOrder);
  for (Use *U : Ordinary)
    planRead(*cast<Instruction>(*U), *U);

  for (auto [Index, Acc] : enumerate(Accs.values())) {
    Indices[Acc] = Index;
    Leaders.push_back(Index);
    Ranges.push_back(getRange(*Acc));
  }
  // A copy in flight costs a wait, so those links get the first chance.
  std::stable_partition(Links.begin(), Links.end(), [&](Use *U) {
    return Flight.findPending(*cast<Instruction>(*U), getUsePoint(*U));
  });
  for (Use *Link : Links)
    coalesce(*Link);

  DenseMap<const Value *, Tuple *> Tuples;
  for (auto [Index, Acc] : enumerate(Accs.values())) {
    if (Leaders[Index] == Index) {
      Tuples[Acc] = &Schedule.createTuple(Acc->getType());
      Tuples[Acc]->Range = std::move(Ranges[Index]);
    }
  }
  for (auto [Index, Acc] : enumerate(Accs.values()))
    Tuples.try_emplace(Acc, Tuples.lookup(Accs.values()[findLeader(Index)]));
  for (CallInst *Wgmma : Accs.wgmmas())
    Tuples[Wgmma]->Wgmmas.insert(Pos.of(Wgmma), Wgmma);
  for (auto &[Key, Uses] : Reads)
    emitRead(*Tuples[Key.first], *Key.second, Uses);
  return Tuples;
}

PinnedOperands NVPTX::pinWgmmaOperands(Function &F) {
  DominatorTree DT(F);
  Accumulators Accs(F, DT);
  if (Accs.wgmmas().empty())
    return PinnedOperands();

  deferAccumulatorUses(F, Accs, DT);

  TupleSchedule Schedule(F, Accs, DT);
  WgmmaHazards Hazards(Schedule);
  DenseMap<const Value *, Tuple *> Tuples =
      AccumulatorAssignment(Schedule).run();
  MapVector<Use *, Tuple *> Operands = writeWgmmaInputs(Schedule, Tuples);
  Hazards.checkPipelines();
  Hazards.reportFences(Schedule.finish());

  PinnedOperands Pinned;
  for (auto [U, T] : Operands) {
    Pinned[U] = T->First;
    U->set(PoisonValue::get(U->get()->getType()));
  }
  Accs.eraseDeadInstructions(F);
  return Pinned;
}
