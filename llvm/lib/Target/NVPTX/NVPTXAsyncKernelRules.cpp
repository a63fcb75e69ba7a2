//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXAsyncKernelRules.h"
#include "NVPTXAsyncDiagnostic.h"
#include "NVPTXUtilities.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

static bool isIncrease(const CallBase &Call) {
  return Call.getIntrinsicID() ==
         Intrinsic::nvvm_setmaxnreg_inc_sync_aligned_u32;
}

void AsyncKernelRules::add(const CallBase &Call, const Variant &V) {
  if (V.F->Syntax.starts_with("setmaxnreg."))
    Counts[Call.getFunction()].push_back({&Call, V.Values.front()});

  // A tensor copy has a CTA group too, but is free to choose it.
  if (!V.F->Syntax.starts_with("tcgen05."))
    return;
  std::string Name = V.getName();
  if (int64_t Group;
      !StringRef(Name).split(".cta_group::").second.consumeInteger(10, Group))
    Groups[Call.getFunction()].push_back({&Call, Group});
}

/// \p Root and the functions that it may call. An indirect call may reach any
/// function of its type whose address is taken.
static SetVector<const Function *> collectCallees(const Function &Root) {
  SetVector<const Function *> Reached;
  SmallPtrSet<const FunctionType *, 4> IndirectTypes;
  Reached.insert(&Root);
  for (unsigned Next = 0; Next != Reached.size(); ++Next) {
    if (Reached[Next]->isDeclaration())
      continue;
    for (const BasicBlock *BB : depth_first(&Reached[Next]->getEntryBlock())) {
      for (const Instruction &I : *BB) {
        const auto *Call = dyn_cast<CallBase>(&I);
        if (!Call || Call->isInlineAsm())
          continue;
        if (const auto *Callee = dyn_cast<Function>(
                Call->getCalledOperand()->stripPointerCastsAndAliases()))
          Reached.insert(Callee);
        else if (IndirectTypes.insert(Call->getFunctionType()).second)
          for (const Function &F : *Root.getParent())
            if (F.getFunctionType() == Call->getFunctionType() &&
                !isKernelFunction(F) && F.hasAddressTaken())
              Reached.insert(&F);
      }
    }
  }
  return Reached;
}

void AsyncKernelRules::checkGroups(const Function &Root,
                                   ArrayRef<Site> Groups) {
  const Site *Other = find_if(
      Groups, [&](const Site &S) { return S.Value != Groups.front().Value; });
  if (Other == Groups.end())
    return;
  const CallBase &First = *Groups.front().Call;
  std::string Place;
  if (First.getFunction() != Other->Call->getFunction())
    Place = formatv(" in '{0}'", First.getFunction()->getName());
  // ptxas drops a function that no kernel calls.
  bool IsKernel = isKernelFunction(Root);
  diagnose(*Other->Call, IsKernel ? DS_Error : DS_Warning,
           formatv("{0} '{1}' mixes CTA groups: {2} has cta_group::{3}, but "
                   "{4}{5} has cta_group::{6}; all tcgen05 instructions of a "
                   "kernel must have the same",
                   IsKernel ? "kernel" : "function", Root.getName(),
                   Other->Call->getCalledFunction()->getName(), Other->Value,
                   First.getCalledFunction()->getName(), Place,
                   Groups.front().Value));
}

static std::optional<uint64_t> getThreads(const Function &Kernel) {
  std::optional<uint64_t> Threads = getOverallReqNTID(Kernel);
  return Threads ? Threads : getOverallMaxNTID(Kernel);
}

unsigned NVPTX::getRegistersInLaunchBounds(const Function &Kernel) {
  // Each quarter of an SM has its own registers and its share of the warps.
  constexpr uint64_t WarpSize = 32, Quarters = 4, RegistersPerLane = 512;
  // ptxas ignores a number of CTAs that does not fit. Some GPUs hold more.
  constexpr uint64_t MaxWarps = 48;
  constexpr uint64_t Step = 8;

  uint64_t Warps = divideCeil(getThreads(Kernel).value_or(0), WarpSize);
  if (std::optional<unsigned> CTAs = getMinCTASm(Kernel);
      CTAs && Warps * *CTAs <= MaxWarps)
    Warps *= *CTAs;
  if (!Warps)
    return RegistersPerLane;
  return alignDown(RegistersPerLane / divideCeil(Warps, Quarters), Step);
}

/// The number of registers that ptxas gives each thread of \p Kernel when it
/// starts, if the kernel's attributes fix it.
static std::optional<unsigned> getRegistersAtEntry(const Function &Kernel) {
  constexpr unsigned Min = 24, Max = 256;
  std::optional<unsigned> Limit = getMaxNReg(Kernel);
  if (!Limit && !(getThreads(Kernel) && getMinCTASm(Kernel)))
    return std::nullopt;
  unsigned Count = Limit && *Limit < Max - 1 ? *Limit : Max;
  return std::max(std::min(Count, getRegistersInLaunchBounds(Kernel)), Min);
}

void AsyncKernelRules::checkRegisterCounts(const Function &Kernel,
                                           ArrayRef<Site> Counts) {
  std::optional<unsigned> AtEntry = getRegistersAtEntry(Kernel);
  if (!AtEntry)
    return diagnose(
        *Counts.front().Call, DS_Warning,
        formatv("ptxas will ignore setmaxnreg, because kernel '{0}' has no "
                "fixed register count; give it __launch_bounds__(threads, "
                "blocks), which is \"nvvm.maxntid\" and \"nvvm.minctasm\", or "
                "\"nvvm.maxnreg\"",
                Kernel.getName()));

  // ptxas compares with the increases if there are any, in whatever order.
  int64_t Raised = 0;
  for (const Site &S : Counts)
    if (isIncrease(*S.Call))
      Raised = std::max(Raised, S.Value);
  int64_t Most = Raised ? Raised : *AtEntry;
  for (const Site &S : Counts)
    if (S.Value > Most)
      diagnose(
          *S.Call, DS_Error,
          formatv("setmaxnreg.dec to {0} registers must not exceed the "
                  "{1} that kernel '{2}' {3}",
                  S.Value, Most, Kernel.getName(),
                  Raised ? "asks for with setmaxnreg.inc" : "starts with"));
}

void AsyncKernelRules::check(const Module &M) const {
  if (Groups.empty() && Counts.empty())
    return;
  SmallPtrSet<const Function *, 16> InKernel;
  for (const Function &Kernel : make_filter_range(M, isKernelFunction)) {
    Sites KernelGroups, KernelCounts;
    for (const Function *F : collectCallees(Kernel)) {
      InKernel.insert(F);
      append_range(KernelGroups, Groups.lookup(F));
      append_range(KernelCounts, Counts.lookup(F));
    }
    checkGroups(Kernel, KernelGroups);
    if (!KernelCounts.empty())
      checkRegisterCounts(Kernel, KernelCounts);
  }
  for (const Function &F : M)
    if (!InKernel.contains(&F))
      checkGroups(F, Groups.lookup(&F));
}
