//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXHazardContext.h"
#include "NVPTXUtilities.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::nvvm::async;

Value *AsyncOp::get(StringRef Name) const {
  for (auto [I, O] : enumerate(V.F->Operands)) {
    if (O.Name != Name || !O.IsInput || !V.isPresent(I))
      continue;
    if (O.isConstant())
      return ConstantInt::getSigned(Type::getInt64Ty(Call->getContext()),
                                    V.Values[I]);
    return Call->getArgOperand(V.F->getArgNo(I));
  }
  return nullptr;
}

HazardContext::HazardContext(Function &F)
    : F(F), Reporter(F), DT(F), LI(DT), Pos(F),
      Evaluator(F.getDataLayout(), DT, LI) {
  for (CallBase *Call : Pos.calls()) {
    HasOpaqueCall |= isOpaque(*Call);
    if (!getForms(Call->getIntrinsicID()).empty())
      if (std::optional<Variant> V = expectedToOptional(Variant::decode(*Call)))
        Ops.push_back({Call, std::move(*V)});
  }
}

InstructionIndex HazardContext::select(Action Does, Queue On) const {
  InstructionIndex Index;
  for (const AsyncOp &Op : Ops)
    if (Op.is(Does, On))
      Index.insert(Pos.of(Op.Call), Op.Call);
  return Index;
}

bool NVPTX::isSameInCTA(const Value &V, unsigned Depth) {
  if (isa<Constant>(V))
    return true;
  if (const auto *Arg = dyn_cast<Argument>(&V))
    return isKernelFunction(*Arg->getParent());
  if (const auto *Call = dyn_cast<IntrinsicInst>(&V))
    return is_contained({Intrinsic::nvvm_read_ptx_sreg_ctaid_x,
                         Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
                         Intrinsic::nvvm_read_ptx_sreg_ctaid_z},
                        Call->getIntrinsicID());
  return Depth != 8 &&
         isa<BinaryOperator, CmpInst, CastInst, SelectInst, GetElementPtrInst,
             LoadInst>(V) &&
         all_of(cast<User>(V).operand_values(), [&](const Value *Operand) {
           return isSameInCTA(*Operand, Depth + 1);
         });
}

bool HazardContext::excludeEachOther(const Instruction &A, const Instruction &B,
                                     bool InWholeCTA) const {
  auto GetGuards = [&](const Instruction &I) {
    constexpr unsigned MaxDepth = 16;
    SmallVector<Guard> Guards;
    const DomTreeNode *Node = DT.getNode(I.getParent());
    for (unsigned Depth = 0; Depth != MaxDepth && Node;
         ++Depth, Node = Node->getIDom())
      for (const Guard &G : Evaluator.getGuards(*Node->getBlock()))
        if (!G.Switch && (!InWholeCTA || isSameInCTA(*G.Condition)))
          Guards.push_back(G);
    return Guards;
  };
  auto Refutes = [&](const Guard &Known, const Guard &Other) {
    return isImpliedCondition(Known.Condition, Other.Condition,
                              F.getDataLayout(),
                              Known.Outcome) == !Other.Outcome;
  };
  auto GuardsOfB = GetGuards(B);
  return any_of(GetGuards(A), [&](auto OfA) {
    return any_of(GuardsOfB, [&](auto OfB) {
      return Refutes(OfA, OfB) || Refutes(OfB, OfA);
    });
  });
}

bool HazardContext::shareThread(const Instruction &A, const Instruction &B) {
  if (excludeEachOther(A, B))
    return false;
  return any_of(
      std::array{A.getParent(), B.getParent()}, [&](const BasicBlock *BB) {
        std::optional<unsigned> Warp = Evaluator.findWarp(*BB);
        return Warp && (Evaluator.getActiveLanes(*A.getParent(), {*Warp}).Mask &
                        Evaluator.getActiveLanes(*B.getParent(), {*Warp}).Mask);
      });
}
