//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Pinning moves pure computation to where it is safe, and that needs no
/// warning. What is left is a hazard: it had to add a wait or a fence there.
///
//===----------------------------------------------------------------------===//

#include "NVPTXWgmmaHazards.h"
#include "NVPTXAsyncDiagnostic.h"
#include "NVPTXAsyncKernelRules.h"
#include "NVPTXInlineAsmMatcher.h"
#include "NVPTXUtilities.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

static constexpr unsigned MaxRegisters = 255;
/// What ptxas 13.4 needs beside the accumulators, in the simplest loop.
static constexpr unsigned ReservedRegisters = 26;

/// Whether the accumulator of \p Wgmma is stored straight back to memory.
static bool livesInMemory(const CallInst &Wgmma) {
  const Value *Source = getLoadStorePointerOperand(Wgmma.getArgOperand(0));
  return any_of(Wgmma.users(), [&](const User *U) {
    const auto *Store = dyn_cast<StoreInst>(U);
    if (const auto *Part = dyn_cast<ExtractElementInst>(U);
        Part && Part->hasOneUse())
      Store = dyn_cast<StoreInst>(Part->user_back());
    return Store &&
           (isa<AllocaInst>(getUnderlyingObject(Store->getPointerOperand())) ||
            (Store->getPointerOperand() == Source &&
             Wgmma.getNextNode() == Store));
  });
}

WgmmaHazards::WgmmaHazards(const TupleSchedule &Schedule)
    : Schedule(Schedule), F(*Schedule.Pos.blocks().front()->getParent()),
      Reporter(F) {
  IsQuiet = F.hasOptNone() || !Reporter.wantsAny() ||
            any_of(Schedule.Pos.calls(), [](const CallBase *Call) {
              const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand());
              return Asm && inlineasm::mentionsWgmma(Asm->getAsmString());
            });
  for (const CallInst *Wgmma : Schedule.Accs.wgmmas())
    if (!IsQuiet && livesInMemory(*Wgmma))
      InMemory.insert(Wgmma);
}

void WgmmaHazards::checkWaits() {
  for (auto [Wgmma, User, Verb] : Schedule.Drains) {
    if (InMemory.contains(Wgmma)) {
      if (isLeftOver(F))
        continue;
      Reporter.report(Hazard::WgmmaInMemory, *Wgmma,
                      "the accumulator of " + describe(*Wgmma) +
                          " lives in memory, so each wgmma is waited for at "
                          "once; index it only with constants, unroll the "
                          "loops over it, and inline the functions that take "
                          "it");
      continue;
    }
    // A device function may leave the wait to its caller.
    if (isa<ReturnInst>(User))
      continue;
    Reporter.report(Hazard::WgmmaInFlight, *Wgmma,
                    "a register of " + describe(*Wgmma) + " is " + Verb +
                        " while in flight; before that, it must be committed "
                        "and then retired by a wgmma.wait_group",
                    User, "the register is " + Verb + " here");
  }
}

/// The call, in \p Call or what it calls, to a function that ptxas cannot see.
static const CallBase *
findExternalCall(const CallBase &Call,
                 SmallPtrSetImpl<const Function *> &Visited) {
  if (isa<IntrinsicInst>(Call) || Call.isInlineAsm())
    return nullptr;
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->isDeclaration())
    return &Call;
  if (Visited.size() != AsyncTimeline::Horizon && Visited.insert(Callee).second)
    for (const Instruction &I : instructions(Callee))
      if (const auto *Inner = dyn_cast<CallBase>(&I))
        if (const CallBase *Found = findExternalCall(*Inner, Visited))
          return Found;
  return nullptr;
}

/// ptxas gives up on the whole function, wherever in it the call stands.
void WgmmaHazards::checkCalls(const InstructionIndex &Wgmmas) {
  SmallPtrSet<const Function *, 4> Visited;
  for (const CallBase *Call : Schedule.Pos.calls()) {
    const CallBase *External = findExternalCall(*Call, Visited);
    if (!External)
      continue;
    const Instruction *Wgmma = Schedule.Timeline.findPending(Wgmmas, *Call);
    if (!Wgmma)
      Wgmma = Wgmmas.all().front().second;
    return Reporter.report(
        Hazard::WgmmaCall, *Wgmma,
        describe(*External) + " makes ptxas serialize " + describe(*Wgmma) +
            " and every other wgmma of this function; remove the call "
            "(-DNDEBUG removes an assert), or inline it",
        Call, "the call is here");
  }
}

