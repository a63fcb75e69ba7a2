//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Places the writes that fill a tuple: the first contents of an accumulator,
/// and the A operand.
///
/// A write belongs before the fence of its wgmma, and an optimizer may have
/// sunk the computation of its value below that, so the computation is lifted
/// back. When the place that is wanted will not do, the write goes where the
/// value is used, which is always possible but may cost a fence or a wait.
///
//===----------------------------------------------------------------------===//

#include "NVPTXWgmmaInputs.h"
#include "NVPTXWgmmaDeferral.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

namespace {

using Words = SmallVector<Slice, 4>;

/// An ordinary value that becomes an accumulator.
struct Entry {
  Use *Link;
  Words Source;
  /// The best place to write it, or null.
  Instruction *Wanted;
};

class InputWriter {
public:
  InputWriter(TupleSchedule &Schedule,
              const DenseMap<const Value *, Tuple *> &Tuples)
      : Schedule(Schedule), Accs(Schedule.Accs), Pos(Schedule.Pos),
        Tuples(Tuples) {}

  void writeAccumulators();
  void writeA(ArrayRef<Use *> Uses, const Words &Source,
              MapVector<Use *, Tuple *> &Operands);

private:
  bool isPending(const Tuple &T, const Instruction &At) const {
    return Schedule.Timeline.findPending(T.Wgmmas, At);
  }
  void freeBefore(const Tuple &T, Instruction &At) {
    if (const Instruction *Wgmma = Schedule.Timeline.findPending(T.Wgmmas, At))
      Schedule.drainBefore(At, {Wgmma, &At, "written"});
  }
  bool isAvailable(const Value *V, const Instruction &At) const;
  bool liftAbove(const Words &Source, Instruction &At, bool &IsExcused);
  Instruction *findFenceAbove(const Instruction &At);
  SmallPtrSet<const Use *, 8> findUnfencedLinks() const;
  void write(Instruction &At, Tuple &T, const Words &Source);
  void write(const Entry &E);
  Instruction &findDefinition(const Words &Source) const;
  void writeA(Instruction &Wgmma, Tuple &T, const Words &Source);
  bool writeUpstream(Tuple &T, unsigned Word, Slice Source, Instruction &Wgmma);

  TupleSchedule &Schedule;
  const Accumulators &Accs;
  Positions &Pos;
  const DenseMap<const Value *, Tuple *> &Tuples;
  DenseMap<const BasicBlock *, Instruction *> FenceAbove;
  std::map<Words, PinnedRange::Contents> ContentsOf;
  DenseMap<std::pair<Tuple *, PinnedRange::Contents>, Instruction *> LastWrite;
};

} // namespace

static Words getWords(Value *V, unsigned Width = 32) {
  Words Result;
  for (uint64_t Bit = 0, E = getPackedBits(V->getType()); Bit != E;
       Bit += Width)
    Result.push_back(Slice{V, Bit}.trace(Width));
  return Result;
}

bool InputWriter::isAvailable(const Value *V, const Instruction &At) const {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return true;
  if (I->getParent() == At.getParent())
    return Pos.of(I) < Pos.of(&At);
  return Schedule.DT.dominates(I->getParent(), At.getParent());
}

static bool isStackLoad(const Instruction &I) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  return Load &&
         isa<AllocaInst>(getUnderlyingObject(Load->getPointerOperand()));
}

