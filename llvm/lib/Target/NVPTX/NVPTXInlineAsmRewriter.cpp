//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXInlineAsmRewriter.h"
#include "NVPTXInlineAsmEmitter.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using NVPTX::inlineasm::Emitter;
using NVPTX::inlineasm::Leftovers;
using NVPTX::inlineasm::Match;
using NVPTX::inlineasm::Plan;
using NVPTX::inlineasm::Scalar;
using NVPTX::inlineasm::Step;
using NVPTX::inlineasm::Term;

namespace {

/// Lays out the steps of one plan in blocks, and replaces the statement.
class Rewriter : Emitter {
public:
  Rewriter(const Plan &P, Leftovers &Left) : Emitter(P, Left) {}
  void run();

private:
  /// Where paths meet. It has a phi for each register that is written.
  struct Join {
    BasicBlock *Block = nullptr;
    SmallVector<std::pair<unsigned, PHINode *>, 4> Phis;
  };

  Join &getJoin(unsigned Index);
  BasicBlock *leaveFor(unsigned Index);
  void arriveAt(unsigned Index);
  void emitStep(unsigned Index);
  void holdPassedThrough(MutableArrayRef<Value *> Outputs);
  void replaceCall();

  SmallVector<Join, 0> Joins;
};

} // namespace

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

/// The join just before step \p Index. The first one splits the call's block.
Rewriter::Join &Rewriter::getJoin(unsigned Index) {
  if (Joins.empty()) {
    BasicBlock *Head = Call.getParent();
    // An alloca is static only in the entry block.
    for (Instruction &I :
         make_early_inc_range(make_range(Call.getIterator(), Head->end())))
      if (auto *Alloca = dyn_cast<AllocaInst>(&I);
          Alloca && Alloca->isStaticAlloca())
        Alloca->moveBefore(Head->begin());
    // Some path may run no instruction that is a barrier.
    emitFence();
    Joins.resize(P.Steps.size() + 1);
    Joins.back().Block = Head->splitBasicBlock(&Call, "asm.end");
    Head->getTerminator()->eraseFromParent();
    Builder.SetInsertPoint(Head);
    getJoin(P.Steps.size());
  }
  Join &J = Joins[Index];
  if (!J.Block)
    J.Block = BasicBlock::Create(Call.getContext(), "asm.join",
                                 Call.getFunction(), Call.getParent());
  if (J.Phis.empty())
    for (auto [I, IsWritten] : enumerate(P.IsWritten))
      if (IsWritten)
        J.Phis.emplace_back(I, PHINode::Create(getStorageType(I), 2, "",
                                               J.Block->getFirstNonPHIIt()));
  return J;
}

/// Records an edge from the current block to step \p Index.
BasicBlock *Rewriter::leaveFor(unsigned Index) {
  Join &J = getJoin(Index);
  for (auto [Register, Phi] : J.Phis)
    Phi->addIncoming(convert(getRegister(Register), Phi->getType()),
                     Builder.GetInsertBlock());
  return J.Block;
}

void Rewriter::arriveAt(unsigned Index) {
  if (Joins.empty() || !Joins[Index].Block)
    return;
  Join &J = Joins[Index];
  if (!Builder.GetInsertBlock()->getTerminator())
    Builder.CreateBr(leaveFor(Index));
  if (J.Block != Call.getParent())
    J.Block->moveBefore(Call.getParent());
  Builder.SetInsertPoint(J.Block, J.Block->getFirstNonPHIIt());
  Builder.SetCurrentDebugLocation(Call.getDebugLoc());
  for (auto [Register, Phi] : J.Phis)
    Values[Register] = Phi;
}

void Rewriter::emitStep(unsigned Index) {
  const Step &S = P.Steps[Index];
  std::optional<unsigned> Target = S.getTarget();
  if (Target && !S.Guard) {
    Builder.CreateBr(leaveFor(*Target));
    return;
  }

  Value *Guard = S.Guard ? read(*S.Guard, Builder.getInt1Ty()) : nullptr;
  const auto *Plain = std::get_if<Scalar>(&S.What);
  if (Guard && Plain && !Target && Plain->Kind != Scalar::Load) {
    SmallVector<std::pair<Term, Value *>, 1> Before;
    for (const Term &T : Plain->Results)
      if (T.Kind == Term::Register)
        Before.emplace_back(T, read(T, getStorageType(T.Value)));
    emit(*Plain);
    for (auto [T, Old] : Before)
      write(T, Builder.CreateSelect(Guard, Values[T.Value], Old));
    return;
  }

  if (Guard && !Target && match(Guard, m_Zero()))
    return emitFence();
  if (Guard && (Target || !match(Guard, m_One()))) {
    BasicBlock *Away = leaveFor(Target.value_or(Index + 1));
    BasicBlock *Next = BasicBlock::Create(Call.getContext(), "asm.next",
                                          Call.getFunction(), Call.getParent());
    Builder.CreateCondBr(Guard, Target ? Away : Next, Target ? Next : Away);
    Builder.SetInsertPoint(Next);
  }
  if (!Plain)
    emit(std::get<Match>(S.What), S.Line);
  else if (!Target)
    emit(*Plain);
}