/// The most registers that a thread of \p F can have, and what says so.
static std::pair<unsigned, StringRef> getRegisterLimit(const Function &F,
                                                       const Positions &Pos) {
  unsigned Raised = 0;
  for (const CallBase *Call : Pos.calls())
    if (Call->getIntrinsicID() ==
        Intrinsic::nvvm_setmaxnreg_inc_sync_aligned_u32)
      Raised = std::max<unsigned>(
          Raised, cast<ConstantInt>(Call->getArgOperand(0))->getZExtValue());
  if (Raised)
    return {Raised, "setmaxnreg allows"};
  unsigned InBounds = getRegistersInLaunchBounds(F);
  if (std::optional<unsigned> Limit = getMaxNReg(F);
      Limit && *Limit <= InBounds)
    return {*Limit, "maxnreg allows"};
  if (InBounds < MaxRegisters)
    return {InBounds, "the launch bounds allow"};
  return {MaxRegisters, "a thread has"};
}

void WgmmaHazards::checkRegisters(const InstructionIndex &Wgmmas) {
  auto [Limit, Reason] = getRegisterLimit(F, Schedule.Pos);
  DenseMap<const Instruction *, const Tuple *> Accumulator;
  unsigned Total = 0;
  for (const Tuple &T : Schedule.tuples()) {
    // Only accumulators are counted, and an A tuple has no range.
    if (!T.Range.size())
      continue;
    Total += T.NumWords;
    for (const Instruction *Wgmma : make_second_range(T.Wgmmas.all()))
      Accumulator[Wgmma] = &T;
  }
  if (Total + ReservedRegisters <= Limit)
    return;

  for (const Instruction *Wgmma : make_second_range(Wgmmas.all())) {
    SmallPtrSet<const Tuple *, 4> InFlight = {Accumulator.at(Wgmma)};
    unsigned Count = Accumulator.at(Wgmma)->NumWords;
    Schedule.Timeline.findPendingNearby(
        Wgmmas, *Wgmma, [&](const Instruction &Earlier, bool) {
          if (Schedule.DT.dominates(Earlier.getParent(), Wgmma->getParent()))
            if (const Tuple *T = Accumulator.at(&Earlier);
                InFlight.insert(T).second)
              Count += T->NumWords;
          return false;
        });
    if (Count + ReservedRegisters > Limit)
      return Reporter.report(
          Hazard::WgmmaRegisters, *Wgmma,
          describe(*Wgmma) + " makes " + Twine(Count) +
              " registers in flight, and ptxas needs " +
              Twine(ReservedRegisters) + " more, but " + Reason + " " +
              Twine(Limit) +
              ", so it will serialize the wgmmas; use fewer or smaller "
              "accumulators, or allow more registers");
  }
}

void WgmmaHazards::checkPipelines() {
  if (IsQuiet)
    return;
  InstructionIndex Wgmmas;
  for (CallInst *Wgmma : Schedule.Accs.wgmmas())
    Wgmmas.insert(Schedule.Pos.of(Wgmma), Wgmma);
  checkWaits();
  checkCalls(Wgmmas);
  checkRegisters(Wgmmas);
  if (!isKernelFunction(F))
    return;
  if (const Instruction *Wgmma =
          Schedule.Timeline.findPendingAtExit(Wgmmas, /*PerBranch=*/true))
    Reporter.report(
        Hazard::WgmmaWait, *Wgmma,
        "the kernel ends while " + describe(*Wgmma) +
            " is in flight; add wgmma.commit_group and wgmma.wait_group 0");
}

void WgmmaHazards::reportFences(ArrayRef<Instruction *> Unfenced) {
  // A device function may leave the fence to its caller.
  if (IsQuiet ||
      (!isKernelFunction(F) && Schedule.Timeline.fences().all().empty()))
    return;
  for (const Instruction *Wgmma : Unfenced)
    if (!InMemory.contains(Wgmma))
      Reporter.report(
          Hazard::WgmmaFence, *Wgmma,
          "no wgmma.fence comes between " + describe(*Wgmma) +
              " and the last access to its registers; add one before it");
}
