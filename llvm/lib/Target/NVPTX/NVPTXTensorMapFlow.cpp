//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXTensorMapFlow.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/NVVMAsyncDescription.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

/// The description of the tensor map operand of \p Call, and its argument.
static std::pair<const Operand *, Use *> findMap(CallBase &Call) {
  for (const Form &F : getForms(Call.getIntrinsicID()).take_front())
    for (auto [Index, O] : enumerate(F.Operands))
      if (O.Name == "map")
        return {&O, &Call.getArgOperandUse(F.getArgNo(Index))};
  return {};
}

Use *NVPTX::getTensorMapOperand(CallBase &Call) { return findMap(Call).second; }

/// Whether \p U is an input of inline assembly that only ever names it as a
/// tensor map to read.
static bool isMapOfAssembly(const CallBase &Call, const Use &U) {
  const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand());
  if (!Asm || !Asm->getAsmString().contains(".tensor") ||
      Asm->getConstraintString().contains('*'))
    return false;
  unsigned Number = U.getOperandNo();
  for (const InlineAsm::ConstraintInfo &C : Asm->ParseConstraints()) {
    if (C.hasMatchingInput())
      return false;
    Number += C.Type == InlineAsm::isOutput;
  }

  // A tensor copy has its map before the coordinates, as in [map, {x, y}].
  std::string Name = "\\$" + utostr(Number);
  Regex AsMap("(\\.async\\.bulk(\\.prefetch)?\\.tensor\\.[^;]*)\\[ *" + Name +
              " *,|(prefetch[.a-z]*\\.tensormap|fence\\.proxy\\.tensormap)" +
              "[^;[]*\\[ *" + Name + " *]");
  std::string Text = Asm->getAsmString().str();
  if (!AsMap.match(Text))
    return false;
  while (AsMap.match(Text))
    Text = AsMap.sub("\\1", Text);
  return !Regex("\\$\\{?" + utostr(Number) + "([^0-9]|$)").match(Text);
}

bool NVPTX::usesTensorMap(CallBase &Call) {
  return getTensorMapOperand(Call) || any_of(Call.args(), [&](const Use &U) {
           return isMapOfAssembly(Call, U);
         });
}

/// \p Ptr, if it is the stack slot of a variable that is only loaded and
/// stored.
static AllocaInst *asVariable(Value *Ptr) {
  auto *Slot = dyn_cast<AllocaInst>(Ptr);
  return Slot && isAllocaPromotable(Slot) ? Slot : nullptr;
}

static Argument *getParameter(const CallBase &Call, const Use &U) {
  Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->isDeclaration() || Callee->isInterposable() ||
      U.getOperandNo() >= Callee->arg_size())
    return nullptr;
  return Callee->getArg(U.getOperandNo());
}

namespace {
/// Visits the uses of all that is derived from a pointer, and then of the local
/// copies of its memory. Of a copy it only matters whether it is a map.
class UseWalker {
public:
  UseWalker(Value &Root, MemoryUses &Result) : Root(Root), Result(Result) {}
  void run();

private:
  void visit(Use &U, MemoryUses &Uses);
  void visitCall(CallBase &Call, Use &U, MemoryUses &Uses);
  void visitStore(StoreInst &Store, Use &U, MemoryUses &Uses);
  void visitReturn(Function &F, MemoryUses &Uses);
  void noteHolder(Instruction &I, MemoryUses &Uses);
  void noteCopy(Value *Dest);
  bool followHolder(Value *Slot);

  Value &Root;
  MemoryUses &Result;
  SetVector<Value *> Pointers;
  SmallVector<Value *> Copies;
};
} // namespace

void UseWalker::run() {
  Pointers.insert(&Root);
  unsigned Next = 0;
  for (; Next != Pointers.size(); ++Next)
    for (Use &U : Pointers[Next]->uses())
      visit(U, Result);

  MemoryUses OfCopies = Result;
  OfCopies.IsMap = false;
  while (!Copies.empty() && !OfCopies.IsMap) {
    Pointers.insert(Copies.pop_back_val());
    for (; Next != Pointers.size(); ++Next)
      for (Use &U : Pointers[Next]->uses())
        visit(U, OfCopies);
  }
  Result.IsCopiedToMap = OfCopies.IsMap;
}

