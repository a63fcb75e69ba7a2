//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tensor maps that are changed, and then used without their proxy fences.
///
//===----------------------------------------------------------------------===//

#include "NVPTXHazardContext.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

void NVPTX::checkTensorMaps(HazardContext &C) {
  InstructionIndex Changes = C.select(Action::Issue, Queue::TensormapProxy);

  DenseMap<const Instruction *, const Value *> Maps;
  // A fence with a destination copies a map there, and is its own release.
  SmallPtrSet<const Instruction *, 4> Copies;
  for (const AsyncOp &Op : C.Ops) {
    const Value *Map = Op.get("map");
    if (!Map && Op.is(Action::Fence, Queue::TensormapProxy) &&
        (Map = Op.get("dst"))) {
      Changes.insert(C.Pos.of(Op.Call), Op.Call);
      Copies.insert(Op.Call);
    }
    if (Map)
      Maps[Op.Call] = Map->stripPointerCasts();
  }
  if (Changes.all().empty())
    return;

  // The acquire fence is the one that names a map.
  for (bool IsAcquire : {false, true}) {
    AsyncTimeline Timeline(
        C.Pos, Queue::TensormapProxy, [&](const CallBase &Call) {
          return isOpaque(Call) ||
                 (getAsyncAction(Call, Queue::TensormapProxy) ==
                      Action::Fence &&
                  (Maps.contains(&Call) && !Copies.contains(&Call)) ==
                      IsAcquire);
        });
    for (const AsyncOp &Op : C.Ops) {
      const Value *Map = Maps.lookup(Op.Call);
      if (!Map || Op.V.F->Does != Action::Issue ||
          Op.V.F->On == Queue::TensormapProxy)
        continue;
      auto IsStale = [&](const Instruction &Change, bool IsEarlierTrip) {
        return Maps.at(&Change) == Map &&
               (IsAcquire || !Copies.contains(&Change)) &&
               (!IsEarlierTrip || !isa<Instruction>(Map)) &&
               C.shareThread(Change, *Op.Call) &&
               !Timeline.mayBeDone(Change, *Op.Call);
      };
      if (Instruction *Change =
              Timeline.findPendingNearby(Changes, *Op.Call, IsStale))
        C.Reporter.report(Hazard::TensorMapFence, *Op.Call,
                          describe(*Op.Call) + " uses a tensor map that " +
                              describe(*Change) +
                              " changed; add fence.proxy.tensormap::generic" +
                              (IsAcquire ? ".acquire before the use"
                                         : ".release after the change, and "
                                           ".acquire before the use"),
                          Change, "the tensor map is changed here");
    }
  }
}
