//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// tcgen05.mma: Blackwell's matrix multiply-accumulate into tensor memory. One
// thread issues it, and an instruction descriptor gives its shape and types.
//
//===----------------------------------------------------------------------===//

// Where A is and whether it is sparse, which every MMA has in its name.
class NVTcgen05MmaSource<bit sparse, bit tensor> {
  bit Sparse = sparse;
  bit Tensor = tensor;
  string Sp = !if(sparse, ".sp", "");
  string Intrinsic = Sp # !if(tensor, ".tensor", ".shared");
  string Builtin = !if(tensor, "_ts", "_ss");
  string Summary = !if(sparse, "a sparse A", "A") # " in " #
                   !if(tensor, "tensor", "shared") # " memory.";
  // The operands before the instruction descriptor, in the order of the PTX.
  list<string> Parameters = ["d", !if(tensor, "a", "a_desc"), "b_desc"] #
                            !if(sparse, ["metadata"], []<string>) # ["idesc"];
  string Syntax = " [$d], " # !if(tensor, "[$a]", "$a_desc") # ", $b_desc" #
                  !if(sparse, ", [$metadata]", "") # ", $idesc";
}

defvar NVTcgen05MmaSources = [
  NVTcgen05MmaSource<false, false>, NVTcgen05MmaSource<false, true>,
  NVTcgen05MmaSource<true, false>, NVTcgen05MmaSource<true, true>
];

// The arguments with which every MMA's intrinsic starts.
class NVTcgen05MmaInputs<NVTcgen05MmaSource source, bit ashift = false> {
  list<NVOperand> ret = !listconcat(
      [NVPointer<"d", NVTensorMemory, "rw", "The accumulator.">]<NVOperand>,
      !if(source.Tensor,
          [NVPointer<"a", NVTensorMemory, !if(ashift, "rw", "r"),
                     "The address of A.">]<NVOperand>,
          [NVMatrixDescriptor<"a_desc", "tcgen05.desc",
                              "The descriptor of A.">]<NVOperand>),
      [NVMatrixDescriptor<"b_desc", "tcgen05.desc", "The descriptor of B.">,
       NVReg<"idesc", NVI32, "The instruction descriptor.">,
       NVReg<"enable_d", NVPred,
             "Whether to add to `d`, or else to replace it.">]<NVOperand>,
      !if(source.Sparse,
          [NVPointer<"metadata", NVTensorMemory, "r",
                     "The positions of A's non-zero elements.">]<NVOperand>,
          []<NVOperand>));
}

// Cases numbered from 0, each of which prints its keyword after `prefix`.
class NVTcgen05Keywords<string prefix, list<string> keywords> {
  list<NVCase> Cases = !foreach(i, !range(keywords),
                                NVCase<i, prefix # keywords[i], keywords[i]>);
}

defvar NVTcgen05KindDoc = "The class of the types of A and B.";
def NVTcgen05Kind
    : NVChoice<"kind", NVTcgen05Keywords<".kind::",
                                         ["f16", "tf32", "f8f6f4", "i8"]>.Cases,
               NVTcgen05KindDoc>;
defvar NVTcgen05KindNeeds = NVTcgen05Needs # [
  NVNeeds<targets = ["sm_100a", "sm_101a", "sm_110a"],
          when = [NVIs<"kind", keywords = ["i8"]>]>
];

class NVTcgen05Collector<string matrix>
    : NVChoice<"collector",
               NVTcgen05Keywords<"::",
                                 ["discard", "lastuse", "fill", "use"]>.Cases,
               "How the tensor core keeps " # matrix # " for the next MMA, or "
               "reuses that of the last.",
               default = 0>;

class NVTcgen05MmaOperation<string name, string summary,
                            NVTcgen05MmaSource source, list<string> optional,
                            list<string> scales = []>
    : NVOperation<!subst(".", "_", name) # source.Builtin,
                  summary # ", with " # source.Summary,
                  ["kind"] # source.Parameters # scales # ["enable_d"],
                  optional, NVEffect<"Issue", "TensorCore">>;

//===----------------------------------------------------------------------===//
// tcgen05.mma
//===----------------------------------------------------------------------===//

def NVTcgen05ScaleD : NVImm<"scale_d", NVI64, NVRange<0, 15>,
                            "Divides the old `d` by 2 to this power.">;