void UseWalker::noteCopy(Value *Dest) {
  if (auto *Copy = dyn_cast<AllocaInst>(getUnderlyingObject(Dest)))
    Copies.push_back(Copy);
}

void UseWalker::noteHolder(Instruction &I, MemoryUses &Uses) {
  if (auto *Def = dyn_cast<Instruction>(&Root))
    Uses.IsHeld |= Def->getFunction() == I.getFunction();
}

void UseWalker::visit(Use &U, MemoryUses &Uses) {
  auto *I = cast<Instruction>(U.getUser());
  if (isa<CastInst, GetElementPtrInst, BinaryOperator, FreezeInst, SelectInst,
          PHINode>(I)) {
    if (isa<PHINode>(I))
      noteHolder(*I, Uses);
    Pointers.insert(I);
  } else if (isa<LoadInst>(I)) {
    for (User *Reader : I->users())
      if (auto *Store = dyn_cast<StoreInst>(Reader);
          Store && Store->getValueOperand() == I)
        noteCopy(Store->getPointerOperand());
  } else if (auto *Store = dyn_cast<StoreInst>(I)) {
    visitStore(*Store, U, Uses);
  } else if (auto *Call = dyn_cast<CallBase>(I)) {
    visitCall(*Call, U, Uses);
  } else if (isa<ReturnInst>(I)) {
    visitReturn(*I->getFunction(), Uses);
  } else if (isa<ICmpInst>(I)) {
    Uses.IsCompared |= !isa<ConstantData>(I->getOperand(1 - U.getOperandNo()));
  } else {
    Uses.Escapes = true;
  }
}

void UseWalker::visitStore(StoreInst &Store, Use &U, MemoryUses &Uses) {
  if (U.getOperandNo() == StoreInst::getPointerOperandIndex()) {
    Uses.Writes.push_back(&Store);
  } else if (AllocaInst *Slot = asVariable(Store.getPointerOperand())) {
    noteHolder(Store, Uses);
    for (User *Access : Slot->users())
      if (isa<LoadInst>(Access))
        Pointers.insert(Access);
  } else {
    noteHolder(Store, Uses);
    Uses.Escapes |= !followHolder(Store.getPointerOperand());
  }
}

/// Finds the loads that may give back a pointer that was stored to \p Slot, in
/// a struct or table on the stack. Returns false if there may be more.
bool UseWalker::followHolder(Value *Slot) {
  // Each is a pointer to the holder, and how far past it the slot is if known.
  using Place = std::pair<Value *, std::optional<int64_t>>;
  SmallVector<Place> Worklist;
  SmallDenseMap<Value *, std::optional<int64_t>> Seen;
  auto Add = [&](Value *V, std::optional<int64_t> Distance) {
    auto [It, IsNew] = Seen.try_emplace(V, Distance);
    if (!IsNew && (!It->second || It->second == Distance))
      return;
    Worklist.emplace_back(V, IsNew ? Distance : (It->second = std::nullopt));
  };
  auto AddObject = [&](Value *Ptr, std::optional<int64_t> Distance) {
    auto *Holder = dyn_cast<AllocaInst>(getUnderlyingObject(Ptr));
    if (!Holder)
      return false;
    std::optional<int64_t> Offset =
        Ptr->getPointerOffsetFrom(Holder, Holder->getDataLayout());
    Add(Holder,
        Offset && Distance ? std::optional(*Offset + *Distance) : std::nullopt);
    return true;
  };

  bool IsComplete = AddObject(Slot, 0);
  while (!Worklist.empty()) {
    auto [Ptr, Distance] = Worklist.pop_back_val();
    for (Use &U : Ptr->uses()) {
      auto *I = cast<Instruction>(U.getUser());
      auto *Call = dyn_cast<CallBase>(I);
      if (isa<GetElementPtrInst>(I)) {
        std::optional<int64_t> Offset =
            I->getPointerOffsetFrom(Ptr, I->getDataLayout());
        Add(I, Offset && Distance ? std::optional(*Distance - *Offset)
                                  : std::nullopt);
      } else if (isa<AddrSpaceCastInst, SelectInst, PHINode>(I)) {
        Add(I, Distance);
      } else if (isa<LoadInst>(I)) {
        int64_t Size = I->getDataLayout()
                           .getTypeStoreSize(I->getType())
                           .getKnownMinValue();
        if (Distance ? 0 <= *Distance && *Distance < Size : Size >= 8)
          Pointers.insert(I);
      } else if (auto *Store = dyn_cast<StoreInst>(I)) {
        if (U.getOperandNo() == StoreInst::getPointerOperandIndex())
          continue;
        AllocaInst *Variable = asVariable(Store->getPointerOperand());
        IsComplete &= Variable != nullptr;
        if (Variable)
          for (User *Access : Variable->users())
            if (isa<LoadInst>(Access))
              Add(Access, Distance);
      } else if (auto *Copy = dyn_cast<MemTransferInst>(I)) {
        IsComplete &=
            U.getOperandNo() == 0 || AddObject(Copy->getRawDest(), Distance);
      } else if (Argument *Parameter =
                     Call ? getParameter(*Call, U) : nullptr) {
        Add(Parameter, Distance);
      } else {
        IsComplete &= isa<MemSetInst, ICmpInst>(I) || I->isLifetimeStartOrEnd();
      }
    }
  }
  return IsComplete;
}

