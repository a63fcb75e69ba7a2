//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXInlineAsmRewriter.h"
#include "NVPTXSharedAddresses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::nvvm::async;
using namespace llvm::PatternMatch;
using NVPTX::inlineasm::Match;
using NVPTX::inlineasm::Plan;
using NVPTX::inlineasm::Scalar;
using NVPTX::inlineasm::Step;
using NVPTX::inlineasm::Term;

namespace {

/// What is tidied up once a whole function is rewritten.
struct Leftovers {
  SmallVector<WeakTrackingVH> MaybeDead;
  SmallPtrSet<Instruction *, 16> Fences;
};

/// Runs through the steps of one plan, with the value that each register has.
class Rewriter {
public:
  Rewriter(const Plan &P, Leftovers &Left);
  void run();

private:
  /// Where paths meet. It has a phi for each register that is written.
  struct Join {
    BasicBlock *Block = nullptr;
    SmallVector<std::pair<unsigned, PHINode *>, 4> Phis;
  };

  Type *getOutputType(unsigned Output) const;
  Type *getStorageType(unsigned Register) const;
  Value *convert(Value *V, Type *Ty);
  Value *getRegister(unsigned Register);
  Value *read(const Term &T, Type *Ty);
  Value *readAddress(const Term &T, Type *Ty);
  Value *readVector(ArrayRef<Term> Terms, Type *Ty);
  void write(const Term &T, Value *V);

  void emitFence();
  void keepOrder(Instruction &I);
  void emit(const Match &M, unsigned Line);
  void emit(const Scalar &S);
  Value *compute(const Scalar &S);

  Join &getJoin(unsigned Index);
  BasicBlock *leaveFor(unsigned Index);
  void arriveAt(unsigned Index);
  void emitStep(unsigned Index);
  void holdPassedThrough(MutableArrayRef<Value *> Outputs);
  void replaceCall();

  const Plan &P;
  CallInst &Call;
  Leftovers &Left;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> Builder;
  /// Null while a register has had no value.
  SmallVector<Value *> Values;
  SmallVector<Join, 0> Joins;
};

} // namespace

Rewriter::Rewriter(const Plan &P, Leftovers &Left)
    : P(P), Call(*P.Call), Left(Left),
      Builder(Call.getContext(), ConstantFolder(),
              IRBuilderCallbackInserter([&Left](Instruction *I) {
                if (!isa<CallInst>(I))
                  Left.MaybeDead.push_back(I);
              })) {
  Builder.SetInsertPoint(&Call);
  for (std::optional<unsigned> Argument : P.Arguments) {
    Value *V = Argument ? Call.getArgOperand(*Argument) : nullptr;
    if (V && V->getType()->isStructTy())
      V = Builder.CreateExtractValue(V, 0);
    Values.push_back(V);
  }
}

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

/// A register's bits pass from one type to another unchanged, also between
/// address spaces.
Value *Rewriter::convert(Value *V, Type *Ty) {
  Type *From = V->getType();
  if (From == Ty)
    return V;
  if (CastInst::isBitCastable(From, Ty))
    return Builder.CreateBitCast(V, Ty);
  auto GetInteger = [&](Type *Ty) {
    return Builder.getIntNTy(Call.getDataLayout().getTypeSizeInBits(Ty));
  };
  V = From->isPointerTy() ? Builder.CreatePtrToInt(V, GetInteger(Ty))
                          : Builder.CreateBitCast(V, GetInteger(From));
  V = Builder.CreateZExtOrTrunc(V, GetInteger(Ty));
  return Builder.CreateBitOrPointerCast(V, Ty);
}

Type *Rewriter::getOutputType(unsigned Output) const {
  Type *Ty = Call.getType();
  return Ty->isStructTy() ? Ty->getStructElementType(Output) : Ty;
}

Type *Rewriter::getStorageType(unsigned Register) const {
  if (Register < P.NumOutputs && !getOutputType(Register)->isIntOrPtrTy())
    return getOutputType(Register);
  return IntegerType::get(Call.getContext(), P.Registers[Register].Bits);
}

Value *Rewriter::getRegister(unsigned Register) {
  Value *V = Values[Register];
  if (!V)
    return Builder.CreateFreeze(PoisonValue::get(getStorageType(Register)));
  if (V->getType()->isIntOrPtrTy())
    return convert(V, Builder.getIntNTy(P.Registers[Register].Bits));
  return V;
}

Value *Rewriter::read(const Term &T, Type *Ty) {
  if (Ty->isPointerTy())
    return readAddress(T, Ty);
  if (T.Kind == Term::Float)
    return ConstantFP::get(Ty, bit_cast<double>(T.Value));
  if (T.Kind == Term::Integer && Ty->isIntegerTy(1))
    return Builder.getInt1(T.Value);
  if (T.Kind == Term::Integer)
    return convert(ConstantInt::getSigned(Builder.getInt128Ty(), T.Value), Ty);
  Value *V = getRegister(T.Value);
  return convert(T.IsNegated ? Builder.CreateNot(V) : V, Ty);
}

