//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXAsyncTimeline.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

Positions::Positions(Function &F) {
  append_range(Blocks, ReversePostOrderTraversal<Function *>(&F));
  Numbers.reserve(F.getInstructionCount());
  unsigned Next = 0;
  for (const BasicBlock *BB : Blocks) {
    unsigned Begin = Next;
    // The phis of a block take effect together, at its beginning.
    for (const Instruction &I : *BB)
      Numbers[&I] = isa<PHINode>(I) ? Begin : Next += 2;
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

Action NVPTX::getAsyncAction(const Instruction &I, nvvm::async::Queue Queue) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return Action::None;
  ArrayRef<Form> Forms = getForms(Call->getIntrinsicID());
  return !Forms.empty() && Forms.front().On == Queue ? Forms.front().Does
                                                     : Action::None;
}

AsyncTimeline::AsyncTimeline(const Positions &Pos, nvvm::async::Queue Queue)
    : Pos(Pos), Queue(Queue) {
  for (BasicBlock *BB : Pos.blocks())
    for (Instruction &I : *BB)
      insert(I);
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
    if (getAsyncAction(Call, Queue) == Action::Commit) {
      Slack -= Slack != Unbounded;
    } else if (Call.arg_empty()) {
      // A wait with no count is for everything, committed or not.
      Slack = 0;
    } else {
      const auto *Count = cast<ConstantInt>(Call.getArgOperand(0));
      Slack = std::min<uint64_t>(Slack, Count->getLimitedValue(Unbounded) + 1);
    }
  }
  return Slack;
}

Instruction *AsyncTimeline::findPending(const InstructionIndex &Issues,
                                        const Instruction &At) const {
  struct Cursor {
    const BasicBlock *BB;
    unsigned Position, Slack;
  };
  SmallVector<Cursor> Worklist = {{At.getParent(), Pos.of(&At), Unbounded}};
  SmallDenseMap<const BasicBlock *, unsigned, 8> MostSlack;
  while (!Worklist.empty()) {
    auto [BB, Position, Slack] = Worklist.pop_back_val();
    // Work completes in order, so only the latest issue matters.
    Instruction *Issue = Issues.last(Pos.begin(BB), Position);
    Slack = goBack(Issue ? Pos.of(Issue) : Pos.begin(BB), Position, Slack);
    if (!Slack)
      continue;
    if (Issue)
      return Issue;
    for (const BasicBlock *Pred : predecessors(BB)) {
      if (unsigned &Most = MostSlack[Pred]; Slack > Most) {
        Most = Slack;
        Worklist.push_back({Pred, Pos.end(Pred), Slack});
      }
    }
  }
  return nullptr;
}