// A pointer only enters a function by a direct call, so it only leaves by one.
// The exception is the root's own function, whose callers may be unknown.
void UseWalker::visitReturn(Function &F, MemoryUses &Uses) {
  if (auto *Arg = dyn_cast<Argument>(&Root))
    Uses.Escapes |= Arg->getParent() == &F;
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallBase>(U);
        Call && Call->getCalledFunction() == &F)
      Pointers.insert(Call);
}

void UseWalker::visitCall(CallBase &Call, Use &U, MemoryUses &Uses) {
  if (Call.isLifetimeStartOrEnd() || Call.isDroppable())
    return;
  if (!Call.isArgOperand(&U)) {
    Uses.Escapes = true;
    return;
  }
  unsigned ArgNo = Call.getArgOperandNo(&U);
  Argument *Parameter = getParameter(Call, U);

  if (auto [Map, MapUse] = findMap(Call); MapUse == &U) {
    Uses.IsMap = true;
    Uses.MapUsers.push_back(&Call);
    if (Map->Writes)
      Uses.Writes.push_back(&Call);
  } else if (isMapOfAssembly(Call, U)) {
    Uses.IsMap = true;
  } else if (auto *Mem = dyn_cast<MemIntrinsic>(&Call); Mem && ArgNo == 0) {
    Uses.Writes.push_back(Mem);
  } else if (auto *Copy = dyn_cast<MemTransferInst>(&Call)) {
    noteCopy(Copy->getRawDest());
  } else if (Call.isByValArgument(ArgNo)) {
    if (Parameter)
      Copies.push_back(Parameter);
  } else if (Parameter) {
    Pointers.insert(Parameter);
  } else if (!Call.doesNotCapture(ArgNo) || !Call.onlyReadsMemory(ArgNo)) {
    Uses.Escapes = true;
  }
}

MemoryUses::MemoryUses(Value &Ptr) { UseWalker(Ptr, *this).run(); }

SmallVector<Value *, 2> NVPTX::findObjects(Value &Ptr) {
  SmallVector<Value *, 2> Objects;
  SetVector<Value *> Seen;
  Seen.insert(&Ptr);
  for (unsigned Next = 0; Next != Seen.size(); ++Next) {
    Value *V = Seen[Next];
    auto *Load = dyn_cast<LoadInst>(V);
    unsigned Opcode = Operator::getOpcode(V);
    if (Instruction::isCast(Opcode) || Opcode == Instruction::GetElementPtr) {
      Seen.insert(cast<User>(V)->getOperand(0));
    } else if (auto *Phi = dyn_cast<PHINode>(V)) {
      Seen.insert_range(Phi->incoming_values());
    } else if (auto *Select = dyn_cast<SelectInst>(V)) {
      Seen.insert_range(drop_begin(Select->operand_values()));
    } else if (Load && asVariable(Load->getPointerOperand())) {
      for (User *Access : Load->getPointerOperand()->users())
        if (auto *Store = dyn_cast<StoreInst>(Access))
          Seen.insert(Store->getValueOperand());
    } else {
      Objects.push_back(V);
    }
  }
  return Objects;
}
