//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builders of the descriptors that tcgen05.mma and tcgen05.cp take. The
// assembler cannot see inside a descriptor, so the rules here are the only
// check of an MMA's shape and types before it runs.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Shared-memory descriptors
//===----------------------------------------------------------------------===//

def NVTcgen05Desc : NVDescriptorOperation<"tcgen05", ["atom", "absolute"]>;

class NVTcgen05Set<string flag> : NVIs<flag, [1]>;
class NVTcgen05Clear<string flag> : NVIs<flag, [0]>;

class NVTcgen05DescForm<list<NVCase> swizzles, int default_swizzle,
                        list<NVCase> atoms, int default_atom,
                        list<NVRefuse> refuse>
    : NVBuilder<
          NVTcgen05Desc, "tcgen05.desc", NVDescriptor,
          NVDescriptorInputs<swizzles, default_swizzle>.ret #
              [NVChoice<"atom", atoms,
                        "The bytes that the swizzle moves as one.",
                        default_atom>,
               NVFlag<"absolute", "`leading_offset` is an address in shared "
                                  "memory, and not an offset.">],
          NVDescriptorFields #
              [NVField<"absolute", 52, 1>, NVField<"swizzle", 61, 3>],
          // The version of the format.
          fixed_bits = !shl(1, 46), refuse = refuse> {
  let Needs =
      [NVNeeds<targets = ["sm_103a"], when = [NVTcgen05Set<"absolute">]>];
}

class NVTcgen05RefuseAbsolute<NVIs when>
    : NVRefuse<[NVTcgen05Set<"absolute">, when],
               "'absolute' needs 'swizzle' to be 128 and 'atom' to be 16">;
def NVTcgen05WideAtom : NVIs<"atom", [32]>;

// A swizzle of 32-byte atoms has an encoding of its own, and so a form. The
// general form comes last, so that errors list its values.
def : NVTcgen05DescForm<[NVCase<128, encoding = 1>], -1, [NVCase<32>], -1,
                        [NVTcgen05RefuseAbsolute<NVTcgen05WideAtom>]>;
def : NVTcgen05DescForm<
    [NVCase<0>, NVCase<32, encoding = 6>, NVCase<64, encoding = 4>,
     NVCase<128, encoding = 2>], 0, [NVCase<16>, NVCase<32>], 16,
    [NVTcgen05RefuseAbsolute<NVIs<"swizzle", [0, 32, 64]>>,
     NVTcgen05RefuseAbsolute<NVTcgen05WideAtom>,
     NVRefuse<[NVTcgen05WideAtom],
              "an 'atom' of 32 needs 'swizzle' to be 128">]>;

def : NVDescriptorAdvance<"tcgen05">;

//===----------------------------------------------------------------------===//
// What both instruction descriptors have
//===----------------------------------------------------------------------===//

class NVTcgen05Type<int index, string name, int encoding>
    : NVCase<index, "", name, encoding>;

defvar NVTcgen05Halves = [NVTcgen05Type<0, "f16", 0>,
                          NVTcgen05Type<1, "bf16", 1>];
defvar NVTcgen05Tf32 = [NVTcgen05Type<2, "tf32", 2>];
defvar NVTcgen05Narrow = [
  NVTcgen05Type<3, "e4m3", 0>, NVTcgen05Type<4, "e5m2", 1>,
  NVTcgen05Type<5, "e2m3", 3>, NVTcgen05Type<6, "e3m2", 4>,
  NVTcgen05Type<7, "e2m1", 5>
];
defvar NVTcgen05Packed = [NVTcgen05Type<7, "e2m1", 1>];
defvar NVTcgen05Integers = [NVTcgen05Type<8, "u8", 0>,
                            NVTcgen05Type<9, "s8", 1>];
defvar NVTcgen05Floats = NVTcgen05Halves # NVTcgen05Tf32 # NVTcgen05Narrow;
defvar NVTcgen05Types = NVTcgen05Floats # NVTcgen05Integers;

