//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// TMA reads a tensor map from global, constant or parameter memory, and never
/// from local memory. Yet that is where a by-value parameter is copied once its
/// address is taken. This pass undoes such copies when neither side is written.
/// Starting from the kernels' parameters and from constants:
///
///  - A local copy of immutable memory is replaced by the original.
///  - A function that is given immutable memory, and takes it by value or
///    copies it, is cloned. In the clone the parameter is a plain pointer to
///    immutable memory, so the first rule applies there too.
///  - Where only other members of a struct are written, the copy stays, and the
///    instructions alone are given the original map.
///  - A kernel's parameter that holds a map becomes a grid constant.
///
/// Only memory that ends up as a tensor map is touched. The pass runs before
/// the optimizer, while each copy is still one memcpy, and again in the back
/// end, where inlining has exposed more. NVPTXLocalTensorMaps reports the rest.
///
//===----------------------------------------------------------------------===//

#include "NVPTXTensorMaps.h"
#include "NVPTXLocalTensorMaps.h"
#include "NVPTXTensorMapFlow.h"
#include "NVPTXUtilities.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::NVPTX;

#define DEBUG_TYPE "nvptx-tensor-maps"

static SmallVector<CallBase *> collectCalls(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  return Calls;
}

//===----------------------------------------------------------------------===//
// Finding the original of a copy
//===----------------------------------------------------------------------===//

namespace {
/// A pointer plus a constant.
struct Address {
  Value *Base;
  int64_t Offset;

  static Address of(Value *Ptr, const DataLayout &DL) {
    APInt Offset(DL.getIndexTypeSizeInBits(Ptr->getType()), 0);
    Value *Base = Ptr->stripAndAccumulateConstantOffsets(DL, Offset, true);
    return {Base, Offset.getSExtValue()};
  }
  Value *emit(IRBuilderBase &Builder, Type *Ty) const {
    Value *Ptr = Builder.CreateAddrSpaceCast(Base, Ty);
    return Offset ? Builder.CreatePtrAdd(Ptr, Builder.getInt64(Offset)) : Ptr;
  }
  bool operator==(const Address &Other) const {
    return Base == Other.Base && Offset == Other.Offset;
  }
};
} // namespace

/// If \p Write copies to a fixed place in \p Copy, the address in its source
/// that corresponds to the start of \p Copy.
static std::optional<Address> getSource(Instruction &Write, AllocaInst &Copy) {
  Value *From = nullptr, *To = nullptr;
  if (auto *Transfer = dyn_cast<MemTransferInst>(&Write)) {
    From = Transfer->getRawSource();
    To = Transfer->getRawDest();
  } else if (auto *Store = dyn_cast<StoreInst>(&Write)) {
    if (auto *Load = dyn_cast<LoadInst>(Store->getValueOperand()))
      From = Load->getPointerOperand();
    To = Store->getPointerOperand();
  }
  if (!From || Write.isVolatile())
    return std::nullopt;
  Address Source = Address::of(From, Copy.getDataLayout());
  Address Dest = Address::of(To, Copy.getDataLayout());
  if (Dest.Base != &Copy)
    return std::nullopt;
  return Address{Source.Base, Source.Offset - Dest.Offset};
}

static std::optional<Address> getCommonSource(ArrayRef<Instruction *> Writes,
                                              AllocaInst &Copy) {
  std::optional<Address> Source = getSource(*Writes.front(), Copy);
  for (Instruction *Write : Writes.drop_front())
    if (!(getSource(*Write, Copy) == Source))
      return std::nullopt;
  return Source;
}

/// Whether there are \p Size readable bytes at \p At, with alignment \p A.
static bool holds(Address At, uint64_t Size, Align A, const DataLayout &DL) {
  return At.Offset >= 0 && isAligned(A, At.Offset) &&
         isDereferenceableAndAlignedPointer(At.Base, A,
                                            APInt(64, At.Offset + Size), DL);
}

