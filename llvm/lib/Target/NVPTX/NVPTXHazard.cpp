//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXHazard.h"
#include "NVPTXAsyncDiagnostic.h"
#include "NVPTXInlineAsmMatcher.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/NVVMAsyncVariant.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

static constexpr int AllChecks = -1;

#define CHECK(ENUM, NAME, HELP) {NAME, int(Hazard::ENUM), HELP}
static const cl::OptionEnumValue Checks[] = {
    CHECK(WgmmaInFlight, "wgmma-in-flight", "a register in flight is used"),
    CHECK(WgmmaFence, "wgmma-fence", "a wgmma lacks its fence"),
    CHECK(WgmmaWait, "wgmma-wait", "a kernel ends with a wgmma in flight"),
    CHECK(WgmmaCall, "wgmma-call", "a call serializes the wgmmas"),
    CHECK(WgmmaInMemory, "wgmma-in-memory", "an accumulator lives in memory"),
    CHECK(WgmmaRegisters, "wgmma-registers",
          "too many registers are in flight"),
    CHECK(ProxyFence, "proxy-fence", "stores reach the async proxy unfenced"),
    CHECK(CopySource, "copy-source", "a pending copy's source is overwritten"),
    CHECK(CopyDestination, "copy-destination", "a pending copy's data is read"),
    CHECK(TensorMemoryRelease, "tensor-memory-release",
          "tensor memory is released while in use"),
    CHECK(TensorMemoryLeak, "tensor-memory-leak", "tensor memory is not freed"),
    CHECK(TensorCoreWait, "tensor-core-wait",
          "the tensor cores are never waited for"),
    CHECK(TensorMapFence, "tensor-map-fence",
          "a changed tensor map is unfenced"),
    CHECK(ExpectedBytes, "expected-bytes", "expect_tx differs from the copies"),
    CHECK(DescriptorBits, "descriptor-bits", "a descriptor has reserved bits"),
    CHECK(PartialWarp, "partial-warp", "too few threads run an instruction"),
    CHECK(RefillFence, "refill-fence", "loads precede a refill unfenced"),
    CHECK(CpAsyncFence, "cp-async-fence",
          "cp.async reaches the async proxy unfenced"),
    CHECK(CopyAtExit, "copy-at-exit",
          "a kernel ends with a bulk store pending"),
    {"all", AllChecks, "every check"}};
#undef CHECK

namespace {
/// Gives an option the names of the checks as its values.
struct CheckNames {
  template <class Option> void apply(Option &O) const {
    for (const cl::OptionEnumValue &Check : Checks)
      O.getParser().addLiteralOption(Check.Name, Check.Value,
                                     Check.Description);
  }
};
enum CheckOrAll : int {};
} // namespace

/// The option, and the attribute of a function or call.
static constexpr StringLiteral NoWarn = "nvptx-async-no-warn";

static cl::list<CheckOrAll>
    Disabled(StringRef(NoWarn), cl::CommaSeparated, CheckNames(),
             cl::desc("NVPTX: turn off these checks for asynchronous hazards"));

static cl::opt<bool>
    Strict("nvptx-async-strict",
           cl::desc("NVPTX: also report doubtful asynchronous hazards"));

static StringRef getName(Hazard Check) {
  return find_if(Checks, [&](auto &C) { return C.Value == int(Check); })->Name;
}

static bool turnsOff(Attribute Names, Hazard Check) {
  return any_of(split(Names.getValueAsString(), ','), [&](StringRef Name) {
    return Name == "all" || Name == getName(Check);
  });
}

bool HazardReporter::wants(Hazard Check) const {
  return (Strict || Check < Hazard::RefillFence) &&
         !is_contained(Disabled, AllChecks) &&
         !is_contained(Disabled, int(Check)) &&
         !turnsOff(F.getFnAttribute(NoWarn), Check);
}

bool HazardReporter::wantsAny() const {
  return any_of(Checks, [&](const cl::OptionEnumValue &Check) {
    return Check.Value != AllChecks && wants(Hazard(Check.Value));
  });
}

void HazardReporter::report(Hazard Check, const Instruction &Pending,
                            const Twine &Message, const Instruction *Other,
                            const Twine &Note) {
  auto IsExcused = [&](const Instruction *I) {
    const auto *Call = dyn_cast_or_null<CallBase>(I);
    return Call && turnsOff(Call->getFnAttr(NoWarn), Check);
  };
  if (!wants(Check) || IsExcused(&Pending) || IsExcused(Other))
    return;
  // Unrolling makes many instructions of one line.
  const void *Line = Pending.getMetadata("srcloc");
  if (!Reported.insert({unsigned(Check), Line ? Line : &Pending}).second)
    return;
  diagnose(Pending, DS_Warning, Message + " [" + getName(Check) + "]");
  if (Other && Other != &Pending && hasSourceLocation(*Other))
    diagnose(*Other, DS_Note, Note);
}

std::string NVPTX::describe(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (Call && !getForms(Call->getIntrinsicID()).empty())
    if (std::optional<Variant> V = expectedToOptional(Variant::decode(*Call)))
      return V->getName();
  if (Call && Call->getCalledFunction() && !isa<MemIntrinsic>(Call))
    return ("a call to '" + Call->getCalledFunction()->getName() + "'").str();
  if (I.mayWriteToMemory())
    return Call && !isa<MemIntrinsic>(Call) ? "a call" : "a store";
  return I.mayReadFromMemory() ? "a load" : "another instruction";
}

bool NVPTX::isOpaque(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || isa<IntrinsicInst>(Call) || !Call->mayHaveSideEffects())
    return false;
  if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return inlineasm::maySynchronize(Asm->getAsmString());
  return !Call->doesNotReturn() &&
         Call->getCalledOperand()->getName() != "vprintf";
}
