//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The other ways in which PTX lets a program write the forms. Inline assembly
// is matched by these; nothing is printed by them.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Modifiers whose order matters
//===----------------------------------------------------------------------===//

def : NVOrdered<["global", "shared", "shared::cluster"]>;
def : NVOrdered<["row", "col"]>;
def : NVOrdered<!foreach(c, NVPolicyPrimary.Cases, "L2::" # c.Keyword)>;
def : NVOrdered<["b1", "b32", "b128", "s4", "s8", "s32", "u4", "u8", "f16",
                 "bf16", "tf32", "f32", "f64", "e2m1", "e2m3", "e3m2", "e4m3",
                 "e5m2", "ue4m3", "ue8m0", "b8x16", "b4x16_p64", "b6x16_p32"]>;

//===----------------------------------------------------------------------===//
// Defaults
//===----------------------------------------------------------------------===//

multiclass NVDefaults<list<string> opcodes, list<string> modifiers> {
  foreach opcode = opcodes in
  foreach modifier = modifiers in
    def : NVSynonym<opcode, modifier, "">;
}

defm : NVDefaults<["mbarrier", "bar", "barrier"], ["cta"]>;
defm : NVDefaults<["mbarrier.arrive", "mbarrier.arrive_drop",
                   "barrier.cluster.arrive"], ["release"]>;
defm : NVDefaults<["mbarrier.test_wait", "mbarrier.try_wait",
                   "barrier.cluster.wait"], ["acquire"]>;
defm : NVDefaults<["mbarrier.expect_tx", "mbarrier.complete_tx"], ["relaxed"]>;
defm : NVDefaults<["cp"], ["tile"]>;
defm : NVDefaults<["tcgen05.mma"],
                  ["collector::a::discard", "collector::b0::discard"]>;
defm : NVDefaults<["st", "multimem"], ["weak"]>;
defm : NVDefaults<["multimem.red"], ["relaxed", "sys"]>;
defm : NVDefaults<["red", "atom"], ["relaxed", "gpu"]>;

// The instruction takes the low 32 bits of a generic address as they are.
defm : NVDefaults<["tcgen05.commit"], ["shared::cluster"]>;

foreach primary = NVPolicyPrimary.Cases in {
  defvar first = "L2::" # primary.Keyword;
  def : NVSynonym<"createpolicy", !strconcat(first, ".L2::evict_unchanged"),
                  first>;
}

//===----------------------------------------------------------------------===//
// Other names
//===----------------------------------------------------------------------===//

def : NVSynonym<"", "shared::cta", "shared">;
def : NVSynonym<"bar", "bar", "barrier.aligned">;

// A shared address has the same value in 32 bits as in 64.
foreach opcode = ["mapa.shared::cluster", "getctarank.shared::cluster"] in
  def : NVSynonym<opcode, "u32", "u64">;

// A store needs only the size of its data.
foreach type = ["u8", "s8", "u16", "s16", "u32", "s32", "f32", "u64", "s64",
                "f64"] in
  def : NVSynonym<"st.async", type, "b" # !substr(type, 1)>;