/// Whether \p Source is as large and as well aligned as \p Copy.
static bool canStandFor(Address Source, AllocaInst &Copy, uint64_t Size,
                        Instruction &Write) {
  if (auto *Transfer = dyn_cast<MemTransferInst>(&Write))
    if (auto *Length = dyn_cast<ConstantInt>(Transfer->getLength());
        Length && Length->equalsInt(Size) &&
        Transfer->getSourceAlign().valueOrOne() >= Copy.getAlign())
      return true;
  return holds(Source, Size, Copy.getAlign(), Copy.getDataLayout());
}

/// Whether \p Write comes before every other use of \p Copy.
static bool initializes(Instruction &Write, AllocaInst &Copy) {
  DominatorTree DT(*Copy.getFunction());
  return all_of(Copy.uses(), [&](const Use &U) {
    auto *I = cast<Instruction>(U.getUser());
    return I == &Write || I->isLifetimeStartOrEnd() ||
           (!isa<PHINode>(I) && DT.dominates(&Write, I));
  });
}

/// The memory whose contents \p Copy has whenever it is read, given that this
/// memory does not change.
static std::optional<Address> findOriginal(AllocaInst &Copy, uint64_t Size,
                                           const MemoryUses &Uses) {
  if (Uses.Escapes || Uses.IsCompared || Uses.Writes.empty())
    return std::nullopt;
  Instruction &First = *Uses.Writes.front();
  std::optional<Address> Source = getCommonSource(Uses.Writes, Copy);
  if (!Source || !canStandFor(*Source, Copy, Size, First))
    return std::nullopt;
  // An address that is computed may differ each time that it is copied from.
  if (isa<Instruction>(Source->Base) &&
      (Uses.Writes.size() > 1 || Uses.IsHeld || !initializes(First, Copy)))
    return std::nullopt;
  return Source;
}

/// Whether \p Write is known to miss the tensor map at \p Map.
static bool misses(Instruction &Write, Address Map) {
  std::optional<MemoryLocation> Loc;
  if (auto *Mem = dyn_cast<MemIntrinsic>(&Write))
    Loc = MemoryLocation::getForDest(Mem);
  else if (auto *Store = dyn_cast<StoreInst>(&Write))
    Loc = MemoryLocation::get(Store);
  if (!Loc || !Loc->Size.hasValue() || Loc->Size.isScalable())
    return false;
  Address Dest =
      Address::of(const_cast<Value *>(Loc->Ptr), Write.getDataLayout());
  int64_t End = Dest.Offset + Loc->Size.getValue().getFixedValue();
  return Dest.Base == Map.Base &&
         (End <= Map.Offset || Map.Offset + TensorMapSize <= Dest.Offset);
}

//===----------------------------------------------------------------------===//
// Using maps in place
//===----------------------------------------------------------------------===//

namespace {
class MapPlacer {
public:
  explicit MapPlacer(Module &M) : M(M) {}
  bool run();

private:
  bool isImmutable(Value &Ptr) const;
  bool forwardCopy(AllocaInst &Copy);
  bool forwardMember(Use &Operand);
  void separateFromWrites(Argument &Parameter);
  bool passInPlace(CallBase &Call, Argument &Parameter);
  Function *getClone(Argument &Parameter);
  bool rewrite(Function &F);
  void eraseUnused();

  Module &M;
  /// The parameters whose memory never changes and is not local.
  SmallPtrSet<const Value *, 8> Immutable;
  /// Those of them that belong to kernels.
  SmallVector<Argument *> Parameters;
  DenseMap<Argument *, Function *> Clones;
  /// The clones, and the functions that they were made from.
  SetVector<Function *> MaybeUnused;
};
} // namespace

bool MapPlacer::isImmutable(Value &Ptr) const {
  SmallVector<Value *, 2> Objects = findObjects(Ptr);
  return !Objects.empty() && all_of(Objects, [&](Value *Object) {
    if (auto *GV = dyn_cast<GlobalVariable>(Object))
      return GV->isConstant() ||
             GV->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_CONST;
    return Immutable.contains(Object);
  });
}

