//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the families of reductions share: operators, memory orders, scopes and
// the types of their data. A keyword has the same number in all of them.
//
//===----------------------------------------------------------------------===//

// Those of `cases` that have one of `keywords`.
class NVAtomicSome<list<NVCase> cases, list<string> keywords> {
  list<NVCase> Cases = !filter(
      c, cases, !not(!empty(!filter(k, keywords, !eq(k, c.Keyword)))));
  // That of the last, or -1 if there is none.
  int Value = !foldl(-1, Cases, last, c, c.Value);
}

def NVAtomicOperators
    : NVKeywords<["add", "min", "max", "and", "or", "xor", "inc", "dec"]>;
def NVAtomicOrders
    : NVKeywords<["relaxed", "acquire", "release", "acq_rel", "weak"]>;

defvar NVAtomicArithmetic = ["add", "min", "max"];
defvar NVAtomicLogic = ["and", "or", "xor"];

class NVAtomicOperator<list<string> keywords>
    : NVChoice<"op", NVAtomicSome<NVAtomicOperators.Cases, keywords>.Cases,
               "The operator.">;

// The first of `keywords` is the default.
class NVAtomicOrder<list<string> keywords>
    : NVChoice<"sem", NVAtomicSome<NVAtomicOrders.Cases, keywords>.Cases,
               "The memory order.",
               NVAtomicSome<NVAtomicOrders.Cases, [keywords[0]]>.Value>;

class NVAtomicScope<list<NVCase> cases, string default = "">
    : NVChoice<"scope", cases, "The threads for which the order holds.",
               NVAtomicSome<cases, [default]>.Value>;

// A PTX type, held in registers of type `element`.
//  lengths: the vectors that there are of it; 1 is a scalar.
class NVAtomicType<int number, string name, NVType element,
                   list<int> lengths = [1]> {
  string Name = name;
  NVType Element = element;
  list<int> Lengths = lengths;
  NVOperand Keyword = NVImplied<"type", NVCase<number, "." # name, name>,
                                "The PTX type of one register of the data.">;
}

// Programs hold these in structs of their own, so a builtin takes any bits.
def NVAtomicHalf : NVType<"half", 16, "Bits">;
def NVAtomicBFloat : NVType<"bfloat", 16, "Bits">;

def NVAtomicB32 : NVAtomicType<0, "b32", NVB32>;
def NVAtomicB64 : NVAtomicType<1, "b64", NVB64>;
def NVAtomicU32 : NVAtomicType<2, "u32", NVI32>;
def NVAtomicU64 : NVAtomicType<3, "u64", NVI64>;
def NVAtomicS32 : NVAtomicType<4, "s32", NVI32>;
def NVAtomicS64 : NVAtomicType<5, "s64", NVI64>;
def NVAtomicF32 : NVAtomicType<6, "f32", NVF32, [1, 2, 4]>;
def NVAtomicF64 : NVAtomicType<7, "f64", NVF64>;

defvar NVAtomic16BitFloats = [
  NVAtomicType<8, "f16", NVAtomicHalf, [2, 4, 8]>,
  NVAtomicType<9, "f16x2", NVB32, [1, 2, 4]>,
  NVAtomicType<10, "bf16", NVAtomicBFloat, [2, 4, 8]>,
  NVAtomicType<11, "bf16x2", NVB32, [1, 2, 4]>
];
defvar NVAtomic8BitFloats = [
  NVAtomicType<12, "e4m3", NVB8, [4, 8]>,
  NVAtomicType<13, "e4m3x2", NVB16, [2, 4, 8]>,
  NVAtomicType<14, "e4m3x4", NVB32, [1, 2, 4]>,
  NVAtomicType<15, "e5m2", NVB8, [4, 8]>,
  NVAtomicType<16, "e5m2x2", NVB16, [2, 4, 8]>,
  NVAtomicType<17, "e5m2x4", NVB32, [1, 2, 4]>
];

// Data named `name`: a scalar if `lengths` is [1], else a vector, whose length
// spells .v2, .v4 or .v8.
class NVAtomicData<string name, NVType element, list<int> lengths, string doc,
                   bit overloaded = true, string same_type_as = ""> {
  defvar scalar = !eq(lengths[0], 1);
  NVOperand Operand = !if(
      scalar,
      !cast<NVOperand>(NVReg<name, element, doc, overloaded = overloaded>),
      !cast<NVOperand>(
          NVVector<name, element, !foreach(n, lengths, NVCase<n, ".v" # n>),
                   doc, overloaded, same_type_as = same_type_as>));
  // For a form's syntax: the modifier that gives the length, and the registers.
  string Length = !if(scalar, "", "<" # name # ">");
  string Registers = !if(scalar, "$" # name, "{$" # name # "}");
  // The size of the shortest.
  int Bytes = !div(!mul(element.Bits, lengths[0]), 8);
}

// The address of `data`.
class NVAtomicAddress<string name, NVType space, string access,
                      NVAtomicData data, string doc>
    : NVPointer<name, space, access, doc # ", aligned to the size of the data.",
                data.Bytes> {
  let AlignedAs = !if(!empty(data.Length), "", data.Operand.Name);
}

// The `lengths` of each form of a type: its scalar, and its vectors.
class NVAtomicShapes<NVAtomicType type> {
  list<int> Scalar = !filter(n, type.Lengths, !eq(n, 1));
  list<int> Vectors = !filter(n, type.Lengths, !gt(n, 1));
  list<list<int>> All = !filter(l, [Scalar, Vectors], !not(!empty(l)));
}
