//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXAsyncTimeline.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

Positions::Positions(Function &F) {
  append_range(Blocks, ReversePostOrderTraversal<Function *>(&F));
  Numbers.reserve(F.getInstructionCount());
  unsigned Next = 0;
  for (BasicBlock *BB : Blocks) {
    unsigned Begin = Next;
    // The phis of a block take effect together, at its beginning.
    for (Instruction &I : *BB) {
      Numbers[&I] = isa<PHINode>(I) ? Begin : Next += 2;
      if (auto *Call = dyn_cast<CallBase>(&I))
        Calls.push_back(Call);
    }
    Ranges[BB] = {Begin, Next += 2};
  }
}

void InstructionIndex::insert(unsigned Position, Instruction *I) {
  Entry New(Position, I);
  Entries.insert(upper_bound(Entries, New, less_first()), New);
}

ArrayRef<InstructionIndex::Entry> InstructionIndex::between(unsigned From,
                                                            unsigned To) const {
  auto Find = [&](unsigned P) {
    return partition_point(Entries, [&](Entry E) { return E.first < P; });
  };
  return {Find(From), Find(std::max(From, To))};
}

Action NVPTX::getAsyncAction(const CallBase &Call, const Form &F) {
  // A wait on an mbarrier can fail, so one whose answer is dropped is none.
  if (F.Does == Action::Wait && F.On == Queue::Mbarrier && Call.use_empty())
    return Action::None;
  return F.Does;
}

Action NVPTX::getAsyncAction(const Instruction &I, nvvm::async::Queue Queue) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return Action::None;
  ArrayRef<Form> Forms = getForms(Call->getIntrinsicID());
  return !Forms.empty() && Forms.front().On == Queue
             ? getAsyncAction(*Call, Forms.front())
             : Action::None;
}

AsyncTimeline::AsyncTimeline(const Positions &Pos, nvvm::async::Queue Queue,
                             function_ref<bool(const CallBase &)> Ends)
    : Pos(Pos), Queue(Queue) {
  for (CallBase *Call : Pos.calls()) {
    if (Ends && Ends(*Call))
      Events.insert(Pos.of(Call), Call);
    else
      insert(*Call);
  }
}

void AsyncTimeline::insert(Instruction &I) {
  Action Does = getAsyncAction(I, Queue);
  if (Does == Action::Commit || Does == Action::Wait)
    Events.insert(Pos.of(&I), &I);
  else if (Does == Action::Fence)
    Fences.insert(Pos.of(&I), &I);
}

unsigned AsyncTimeline::goBack(unsigned From, unsigned To,
                               unsigned Slack) const {
  for (auto [Position, Event] : reverse(Events.between(From, To))) {
    if (!Slack)
      break;
    const auto &Call = cast<CallBase>(*Event);
    Action Does = getAsyncAction(Call, Queue);
    if (Does == Action::Commit) {
      Slack -= Slack != Unbounded;
    } else if (Does != Action::Wait || Call.arg_size() != 1) {
      // A wait with no count is for everything, committed or not.
      Slack = 0;
    } else {
      const auto *Count = cast<ConstantInt>(Call.getArgOperand(0));
      Slack = std::min<uint64_t>(Slack, Count->getLimitedValue(Unbounded) + 1);
    }
  }
  return Slack;
}

namespace {
/// Where a walk backwards stands.
struct Cursor {
  const BasicBlock *BB;
  unsigned Position, Slack;
  bool IsEarlierTrip = false;
};
} // namespace

Instruction *AsyncTimeline::search(const InstructionIndex &Issues,
                                   const Instruction &At, Filter Accept,
                                   unsigned Budget) const {
  SmallVector<Cursor> Worklist = {{At.getParent(), Pos.of(&At), Unbounded}};
  SmallDenseMap<PointerIntPair<const BasicBlock *, 1>, unsigned, 8> MostSlack;
  for (unsigned Next = 0; Next != Worklist.size() && Budget; ++Next, --Budget) {
    auto [BB, Position, Slack, IsEarlierTrip] = Worklist[Next];
    for (auto [Issued, Issue] :
         reverse(Issues.between(Pos.begin(BB), Position))) {
      Slack = goBack(Issued, std::exchange(Position, Issued), Slack);
      if (!Slack)
        break;
      if (!Accept || Accept(*Issue, IsEarlierTrip))
        return Issue;
      if (!--Budget)
        return nullptr;
    }
    Slack = goBack(Pos.begin(BB), Position, Slack);
    for (const BasicBlock *Pred : Pos.predecessors(BB)) {
      bool WentRound = IsEarlierTrip || Pos.end(Pred) > Pos.begin(BB);
      if (unsigned &Most = MostSlack[{Pred, WentRound}]; Slack > Most) {
        Most = Slack;
        Worklist.push_back({Pred, Pos.end(Pred), Slack, WentRound});
      }
    }
  }
  return nullptr;
}

