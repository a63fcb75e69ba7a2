//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects llvm.nvvm.internal.async to the machine instruction of its form, and
/// keeps what ptxas would refuse out of the instructions that patterns select.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/NVPTXAsyncInst.h"
#include "NVPTXISelDAGToDAG.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::nvvm::async;

static unsigned getOpcode(const Form &F) {
  switch (F.ID) {
#define NVVM_ASYNC_INSTRUCTION(SYMBOL)                                         \
  case Intrinsic::nvvm_##SYMBOL:                                               \
    return NVPTX::ASYNC_##SYMBOL;
#include "NVPTXGenAsyncInstructions.inc"
  default:
    llvm_unreachable("the form has no machine instruction of ours");
  }
}

/// ptxas 13.4 refuses a symbol in the address of st.bulk, so that goes through
/// a register.
static SDValue hideSymbol(SelectionDAG &DAG, const Form &F, SDValue Address) {
  if (!F.Syntax.starts_with("st.bulk"))
    return Address;
  SDValue Base = Address;
  while (DAG.isBaseWithConstantOffset(Base) ||
         Base.getOpcode() == ISD::AssertAlign)
    Base = Base.getOperand(0);
  if (!isa<GlobalAddressSDNode>(Base))
    return Address;
  EVT VT = Address.getValueType();
  unsigned Move = VT == MVT::i32 ? NVPTX::MOV_B32_r : NVPTX::MOV_B64_r;
  return SDValue(DAG.getMachineNode(Move, SDLoc(Address), VT, Address), 0);
}

/// Moves an illegal constant to a register. The instruction may never run, but
/// ptxas would refuse it as an immediate.
static SDValue hideIllegalConstant(SelectionDAG &DAG, const Operand &O,
                                   SDValue Op) {
  auto *C = dyn_cast<ConstantSDNode>(Op);
  if (!C || O.allows(O.getValue(C->getAPIntValue())))
    return Op;
  unsigned Move = O.Element.Bits == 16   ? NVPTX::MOV_B16_i
                  : O.Element.Bits == 32 ? NVPTX::MOV_B32_i
                                         : NVPTX::MOV_B64_i;
  SDLoc DL(Op);
  EVT VT = Op.getValueType();
  SDValue Immediate = DAG.getTargetConstant(C->getAPIntValue(), DL, VT);
  return SDValue(DAG.getMachineNode(Move, DL, VT, Immediate), 0);
}

/// Prepares \p N, a call to one of LLVM's own intrinsics, for its pattern.
static void hideOperands(SelectionDAG &DAG, SDNode *N, const Form &F) {
  SmallVector<SDValue, 8> Ops(N->ops());
  for (auto [Index, O] : enumerate(F.Operands)) {
    if (O.Kind != OperandKind::Register || !O.IsInput)
      continue;
    SDValue &Op = Ops[2 + F.getArgNo(Index)];
    if (O.IsAddress)
      Op = hideSymbol(DAG, F, Op);
    else if (O.isRestricted())
      Op = hideIllegalConstant(DAG, O, Op);
  }
  DAG.UpdateNodeOperands(N, Ops);
}

/// Reports a query about the cluster on a target that has none. These are not
/// described, and may well be folded away before selection.
static bool refuseClusterQuery(SelectionDAG &DAG, SDNode *N) {
  const auto &ST = DAG.getSubtarget<NVPTXSubtarget>();
  if (N->getOpcode() != ISD::INTRINSIC_WO_CHAIN || ST.hasClusters())
    return false;
  StringRef Name = Intrinsic::getBaseName(N->getConstantOperandVal(0));
  if (!Name.contains("cluster"))
    return false;
  DAG.getContext()->diagnose(DiagnosticInfoUnsupported(
      DAG.getMachineFunction().getFunction(),
      Name + " needs sm_90 or later, but the target is " + ST.getTargetName(),
      N->getDebugLoc()));
  DAG.SelectNodeTo(N, TargetOpcode::IMPLICIT_DEF, N->getValueType(0));
  return true;
}

/// Selects a move from or to a pinned register. There are hundreds in a kernel,
/// and a pattern would be looked for among those of all other intrinsics.
static void selectPinnedMove(SelectionDAG &DAG, SDNode *N) {
  SmallVector<SDValue, 3> Ops = {N->getOperand(2)};
  unsigned Opcode = NVPTX::PINNED_READ;
  if (N->getOpcode() == ISD::INTRINSIC_VOID) {
    SDValue Source = N->getOperand(3);
    if (Source.isUndef()) {
      Opcode = NVPTX::PINNED_UNDEF;
    } else if (auto *C = dyn_cast<ConstantSDNode>(Source)) {
      Opcode = NVPTX::PINNED_WRITE_IMM;
      Ops.push_back(
          DAG.getTargetConstant(C->getAPIntValue(), SDLoc(N), MVT::i32));
    } else {
      Opcode = NVPTX::PINNED_WRITE;
      Ops.push_back(Source);
    }
  }
  Ops.push_back(N->getOperand(0));
  DAG.SelectNodeTo(N, Opcode, N->getVTList(), Ops);
}

bool NVPTXDAGToDAGISel::tryAsyncInstruction(SDNode *N) {
  if (refuseClusterQuery(*CurDAG, N))
    return true;
  if (N->getOpcode() != ISD::INTRINSIC_VOID &&
      N->getOpcode() != ISD::INTRINSIC_W_CHAIN)
    return false;
  Intrinsic::ID ID = N->getConstantOperandVal(1);
  if (ID == Intrinsic::nvvm_internal_pinned_read ||
      ID == Intrinsic::nvvm_internal_pinned_write) {
    selectPinnedMove(*CurDAG, N);
    return true;
  }
  if (ArrayRef<Form> Forms = getForms(ID); !Forms.empty())
    hideOperands(*CurDAG, N, Forms.front());
  if (ID != Intrinsic::nvvm_internal_async)
    return false;

  SDLoc DL(N);
  SmallVector<SDValue, 32> Ops;
  const SDUse *Next = N->op_begin() + 2;
  auto TakeImmediate = [&] {
    int64_t Value = cast<ConstantSDNode>(*Next++)->getSExtValue();
    Ops.push_back(CurDAG->getSignedTargetConstant(Value, DL, MVT::i64));
    return Value;
  };
  Variant V = NVPTX::readAsyncVariant(TakeImmediate);

  for (auto [Index, O] : enumerate(V.F->Operands)) {
    unsigned NumRegisters = O.IsInput ? V.getNumRegisters(Index) : 0;
    if (!NumRegisters)
      continue;
    if (O.InFlight) {
      TakeImmediate();
    } else if (O.IsAddress) {
      SDValue Base, Offset;
      SelectADDR(hideSymbol(*CurDAG, *V.F, *Next++), Base, Offset);
      Ops.append({Base, Offset});
    } else if (O.Element.RegisterBits == 128) {
      Ops.emplace_back(CurDAG->getMachineNode(NVPTX::V2I64toI128, DL, MVT::i128,
                                              Next[0], Next[1]),
                       0);
      Next += 2;
    } else {
      Ops.append(Next, Next + NumRegisters);
      Next += NumRegisters;
    }
  }
  Ops.push_back(N->getOperand(0));
  ReplaceNode(N,
              CurDAG->getMachineNode(getOpcode(*V.F), DL, N->getVTList(), Ops));
  return true;
}
