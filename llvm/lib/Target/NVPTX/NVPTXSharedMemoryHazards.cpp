//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Races on shared memory. Each rule names some earlier accesses, some later
/// ones, and what must come between. It warns when one thread can run both,
/// they overlap (NVPTXWarpEvaluator.h), and no path between them has what it
/// must.
///
//===----------------------------------------------------------------------===//

#include "NVPTXHazardContext.h"
#include "NVPTXUtilities.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

/// Every copy and matrix row has at least these many bytes.
static constexpr uint64_t SmallestTile = 16;
/// The longest ring of buffers that is followed round.
static constexpr unsigned MaxTrips = 4;

namespace {

/// Who accesses the memory.
enum AccessKind : unsigned {
  Load = 1 << 0,
  Store = 1 << 1,
  CpAsyncWrite = 1 << 2,
  BulkRead = 1 << 3,
  BulkWrite = 1 << 4,
  /// By the tensor cores, or by a copy to another CTA.
  OtherProxyRead = 1 << 5,
  ProxyRead = BulkRead | OtherProxyRead,
};

/// Some of the bytes that an instruction accesses.
struct Access {
  AccessKind Kind;
  /// A pointer, or else a descriptor with the address in field `Packed`.
  const Value *Pointer;
  uint64_t Size;
  const Field *Packed;
  /// When the spans hold. It names a loop only if they may differ in its trips.
  Moment When;
  /// Half-open, sorted and disjoint.
  SmallVector<std::pair<uint64_t, uint64_t>, 1> Spans;

  bool overlaps(const Access &Other) const;
  bool isInSameVariable(const Access &Other) const;
};

struct Rule {
  Hazard Check;
  unsigned Earlier, Later;
  Queue On;
  /// What else ends the hazard, besides a wait on that queue.
  function_ref<bool(const CallBase &)> Ends;
};

class SharedMemoryChecker {
public:
  explicit SharedMemoryChecker(HazardContext &C);
  void run();

private:
  void add(Instruction &I, AccessKind Kind, const Value &Pointer, uint64_t Size,
           const Field *Packed = nullptr);
  bool locate(Access &A, const BasicBlock &BB);
  void addOrdinary(Instruction &I);
  void addDescribed(const AsyncOp &Op);
  InstructionIndex select(unsigned Kinds) const;
  const Access *findOverlap(const Instruction &I, unsigned Kinds,
                            const Access &Other) const;

  using Report = function_ref<void(Instruction &Earlier, Instruction &Later)>;
  void check(const Rule &R, Report Found);
  Instruction *findInEarlierTrip(const Rule &R, const AsyncTimeline &Timeline,
                                 const InstructionIndex &Earlier,
                                 const Instruction &I, Access Second);
  void checkProxyFences();
  void checkCopies();
  void checkExit();

  HazardContext &C;
  DenseMap<const Instruction *, SmallVector<Access, 1>> Accesses;
  InstructionIndex All;
  /// The kinds of access that the function has, even at unknown addresses.
  unsigned Kinds = 0;
};

} // namespace

bool Access::isInSameVariable(const Access &Other) const {
  const auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(Pointer));
  return Variable && !Variable->isDeclaration() &&
         Variable == getUnderlyingObject(Other.Pointer);
}

bool Access::overlaps(const Access &Other) const {
  const auto *A = Spans.begin(), *B = Other.Spans.begin();
  while (A != Spans.end() && B != Other.Spans.end()) {
    if (A->first < B->second && B->first < A->second)
      return true;
    ++(A->second <= B->first ? A : B);
  }
  return false;
}

/// Fills in the bytes of \p A at its moment. Returns whether any are known.
bool SharedMemoryChecker::locate(Access &A, const BasicBlock &BB) {
  const WarpValue *Address = C.Evaluator.evaluate(*A.Pointer, BB, A.When);
  if (!Address)
    return false;
  ActiveLanes Active = C.Evaluator.getActiveLanes(BB, A.When);
  A.When.In = Address->VariesIn ? Address->VariesIn : Active.VariesIn;

  SmallVector<uint64_t, WarpSize> Starts;
  for (auto [Lane, Start] : enumerate(Address->Lanes))
    if (Active.Mask >> Lane & 1)
      Starts.push_back(!A.Packed ? Start
                                 : (Start >> A.Packed->Low &
                                    maskTrailingOnes<uint64_t>(A.Packed->Width))
                                       << A.Packed->Shift);
  sort(Starts);
  A.Spans.clear();
  for (uint64_t Start : Starts) {
    if (A.Spans.empty() || A.Spans.back().second < Start)
      A.Spans.emplace_back(Start, Start);
    A.Spans.back().second = Start + A.Size;
  }
  return !Starts.empty();
}

