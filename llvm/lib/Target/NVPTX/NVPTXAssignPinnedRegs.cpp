//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives each pinned register a virtual register, once every pass that could
/// copy, merge or move one has run. Reads and writes become moves, and each
/// wgmma gets its accumulator and A registers as ordinary operands.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/NVPTXAsyncInst.h"
#include "NVPTX.h"
#include "NVPTXAsync.h"
#include "NVPTXSubtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::nvvm::async;

#define DEBUG_TYPE "nvptx-assign-pinned-regs"

namespace {
class NVPTXAssignPinnedRegs : public MachineFunctionPass {
public:
  static char ID;
  NVPTXAssignPinnedRegs() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override;
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  Register getRegister(unsigned Number);
  bool replace(MachineInstr &MI);
  bool replaceAsync(MachineInstr &MI);

  MachineRegisterInfo *MRI = nullptr;
  const TargetInstrInfo *TII = nullptr;
  SmallVector<Register> Registers;
};
} // namespace

char NVPTXAssignPinnedRegs::ID = 0;

INITIALIZE_PASS(NVPTXAssignPinnedRegs, DEBUG_TYPE,
                "Assign NVPTX pinned registers", false, false)

FunctionPass *llvm::createNVPTXAssignPinnedRegsPass() {
  return new NVPTXAssignPinnedRegs;
}

Register NVPTXAssignPinnedRegs::getRegister(unsigned Number) {
  while (Registers.size() <= Number)
    Registers.push_back(MRI->createVirtualRegister(&NVPTX::B32RegClass));
  return Registers[Number];
}

bool NVPTXAssignPinnedRegs::replaceAsync(MachineInstr &MI) {
  // An instruction with pinned operands has no other results.
  if (MI.getOperand(0).isReg())
    return false;
  const MachineOperand *Next = MI.operands_begin();
  Variant V = NVPTX::readAsyncVariant([&] { return Next++->getImm(); });
  if (none_of(V.F->Operands, std::mem_fn(&Operand::InFlight)))
    return false;

  MachineInstrBuilder New =
      BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), MI.getDesc());
  SmallVector<MachineOperand, 160> Uses(
      ArrayRef<MachineOperand>(MI.operands_begin(), Next));
  for (auto [Index, O] : enumerate(V.F->Operands)) {
    unsigned NumRegisters = V.getNumRegisters(Index);
    if (!O.InFlight) {
      Uses.append(Next, Next + NumRegisters);
      Next += NumRegisters;
      continue;
    }
    unsigned First = Next++->getImm();
    for (unsigned I = 0; I != NumRegisters; ++I) {
      Register Reg = getRegister(First + I);
      if (O.IsResult)
        New.addDef(Reg);
      Uses.push_back(MachineOperand::CreateReg(Reg, /*isDef=*/false));
    }
  }
  New.add(Uses);
  return true;
}

/// Emits what takes the place of \p MI, if anything must.
bool NVPTXAssignPinnedRegs::replace(MachineInstr &MI) {
  auto Build = [&](unsigned Opcode, Register Def) {
    return BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), TII->get(Opcode),
                   Def);
  };
  switch (MI.getOpcode()) {
  case NVPTX::PINNED_READ:
    Build(NVPTX::MOV_B32_r, MI.getOperand(0).getReg())
        .addReg(getRegister(MI.getOperand(1).getImm()));
    return true;
  case NVPTX::PINNED_WRITE:
  case NVPTX::PINNED_WRITE_IMM:
    Build(MI.getOperand(1).isImm() ? NVPTX::MOV_B32_i : NVPTX::MOV_B32_r,
          getRegister(MI.getOperand(0).getImm()))
        .add(MI.getOperand(1));
    return true;
  case NVPTX::PINNED_UNDEF:
    Build(NVPTX::IMPLICIT_DEF, getRegister(MI.getOperand(0).getImm()));
    return true;
  default:
    return NVPTX::isAsyncInst(MI.getDesc()) && replaceAsync(MI);
  }
}

bool NVPTXAssignPinnedRegs::runOnMachineFunction(MachineFunction &MF) {
  MRI = &MF.getRegInfo();
  TII = MF.getSubtarget().getInstrInfo();
  Registers.clear();
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (replace(MI))
        MI.eraseFromParent();
  return !Registers.empty();
}
