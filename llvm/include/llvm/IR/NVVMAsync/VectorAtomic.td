//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// red and atom on vectors in global memory. Each element is atomic by itself;
// the vector as a whole is not.
//
//===----------------------------------------------------------------------===//

defvar NVVectorAtomicOptions = ["sem", "scope", "cache_hint"];

def NVVectorAtomicRed
    : NVOperation<"red_vec", "Reduces a vector into global memory.",
                  ["dst", "value", "op", "type"], NVVectorAtomicOptions,
                  convergent = false>;
def NVVectorAtomicAtom
    : NVOperation<"atom_vec",
                  "Reduces a vector into global memory, and reads what was "
                  "there.",
                  ["d", "dst", "value", "op", "type"], NVVectorAtomicOptions,
                  convergent = false>;

foreach type = [NVAtomicF32] # NVAtomic16BitFloats in
foreach atom = [false, true] in {
  defvar f32 = !eq(type, NVAtomicF32);
  defvar mnemonic = !if(atom, "atom", "red");
  defvar lengths = NVAtomicShapes<type>.Vectors;
  defvar old = NVAtomicData<"d", type.Element, lengths, "The old contents.">;
  defvar value = NVAtomicData<"value", type.Element, lengths, "The operand.",
                              same_type_as = !if(atom, "d", "")>;

  def : NVForm<
      !if(atom, NVVectorAtomicAtom, NVVectorAtomicRed),
      mnemonic # ".vec." # type.Name, !if(atom, [old.Operand], []<NVOperand>),
      [NVAtomicAddress<"dst", NVGlobal, "rw", value, "The vector to update">,
       value.Operand, NVCacheHint, type.Keyword,
       NVAtomicOperator<!if(f32, ["add"], NVAtomicArithmetic)>,
       NVAtomicOrder<["relaxed", "release"] #
                     !if(atom, ["acquire", "acq_rel"], []<string>)>,
       NVAtomicScope<NVScopes, "gpu">, NVHasCacheHint],
      mnemonic # "<sem><scope>.global<op>" # !if(f32, "", ".noftz") #
          "<has_cache_hint><value><type> " # !if(atom, "{$d}, ", "") #
          "[$dst], {$value}, $cache_hint",
      [NVNeeds<81, 90>]>;
}