class NVTcgen05TypeIs<string operand, list<NVCase> types>
    : NVIs<operand, !foreach(t, types, t.Value)>;
def NVTcgen05Single : NVIs<"cta_group", [1]>;
def NVTcgen05Pair : NVIs<"cta_group", [2]>;

defvar NVTcgen05AllN = !range(8, 257, 8);
class NVTcgen05NIsNot<list<int> allowed>
    : NVIs<"n", !listremove(NVTcgen05AllN, allowed)>;
class NVTcgen05NIsNoMultipleOf<int step>
    : NVTcgen05NIsNot<!range(step, 257, step)>;

class NVTcgen05ShapeInputs<list<NVCase> types, list<int> rows> {
  list<NVOperand> ret = [
    NVChoice<"a_type", types, "The type of A.">,
    NVChoice<"b_type", types, "The type of B.">,
    NVChoice<"m", !foreach(m, rows, NVCase<m>),
             "The rows of A and D, in all CTAs of the group.">,
    NVImm<"n", NVI32, NVRange<8, 256, 8>, "The columns of B and D.">,
    NVTcgen05Group,
    NVFlag<"transpose_a", "A is M-major. It must be in shared memory.">,
    NVFlag<"transpose_b", "B is N-major.">,
    NVFlag<"negate_a", "Negates A.">,
    NVFlag<"negate_b", "Negates B.">,
    NVFlag<"sparse", "The descriptor is for a sparse MMA.">
  ];
}

defvar NVTcgen05ShapeParameters = ["a_type", "b_type", "m", "n"];
defvar NVTcgen05ShapeOptions =
    ["cta_group", "transpose_a", "transpose_b", "negate_a", "negate_b",
     "sparse"];

defvar NVTcgen05ShapeFields = [
  NVField<"sparse", 2, 1>, NVField<"a_type", 7, 3>, NVField<"b_type", 10, 3>,
  NVField<"negate_a", 13, 1>, NVField<"negate_b", 14, 1>,
  NVField<"transpose_a", 15, 1>, NVField<"transpose_b", 16, 1>,
  NVField<"n", 17, 6, shift = 3>, NVField<"m", 24, 5, shift = 4>
];

defvar NVTcgen05ByteB =
    NVTcgen05TypeIs<"b_type", NVTcgen05Narrow # NVTcgen05Integers>;
defvar NVTcgen05ShapeRules = [
  NVRefuse<[NVTcgen05Single, NVIs<"m", [256]>],
           "an 'm' of 256 needs 'cta_group' to be 2">,
  NVRefuse<[NVTcgen05Pair, NVIs<"m", [32, 64]>],
           "'m' must be 128 or 256 when 'cta_group' is 2">,
  NVRefuse<[NVTcgen05Pair, NVTcgen05Set<"transpose_b">, NVTcgen05ByteB,
            NVTcgen05NIsNoMultipleOf<32>],
           "'n' must be a multiple of 32 for a transposed B of 8 bits or fewer "
           "when 'cta_group' is 2">,
  NVRefuse<[NVTcgen05Pair, NVTcgen05NIsNoMultipleOf<16>],
           "'n' must be a multiple of 16 when 'cta_group' is 2">,
  NVRefuse<[NVTcgen05Set<"transpose_b">, NVTcgen05ByteB,
            NVTcgen05NIsNoMultipleOf<16>],
           "'n' must be a multiple of 16 for a transposed B of 8 bits or "
           "fewer">
];

def NVTcgen05InstrDesc : NVReg<"idesc", NVI32, "The instruction descriptor.">;

//===----------------------------------------------------------------------===//
// The plain instruction descriptor
//===----------------------------------------------------------------------===//

