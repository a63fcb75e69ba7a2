//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Puts the arithmetic of matrix descriptors in the shape that ptxas compiles
/// best. An MMA takes its descriptors in uniform registers, and a main loop
/// makes two for each MMA, so they are about half of its instructions.
///
///  1. Uniformity. ptxas does not know that threadIdx.x / 128 is the same in a
///     whole warp, so it computes such a descriptor in each lane and then moves
///     it. The lanes of an aligned instruction must agree on its descriptors,
///     so they may as well all compute lane 0's, from a thread index that is
///     broadcast once.
///  2. Steps. Of the descriptors that differ by a constant, the first is put
///     together from two 32-bit words. The rest are one addition each.
///  3. Width. ptxas drops the high half of a shared address, unless it is
///     shifted right, as it is for a descriptor. So that is done in 32 bits.
///
//===----------------------------------------------------------------------===//

#include "NVPTXAsync.h"
#include "NVPTXUtilities.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/NVVMAsyncDescription.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::nvvm::async;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "nvptx-shorten-descriptors"

namespace {
struct NVPTXShortenDescriptors : FunctionPass {
  static char ID;
  NVPTXShortenDescriptors() : FunctionPass(ID) {}

  bool runOnFunction(Function &F) override;
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
  }
};

/// Copies a computation so that each lane gets lane 0's result.
class FirstLane {
public:
  FirstLane(Function &F, FunctionAnalysisManager &FAM);

  /// Leaves \p U alone if it is uniform already, or cannot be copied.
  void rewrite(Use &U);

private:
  bool isReachedInStep(const BasicBlock &BB) const;
  bool canCopy(const Use &U) const;
  Value *broadcast(const IntrinsicInst &Index);

  Function &F;
  const DominatorTree &DT;
  const CycleInfo &Cycles;
  const UniformityInfo &UI;
  /// The loops in which some lanes may start a trip that others do not.
  SmallPtrSet<const Cycle *, 8> Uneven;
  /// Null for a value that was given up on.
  DenseMap<const Value *, Value *> Copies;
  SmallDenseMap<Intrinsic::ID, Value *> Broadcasts;
};
} // namespace

char NVPTXShortenDescriptors::ID = 0;

