//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Hazards that show in constants alone: byte counts and descriptors.
///
//===----------------------------------------------------------------------===//

#include "NVPTXHazardContext.h"
#include "NVPTXUtilities.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

static void checkDescriptors(HazardContext &C) {
  if (!C.Reporter.wants(Hazard::DescriptorBits))
    return;
  // The bits that matter are put in by the last few instructions.
  constexpr unsigned Depth = MaxAnalysisRecursionDepth - 3;
  for (const AsyncOp &Op : C.Ops) {
    for (const Operand &O : Op.V.F->Operands) {
      const Form *Builder = O.getBuilder();
      if (!Builder)
        continue;
      uint64_t Reserved = ~Builder->FixedBits;
      for (const Field &Bits : Builder->Fields)
        Reserved &= ~(maskTrailingOnes<uint64_t>(Bits.Width) << Bits.Low);
      KnownBits Known = computeKnownBits(
          Op.get(O.Name), SimplifyQuery(C.F.getDataLayout()), Depth);
      if (uint64_t Set = Known.One.getZExtValue() & Reserved)
        C.Reporter.report(
            Hazard::DescriptorBits, *Op.Call,
            "descriptor '" + O.Name + "' of " + describe(*Op.Call) +
                " has reserved bit " + Twine(countr_zero(Set)) +
                " set; its offsets count units of 16 bytes, and " +
                Intrinsic::getBaseName(Builder->ID) + " packs them");
      else if (uint64_t Clear = Known.Zero.getZExtValue() & Builder->FixedBits)
        C.Reporter.report(
            Hazard::DescriptorBits, *Op.Call,
            "descriptor '" + O.Name + "' of " + describe(*Op.Call) +
                " lacks fixed bit " + Twine(countr_zero(Clear)) +
                ", so it has another instruction's format; build it with " +
                Intrinsic::getBaseName(Builder->ID));
    }
  }
}

namespace {
/// The bytes that one block expects and copies on one mbarrier.
struct Balance {
  const Instruction *Expect = nullptr;
  const Instruction *Copy = nullptr;
  uint64_t Expected = 0, Copied = 0;
};
} // namespace

/// Only where every copy that may signal an mbarrier has a constant size, and
/// stands in one block with the expect_tx, do the same threads run them all.
static void checkExpectedBytes(HazardContext &C) {
  if (!isKernelFunction(C.F) || C.HasOpaqueCall ||
      !C.Reporter.wants(Hazard::ExpectedBytes))
    return;
  MapVector<std::pair<uint64_t, const BasicBlock *>, Balance> Balances;
  DenseSet<uint64_t> Unknown;
  for (const AsyncOp &Op : C.Ops) {
    bool Expects = Op.V.F->Does == Action::Expect;
    if (!Expects && !Op.is(Action::Issue, Queue::Mbarrier) &&
        !Op.is(Action::Signal, Queue::Mbarrier))
      continue;
    const BasicBlock *BB = Op.Call->getParent();
    const Value *Pointer = Op.get("mbar");
    const WarpValue *Mbarrier =
        Pointer ? C.Evaluator.evaluate(*Pointer, *BB, {}) : nullptr;
    if (!Mbarrier || !Mbarrier->IsShared)
      return;
    uint64_t Address = Mbarrier->Lanes[0];
    auto *Bytes =
        dyn_cast_or_null<ConstantInt>(Op.get(Expects ? "bytes" : "size"));
    if (!Bytes || Op.get("cta_mask")) {
      if (Mbarrier->VariesIn || !all_equal(Mbarrier->Lanes))
        return;
      Unknown.insert(Address);
      continue;
    }
    Balance &B = Balances[{Address, BB}];
    (Expects ? B.Expect : B.Copy) = Op.Call;
    (Expects ? B.Expected : B.Copied) += Bytes->getZExtValue();
  }

  // A block that expects too much may make up for one that expects too little.
  DenseSet<uint64_t> TooMuch, TooLittle;
  for (auto &[Key, B] : Balances) {
    if (!B.Expect || !B.Copy)
      Unknown.insert(Key.first);
    if (B.Expected != B.Copied)
      (B.Expected > B.Copied ? TooMuch : TooLittle).insert(Key.first);
  }
  for (auto &[Key, B] : Balances)
    if (B.Expected != B.Copied && !Unknown.contains(Key.first) &&
        TooMuch.contains(Key.first) != TooLittle.contains(Key.first))
      C.Reporter.report(Hazard::ExpectedBytes, *B.Expect,
                        describe(*B.Expect) + " expects " + Twine(B.Expected) +
                            " bytes, but the copies on its mbarrier move " +
                            Twine(B.Copied),
                        B.Copy, "one of the copies is here");
}

void NVPTX::checkConstants(HazardContext &C) {
  checkDescriptors(C);
  checkExpectedBytes(C);
}