void SharedMemoryChecker::add(Instruction &I, AccessKind Kind,
                              const Value &Pointer, uint64_t Size,
                              const Field *Packed) {
  Kinds |= Kind;
  const BasicBlock &BB = *I.getParent();
  // Most pointers are not to shared memory, and any warp shows that.
  const WarpValue *Address = C.Evaluator.evaluate(Pointer, BB, {});
  std::optional<unsigned> Warp =
      Address && Address->IsShared ? C.Evaluator.findWarp(BB) : std::nullopt;
  Access New{Kind, &Pointer, Size, Packed, {Warp.value_or(0)}, {}};
  if (!Warp || !locate(New, BB))
    return;
  SmallVector<Access, 1> &List = Accesses[&I];
  if (List.empty())
    All.insert(C.Pos.of(&I), &I);
  List.push_back(std::move(New));
}

void SharedMemoryChecker::addOrdinary(Instruction &I) {
  const DataLayout &DL = I.getDataLayout();
  if (isa<LoadInst, StoreInst>(I)) {
    add(I, isa<LoadInst>(I) ? Load : Store, *getLoadStorePointerOperand(&I),
        DL.getTypeStoreSize(getLoadStoreType(&I)).getKnownMinValue());
  } else if (auto *Atomic = dyn_cast<AtomicRMWInst>(&I)) {
    add(I, Store, *Atomic->getPointerOperand(),
        DL.getTypeStoreSize(I.getType()));
  } else if (auto *Fill = dyn_cast<MemIntrinsic>(&I)) {
    uint64_t Size =
        Fill->getLengthInBytes().value_or(APInt(64, 0)).getZExtValue();
    if (!Size)
      return;
    add(I, Store, *Fill->getRawDest(), Size);
    if (auto *Copy = dyn_cast<MemTransferInst>(Fill))
      add(I, Load, *Copy->getRawSource(), Size);
  }
}

void SharedMemoryChecker::addDescribed(const AsyncOp &Op) {
  const Form &F = *Op.V.F;
  bool IsAsync = F.Does == Action::Issue;
  if (F.On == Queue::TensormapProxy || (!IsAsync && F.Does != Action::None))
    return;
  auto *Bytes = dyn_cast_or_null<ConstantInt>(Op.get("size"));
  for (auto [Index, O] : enumerate(F.Operands)) {
    if (!O.IsInput || O.Kind != OperandKind::Register || O.Name == "mbar")
      continue;
    const Value &Arg = *Op.Call->getArgOperand(F.getArgNo(Index));
    uint64_t Size = Bytes ? Bytes->getZExtValue()
                          : std::min<uint64_t>(O.Align, SmallestTile);
    if (const Form *Builder = O.getBuilder())
      add(*Op.Call, OtherProxyRead, Arg, SmallestTile,
          &Builder->Fields.front());
    else if (!O.Element.mayPointToShared())
      continue;
    else if (O.Writes)
      add(*Op.Call,
          !IsAsync                 ? Store
          : F.On == Queue::CpAsync ? CpAsyncWrite
                                   : BulkWrite,
          Arg, Size);
    else if (O.Reads && O.Name != "map")
      add(*Op.Call,
          !IsAsync              ? Load
          : F.On == Queue::Bulk ? BulkRead
                                : OtherProxyRead,
          Arg, Size);
  }
}

SharedMemoryChecker::SharedMemoryChecker(HazardContext &C) : C(C) {
  auto Op = C.Ops.begin();
  for (BasicBlock *BB : C.Pos.blocks()) {
    for (Instruction &I : *BB) {
      if (Op != C.Ops.end() && Op->Call == &I)
        addDescribed(*Op++);
      else
        addOrdinary(I);
    }
  }
}

InstructionIndex SharedMemoryChecker::select(unsigned Wanted) const {
  InstructionIndex Index;
  for (auto [Position, I] : All.all())
    if (any_of(Accesses.at(I),
               [&](const Access &A) { return A.Kind & Wanted; }))
      Index.insert(Position, I);
  return Index;
}

const Access *SharedMemoryChecker::findOverlap(const Instruction &I,
                                               unsigned Wanted,
                                               const Access &Other) const {
  for (const Access &A : Accesses.at(&I))
    if ((A.Kind & Wanted) && A.overlaps(Other))
      return &A;
  return nullptr;
}