bool MapPlacer::forwardCopy(AllocaInst &Copy) {
  std::optional<TypeSize> Size = Copy.getAllocationSize(M.getDataLayout());
  if (!Size || Size->isScalable() || *Size < uint64_t(TensorMapSize))
    return false;
  MemoryUses Uses(Copy);
  if (!Uses.IsMap && !Uses.IsCopiedToMap)
    return false;
  std::optional<Address> Source = findOriginal(Copy, *Size, Uses);
  if (!Source || !isImmutable(*Source->Base))
    return false;

  IRBuilder<> Builder(isa<Instruction>(Source->Base) ? Uses.Writes.front()
                                                     : &Copy);
  Value *Original = Source->emit(Builder, Copy.getType());
  for (Instruction *Write : Uses.Writes)
    Write->eraseFromParent();
  for (User *U : make_early_inc_range(Copy.users()))
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      Marker->eraseFromParent();
  Copy.replaceAllUsesWith(Original);
  Copy.eraseFromParent();
  return true;
}

/// Moves all uses of a kernel's \p Parameter to a local copy.
void MapPlacer::separateFromWrites(Argument &Parameter) {
  IRBuilder<> Builder(&Parameter.getParent()->getEntryBlock().front());
  AllocaInst *Copy = Builder.CreateAlloca(Parameter.getParamByValType());
  Copy->setAlignment(Parameter.getParamAlign().value_or(Copy->getAlign()));
  Parameter.replaceAllUsesWith(Copy);
  Builder.CreateMemCpy(Copy, Copy->getAlign(), &Parameter, Copy->getAlign(),
                       *Copy->getAllocationSize(M.getDataLayout()));
  Immutable.insert(&Parameter);
  Parameters.push_back(&Parameter);
}

bool MapPlacer::forwardMember(Use &Operand) {
  Address Map = Address::of(Operand, M.getDataLayout());
  auto *Copy = dyn_cast<AllocaInst>(Map.Base);
  auto *Arg = dyn_cast<Argument>(Map.Base);
  if (!Copy && (!Arg || !Arg->hasByValAttr() || Immutable.contains(Arg) ||
                !isKernelFunction(*Arg->getParent())))
    return false;
  MemoryUses Uses(*Map.Base);
  erase_if(Uses.Writes, [&](Instruction *I) { return misses(*I, Map); });
  if (Arg && Uses.isReadOnly()) {
    separateFromWrites(*Arg);
    return true;
  }
  if (Arg || Uses.Escapes || Uses.Writes.empty())
    return false;

  std::optional<Address> Source = getCommonSource(Uses.Writes, *Copy);
  if (!Source || isa<Instruction>(Source->Base) || !isImmutable(*Source->Base))
    return false;
  Source->Offset += Map.Offset;
  if (!holds(*Source, TensorMapSize, TensorMapAlign, M.getDataLayout()))
    return false;
  IRBuilder<> Builder(cast<Instruction>(Operand.getUser()));
  Operand.set(Source->emit(Builder, Operand->getType()));
  return true;
}

Function *MapPlacer::getClone(Argument &Parameter) {
  Function *&Clone = Clones[&Parameter];
  if (Clone)
    return Clone;
  Function *F = Parameter.getParent();
  ValueToValueMapTy Map;
  Clone = CloneFunction(F, Map);
  Clone->setName(F->getName() + "_in_place");
  Clone->setLinkage(GlobalValue::InternalLinkage);
  Clone->setComdat(nullptr);
  for (auto [Old, New] : zip(F->args(), Clone->args()))
    if (&Old == &Parameter || Immutable.contains(&Old))
      Immutable.insert(&New);

  if (Type *Ty = Parameter.getParamByValType()) {
    unsigned ArgNo = Parameter.getArgNo();
    Clone->removeParamAttr(ArgNo, Attribute::ByVal);
    Clone->addDereferenceableParamAttr(ArgNo,
                                       M.getDataLayout().getTypeAllocSize(Ty));
    // What the function did to its own copy was hidden from its callers.
    Clone->setMemoryEffects(Clone->getMemoryEffects() |
                            MemoryEffects::argMemOnly(ModRefInfo::Ref));
  }
  MaybeUnused.insert(F);
  MaybeUnused.insert(Clone);
  return Clone;
}

