//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds shared-memory addresses that an instruction really does access, by
/// running their computation for one warp, in one of the first trips of a loop.
/// Each shared variable gets a made-up address.
///
/// Running the code, rather than matching it, sees through swizzles, rounding
/// and descriptors however they were packed. Two accesses that overlap here do
/// overlap on the GPU; those that do not may still.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXWARPEVALUATOR_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXWARPEVALUATOR_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include <array>

namespace llvm {
class BasicBlock;
class DataLayout;
class DominatorTree;
class GEPOperator;
class IntrinsicInst;
class Loop;
class LoopInfo;
class Operator;
class PHINode;
class SwitchInst;
class Value;

namespace NVPTX {

constexpr unsigned WarpSize = 32;
constexpr unsigned MaxWarps = 32;

/// A warp, in trip `Trip` of loop `In` and in the first trip of every other.
struct Moment {
  unsigned Warp = 0;
  const Loop *In = nullptr;
  unsigned Trip = 0;

  using Key = std::tuple<unsigned, const Loop *, unsigned>;
  Key key() const { return {Warp, Trip ? In : nullptr, Trip}; }
};

/// A value in each lane of a warp.
struct WarpValue {
  std::array<uint64_t, WarpSize> Lanes = {};
  /// The innermost loop in whose later trips it may differ.
  const Loop *VariesIn = nullptr;
  /// Whether it was computed from the address of a shared variable.
  bool IsShared = false;
};

/// The lanes of a warp that may run a block.
struct ActiveLanes {
  uint32_t Mask = ~0U;
  const Loop *VariesIn = nullptr;
};

/// One thing that a thread needs to enter a block: a condition with this
/// outcome, or else one with which the switch goes there.
struct Guard {
  const Value *Condition;
  bool Outcome;
  const SwitchInst *Switch = nullptr;
};

class WarpEvaluator {
public:
  WarpEvaluator(const DataLayout &DL, const DominatorTree &DT,
                const LoopInfo &LI)
      : DL(DL), DT(DT), LI(LI) {}

  /// \p V as it is in \p BB, or null if that depends on memory or arguments.
  const WarpValue *evaluate(const Value &V, const BasicBlock &BB, Moment When) {
    return evaluateIn(V, &BB, When, 0);
  }

  /// Those of the branch or switch that is the only way into \p BB, if any is.
  SmallVector<Guard, 2> getGuards(const BasicBlock &BB) const;

  /// A branch whose condition is unknown is taken to go both ways.
  ActiveLanes getActiveLanes(const BasicBlock &BB, Moment When);

  /// Whether the loop may go on after this trip.
  bool mayContinue(Moment When);

  /// The first warp that may run \p BB.
  std::optional<unsigned> findWarp(const BasicBlock &BB);

private:
  using Result = std::optional<WarpValue>;
  const WarpValue *evaluateIn(const Value &V, const BasicBlock *BB, Moment When,
                              unsigned Depth);
  Result compute(const Value &V, Moment When, unsigned Depth);
  Result computePhi(const PHINode &Phi, Moment When, unsigned Depth);
  Result computeGEP(const GEPOperator &GEP, Moment When, unsigned Depth);
  Result computeIntrinsic(const IntrinsicInst &Call, Moment When,
                          unsigned Depth);
  Result computeOperator(const Operator &Op, Moment When, unsigned Depth);
  Result placeVariable(const Value &V);
  bool admits(const Guard &G, uint64_t Value, const BasicBlock &BB);

  const DataLayout &DL;
  const DominatorTree &DT;
  const LoopInfo &LI;
  BumpPtrAllocator Allocator;
  DenseMap<std::pair<const Value *, Moment::Key>, const WarpValue *> Values;
  DenseMap<std::pair<const BasicBlock *, Moment::Key>, ActiveLanes> Active;
  DenseMap<std::pair<const SwitchInst *, uint64_t>, const BasicBlock *> Cases;
  DenseMap<const Value *, uint64_t> Addresses;
  /// Dynamic shared memory starts at 0. Other variables go down from the top of
  /// what a descriptor can address.
  uint64_t LowestVariable = 1 << 18;
};

} // namespace NVPTX
} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXWARPEVALUATOR_H