// An A of `types` goes with a B of the same, and a D of `accumulators`.
class NVTcgen05TypeRules<list<NVCase> types, string names,
                         list<string> accumulators> {
  defvar a = NVTcgen05TypeIs<"a_type", types>;
  list<NVRefuse> ret = [
    NVRefuse<[a, NVTcgen05TypeIs<"b_type", !listremove(NVTcgen05Types, types)>],
             "'a_type' is " # names # ", so 'b_type' must be too">,
    NVRefuse<[a, NVIs<"d_type", keywords = !listremove(["f16", "f32", "s32"],
                                                       accumulators)>],
             "'d_type' must be " # !interleave(accumulators, " or ") #
                 " when 'a_type' is " # names>
  ];
}

defvar NVTcgen05IntegerA = NVTcgen05TypeIs<"a_type", NVTcgen05Integers>;

defvar NVTcgen05PlainRules = !listconcat(
    NVTcgen05TypeRules<[NVTcgen05Halves[0]], "f16", ["f16", "f32"]>.ret,
    NVTcgen05TypeRules<[NVTcgen05Halves[1]], "bf16", ["f32"]>.ret,
    NVTcgen05TypeRules<NVTcgen05Tf32, "tf32", ["f32"]>.ret,
    NVTcgen05TypeRules<NVTcgen05Narrow, "a float of 8 bits or fewer",
                       ["f16", "f32"]>.ret,
    NVTcgen05TypeRules<NVTcgen05Integers, "u8 or s8", ["s32"]>.ret,
    !foreach(flag, ["negate_a", "negate_b"],
             NVRefuse<[NVTcgen05IntegerA, NVTcgen05Set<flag>],
                      "'" # flag # "' needs floating-point types">),
    [NVRefuse<[NVTcgen05TypeIs<"a_type", NVTcgen05Floats>,
               NVTcgen05Set<"saturate">],
              "'saturate' needs integer types">,
     NVRefuse<[NVTcgen05Set<"ws">, NVTcgen05Pair],
              "'ws' needs 'cta_group' to be 1">,
     NVRefuse<[NVTcgen05Set<"ws">, NVIs<"m", [256]>],
              "'ws' needs 'm' to be 32, 64 or 128">,
     NVRefuse<[NVTcgen05Set<"ws">, NVTcgen05Set<"sparse">,
               NVTcgen05NIsNot<[64, 128]>],
              "'ws' with 'sparse' needs 'n' to be 64 or 128">,
     NVRefuse<[NVTcgen05Set<"ws">, NVTcgen05NIsNot<[64, 128, 256]>],
              "'ws' needs 'n' to be 64, 128 or 256">,
     NVRefuse<[NVTcgen05Clear<"ws">, NVTcgen05Single, NVIs<"m", [32]>],
              "an 'm' of 32 needs 'ws'">,
     NVRefuse<[NVTcgen05Clear<"ws">, NVIs<"max_shift", [8, 16, 32]>],
              "'max_shift' needs 'ws'">,
     NVRefuse<[NVTcgen05IntegerA, NVTcgen05Pair, NVTcgen05NIsNoMultipleOf<32>],
              "'n' must be a multiple of 32 for integers when 'cta_group' is "
              "2">,
     NVRefuse<[NVTcgen05IntegerA,
               NVTcgen05NIsNot<[8, 24] # !range(16, 257, 16)>],
              "'n' must be 8, 24 or a multiple of 16 for integers">],
    NVTcgen05ShapeRules);

def : NVBuilder<
    NVOperation<"tcgen05_instr_desc",
                "Describes the shape and types of an MMA with no block scales.",
                ["d_type"] # NVTcgen05ShapeParameters,
                NVTcgen05ShapeOptions #
                    ["selector", "saturate", "ws", "max_shift"]>,
    "tcgen05.instr_desc", NVTcgen05InstrDesc,
    !listconcat(
        [NVChoice<"d_type", NVKeywords<["f16", "f32", "s32"]>.Cases,
                  "The type of the accumulator.">]<NVOperand>,
        NVTcgen05ShapeInputs<NVTcgen05Types, [32, 64, 128, 256]>.ret,
        [NVReg<"selector", NVI32,
               "Which part of the metadata a sparse MMA uses.", NVRange<0, 3>,
               default = 0>,
         NVFlag<"saturate", "Clamps integer results in place of wrapping.">,
         NVFlag<"ws", "The descriptor is for a weight-stationary MMA.">,
         NVChoice<"max_shift",
                  [NVCase<0>, NVCase<8, encoding = 1>, NVCase<16, encoding = 2>,
                   NVCase<32, encoding = 3>],
                  "The most columns by which a weight-stationary MMA shifts a "
                  "B that it reuses.",
                  default = 0>]<NVOperand>),
    NVTcgen05ShapeFields #
        [NVField<"selector", 0, 2>, NVField<"saturate", 3, 1>,
         NVField<"d_type", 4, 2>, NVField<"max_shift", 30, 2>],
    refuse = NVTcgen05PlainRules>;

//===----------------------------------------------------------------------===//
// The block-scaled instruction descriptor
//===----------------------------------------------------------------------===//

def NVTcgen05ScaledInstrDesc
    : NVOperation<"tcgen05_instr_desc_block_scale",
                  "Describes the shape and types of a block-scaled MMA, whose "
                  "accumulator is f32.",
                  ["kind", "scale_type"] # NVTcgen05ShapeParameters,
                  ["cta_group", "scale_a_id", "scale_b_id"] #
                      !tail(NVTcgen05ShapeOptions) # ["k96"]>;

foreach kind = NVTcgen05ScaledKinds in {
  defvar scale_types = [NVTcgen05Type<0, "ue8m0", 1>] #
      !if(!eq(kind.Keyword, "mxf4nvf4"), [NVTcgen05Type<1, "ue4m3", 0>],
          []<NVTcgen05Type>);
  defvar k96 = NVTcgen05Set<"k96">;

  let Needs = [NVNeeds<targets = ["sm_103a"], when = [k96]>] in
  def : NVBuilder<
      NVTcgen05ScaledInstrDesc,
      "tcgen05.instr_desc." # kind.Keyword # ".block_scale", NVTcgen05InstrDesc,
      !listconcat(
          [kind, NVChoice<"scale_type", scale_types,
                          "The type of the scale factors.">]<NVOperand>,
          NVTcgen05ShapeInputs<!if(kind.Packed, NVTcgen05Packed,
                                   NVTcgen05Narrow), [128, 256]>.ret,
          !foreach(m, ["a", "b"],
                   NVReg<"scale_" # m # "_id", NVI32,
                         "The byte of each word of `scale_" # m #
                             "` at which the factors start. It is 0 or 2 for "
                             "mxf4 and mxf4nvf4, unless `k96` is set.",
                         NVRange<0, 3>, default = 0>),
          [NVFlag<"k96", "K is 96 in place of 64.">]),
      NVTcgen05ShapeFields #
          [NVField<"scale_b_id", 4, 2>, NVField<"scale_type", 23, 1>,
           NVField<"scale_a_id", 29, 2>, NVField<"k96", 31, 1>],
      refuse = !listconcat(
          !if(kind.Packed,
              !foreach(flag, ["transpose_a", "transpose_b"],
                       NVRefuse<[NVTcgen05Set<flag>],
                                "'" # flag # "' needs 'kind' to be mxf8f6f4">),
              [NVRefuse<[k96], "'k96' needs 'kind' to be mxf4 or mxf4nvf4">]),
          [NVRefuse<[k96, NVTcgen05Set<"sparse">], "'k96' needs a dense MMA">,
           NVRefuse<[NVTcgen05Pair, NVTcgen05Set<"sparse">, NVIs<"m", [128]>],
                    "'sparse' needs 'm' to be 256 when 'cta_group' is 2">],
          NVTcgen05ShapeRules)>;
}