bool MapPlacer::passInPlace(CallBase &Call, Argument &Parameter) {
  unsigned ArgNo = Parameter.getArgNo();
  if (!Parameter.getType()->isPointerTy() || Immutable.contains(&Parameter) ||
      !isImmutable(*Call.getArgOperand(ArgNo)))
    return false;
  MemoryUses Uses(Parameter);
  bool IsByValue = Parameter.hasByValAttr();
  if (!Uses.IsCopiedToMap && !(IsByValue && Uses.IsMap))
    return false;
  if (IsByValue && (!Uses.isReadOnly() || Uses.IsCompared))
    return false;

  Call.setCalledFunction(getClone(Parameter));
  Call.removeParamAttr(ArgNo, Attribute::ByVal);
  Call.removeFnAttr(Attribute::Memory);
  // A tail call promises not to access its caller's by-value parameters.
  if (auto *Plain = dyn_cast<CallInst>(&Call))
    Plain->setTailCall(false);
  return true;
}

bool MapPlacer::rewrite(Function &F) {
  SmallVector<AllocaInst *> Allocas;
  for (Instruction &I : instructions(F))
    if (auto *Alloca = dyn_cast<AllocaInst>(&I))
      Allocas.push_back(Alloca);
  bool Changed = false;
  for (AllocaInst *Alloca : Allocas)
    Changed |= forwardCopy(*Alloca);

  for (CallBase *Call : collectCalls(F)) {
    if (Use *Map = getTensorMapOperand(*Call))
      Changed |= forwardMember(*Map);
    Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isDeclaration() || Callee->isInterposable() ||
        isKernelFunction(*Callee) || Call->isMustTailCall())
      continue;
    for (unsigned I : seq(Callee->arg_size()))
      Changed |= passInPlace(*Call, *Call->getCalledFunction()->getArg(I));
  }
  return Changed;
}

void MapPlacer::eraseUnused() {
  auto EraseIfUnused = [](Function *F) {
    if (!F->isDiscardableIfUnused() || any_of(F->users(), [&](User *U) {
          auto *I = dyn_cast<Instruction>(U);
          return !I || I->getFunction() != F;
        }))
      return false;
    F->dropAllReferences();
    F->eraseFromParent();
    return true;
  };
  SmallVector<Function *> Left = MaybeUnused.takeVector();
  for (size_t Before = 0; Before != Left.size();) {
    Before = Left.size();
    erase_if(Left, EraseIfUnused);
  }
}

bool MapPlacer::run() {
  if (none_of(M, [](Function &F) {
        return any_of(collectCalls(F),
                      [](CallBase *Call) { return usesTensorMap(*Call); });
      }))
    return false;

  for (Function &F : M)
    if (isKernelFunction(F) && !F.isDeclaration())
      for (Argument &Arg : F.args())
        if (Arg.hasByValAttr() &&
            (isParamGridConstant(Arg) || MemoryUses(Arg).isReadOnly()))
          Parameters.push_back(&Arg);
  Immutable.insert_range(Parameters);

  bool Changed = false;
  for (bool Again = true; std::exchange(Again, false); Changed |= Again)
    for (Function &F : M)
      Again |= rewrite(F);
  eraseUnused();

  for (Argument *Arg : Parameters)
    if (MemoryUses(*Arg).IsMap) {
      Arg->addAttr(Attribute::get(M.getContext(), "nvvm.grid_constant"));
      Changed = true;
    }
  return Changed;
}

PreservedAnalyses NVPTXTensorMapsPass::run(Module &M, ModuleAnalysisManager &) {
  return MapPlacer(M).run() ? PreservedAnalyses::none()
                            : PreservedAnalyses::all();
}

namespace {
struct NVPTXTensorMapsLegacy : ModulePass {
  static char ID;
  NVPTXTensorMapsLegacy() : ModulePass(ID) {}

  // Code generation turns large copies into loops before any pass of the target
  // runs, so this is the last chance to see them.
  bool doInitialization(Module &M) override { return MapPlacer(M).run(); }

  bool runOnModule(Module &M) override {
    bool Changed = MapPlacer(M).run();
    reportLocalTensorMaps(M);
    return Changed;
  }
};
} // namespace

char NVPTXTensorMapsLegacy::ID = 0;

INITIALIZE_PASS(NVPTXTensorMapsLegacy, DEBUG_TYPE,
                "Keep tensor maps out of local memory", false, false)

ModulePass *llvm::createNVPTXTensorMapsLegacyPass() {
  return new NVPTXTensorMapsLegacy;
}