/// Finds an access in the first trip of a loop with which \p Second, of \p I,
/// races when a ring of buffers comes round.
Instruction *SharedMemoryChecker::findInEarlierTrip(
    const Rule &R, const AsyncTimeline &Timeline,
    const InstructionIndex &Earlier, const Instruction &I, Access Second) {
  const Loop *L = Second.When.In;
  if (!L || !L->contains(&I))
    return nullptr;
  auto Issues = Earlier.between(C.Pos.begin(L->getHeader()), ~0U)
                    .take_front(AsyncTimeline::Horizon);
  if (none_of(Issues, [&](auto Issue) { return L->contains(Issue.second); }))
    return nullptr;
  while (Second.When.Trip != MaxTrips && C.Evaluator.mayContinue(Second.When)) {
    ++Second.When.Trip;
    bool IsKnown = locate(Second, *I.getParent());
    Second.When.In = L;
    for (Instruction *Issue : make_second_range(Issues)) {
      const Access *First =
          IsKnown ? findOverlap(*Issue, R.Earlier, Second) : nullptr;
      if (First && First->When.In == L && L->contains(Issue) &&
          C.shareThread(*Issue, I) &&
          Timeline.isPendingTripsLater(*Issue, I, *L->getHeader(),
                                       Second.When.Trip))
        return Issue;
    }
  }
  return nullptr;
}

void SharedMemoryChecker::check(const Rule &R, Report Found) {
  if (!(Kinds & R.Earlier) || !(Kinds & R.Later) || !C.Reporter.wants(R.Check))
    return;
  InstructionIndex Earlier = select(R.Earlier), Later = select(R.Later);
  if (Earlier.all().empty() || Later.all().empty())
    return;
  AsyncTimeline Timeline(C.Pos, R.On, [&](const CallBase &Call) {
    return isOpaque(Call) || (R.Ends && R.Ends(Call));
  });

  // With no wait at all, no part of a copy's variable is safe to read.
  bool NeverWaits = R.Check == Hazard::CopyDestination &&
                    isKernelFunction(C.F) && !C.HasOpaqueCall &&
                    none_of(C.Ops, [&](const AsyncOp &Op) {
                      return Op.is(Action::Wait, R.On) ||
                             Op.is(Action::Wait, Queue::Mbarrier);
                    });

  for (Instruction *I : make_second_range(Later.all())) {
    for (const Access &Second : Accesses.at(I)) {
      if (!(Second.Kind & R.Later))
        continue;
      auto Races = [&](const Instruction &Issue, bool IsEarlierTrip) {
        const Access *First = findOverlap(Issue, R.Earlier, Second);
        if (!First)
          return NeverWaits &&
                 Accesses.at(&Issue).front().isInSameVariable(Second) &&
                 !C.excludeEachOther(Issue, *I);
        bool IsFirstTrip = First->When.In || Second.When.In;
        return !(IsFirstTrip && IsEarlierTrip) && C.shareThread(Issue, *I) &&
               !Timeline.mayBeDone(Issue, *I, /*Repeats=*/!First->When.In);
      };
      if (Instruction *Issue = Timeline.findPendingNearby(Earlier, *I, Races))
        Found(*Issue, *I);
      else if (Instruction *Issue =
                   findInEarlierTrip(R, Timeline, Earlier, *I, Second))
        Found(*Issue, *I);
    }
  }
}

/// Whether \p Call is a proxy fence that covers shared memory.
static bool isProxyFence(const CallBase &Call) {
  if (getAsyncAction(Call, Queue::AsyncProxy) != Action::Fence)
    return false;
  return none_of(getForms(Call.getIntrinsicID()).front().Operands,
                 [](const Operand &O) {
                   return O.Kind == OperandKind::Implied &&
                          O.Cases.front().Keyword == "global";
                 });
}