foreach source = NVTcgen05MmaSources in {
  defvar operation = NVTcgen05MmaOperation<
      "tcgen05.mma" # source.Sp, "Starts D = A * B + D", source,
      ["cta_group", "collector", "scale_d", "disable_lanes"] #
          !if(source.Tensor, ["ashift"], []<string>)>;

  // `masked` is the CTA group of a form with disable_lanes, or else 0.
  foreach masked = [0, 1, 2] in
  foreach scaled = [0, 1] in
  foreach ashift = !if(source.Tensor, [0, 1], [0]) in {
    defvar shift = !if(ashift, ".ashift", "");
    defvar collector = ".collector::a<collector>";
    defvar kind_and_group = !if(
        masked,
        [NVVector<"disable_lanes", NVI32, [NVCase<!mul(masked, 4)>],
                  "The lanes of `d` to leave alone, one bit each: four words "
                  "for each CTA.">,
         NVTcgen05Kind, NVTcgen05Groups[!if(!eq(masked, 2), 1, 0)]]<NVOperand>,
        [NVTcgen05Kind, NVTcgen05Group]<NVOperand>);

    def : NVUpstreamForm<
        operation,
        "tcgen05.mma" # source.Intrinsic # !if(scaled, ".scale_d", "") #
            !if(masked, ".disable_output_lane.cg" # masked, "") # shift,
        [],
        !listconcat(
            NVTcgen05MmaInputs<source, ashift>.ret,
            !if(scaled, [NVTcgen05ScaleD], []<NVOperand>), kind_and_group,
            [NVTcgen05Collector<"A">],
            !if(source.Tensor,
                [NVTcgen05NamedFlag<"ashift", ashift,
                                    "Moves A down by one row.">]<NVOperand>,
                []<NVOperand>)),
        "tcgen05.mma" # source.Sp # "<cta_group><kind>" #
            !if(masked, shift # collector, collector # shift) # source.Syntax #
            !if(masked, ", {$disable_lanes}", "") # ", $enable_d" #
            !if(scaled, ", $scale_d", ""),
        !if(scaled, [NVNeeds<86, targets = NVFamily100>], NVTcgen05KindNeeds),
        !listconcat(
            !if(scaled,
                [NVRefuse<[NVIs<"kind", keywords = ["f8f6f4", "i8"]>],
                          "'scale_d' needs 'kind' to be f16 or tf32">],
                []<NVRefuse>),
            !if(ashift,
                [NVRefuse<[NVIs<"collector", keywords = ["fill", "use"]>],
                          "'ashift' needs 'collector' to be discard or "
                          "lastuse">],
                []<NVRefuse>))>;
  }
}

//===----------------------------------------------------------------------===//
// Block-scaled
//===----------------------------------------------------------------------===//

// How many elements share a scale factor. PTX says it as the size of a block,
// or as the number of factors in a row of A, which no family target allows.
class NVTcgen05Scaling<int index, string keyword, string suffix, bit per_row> {
  list<NVOperand> Operands =
      !if(!empty(keyword), []<NVOperand>,
          [NVImplied<"scaling", NVCase<index, "." # keyword, keyword>,
                     "The elements for each scale factor, or the factors for "
                     "each row. mxf4nvf4 needs it; the others have blocks of "
                     "32.">]);
  string Syntax = !if(!empty(keyword), "", "<scaling>");
  string Suffix = suffix;
  bit PerRow = per_row;
}

class NVTcgen05Block<int index, int size>
    : NVTcgen05Scaling<index, "block" # size, ".block" # size, false>;
class NVTcgen05ScaleVec<int index, int count>
    : NVTcgen05Scaling<index, "scale_vec::" # count # "X",
                       ".scale_vec_" # count # "x", true>;

def NVTcgen05DefaultScaling : NVTcgen05Scaling<0, "", "", false>;
def NVTcgen05Block16 : NVTcgen05Block<0, 16>;
def NVTcgen05Block32 : NVTcgen05Block<1, 32>;
def NVTcgen05ScaleVec1 : NVTcgen05ScaleVec<2, 1>;
def NVTcgen05ScaleVec2 : NVTcgen05ScaleVec<3, 2>;
def NVTcgen05ScaleVec4 : NVTcgen05ScaleVec<4, 4>;

//  packed: two 4-bit elements share a byte.
class NVTcgen05ScaledKind<int index, string name, int ptx, bit packed,
                          list<NVTcgen05Scaling> scalings>
    : NVImplied<"kind", NVCase<index, ".kind::" # name, name>,
                NVTcgen05KindDoc> {
  string Keyword = name;
  int PTX = ptx;
  bit Packed = packed;
  list<NVTcgen05Scaling> Scalings = scalings;
}

defvar NVTcgen05ScaledKinds = [
  NVTcgen05ScaledKind<0, "mxf8f6f4", 86, false,
                      [NVTcgen05DefaultScaling, NVTcgen05Block32,
                       NVTcgen05ScaleVec1]>,
  NVTcgen05ScaledKind<1, "mxf4", 86, true,
                      [NVTcgen05DefaultScaling, NVTcgen05Block32,
                       NVTcgen05ScaleVec2]>,
  NVTcgen05ScaledKind<2, "mxf4nvf4", 87, true,
                      [NVTcgen05Block16, NVTcgen05Block32, NVTcgen05ScaleVec2,
                       NVTcgen05ScaleVec4]>
];

foreach source = NVTcgen05MmaSources in {
  defvar operation = NVTcgen05MmaOperation<
      "tcgen05.mma" # source.Sp # ".block_scale",
      "Starts D = (A * scale_a) * (B * scale_b) + D", source,
      ["cta_group", "scaling", "collector"], ["scale_a", "scale_b"]>;

  foreach kind = NVTcgen05ScaledKinds in
  foreach scaling = kind.Scalings in {
    defvar is_block = !not(!or(scaling.PerRow, !empty(scaling.Suffix)));
    defvar is_specific = !or(scaling.PerRow, !and(source.Sparse, kind.Packed));

    let Upstream = !not(scaling.PerRow) in
    def : NVForm<
        operation,
        "tcgen05.mma" # source.Intrinsic # "." # kind.Keyword # ".block_scale" #
            scaling.Suffix,
        [],
        NVTcgen05MmaInputs<source>.ret #
            [NVPointer<"scale_a", NVTensorMemory, "r", "A's scale factors.">,
             NVPointer<"scale_b", NVTensorMemory, "r", "B's scale factors.">,
             NVTcgen05Group, NVTcgen05Collector<"A">, kind] # scaling.Operands,
        "tcgen05.mma" # source.Sp # "<cta_group><kind>.block_scale" #
            scaling.Syntax # ".collector::a<collector>" # source.Syntax #
            ", [$scale_a], [$scale_b], $enable_d",
        [NVNeeds<!if(is_block, 88, kind.PTX),
                 targets = !if(is_specific, NVTcgen05Specific,
                               NVTcgen05Needs[0].Targets)>]>;
  }
}

//===----------------------------------------------------------------------===//
// Weight-stationary
//===----------------------------------------------------------------------===//

def NVTcgen05Buffer
    : NVChoice<"buffer", !foreach(i, !range(4), NVCase<i, "b" # i>),
               "The collector's buffer for B.", default = 0>;
def NVTcgen05ZeroColumns
    : NVReg<"zero_columns", NVI64,
            "The descriptor of the columns of B to take as zero.">;

foreach source = NVTcgen05MmaSources in {
  defvar operation = NVTcgen05MmaOperation<
      "tcgen05.mma.ws" # source.Sp, "Starts a weight-stationary D = A * B + D",
      source, ["collector", "buffer", "zero_columns"]>;

  foreach masked = [0, 1] in
    def : NVUpstreamForm<
        operation,
        "tcgen05.mma.ws" # source.Intrinsic # !if(masked, ".zero_col_mask", ""),
        [],
        NVTcgen05MmaInputs<source>.ret #
            !if(masked, [NVTcgen05ZeroColumns], []<NVOperand>) #
            [NVTcgen05Kind, NVTcgen05Buffer, NVTcgen05Collector<"B">],
        "tcgen05.mma.ws" # source.Sp #
            ".cta_group::1<kind>.collector::<buffer><collector>" #
            source.Syntax # ", $enable_d" # !if(masked, ", $zero_columns", ""),
        NVTcgen05KindNeeds>;
}