/// Makes \p Source available at \p At, which dominates its use, if that only
/// takes moving pure computation. A failure \p IsExcused if the source may have
/// had it before \p At.
bool InputWriter::liftAbove(const Words &Source, Instruction &At,
                            bool &IsExcused) {
  // A depth-first walk. An instruction is listed when its operands have been.
  SmallVector<std::pair<Value *, bool>> Stack;
  for (Slice Word : reverse(Source))
    Stack.emplace_back(Word.V, false);
  SmallPtrSet<Value *, 16> Seen;
  SmallVector<Instruction *> Lifted;
  while (!Stack.empty()) {
    auto [V, IsExpanded] = Stack.pop_back_val();
    if (IsExpanded) {
      Lifted.push_back(cast<Instruction>(V));
    } else if (!isAvailable(V, At) && Seen.insert(V).second) {
      auto *I = cast<Instruction>(V);
      bool IsSafe =
          (!I->mayReadFromMemory() && isSafeToSpeculativelyExecute(I)) ||
          Schedule.getPostDominators().dominates(I->getParent(),
                                                 At.getParent());
      if (!isMovable(*I) || !IsSafe) {
        IsExcused |= isMovable(*I) || isStackLoad(*I);
        return false;
      }
      Stack.emplace_back(I, true);
      for (Value *Operand : I->operand_values())
        Stack.emplace_back(Operand, false);
    }
  }
  for (Instruction *I : Lifted) {
    I->moveBefore(At.getIterator());
    if (!I->mayReadFromMemory())
      I->dropUBImplyingAttrsAndMetadata();
    Pos.setBefore(I, &At);
  }
  return true;
}

/// The nearest fence that dominates \p At, or null.
Instruction *InputWriter::findFenceAbove(const Instruction &At) {
  const InstructionIndex &Fences = Schedule.Timeline.fences();
  const BasicBlock *BB = At.getParent();
  Instruction *Fence = Fences.last(Pos.begin(BB), Pos.of(&At));
  SmallVector<const BasicBlock *> Climbed;
  while (!Fence && BB) {
    if (auto Known = FenceAbove.find(BB); Known != FenceAbove.end()) {
      Fence = Known->second;
      break;
    }
    Climbed.push_back(BB);
    if ((BB = Schedule.getDominator(BB)))
      Fence = Fences.last(Pos.begin(BB), Pos.end(BB));
  }
  for (const BasicBlock *Below : Climbed)
    FenceAbove[Below] = Fence;
  return Fence;
}

/// The links whose value can reach a wgmma without passing another fence.
SmallPtrSet<const Use *, 8> InputWriter::findUnfencedLinks() const {
  SmallPtrSet<const Use *, 8> Links;
  SmallVector<std::pair<const PHINode *, PinnedRange::Point>> Worklist;
  auto Reach = [&](const Use &Link) {
    auto *Phi = dyn_cast<PHINode>(Link);
    if (Links.insert(&Link).second && Phi && Accs.contains(Phi))
      Worklist.emplace_back(Phi, Schedule.getLinkPoint(Link));
  };
  for (const CallInst *Wgmma : Accs.wgmmas())
    Reach(Wgmma->getOperandUse(0));

  DenseSet<std::pair<const PHINode *, const BasicBlock *>> Visited;
  while (!Worklist.empty()) {
    auto [Phi, Point] = Worklist.pop_back_val();
    auto [BB, End] = Point;
    if (Schedule.Timeline.fences().last(Pos.begin(BB), End))
      continue;
    if (BB == Phi->getParent()) {
      for_each(Phi->incoming_values(), Reach);
      continue;
    }
    for (const BasicBlock *Pred : predecessors(BB))
      if (Visited.insert({Phi, Pred}).second)
        Worklist.push_back({Phi, {Pred, Pos.end(Pred)}});
  }
  return Links;
}

void InputWriter::write(Instruction &At, Tuple &T, const Words &Source) {
  for (auto [Word, Bits] : enumerate(Source))
    Schedule.write(At, T, Word, Bits);
}