void SharedMemoryChecker::checkProxyFences() {
  auto Unfenced = [&](Instruction &Write, Instruction &Read) {
    C.Reporter.report(Hazard::ProxyFence, Read,
                      describe(Read) + " reads shared memory that " +
                          describe(Write) +
                          " wrote; add fence.proxy.async after the writes, in "
                          "each thread that makes them",
                      &Write, "the memory is written here");
  };
  check({Hazard::ProxyFence, Store, ProxyRead, Queue::AsyncProxy, isProxyFence},
        Unfenced);

  // Other warps may do the writing. It still shows when nothing else could have
  // filled the memory, and nobody has a fence.
  if (isKernelFunction(C.F) && !C.HasOpaqueCall &&
      !(Kinds & (BulkWrite | CpAsyncWrite)) &&
      none_of(C.Pos.calls(),
              [](const CallBase *Call) { return isProxyFence(*Call); })) {
    InstructionIndex Writes = select(Store), Reads = select(ProxyRead);
    for (auto [Position, Read] : Reads.all().take_front(AsyncTimeline::Horizon))
      for (auto [Position, Write] :
           Writes.all().take_front(AsyncTimeline::Horizon))
        for (const Access &A : Accesses.at(Read))
          if (findOverlap(*Write, Store, A) && !C.shareThread(*Write, *Read) &&
              !C.excludeEachOther(*Write, *Read, /*InWholeCTA=*/true))
            Unfenced(*Write, *Read);
  }

  check({Hazard::RefillFence, Load, BulkWrite, Queue::AsyncProxy, isProxyFence},
        [&](Instruction &Read, Instruction &Copy) {
          C.Reporter.report(Hazard::RefillFence, Copy,
                            describe(Copy) + " overwrites shared memory that " +
                                describe(Read) +
                                " read; add fence.proxy.async after the reads",
                            &Read, "the memory is read here");
        });

  check({Hazard::CpAsyncFence, CpAsyncWrite, ProxyRead, Queue::AsyncProxy,
         isProxyFence},
        [&](Instruction &Copy, Instruction &Read) {
          C.Reporter.report(
              Hazard::CpAsyncFence, Read,
              describe(Read) + " reads shared memory that " + describe(Copy) +
                  " wrote; add fence.proxy.async after the wait for the copy",
              &Copy, "the memory is written here");
        });
}

void SharedMemoryChecker::checkCopies() {
  check(
      {Hazard::CopySource, BulkRead, Store | BulkWrite | CpAsyncWrite,
       Queue::Bulk, nullptr},
      [&](Instruction &Copy, Instruction &Write) {
        C.Reporter.report(
            Hazard::CopySource, Copy,
            describe(Write) + " overwrites the source of " + describe(Copy) +
                " while that is pending; add cp.async.bulk.commit_group and a "
                "cp.async.bulk.wait_group.read that covers it",
            &Write, "the source is overwritten here");
      });

  auto ReadEarly = [&](Instruction &Copy, Instruction &Read, StringRef Remedy) {
    C.Reporter.report(Hazard::CopyDestination, Copy,
                      describe(Read) + " reads the destination of " +
                          describe(Copy) + " while that is pending; " + Remedy,
                      &Read, "the destination is read here");
  };
  // After some warp has waited on an mbarrier, a barrier can pass that on,
  // unless it comes before every such wait.
  Instruction *BeforeWaits = nullptr;
  for (const AsyncOp &Op : C.Ops)
    if (Op.is(Action::Wait, Queue::Mbarrier))
      BeforeWaits = BeforeWaits
                        ? C.DT.findNearestCommonDominator(BeforeWaits, Op.Call)
                        : Op.Call;
  auto FollowsMbarrierWait = [&](const CallBase &Call) {
    return BeforeWaits &&
           (getAsyncAction(Call, Queue::Mbarrier) == Action::Wait ||
            (getAsyncAction(Call, Queue::Threads) == Action::Wait &&
             !C.DT.dominates(&Call, BeforeWaits)));
  };
  check(
      {Hazard::CopyDestination, BulkWrite, Load | ProxyRead, Queue::Mbarrier,
       FollowsMbarrierWait},
      [&](Instruction &Copy, Instruction &Read) {
        ReadEarly(
            Copy, Read,
            "first repeat mbarrier.try_wait on its mbarrier until it succeeds");
      });
  check({Hazard::CopyDestination, CpAsyncWrite, Load | ProxyRead,
         Queue::CpAsync, FollowsMbarrierWait},
        [&](Instruction &Copy, Instruction &Read) {
          ReadEarly(Copy, Read,
                    "add cp.async.commit_group and a cp.async.wait_group that "
                    "covers it");
        });
}

void SharedMemoryChecker::checkExit() {
  if (!isKernelFunction(C.F) || !C.Reporter.wants(Hazard::CopyAtExit))
    return;
  AsyncTimeline Timeline(C.Pos, Queue::Bulk, isOpaque);
  if (Instruction *Copy =
          Timeline.findPendingAtExit(select(BulkRead), /*PerBranch=*/false))
    C.Reporter.report(
        Hazard::CopyAtExit, *Copy,
        "the kernel may end, and give up its shared memory, while " +
            describe(*Copy) +
            " is pending; add cp.async.bulk.wait_group.read 0 at the end");
}

void SharedMemoryChecker::run() {
  checkProxyFences();
  checkCopies();
  checkExit();
}

void NVPTX::checkSharedMemory(HazardContext &C) {
  SharedMemoryChecker(C).run();
}