Value *Rewriter::readAddress(const Term &T, Type *Ty) {
  if (T.Kind == Term::Integer)
    return convert(Builder.getInt64(T.Value), Ty);

  // Go back to the pointer that the register was made from, if no bit of it
  // was lost on the way. Only generic and global addresses need over 32.
  unsigned Space = Ty->getPointerAddressSpace();
  unsigned Needed = Space == NVPTXAS::ADDRESS_SPACE_GENERIC ||
                            Space == NVPTXAS::ADDRESS_SPACE_GLOBAL
                        ? Call.getDataLayout().getPointerSizeInBits(Space)
                        : 32;
  Value *Bits = getRegister(T.Value);
  Value *V = Bits;
  for (Value *Source;
       V->getType()->isIntegerTy() &&
       V->getType()->getIntegerBitWidth() >= Needed &&
       match(V, m_CombineOr(m_PtrToInt(m_Value(Source)),
                            m_CombineOr(m_Trunc(m_Value(Source)),
                                        m_ZExt(m_Value(Source)))));)
    V = Source;
  // An address in this CTA's shared memory is also one in the cluster's.
  bool IsLocal =
      Space == NVPTXAS::ADDRESS_SPACE_SHARED_CLUSTER &&
      V->getType() == Builder.getPtrTy(NVPTXAS::ADDRESS_SPACE_SHARED);
  if (V->getType() != Ty && !IsLocal)
    V = convert(Bits, Ty);
  if (T.Offset)
    V = Builder.CreatePtrAdd(V, Builder.getInt64(T.Offset));
  return Builder.CreateAddrSpaceCast(V, Ty);
}

static Type *getRegisterType(Type *VectorTy, unsigned NumRegisters) {
  auto *Ty = cast<FixedVectorType>(VectorTy);
  if (Ty->getNumElements() == NumRegisters)
    return Ty->getElementType();
  return IntegerType::get(Ty->getContext(),
                          Ty->getPrimitiveSizeInBits() / NumRegisters);
}

Value *Rewriter::readVector(ArrayRef<Term> Terms, Type *Ty) {
  Type *RegisterTy = getRegisterType(Ty, Terms.size());
  Type *WholeTy = FixedVectorType::get(RegisterTy, Terms.size());
  SmallVector<Value *> Elements;
  for (const Term &T : Terms)
    Elements.push_back(read(T, RegisterTy));

  // In a chain, each instruction takes the whole result of the one before.
  Value *Whole;
  if (match(Elements[0], m_ExtractElt(m_Value(Whole), m_Zero())) &&
      Whole->getType() == WholeTy && all_of(enumerate(Elements), [&](auto E) {
        return match(E.value(),
                     m_ExtractElt(m_Specific(Whole), m_SpecificInt(E.index())));
      }))
    return Builder.CreateBitCast(Whole, Ty);

  Whole = PoisonValue::get(WholeTy);
  for (auto [I, Element] : enumerate(Elements))
    Whole = Builder.CreateInsertElement(Whole, Element, I);
  return Builder.CreateBitCast(Whole, Ty);
}