void InputWriter::write(const Entry &E) {
  Tuple &T = *Tuples.at(E.Link->getUser());
  if (all_of(E.Source, [](Slice S) { return isa<UndefValue>(S.V); })) {
    T.HasUndefinedWords = true;
    return;
  }

  Instruction &Use = getUsePoint(*E.Link);
  Words Elements =
      getWords(*E.Link, E.Link->get()->getType()->getScalarSizeInBits());
  PinnedRange::Contents Holds =
      ContentsOf.try_emplace(Elements, ContentsOf.size() + 1).first->second;
  auto CanHoldFrom = [&](Instruction &From) {
    PinnedRange Range(Pos, {From.getParent(), Pos.before(&From)},
                      Schedule.getLinkPoint(*E.Link), Holds);
    if (T.Range.conflictsWith(Range))
      return false;
    T.Range.merge(Range);
    return true;
  };

  // One write serves both a loop and the path that skips it, as in the source.
  Instruction *&Last = LastWrite[{&T, Holds}];
  if (Last && (Last == &Use || isAvailable(Last, Use)) && CanHoldFrom(*Last))
    return;
  if (E.Wanted && !isPending(T, *E.Wanted) && CanHoldFrom(*E.Wanted)) {
    Last = E.Wanted;
    return write(*E.Wanted, T, E.Source);
  }

  freeBefore(T, Use);
  auto *Phi = dyn_cast<PHINode>(E.Link->getUser());
  if (!Phi)
    return write(Use, T, E.Source);
  for (auto [Word, Bits] : enumerate(E.Source))
    Schedule.writeOnEdge(*Use.getParent(), *Phi->getParent(), T, Word, Bits);
}

void InputWriter::writeAccumulators() {
  SmallPtrSet<const Use *, 8> Unfenced = findUnfencedLinks();
  std::vector<Entry> Entries;
  for (Instruction *Acc : Accs.values()) {
    for (Use &Link : Acc->operands()) {
      if (!Accs.isLink(Link) || Accs.contains(Link))
        continue;
      Entry E{&Link, getWords(Link), nullptr};
      if (Unfenced.contains(&Link)) {
        Instruction *Fence = findFenceAbove(getUsePoint(Link));
        if (Fence && liftAbove(E.Source, *Fence, Tuples.at(Acc)->IsWrittenLate))
          E.Wanted = Fence;
      } else {
        Instruction *Fork =
            Schedule.getDominator(Acc->getParent())->getTerminator();
        if (all_of(E.Source, [&](Slice S) { return isAvailable(S.V, *Fork); }))
          E.Wanted = Fork;
      }
      Entries.push_back(std::move(E));
    }
  }
  auto Position = [&](const Entry &E) {
    return Pos.of(E.Wanted ? E.Wanted : &getUsePoint(*E.Link));
  };
  stable_sort(Entries,
              [&](auto &A, auto &B) { return Position(A) < Position(B); });
  for (const Entry &E : Entries)
    write(E);
}

/// Fills one word of an A tuple that is still in flight from the last trip
/// round a loop. Going back from \p Wgmma, each path must reach a place where
/// the tuple is free, or \p Wgmma itself with the value unchanged.
bool InputWriter::writeUpstream(Tuple &T, unsigned Word, Slice Source,
                                Instruction &Wgmma) {
  SmallVector<std::pair<BasicBlock *, Slice>> Worklist = {
      {Wgmma.getParent(), Source}};
  SmallDenseMap<BasicBlock *, Slice, 8> WantedAtEnd;
  SmallVector<std::tuple<BasicBlock *, BasicBlock *, Slice>> Writes;
  auto IsComputedIn = [](Slice S, const BasicBlock *BB) {
    auto *I = dyn_cast<Instruction>(S.V);
    return I && I->getParent() == BB && !isa<PHINode>(I);
  };
  while (!Worklist.empty()) {
    auto [BB, Wanted] = Worklist.pop_back_val();
    if (IsComputedIn(Wanted, BB))
      return false;
    for (BasicBlock *Pred :
         SmallSetVector<BasicBlock *, 4>(from_range, predecessors(BB))) {
      Slice In =
          Slice{Wanted.V->DoPHITranslation(BB, Pred), Wanted.Offset}.trace(32);
      if (!isPending(T, *Pred->getTerminator())) {
        Writes.emplace_back(Pred, BB, In);
        continue;
      }
      auto [It, IsNew] = WantedAtEnd.try_emplace(
          Pred, Pred == Wgmma.getParent() ? Source : In);
      if (!It->second.equals(In, 32))
        return false;
      if (IsNew && Pred != Wgmma.getParent())
        Worklist.emplace_back(Pred, In);
    }
  }
  for (auto [From, To, Bits] : Writes)
    Schedule.writeOnEdge(*From, *To, T, Word, Bits);
  return true;
}

