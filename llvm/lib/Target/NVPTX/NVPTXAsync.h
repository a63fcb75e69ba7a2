//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The entry points of the back end's support for the asynchronous
/// instructions. In the order of the pipeline:
///
///  - NVPTXRaiseAsm turns inline assembly into the intrinsics.
///  - NVPTXAsyncLegality refuses what the target cannot run.
///  - NVPTXAsyncHazards warns of missing fences and waits.
///  - NVPTXShortenDescriptors shapes the arithmetic of descriptors for ptxas.
///  - NVPTXLowerAsync gives each call the operands of its machine instruction.
///    First it moves what wgmma keeps in flight to pinned registers.
///  - NVPTXAsyncISel selects the machine instruction.
///  - NVPTXAssignPinnedRegs makes ordinary registers of the pinned ones.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXASYNC_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXASYNC_H

namespace llvm {
class CallBase;
class FunctionPass;
class IRBuilderBase;
class ModulePass;
class NVPTXTargetMachine;
class PassRegistry;
class Value;

ModulePass *createNVPTXAsyncLegalityPass(NVPTXTargetMachine &TM);
FunctionPass *createNVPTXAsyncHazardsPass();
FunctionPass *createNVPTXShortenDescriptorsPass();
FunctionPass *createNVPTXLowerAsyncPass();
FunctionPass *createNVPTXAssignPinnedRegsPass();

void initializeNVPTXAsyncLegalityPass(PassRegistry &);
void initializeNVPTXAsyncHazardsPass(PassRegistry &);
void initializeNVPTXShortenDescriptorsPass(PassRegistry &);
void initializeNVPTXLowerAsyncPass(PassRegistry &);
void initializeNVPTXAssignPinnedRegsPass(PassRegistry &);

/// If \p Call is a descriptor builder with nothing to report, emits its
/// arithmetic and returns the result.
Value *foldNVPTXDescriptor(IRBuilderBase &Builder, const CallBase &Call);

} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXASYNC_H