//===----------------------------------------------------------------------===//
// The statement
//===----------------------------------------------------------------------===//

/// Makes the outputs that only pass through depend on an empty statement, so
/// that their uses stay behind the instructions.
void Rewriter::holdPassedThrough(MutableArrayRef<Value *> Outputs) {
  for (auto [I, Output] : enumerate(Outputs)) {
    if (!P.passesThrough(I) || P.IsReleased[I])
      continue;
    Type *Ty = Output->getType();
    Output = Builder.CreateCall(
        InlineAsm::get(FunctionType::get(Ty, Ty, /*isVarArg=*/false), "",
                       ("=" + Twine(P.Letters[I]) + ",0").str(),
                       /*hasSideEffects=*/true),
        Output);
  }
}

void Rewriter::replaceCall() {
  SmallVector<Value *> Outputs;
  for (unsigned I = 0; I != P.NumOutputs; ++I)
    Outputs.push_back(convert(P.passesThrough(I) ? Values[I] : getRegister(I),
                              getOutputType(I)));
  holdPassedThrough(Outputs);

  if (Call.getType()->isStructTy()) {
    for (User *U : make_early_inc_range(Call.users())) {
      if (auto *Member = dyn_cast<ExtractValueInst>(U)) {
        Member->replaceAllUsesWith(Outputs[Member->getIndices().front()]);
        Member->eraseFromParent();
      }
    }
    if (!Call.use_empty()) {
      Value *Whole = PoisonValue::get(Call.getType());
      for (auto [I, Output] : enumerate(Outputs))
        Whole = Builder.CreateInsertValue(Whole, Output, I);
      Call.replaceAllUsesWith(Whole);
    }
  } else if (!Outputs.empty()) {
    Call.replaceAllUsesWith(Outputs.front());
  }
  for (Value *Arg : Call.args())
    if (isa<CastInst>(Arg))
      Left.MaybeDead.push_back(Arg);
  Call.eraseFromParent();
}

void Rewriter::run() {
  for (const Step &S : P.Steps)
    if (std::optional<unsigned> Target = S.getTarget())
      getJoin(*Target);
  if (P.Steps.empty())
    emitFence();
  for (unsigned I = 0, E = P.Steps.size(); I != E; ++I) {
    arriveAt(I);
    emitStep(I);
  }
  arriveAt(P.Steps.size());
  replaceCall();

  SmallVector<WeakVH> Phis;
  for (Join &J : Joins)
    append_range(Phis, make_second_range(J.Phis));
  for (Value *V : Phis) {
    auto *Phi = cast<PHINode>(V);
    if (Value *Same = Phi->hasConstantValue()) {
      Phi->replaceAllUsesWith(Same);
      Phi->eraseFromParent();
    } else {
      Left.MaybeDead.push_back(Phi);
    }
  }
}

static bool hasLoop(const Plan &P) {
  return any_of(enumerate(P.Steps), [](const auto &S) {
    return S.value().getTarget() && *S.value().getTarget() <= S.index();
  });
}

/// Makes a countdown that ends \p BB test its new value, so that the old one
/// needs no copy. Loop strength reduction does this for innermost loops only,
/// and a loop around a raised one is no longer that.
static void testAfterDecrement(BasicBlock &BB) {
  auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
  if (!Branch || !Branch->isConditional())
    return;
  // With `samesign` the counter is not negative, so nothing wraps.
  auto *Test = dyn_cast<ICmpInst>(Branch->getCondition());
  if (!Test || !Test->hasSameSign() || !Test->hasOneUse() ||
      Test->getPredicate() != CmpInst::ICMP_UGT)
    return;
  auto *Counter = dyn_cast<PHINode>(Test->getOperand(0));
  auto *Limit = dyn_cast<ConstantInt>(Test->getOperand(1));
  if (!Counter || !Limit || Limit->isNegative() ||
      Counter->getBasicBlockIndex(&BB) < 0)
    return;
  auto *Next = dyn_cast<Instruction>(Counter->getIncomingValueForBlock(&BB));
  if (!Next || !match(Next, m_Add(m_Specific(Counter), m_AllOnes())) ||
      Next->hasNoUnsignedWrap())
    return;
  IRBuilder<> Builder(Branch);
  Branch->setCondition(
      Builder.CreateICmpSGT(Next, Builder.getInt(Limit->getValue() - 1)));
  Test->eraseFromParent();
}

void NVPTX::inlineasm::rewrite(Function &F, ArrayRef<Plan> Plans) {
  Leftovers Left;
  for (const Plan &P : Plans)
    Rewriter(P, Left).run();
  Left.tidy(F);
  if (any_of(Plans, hasLoop))
    for_each(F, testAfterDecrement);
}