bool AsyncTimeline::mayBeDone(const Instruction &Issue, const Instruction &At,
                              bool Repeats) const {
  SmallVector<Cursor> Worklist = {{At.getParent(), Pos.of(&At), Unbounded}};
  SmallDenseMap<const BasicBlock *, unsigned, 8> LeastSlack;
  for (unsigned Next = 0; Next != Worklist.size(); ++Next) {
    if (Next == 8 * Horizon)
      return true;
    auto [BB, Position, Slack, IsEarlierTrip] = Worklist[Next];
    auto Passes = [&, BB = BB, Position = Position](const Instruction &I) {
      return I.getParent() == BB && Pos.of(&I) < Position;
    };
    bool Stops = Passes(At);
    if (Passes(Issue) && (!Stops || Pos.of(&Issue) > Pos.of(&At))) {
      if (!goBack(Pos.of(&Issue), Position, Slack))
        return true;
      Stops |= Repeats;
    }
    if (Stops)
      continue;
    Slack = goBack(Pos.begin(BB), Position, Slack);
    for (const BasicBlock *Pred : Pos.predecessors(BB)) {
      auto [It, IsNew] = LeastSlack.try_emplace(Pred, Slack);
      if (IsNew || Slack < It->second) {
        It->second = Slack;
        Worklist.push_back({Pred, Pos.end(Pred), Slack});
      }
    }
  }
  return false;
}

bool AsyncTimeline::isPendingTripsLater(const Instruction &Issue,
                                        const Instruction &At,
                                        const BasicBlock &Header,
                                        unsigned Trips) const {
  SmallVector<std::pair<Cursor, unsigned>> Worklist = {
      {{At.getParent(), Pos.of(&At), Unbounded}, Trips}};
  SmallDenseMap<std::pair<const BasicBlock *, unsigned>, unsigned, 8>
      LeastSlack;
  bool IsReached = false;
  for (unsigned Next = 0; Next != Worklist.size(); ++Next) {
    auto [Here, TripsLeft] = Worklist[Next];
    if (Next == 8 * Horizon)
      return false;
    if (!TripsLeft && Here.BB == Issue.getParent()) {
      if (!goBack(Pos.of(&Issue), Here.Position, Here.Slack))
        return false;
      IsReached = true;
      continue;
    }
    if (Here.BB == &Header && !TripsLeft--)
      continue;
    unsigned Slack = goBack(Pos.begin(Here.BB), Here.Position, Here.Slack);
    for (const BasicBlock *Pred : Pos.predecessors(Here.BB)) {
      if (Pos.begin(Pred) < Pos.begin(&Header))
        continue;
      auto [It, IsNew] = LeastSlack.try_emplace({Pred, TripsLeft}, Slack);
      if (IsNew || Slack < It->second) {
        It->second = Slack;
        Worklist.push_back({{Pred, Pos.end(Pred), Slack}, TripsLeft});
      }
    }
  }
  return IsReached;
}

Instruction *AsyncTimeline::findPendingAtExit(const InstructionIndex &Issues,
                                              bool PerBranch) const {
  auto IsBareReturn = [](const BasicBlock *BB) {
    return isa<ReturnInst>(BB->front());
  };
  for (const BasicBlock *BB : Pos.blocks()) {
    const Instruction &Exit = *BB->getTerminator();
    if (!isa<ReturnInst>(Exit) &&
        !(PerBranch && any_of(successors(BB), IsBareReturn)))
      continue;
    auto IsNeverDone = [&](const Instruction &Issue, bool) {
      return !mayBeDone(Issue, Exit);
    };
    if (Instruction *Issue = findPendingNearby(Issues, Exit, IsNeverDone))
      return Issue;
  }
  return nullptr;
}