void Rewriter::write(const Term &T, Value *V) {
  if (T.Kind == Term::Register)
    Values[T.Value] = convert(V, getStorageType(T.Value));
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

static bool isFullBarrier(const Instruction &I) {
  if (const auto *Fence = dyn_cast<FenceInst>(&I))
    return Fence->getOrdering() == AtomicOrdering::SequentiallyConsistent;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getMemoryEffects() == MemoryEffects::unknown();
}

void Rewriter::emitFence() {
  if (P.IsBarrier)
    Left.Fences.insert(Builder.CreateFence(
        AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread));
}

/// Puts \p I, which was just emitted, between fences.
void Rewriter::keepOrder(Instruction &I) {
  {
    IRBuilderBase::InsertPointGuard Guard(Builder);
    Builder.SetInsertPoint(&I);
    emitFence();
  }
  emitFence();
}

void Rewriter::emit(const Match &M, unsigned Line) {
  const Variant &V = M.V;
  LLVMContext &Ctx = Call.getContext();
  auto IsVector = [&](unsigned Index) {
    return V.F->Operands[Index].Kind == OperandKind::Vector &&
           V.Values[Index] != 1;
  };

  SmallVector<Value *> Args;
  for (auto [I, O] : enumerate(V.F->Operands)) {
    if (!O.IsInput || !O.getNumValues())
      continue;
    Type *Ty = V.getType(I, Ctx);
    if (O.isConstant())
      Args.push_back(read({Term::Integer, V.Values[I]}, Ty));
    else if (M.Terms[I].empty())
      Args.push_back(read({Term::Integer, O.Default.value_or(0)}, Ty));
    else if (IsVector(I))
      Args.push_back(readVector(M.Terms[I], Ty));
    else
      for (const Term &T : M.Terms[I])
        Args.push_back(read(T, Ty));
  }

  CallInst *New = Builder.CreateIntrinsic(
      V.getFunctionType(Ctx)->getReturnType(), V.F->ID, Args);
  if (Call.isConvergent() && !New->isConvergent())
    New->setConvergent();
  if (Call.cannotMerge())
    New->setCannotMerge();
  NVPTX::markAddressesInRegisters(*New);
  // clang gives a location for each line of the text.
  if (MDNode *Lines = Call.getMetadata("srcloc");
      Lines && Lines->getNumOperands())
    New->setMetadata(
        "srcloc",
        MDNode::get(Ctx, {Lines->getOperand(
                             Line < Lines->getNumOperands() ? Line : 0)}));
  if (!isFullBarrier(*New))
    keepOrder(*New);

  unsigned Member = 0;
  auto Next = [&]() -> Value * {
    return New->getType()->isStructTy()
               ? Builder.CreateExtractValue(New, Member++)
               : New;
  };
  for (unsigned Index : V.F->Results) {
    ArrayRef<Term> Terms = M.Terms[Index];
    if (!IsVector(Index)) {
      for (const Term &T : Terms)
        write(T, Next());
      continue;
    }
    Type *RegisterTy = getRegisterType(V.getType(Index, Ctx), Terms.size());
    Value *Whole = Builder.CreateBitCast(
        Next(), FixedVectorType::get(RegisterTy, Terms.size()));
    for (auto [I, T] : enumerate(Terms))
      write(T, Builder.CreateExtractElement(Whole, I));
  }
}

Value *Rewriter::compute(const Scalar &S) {
  Type *Ty = Builder.getIntNTy(S.Bits);
  auto Input = [&](unsigned I) { return read(S.Inputs[I], Ty); };
  switch (S.Kind) {
  case Scalar::Move:
    if (S.Inputs.size() == 1)
      return Input(0);
    return Builder.CreateBitCast(
        readVector(S.Inputs, FixedVectorType::get(
                                 Builder.getIntNTy(S.Bits / S.Inputs.size()),
                                 S.Inputs.size())),
        Ty);
  case Scalar::Not:
    return Builder.CreateNot(Input(0));
  case Scalar::Binary: {
    Value *LHS = Input(0);
    return Builder.CreateBinOp(Instruction::BinaryOps(S.Code), LHS, Input(1));
  }
  case Scalar::Compare: {
    Value *LHS = Input(0);
    return Builder.CreateICmp(CmpInst::Predicate(S.Code), LHS, Input(1));
  }
  case Scalar::Select: {
    Value *True = Input(0), *False = Input(1);
    return Builder.CreateSelect(read(S.Inputs[2], Builder.getInt1Ty()), True,
                                False);
  }
  case Scalar::Convert:
    return Builder.CreateIntCast(read(S.Inputs[0], Builder.getIntNTy(S.Code)),
                                 Ty, S.IsSigned);
  case Scalar::ToSpace:
    return Builder.CreateAddrSpaceCast(read(S.Inputs[0], Builder.getPtrTy()),
                                       Builder.getPtrTy(S.Code));
  case Scalar::Load: {
    LoadInst *Load = Builder.CreateAlignedLoad(
        Ty, read(S.Inputs[0], Builder.getPtrTy(S.Code)), Align(S.Bits / 8));
    keepOrder(*Load);
    // Memory that was never written holds some bits, not poison.
    return Builder.CreateFreeze(Load);
  }
  case Scalar::Branch:
    break;
  }
  llvm_unreachable("a branch has no value");
}

void Rewriter::emit(const Scalar &S) {
  Value *V = compute(S);
  if (S.Results.size() == 1)
    return write(S.Results[0], V);
  V = Builder.CreateBitCast(
      V, FixedVectorType::get(Builder.getIntNTy(S.Bits / S.Results.size()),
                              S.Results.size()));
  for (auto [I, T] : enumerate(S.Results))
    write(T, Builder.CreateExtractElement(V, I));
}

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

/// Erases each of \p Fences that has no access between it and another barrier.
static void eraseRedundantFences(BasicBlock &BB,
                                 const SmallPtrSetImpl<Instruction *> &Fences) {
  Instruction *Previous = nullptr;
  for (Instruction &I : make_early_inc_range(BB)) {
    if (!I.mayReadOrWriteMemory())
      continue;
    if (Previous && Fences.contains(&I) && isFullBarrier(*Previous)) {
      I.eraseFromParent();
      continue;
    }
    if (Fences.contains(Previous) && isFullBarrier(I))
      Previous->eraseFromParent();
    Previous = &I;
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
  for (BasicBlock &BB : F)
    eraseRedundantFences(BB, Left.Fences);
  if (any_of(Plans, hasLoop))
    for_each(F, testAfterDecrement);
  for (WeakTrackingVH &V : reverse(Left.MaybeDead)) {
    if (auto *Phi = dyn_cast_or_null<PHINode>(V))
      RecursivelyDeleteDeadPHINode(Phi);
    else if (V && !isa<CallInst>(V))
      RecursivelyDeleteTriviallyDeadInstructions(V);
  }
}