/// The first point at which all of \p Source is available.
Instruction &InputWriter::findDefinition(const Words &Source) const {
  Instruction *Last = nullptr;
  for (Slice Word : Source)
    if (auto *I = dyn_cast<Instruction>(Word.V);
        I && (!Last || Pos.of(I) > Pos.of(Last)))
      Last = I;
  if (!Last)
    return *Pos.blocks().front()->getFirstNonPHIOrDbgOrAlloca();
  // What has been inserted has no order of its own, so go past it all.
  do
    Last = Last->getNextNode();
  while (isa<PHINode>(Last) || Pos.of(Last) == Pos.before(Last));
  return *Last;
}

/// Writes A for one wgmma, as late as that may be.
void InputWriter::writeA(Instruction &Wgmma, Tuple &T, const Words &Source) {
  Instruction *Fence = findFenceAbove(Wgmma);
  bool WasBusy = Fence && isPending(T, *Fence);
  if (Fence && !WasBusy && liftAbove(Source, *Fence, T.IsWrittenLate))
    return write(*Fence, T, Source);
  for (auto [Word, Bits] : enumerate(Source)) {
    if ((isPending(T, Wgmma) ||
         (WasBusy && Fence->getParent() == Wgmma.getParent())) &&
        writeUpstream(T, Word, Bits, Wgmma))
      continue;
    freeBefore(T, Wgmma);
    T.IsWrittenLate |= WasBusy && isAvailable(Bits.V, *Fence);
    Schedule.write(Wgmma, T, Word, Bits);
  }
}

/// As in the source, one A is written where it is computed, for all its wgmmas:
/// ptxas serializes a pipeline that has moves to A in it. If the last value is
/// still in flight there, each wgmma gets a tuple of its own.
void InputWriter::writeA(ArrayRef<Use *> Uses, const Words &Source,
                         MapVector<Use *, Tuple *> &Operands) {
  InstructionIndex Wgmmas;
  bool IsBeforeFences = true, Ignored = false;
  for (Use *U : Uses) {
    auto *Wgmma = cast<Instruction>(U->getUser());
    Wgmmas.insert(Pos.of(Wgmma), Wgmma);
    Instruction *Fence = findFenceAbove(*Wgmma);
    IsBeforeFences &= Fence && liftAbove(Source, *Fence, Ignored);
  }
  Instruction &Definition = findDefinition(Source);
  if (IsBeforeFences && !Schedule.Timeline.findPending(Wgmmas, Definition)) {
    Tuple &T = Schedule.createTuple(Uses.front()->get()->getType());
    T.Wgmmas = std::move(Wgmmas);
    write(Definition, T, Source);
    for (Use *U : Uses)
      Operands[U] = &T;
    return;
  }
  for (Use *U : Uses) {
    auto *Wgmma = cast<Instruction>(U->getUser());
    Tuple &T = Schedule.createTuple(U->get()->getType());
    T.Wgmmas.insert(Pos.of(Wgmma), Wgmma);
    writeA(*Wgmma, T, Source);
    Operands[U] = &T;
  }
}

MapVector<Use *, Tuple *>
NVPTX::writeWgmmaInputs(TupleSchedule &Schedule,
                        const DenseMap<const Value *, Tuple *> &Tuples) {
  InputWriter Writer(Schedule, Tuples);
  Writer.writeAccumulators();
  MapVector<Use *, Tuple *> Operands;
  MapVector<Words, SmallVector<Use *, 1>, std::map<Words, unsigned>> UsesOfA;
  for (CallInst *Wgmma : Schedule.Accs.wgmmas()) {
    const Form &F = getForms(Wgmma->getIntrinsicID()).front();
    for (auto [Index, O] : enumerate(F.Operands)) {
      if (!O.InFlight)
        continue;
      Use &U = Wgmma->getArgOperandUse(F.getArgNo(Index));
      if (O.IsResult)
        Operands[&U] = Tuples.at(Wgmma);
      else
        UsesOfA[getWords(U)].push_back(&U);
    }
  }
  for (auto &[Source, Uses] : UsesOfA)
    Writer.writeA(Uses, Source, Operands);
  return Operands;
}
