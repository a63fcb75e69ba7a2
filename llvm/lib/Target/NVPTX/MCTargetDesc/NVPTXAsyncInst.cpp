//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/NVPTXAsyncInst.h"
#include "MCTargetDesc/NVPTXInstPrinter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCInst.h"

using namespace llvm;
using namespace llvm::nvvm::async;

void NVPTX::printAsyncInst(NVPTXInstPrinter &Printer, const MCInst &MI,
                           raw_ostream &OS) {
  unsigned Next = 0;
  while (MI.getOperand(Next).isReg())
    ++Next;
  Variant V = readAsyncVariant([&] { return MI.getOperand(Next++).getImm(); });

  SmallVector<unsigned, 12> First(V.F->Operands.size());
  for (auto [I, O] : enumerate(V.F->Operands)) {
    if (!O.IsInput)
      continue;
    First[I] = Next;
    Next += V.getNumRegisters(I) * (O.IsAddress ? 2 : 1);
  }
  Next = 0;
  for (unsigned I : V.F->Results) {
    First[I] = Next;
    Next += V.getNumRegisters(I);
  }

  // LLVM holds a byte in 16 bits, but ptxas wants an 8-bit register. No form
  // has more than one such operand.
  const Operand *Bytes = find_if(
      V.F->Operands, [](const Operand &O) { return O.Element.Bits == 8; });
  unsigned BytesIndex = Bytes - V.F->Operands.begin();
  unsigned NumBytes =
      Bytes == V.F->Operands.end() ? 0 : V.getNumRegisters(BytesIndex);
  if (NumBytes)
    OS << "\t{\n\t.reg .b8 \t%b<" << NumBytes << ">;\n";
  for (unsigned I = 0; I != NumBytes && Bytes->IsInput; ++I) {
    Printer.printOperand(&MI, First[BytesIndex] + I,
                         OS << "\tcvt.u8.u16 \t%b" << I << ", ");
    OS << ";\n";
  }

  OS << '\t';
  V.print(OS, [&](unsigned Index) {
    if (V.F->Operands[Index].IsAddress)
      return Printer.printMemOperand(&MI, First[Index], OS);
    ListSeparator Comma;
    for (unsigned I = 0, E = V.getNumRegisters(Index); I != E; ++I) {
      if (Index == BytesIndex)
        OS << Comma << "%b" << I;
      else
        Printer.printOperand(&MI, First[Index] + I, OS << Comma);
    }
  });
  OS << ';';

  for (unsigned I = 0; I != NumBytes && Bytes->IsResult; ++I) {
    Printer.printOperand(&MI, First[BytesIndex] + I, OS << "\n\tcvt.u16.u8 \t");
    OS << ", %b" << I << ';';
  }
  if (NumBytes)
    OS << "\n\t}";
}
