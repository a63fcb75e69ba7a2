//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// mma.sync: a warp's matrix multiply-accumulate in registers, dense or sparse,
// with or without block scaling. LLVM has an intrinsic for each form.
//
//===----------------------------------------------------------------------===//

defvar NVMmaFragments = ["d", "a", "b", "c"];
defvar NVMmaSparsity = ["metadata", "selector"];
defvar NVMmaTypes = ["shape", "d_type", "a_type", "b_type"];
defvar NVMmaScaledTypes =
    ["scale_a", "scale_b", "shape", "kind", "a_type", "b_type", "scale_type"];
defvar NVMmaScaleOptions =
    ["scale_vec", "byte_id_a", "thread_id_a", "byte_id_b", "thread_id_b"];

def NVMmaDense
    : NVOperation<"mma_sync", "Computes D = A * B + C for a warp.",
                  NVMmaFragments # NVMmaTypes, ["modifier", "layout"],
                  memory = NVPure>;
def NVMmaSparse
    : NVOperation<"mma_sp_sync",
                  "Computes D = A * B + C for a warp, with a sparse A.",
                  NVMmaFragments # NVMmaSparsity # NVMmaTypes,
                  ["modifier", "ordered_metadata"], memory = NVPure>;
def NVMmaScaledDense
    : NVOperation<"mma_sync_block_scale",
                  "Computes D = A * B + C for a warp, with a scale factor for "
                  "each block of A and of B.",
                  NVMmaFragments # NVMmaScaledTypes, NVMmaScaleOptions,
                  memory = NVPure>;
def NVMmaScaledSparse
    : NVOperation<"mma_sp_sync_block_scale",
                  "Computes D = A * B + C for a warp, with a sparse A, ordered "
                  "metadata, and a scale factor for each block of A and of B.",
                  NVMmaFragments # NVMmaSparsity # NVMmaScaledTypes,
                  NVMmaScaleOptions, memory = NVPure>;

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

defvar NVMmaFP8 = ["e4m3", "e5m2"];
defvar NVMmaNarrowFloats = NVMmaFP8 # ["e3m2", "e2m3", "e2m1"];

class NVMmaElement<string matrix, string type>
    : NVMatrixKeyword<!tolower(matrix) # "_type",
                      ["f16", "bf16", "tf32", "f32", "f64", "s32", "s8", "u8",
                       "s4", "u4", "b1"] # NVMmaNarrowFloats,
                      type, "The type of the elements of " # matrix # ".">;

// N is always 8.
class NVMmaShape<int m, int k>
    : NVImplied<"shape",
                NVCase<!add(!mul(m, 1000), k), "", "m" # m # "n8k" # k>,
                "The shape: A is M x K, and B is K x N.">;

// The registers in which each of a warp's 32 threads holds its share of a
// matrix of `elements` elements.
class NVMmaFragment<string matrix, string type, int elements,
                    int width = !cond(!eq(type, "f16") : 16,
                                     !eq(type, "f64") : 64, true : 32),
                    NVType register = !cond(
                        !eq(type, "f16") : NVF16x2, !eq(type, "f32") : NVF32,
                        !eq(type, "f64") : NVF64, !eq(type, "s32") : NVI32,
                        true : NVB32)>
    : NVList<!tolower(matrix), register,
             !div(!mul(elements, width), !mul(32, register.Bits)),
             "This thread's fragment of " # matrix # ".">;

def NVMmaMetadata
    : NVReg<"metadata", NVB32, "The positions of A's non-zero elements.">;

// Of each four threads, one, two or all hold metadata, as K requires.
class NVMmaSelector<int k, int width>
    : NVImm<"selector", NVI32,
            NVRange<0, !sub(!div(!cond(!eq(width, 32) : 32, !eq(width, 4) : 128,
                                       true : 64), k), 1)>,
            "Which threads of each four supply the metadata.">;

