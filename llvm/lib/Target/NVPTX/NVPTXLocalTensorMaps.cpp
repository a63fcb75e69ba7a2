//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXLocalTensorMaps.h"
#include "NVPTXAsyncDiagnostic.h"
#include "NVPTXTensorMapFlow.h"
#include "NVPTXUtilities.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NVVMAsyncVariant.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::NVPTX;

/// A local object that \p Ptr points to on all paths, for some chain of calls.
static Value *findLocalObject(Value &Ptr, SmallPtrSetImpl<Value *> &Visited) {
  auto AsLocal = [&](Value *Object) -> Value * {
    auto *Arg = dyn_cast<Argument>(Object);
    if (isa<AllocaInst>(Object) ||
        Object->getType() == PointerType::get(Object->getContext(),
                                              NVPTXAS::ADDRESS_SPACE_LOCAL))
      return Object;
    if (!Arg || !Visited.insert(Arg).second)
      return nullptr;
    Function *F = Arg->getParent();
    if (Arg->hasByValAttr())
      return isKernelFunction(*F) && isParamGridConstant(*Arg) ? nullptr : Arg;
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallBase>(U);
          Call && Call->getCalledFunction() == F)
        if (Value *Local =
                findLocalObject(*Call->getArgOperand(Arg->getArgNo()), Visited))
          return Local;
    return nullptr;
  };
  Value *Local = nullptr;
  for (Value *Object : findObjects(Ptr))
    if (!(Local = AsLocal(Object)))
      return nullptr;
  return Local;
}

static Function *getFunction(Value &Local) {
  auto *Arg = dyn_cast<Argument>(&Local);
  auto *I = dyn_cast<Instruction>(&Local);
  return Arg ? Arg->getParent() : I ? I->getFunction() : nullptr;
}

static StringRef explain(Value &Local) {
  auto *Arg = dyn_cast<Argument>(&Local);
  if (!Arg || !Arg->hasByValAttr())
    return "point to a __grid_constant__ parameter, or to constant or global "
           "memory";
  if (isKernelFunction(*Arg->getParent()))
    return "the kernel's parameter is copied there because it may be written, "
           "so declare it const __grid_constant__";
  return "it is passed to a device function by value, so pass a pointer or "
         "reference";
}

/// The uses of a map in a kernel's parameter that is copied. These include the
/// ones that get it from a struct or a table, which cannot be traced backwards.
static DenseMap<CallBase *, Value *> findUsersOfCopiedParameters(Module &M) {
  DenseMap<CallBase *, Value *> Users;
  for (Function &F : make_filter_range(M, isKernelFunction))
    for (Argument &Arg : F.args())
      if (Arg.hasByValAttr() && !isParamGridConstant(Arg) &&
          Arg.getParamAlign().valueOrOne() >= TensorMapAlign)
        for (CallBase *Call : MemoryUses(Arg).MapUsers)
          Users[Call] = &Arg;
  return Users;
}

static void reportLocalMap(CallBase &Call, Value *Local) {
  const Use *Map = getTensorMapOperand(Call);
  SmallPtrSet<Value *, 8> Visited;
  if (Map && !Local)
    Local = findLocalObject(*Map->get(), Visited);
  if (!Local)
    return;
  std::optional<nvvm::async::Variant> V =
      expectedToOptional(nvvm::async::Variant::decode(Call));
  if (!V)
    return;
  Function *Owner = getFunction(*Local);
  diagnose(Call, Owner && isLeftOver(*Owner) ? DS_Warning : DS_Error,
           V->getName() + " cannot use a tensor map in local memory; " +
               explain(*Local));
}

void NVPTX::reportLocalTensorMaps(Module &M) {
  DenseMap<CallBase *, Value *> Copied = findUsersOfCopiedParameters(M);
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        reportLocalMap(*Call, Copied.lookup(Call));
}
