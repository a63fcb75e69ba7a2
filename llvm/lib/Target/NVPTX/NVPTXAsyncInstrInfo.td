//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes a machine instruction of each new intrinsic in the description of the
// asynchronous instructions. MCTargetDesc/NVPTXAsyncInst.h gives the layout of
// their operands.
//
//===----------------------------------------------------------------------===//

class NVPTXAsyncInst<NVForm form>
    : NVPTXInst<(outs), (ins variable_ops), form.Intrinsic> {
  defvar touches_memory = !or(!eq(form.Memory, NVOperandMemory),
                              !eq(form.Memory, NVAnyMemory));
  let mayLoad = touches_memory;
  let mayStore = touches_memory;
  let hasSideEffects = !ne(form.Memory, NVPure);
  let isConvergent = form.Convergent;
  let variadicOpsAreDefs = true;
  let TSFlags{12} = true; // NVPTX::isAsyncInst
}

foreach form = !instances<NVForm>() in
  if !not(!or(form.Upstream, !empty(form.Syntax),
              !exists<Instruction>("ASYNC_" # form.Symbol))) then
    def ASYNC_ # form.Symbol : NVPTXAsyncInst<form>;

// Moves to and from a register that wgmma keeps in flight. The side effects hold
// them in place until NVPTXAssignPinnedRegs names the register.
let hasSideEffects = true, isPseudo = true in {
  def PINNED_READ : NVPTXInst<(outs B32:$d), (ins i32imm:$index), "">;
  def PINNED_WRITE : NVPTXInst<(outs), (ins i32imm:$index, B32:$s), "">;
  def PINNED_WRITE_IMM : NVPTXInst<(outs), (ins i32imm:$index, i32imm:$s), "">;
  def PINNED_UNDEF : NVPTXInst<(outs), (ins i32imm:$index), "">;
}