// One product, whose A and B take `width` bits an element.
class NVMmaProduct<bit sparse, int m, int k, int width, string d, string a,
                   string b, string c = d> {
  // With f16, a warp computes four m8n8k4 products.
  defvar copies = !if(!and(!eq(m, 8), !eq(a, "f16")), 4, 1);

  string Shape = "m" # m # "n8k" # k;
  string Types = !interleave([d, a, b, c], ".");
  // The types as the intrinsic's name has them.
  string Signature = !cond(!eq(!substr(a, 0, 1), "e") : Types,
                           !eq(a, "f16") : d # "." # c,
                           !eq(a, b) : a,
                           true : a # "." # b);
  NVOperand Result = NVMmaFragment<"D", d, !mul(copies, m, 8)>;
  list<NVOperand> Inputs = [
    NVMmaFragment<"A", a, !mul(copies, m, !if(sparse, !div(k, 2), k)), width>,
    NVMmaFragment<"B", b, !mul(copies, k, 8), width>,
    NVMmaFragment<"C", c, !mul(copies, m, 8)>,
    NVMmaShape<m, k>, NVMmaElement<"A", a>, NVMmaElement<"B", b>
  ]<NVOperand> #
      !if(sparse, [NVMmaMetadata, NVMmaSelector<k, width>]<NVOperand>,
          []<NVOperand>);
  string Registers =
      " {$d}, {$a}, {$b}, {$c}" # !if(sparse, ", $metadata, $selector", "");
}

//===----------------------------------------------------------------------===//
// Without block scaling
//===----------------------------------------------------------------------===//

def NVMmaTuring : NVNeeds<65, 75>;
def NVMmaAmpere : NVNeeds<70, 80>;
def NVMmaSparseAmpere : NVNeeds<71, 80>;
def NVMmaFamily120 : NVNeeds<87, targets = NVFamily120>;

// The instructions that multiply any two of `types` into any of `accumulators`,
// for each K in `ks`.
class NVMmaKind<list<string> types, int width, list<string> accumulators, int m,
                list<int> ks, NVNeeds needs,
                list<string> modifiers = ["none"]> {
  list<string> Types = types;
  int Width = width;
  list<string> Accumulators = accumulators;
  int M = m;
  list<int> Ks = ks;
  NVNeeds Needs = needs;
  list<string> Modifiers = modifiers;
}

class NVMmaIntegers<int width, int m, list<int> ks, NVNeeds needs>
    : NVMmaKind<["s" # width, "u" # width], width, ["s32"], m, ks, needs,
                ["none", "satfinite"]>;
class NVMmaBits<string op, int m, list<int> ks, NVNeeds needs>
    : NVMmaKind<["b1"], 1, ["s32"], m, ks, needs, [op # ".popc"]>;
// ptxas takes some of these on sm_100a too, but the PTX ISA does not.
class NVMmaF8F6F4<int k>
    : NVMmaKind<NVMmaNarrowFloats, 8, ["f32", "f16"], 16, [k], NVMmaFamily120,
                ["kind::f8f6f4"]>;

defvar NVMmaDenseKinds = [
  NVMmaKind<["f16"], 16, ["f32", "f16"], 16, [16], NVMmaAmpere>,
  NVMmaKind<["f16"], 16, ["f32", "f16"], 16, [8], NVMmaTuring>,
  NVMmaKind<["bf16"], 16, ["f32"], 16, [8, 16], NVMmaAmpere>,
  NVMmaKind<["tf32"], 32, ["f32"], 16, [4, 8], NVMmaAmpere>,
  NVMmaKind<["f64"], 64, ["f64"], 8, [4], NVMmaAmpere>,
  NVMmaKind<["f64"], 64, ["f64"], 16, [4, 8, 16], NVNeeds<78, 90>>,
  NVMmaKind<NVMmaFP8, 8, ["f32"], 16, [32], NVNeeds<84, 89>>,
  NVMmaKind<NVMmaFP8, 8, ["f32"], 16, [16], NVNeeds<87, 89>>,
  NVMmaKind<NVMmaFP8, 8, ["f16"], 16, [16, 32], NVNeeds<87, 89>>,
  NVMmaF8F6F4<32>,
  NVMmaIntegers<8, 8, [16], NVMmaTuring>,
  NVMmaIntegers<8, 16, [16, 32], NVMmaAmpere>,
  NVMmaIntegers<4, 8, [32], NVMmaTuring>,
  NVMmaIntegers<4, 16, [32, 64], NVMmaAmpere>,
  NVMmaBits<"xor", 8, [128], NVNeeds<70, 75>>,
  NVMmaBits<"xor", 16, [128, 256], NVMmaAmpere>,
  NVMmaBits<"and", 8, [128], NVNeeds<71, 80>>,
  NVMmaBits<"and", 16, [128, 256], NVNeeds<71, 80>>
];

defvar NVMmaSparseKinds = [
  NVMmaKind<["f16"], 16, ["f32", "f16"], 16, [16, 32], NVMmaSparseAmpere>,
  NVMmaKind<["bf16"], 16, ["f32"], 16, [16, 32], NVMmaSparseAmpere>,
  NVMmaKind<["tf32"], 32, ["f32"], 16, [8, 16], NVMmaSparseAmpere>,
  NVMmaKind<NVMmaFP8, 8, ["f32"], 16, [64], NVNeeds<84, 89>>,
  NVMmaF8F6F4<64>,
  NVMmaIntegers<8, 16, [32, 64], NVMmaSparseAmpere>,
  NVMmaIntegers<4, 16, [64, 128], NVMmaSparseAmpere>
];

class NVMmaModifier<string keyword>
    : NVMatrixKeyword<
          "modifier",
          ["none", "satfinite", "kind::f8f6f4", "xor.popc", "and.popc"],
          keyword,
          "satfinite clamps an integer result; kind::f8f6f4 allows 6-bit and "
          "4-bit floats; b1 needs xor.popc or and.popc.", default = 0> {
  defvar popc = !ge(!find(keyword, "popc"), 0);
  // Where the syntax has it: after the types, or else before them.
  string After = !if(popc, "." # keyword, "");
  string Before = !if(!or(popc, !eq(keyword, "none")), "", "." # keyword);
}

defvar NVMmaLayouts = ["row.col", "row.row", "col.col", "col.row"];
class NVMmaLayout<string keyword>
    : NVMatrixKeyword<"layout", NVMmaLayouts, keyword,
                      "Of A and B. Only m8n8k4 with f16 has a choice.",
                      default = 0>;
class NVMmaOrdered<int ordered>
    : NVImplied<"ordered_metadata", NVCase<ordered>,
                "The positions in `metadata` are in increasing order, which is "
                "faster on some targets, and which kind::f8f6f4 needs.",
                default = 0, type = NVPred>;

// `sp` is the modifier that makes it sparse, if any.
class NVMmaForm<string sp, NVMmaProduct product, string d, string layout,
                NVMmaModifier modifier, list<NVOperand> implied,
                list<NVNeeds> needs>
    : NVUpstreamForm<
          !if(!empty(sp), NVMmaDense, NVMmaSparse),
          !subst("_", ".", !subst("::", ".", !interleave(
              ["mma", sp, modifier.After, ".", product.Shape, ".", layout,
               modifier.Before, ".", product.Signature], ""))),
          [product.Result],
          product.Inputs # [NVMmaElement<"D", d>, modifier]<NVOperand> #
              implied,
          "mma" # sp # ".sync.aligned." # product.Shape # "." # layout #
              modifier.Before # "." # product.Types # modifier.After #
              product.Registers,
          needs>;

foreach kind = NVMmaDenseKinds in
foreach k = kind.Ks in
foreach d = kind.Accumulators in
foreach a = kind.Types in
foreach b = kind.Types in
foreach modifier = kind.Modifiers in
  def : NVMmaForm<"", NVMmaProduct<false, kind.M, k, kind.Width, d, a, b>, d,
                  "row.col", NVMmaModifier<modifier>, [NVMmaLayout<"row.col">],
                  [kind.Needs]>;

// Volta's shape has every layout, and can widen its accumulator.
foreach layout = NVMmaLayouts in
foreach types = [["f32", "f32"], ["f32", "f16"], ["f16", "f16"]] in
  def : NVMmaForm<
      "", NVMmaProduct<false, 8, 4, 16, types[0], "f16", "f16", types[1]>,
      types[0], layout, NVMmaModifier<"none">, [NVMmaLayout<layout>],
      [NVNeeds<64, 70>]>;

foreach kind = NVMmaSparseKinds in
foreach k = kind.Ks in
foreach d = kind.Accumulators in
foreach a = kind.Types in
foreach b = kind.Types in
foreach modifier = kind.Modifiers in
foreach ordered = !if(!eq(modifier, "kind::f8f6f4"), [1], [0, 1]) in
  def : NVMmaForm<
      !if(ordered, ".sp::ordered_metadata", ".sp"),
      NVMmaProduct<true, kind.M, k, kind.Width, d, a, b>, d, "row.col",
      NVMmaModifier<modifier>, [NVMmaOrdered<ordered>],
      [kind.Needs] # !if(ordered, [NVNeeds<85>], []<NVNeeds>)>;

//===----------------------------------------------------------------------===//
// With block scaling
//===----------------------------------------------------------------------===//

// Each row of A and each column of B has `factors` scale factors.
//  implicit: whether the syntax may leave that number out.
class NVMmaScaledKind<string name, list<string> types, int width, int factors,
                      string scale_type, bit implicit> {
  string Name = name;
  list<string> Types = types;
  int Width = width;
  int Factors = factors;
  string ScaleType = scale_type;
  list<int> ScaleVecs = !if(implicit, [0, factors], [factors]);
}

defvar NVMmaScaledKinds = [
  NVMmaScaledKind<"mxf8f6f4", NVMmaNarrowFloats, 8, 1, "ue8m0", true>,
  NVMmaScaledKind<"mxf4", ["e2m1"], 4, 2, "ue8m0", true>,
  NVMmaScaledKind<"mxf4nvf4", ["e2m1"], 4, 2, "ue8m0", false>,
  NVMmaScaledKind<"mxf4nvf4", ["e2m1"], 4, 4, "ue4m3", false>
];

// The scale factors of a matrix, and what selects them.
class NVMmaScale<string matrix, int factors, int threads> {
  defvar x = !tolower(matrix);
  list<NVOperand> Inputs = [
    NVReg<"scale_" # x, NVB32, "Four scale factors of " # matrix # ".">,
    NVReg<"byte_id_" # x, NVI16, "The first byte of `scale_" # x # "` to use.",
          NVRange<0, !sub(4, factors), factors>, default = 0>,
    NVReg<"thread_id_" # x, NVI16,
          "Which threads of each four supply `scale_" # x # "`.",
          NVRange<0, !sub(threads, 1)>, default = 0>
  ];
}

foreach sparse = [false, true] in
foreach kind = NVMmaScaledKinds in {
  defvar sp = !if(sparse, ".sp::ordered_metadata", "");
  defvar k = !div(!if(sparse, 512, 256), kind.Width);
  defvar needs = !if(!and(sparse, !eq(kind.Width, 4)),
                     NVNeeds<87, targets = ["sm_120a", "sm_121a"]>,
                     NVMmaFamily120);
  defvar scaling =
      NVMmaScale<"A", kind.Factors, 2>.Inputs #
      NVMmaScale<"B", kind.Factors, 4>.Inputs #
      [NVMatrixKeyword<"kind", ["mxf8f6f4", "mxf4", "mxf4nvf4"], kind.Name,
                       "The family of types and scaling.">,
       NVMatrixKeyword<"scale_type", ["ue8m0", "ue4m3"], kind.ScaleType,
                       "The type of a scale factor.">]<NVOperand>;

  foreach vec = kind.ScaleVecs in
  foreach a = kind.Types in
  foreach b = kind.Types in {
    defvar product = NVMmaProduct<sparse, 16, k, kind.Width, "f32", a, b>;
    defvar types = "." # product.Types # "." # kind.ScaleType;
    def : NVUpstreamForm<
        !if(sparse, NVMmaScaledSparse, NVMmaScaledDense),
        "mma" # !if(sparse, ".sp.ordered.metadata", "") # ".block.scale." #
            product.Shape # ".row.col." # kind.Name #
            !if(vec, ".scale." # vec # "x", "") # types,
        [product.Result],
        product.Inputs # scaling #
            [NVImplied<"scale_vec", NVCase<vec>,
                       "How many scale factors each row of A and each column "
                       "of B has, or 0 for the number that `kind` implies.",
                       default = 0>]<NVOperand>,
        "mma" # sp # ".sync.aligned." # product.Shape # ".row.col.kind::" #
            kind.Name # ".block_scale" #
            !if(vec, ".scale_vec::" # vec # "X", "") # types #
            product.Registers # ", $scale_a, {$byte_id_a, $thread_id_a}"
                                ", $scale_b, {$byte_id_b, $thread_id_b}",
        [needs]>;
  }
}