INITIALIZE_PASS_BEGIN(NVPTXShortenDescriptors, DEBUG_TYPE,
                      "Shorten NVPTX descriptor arithmetic", false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(NVPTXShortenDescriptors, DEBUG_TYPE,
                    "Shorten NVPTX descriptor arithmetic", false, false)

FunctionPass *llvm::createNVPTXShortenDescriptorsPass() {
  return new NVPTXShortenDescriptors;
}

//===----------------------------------------------------------------------===//
// Uniformity
//===----------------------------------------------------------------------===//

static bool isThreadIndex(const Value &V) {
  auto *Call = dyn_cast<IntrinsicInst>(&V);
  return Call && is_contained({Intrinsic::nvvm_read_ptx_sreg_tid_x,
                               Intrinsic::nvvm_read_ptx_sreg_tid_y,
                               Intrinsic::nvvm_read_ptx_sreg_tid_z},
                              Call->getIntrinsicID());
}

/// If \p V gives the whole warp a value of lane 0's, that value.
static Value *matchBroadcast(Value &V) {
  Value *Source;
  return match(&V,
               m_Intrinsic<Intrinsic::nvvm_shfl_sync_idx_i32>(
                   m_AllOnes(), m_Value(Source), m_Zero(), m_SpecificInt(31)))
             ? Source
             : nullptr;
}

FirstLane::FirstLane(Function &F, FunctionAnalysisManager &FAM)
    : F(F), DT(FAM.getResult<DominatorTreeAnalysis>(F)),
      Cycles(FAM.getResult<CycleAnalysis>(F)),
      UI(FAM.getResult<UniformityInfoAnalysis>(F)) {
  PostDominatorTree PDT(F);
  for (const BasicBlock &BB : F) {
    if (!Cycles.getCycle(&BB) || !UI.isDivergent(BB.getTerminator()))
      continue;
    df_iterator_default_set<const BasicBlock *> Seen;
    Seen.insert(PDT.getNode(&BB)->getIDom()->getBlock());
    for (const BasicBlock *Succ : successors(&BB))
      for (const BasicBlock *Apart : depth_first_ext(Succ, Seen))
        if (const Cycle *Loop = Cycles.getCycle(Apart);
            Loop && Loop->isEntry(Apart) && Loop->contains(&BB))
          Uneven.insert(Loop);
  }
}

/// Whether lanes that meet in \p BB have made the same trips of its loops. They
/// need not have, where a divergent inner loop shares its header with the
/// outer.
bool FirstLane::isReachedInStep(const BasicBlock &BB) const {
  for (const Cycle *Loop = Cycles.getCycle(&BB); Loop;
       Loop = Loop->getParentCycle()) {
    auto SkipsBB = [&](const BasicBlock *Latch) {
      return Loop->contains(Latch) && !DT.dominates(&BB, Latch);
    };
    if (!Loop->isReducible() ||
        (Uneven.contains(Loop) &&
         any_of(predecessors(Loop->getHeader()), SkipsBB)))
      return false;
  }
  return true;
}

/// Whether the divergent value in \p U depends only on its operands, and not on
/// the path that a lane took.
bool FirstLane::canCopy(const Use &U) const {
  auto *I = dyn_cast<Instruction>(U);
  if (!I || UI.isUniform(I))
    return false;
  // Lanes may leave a loop in different trips.
  const Cycle *Loop = Cycles.getCycle(I->getParent());
  if (Loop && !Loop->contains(cast<Instruction>(U.getUser())->getParent()))
    return false;
  if (auto *Phi = dyn_cast<PHINode>(I))
    return Loop && Loop->getHeader() == Phi->getParent() &&
           Phi->getNumIncomingValues() == 2;
  // A broadcast outside the loops is as good as ours.
  if (matchBroadcast(*I))
    return Loop;
  return isThreadIndex(*I) || isa<MinMaxIntrinsic>(I) ||
         (isa<BinaryOperator, CastInst, CmpInst, GetElementPtrInst,
              InsertElementInst, SelectInst>(I) &&
          isSafeToSpeculativelyExecute(I));
}

/// At the start of a kernel, all of a warp is together.
Value *FirstLane::broadcast(const IntrinsicInst &Index) {
  Value *&Result = Broadcasts[Index.getIntrinsicID()];
  if (!Result) {
    IRBuilder<> Builder(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Result = Builder.CreateIntrinsic(
        Intrinsic::nvvm_shfl_sync_idx_i32,
        {Builder.getInt32(~0U), Builder.CreateCall(Index.getCalledFunction()),
         Builder.getInt32(0), Builder.getInt32(31)});
  }
  return Result;
}

void FirstLane::rewrite(Use &U) {
  if (!isReachedInStep(*cast<Instruction>(U.getUser())->getParent()))
    return;
  SmallSetVector<Instruction *, 16> Slice;
  auto Add = [&](const Use &Operand) {
    if (!UI.isDivergentUse(Operand))
      return true;
    if (!canCopy(Operand))
      return false;
    if (auto Known = Copies.find(Operand); Known != Copies.end())
      return Known->second != nullptr;
    Slice.insert(cast<Instruction>(Operand));
    return true;
  };
  bool Possible = Add(U);
  for (unsigned I = 0; Possible && I != Slice.size(); ++I)
    Possible = all_of(Slice[I]->operands(), Add);
  if (!Possible) {
    for (Instruction *I : Slice)
      Copies[I] = nullptr;
    return;
  }

  SmallVector<Instruction *> New;
  for (Instruction *I : Slice) {
    if (isThreadIndex(*I)) {
      Copies[I] = broadcast(cast<IntrinsicInst>(*I));
      continue;
    }
    Value *Source = matchBroadcast(*I);
    New.push_back(Source ? new FreezeInst(Source) : I->clone());
    New.back()->insertBefore(I->getIterator());
    Copies[I] = New.back();
  }
  auto Remap = [&](Use &Operand) {
    if (Value *Copy = Copies.lookup(Operand))
      Operand.set(Copy);
  };
  for (Instruction *I : New)
    for_each(I->operands(), Remap);
  Remap(U);
}

static void makeUniform(Function &F, ArrayRef<Use *> Uses,
                        const TargetMachine &TM) {
  // Uniformity analysis is quadratic in the number of divergent branches.
  constexpr unsigned MaxBlocks = 1000;
  if (F.size() > MaxBlocks)
    return;
  // The legacy pass manager would compute these for every function.
  FunctionAnalysisManager FAM;
  FAM.registerPass([] { return PassInstrumentationAnalysis(); });
  FAM.registerPass([] { return DominatorTreeAnalysis(); });
  FAM.registerPass([] { return CycleAnalysis(); });
  FAM.registerPass([] { return UniformityInfoAnalysis(); });
  FAM.registerPass([&] { return TM.getTargetIRAnalysis(); });
  FirstLane Lane(F, FAM);
  for (Use *U : Uses)
    Lane.rewrite(*U);
}

//===----------------------------------------------------------------------===//
// Steps
//===----------------------------------------------------------------------===//

/// If \p V is a vector of a low word and a constant high word, as an i64, the
/// constant.
static const ConstantInt *matchWords(Value *V, Value *&Low) {
  Constant *Words;
  if (!match(V, m_BitCast(
                    m_InsertElt(m_Constant(Words), m_Value(Low), m_Zero()))) ||
      !V->getType()->isIntegerTy(64) || !Low->getType()->isIntegerTy(32))
    return nullptr;
  return dyn_cast_or_null<ConstantInt>(Words->getAggregateElement(1));
}

/// Splits \p V into a value, which may need zero extension, and a constant.
static std::pair<Value *, uint64_t> splitOffset(Value *V) {
  uint64_t Offset = 0;
  for (unsigned Depth = 0; Depth != MaxAnalysisRecursionDepth; ++Depth) {
    Value *Inner;
    const APInt *C;
    if (V->getType()->isIntegerTy(64)
            ? match(V, m_AddLike(m_Value(Inner), m_APInt(C)))
            : match(V, m_NUWAddLike(m_Value(Inner), m_APInt(C))))
      Offset += C->getZExtValue();
    else if (const ConstantInt *High = matchWords(V, Inner))
      Offset += High->getZExtValue() << 32;
    else if (!match(V, m_ZExt(m_Value(Inner))))
      break;
    V = Inner;
  }
  return {V, Offset};
}

namespace {
/// A descriptor from which others are a constant step away.
struct Anchor {
  Value *Descriptor = nullptr;
  uint64_t Offset = 0;
};
} // namespace

/// Computes \p Root plus \p Offset next to the root, if that has a constant
/// high word. Nothing looks through the way that the words are joined.
/// Otherwise each step would be reassociated into a 64-bit sum of its own.
static Anchor buildAnchor(Instruction &Root, uint64_t Offset) {
  KnownBits Known =
      computeKnownBits(&Root, Root.getDataLayout()).zextOrTrunc(64);
  auto GetHighWord = [&] {
    return KnownBits::add(Known, KnownBits::makeConstant(APInt(64, Offset)))
        .extractBits(32, 32);
  };
  if (!GetHighWord().isConstant())
    Offset -= Lo_32(Offset);
  KnownBits High = GetHighWord();
  std::optional<BasicBlock::iterator> Where = Root.getInsertionPointAfterDef();
  if (!High.isConstant() || !Where)
    return {};

  IRBuilder<> Builder((*Where)->getParent(), *Where);
  Value *Low =
      Builder.CreateAdd(Builder.CreateZExtOrTrunc(&Root, Builder.getInt32Ty()),
                        Builder.getInt32(Lo_32(Offset)));
  Value *Joined = Builder.CreateIntrinsic(
      Intrinsic::nvvm_lohi_i2d, {Low, Builder.getInt(High.getConstant())});
  return {Builder.CreateBitCast(Joined, Builder.getInt64Ty()), Offset};
}

static void stepFromAnchors(ArrayRef<Use *> Uses) {
  DenseMap<Value *, Anchor> Anchors;
  for (Use *U : Uses) {
    auto [Root, Offset] = splitOffset(*U);
    auto [Entry, IsNew] = Anchors.try_emplace(Root);
    Anchor &A = Entry->second;
    if (auto *I = dyn_cast<Instruction>(Root); I && IsNew)
      A = buildAnchor(*I, Offset);
    if (!A.Descriptor)
      continue;
    IRBuilder<> Builder(cast<Instruction>(U->getUser()));
    U->set(
        Builder.CreateAdd(A.Descriptor, Builder.getInt64(Offset - A.Offset)));
  }
}

//===----------------------------------------------------------------------===//
// Width
//===----------------------------------------------------------------------===//

/// Takes each field that lies in the low word of an i64 from that word alone.
static void narrowFields(Function &F, SmallVectorImpl<WeakTrackingVH> &Old) {
  for (Instruction &I : instructions(F)) {
    Value *Source;
    uint64_t Shift, Mask;
    if (!I.getType()->isIntegerTy(64) ||
        !match(&I, m_And(m_LShr(m_Value(Source), m_ConstantInt(Shift)),
                         m_ConstantInt(Mask))) ||
        Shift >= 32 || !isUIntN(32 - Shift, Mask))
      continue;
    IRBuilder<> Builder(&I);
    Value *Word = Builder.CreateTrunc(Source, Builder.getInt32Ty());
    Value *Field = Builder.CreateAnd(Builder.CreateLShr(Word, Shift), Mask);
    I.replaceAllUsesWith(Builder.CreateZExt(Field, I.getType()));
    Old.emplace_back(&I);
  }
}

bool NVPTXShortenDescriptors::runOnFunction(Function &F) {
  if (skipFunction(F))
    return false;
  SmallVector<Use *> Descriptors, Aligned;
  SmallVector<WeakTrackingVH> Old;
  bool ReadsThreadIndex = false;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      continue;
    ReadsThreadIndex |= isThreadIndex(*Call);
    for (const Form &Form : getForms(Call->getIntrinsicID()).take_front()) {
      for (auto [Index, O] : enumerate(Form.Operands)) {
        if (!O.Builder)
          continue;
        Use &U = Call->getArgOperandUse(Form.getArgNo(Index));
        if (!isa<Instruction>(U))
          continue;
        Descriptors.push_back(&U);
        Old.emplace_back(U);
        if (Form.Syntax.contains(".aligned"))
          Aligned.push_back(&U);
      }
    }
  }

  if (Descriptors.empty())
    return false;

  if (ReadsThreadIndex && !Aligned.empty() && isKernelFunction(F))
    makeUniform(F, Aligned,
                getAnalysis<TargetPassConfig>().getTM<TargetMachine>());
  stepFromAnchors(Descriptors);
  narrowFields(F, Old);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Old);
  return true;
}
