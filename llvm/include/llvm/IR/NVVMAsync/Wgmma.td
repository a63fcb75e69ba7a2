//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// wgmma: Hopper's warpgroup matrix multiply-accumulate, and its descriptors.
//
//===----------------------------------------------------------------------===//

defvar NVWgmmaNeeds = [NVNeeds<80, targets = NVHopper>];

//===----------------------------------------------------------------------===//
// Fence, commit and wait
//===----------------------------------------------------------------------===//

def : NVUpstreamForm<
    NVOperation<"wgmma_fence",
                "Orders earlier accesses to accumulators and A registers "
                "before the wgmmas that follow.",
                effect = NVEffect<"Fence", "Wgmma">>,
    "wgmma.fence.sync.aligned", [], [], "wgmma.fence.sync.aligned",
    NVWgmmaNeeds>;

def : NVUpstreamForm<
    NVOperation<"wgmma_commit_group",
                "Makes a group of the wgmmas issued since the last commit.",
                effect = NVEffect<"Commit", "Wgmma">>,
    "wgmma.commit_group.sync.aligned", [], [],
    "wgmma.commit_group.sync.aligned", NVWgmmaNeeds>;

def : NVUpstreamForm<
    NVOperation<"wgmma_wait_group",
                "Waits for all but the latest groups of wgmmas.", ["pending"],
                effect = NVEffect<"Wait", "Wgmma">>,
    "wgmma.wait_group.sync.aligned", [],
    [NVImm<"pending", NVI64, NVRange<0, 0x7fffffff>,
           "How many of the latest groups may still be in flight.">],
    "wgmma.wait_group.sync.aligned $pending", NVWgmmaNeeds>;

//===----------------------------------------------------------------------===//
// Shared-memory descriptors
//===----------------------------------------------------------------------===//

// A descriptor holds addresses and offsets in 14 bits, in units of 16 bytes.
def NVDescriptorOffsets : NVRange<0, 0x3fff0, 16>;

// What the descriptors of wgmma and tcgen05 have in common.
class NVDescriptorInputs<list<NVCase> swizzles, int default_swizzle = 0> {
  list<NVOperand> ret = [
    NVPointer<"matrix", NVShared, "", "The first element.", align = 16>,
    NVReg<"leading_offset", NVI32,
          "The leading-dimension offset in bytes, which depends on the "
          "[layout](../kernels.md#other-layouts).",
          NVDescriptorOffsets>,
    NVReg<"stride_offset", NVI32, "The stride-dimension offset, likewise.",
          NVDescriptorOffsets>,
    NVChoice<"swizzle", swizzles,
             "The width of the swizzle in bytes, or 0 for none.",
             default_swizzle>,
    NVReg<"base_offset", NVI32,
          "Bits 7 to 9 of the address at which the swizzle pattern starts, "
          "if that is not aligned to the whole pattern.",
          NVRange<0, 7>, default = 0>
  ];
}

defvar NVDescriptorFields = [
  NVField<"matrix", 0, 14, shift = 4>,
  NVField<"leading_offset", 16, 14, shift = 4>,
  NVField<"stride_offset", 32, 14, shift = 4>, NVField<"base_offset", 49, 3>
];

def NVDescriptor : NVReg<"desc", NVI64, "The descriptor.">;

class NVDescriptorOperation<string family, list<string> optional = []>
    : NVOperation<family # "_desc",
                  "Describes a matrix in shared memory to " # family # ".",
                  ["matrix", "leading_offset", "stride_offset"],
                  ["swizzle", "base_offset"] # optional>;

// The sum needs no mask: an address that stays inside shared memory never
// carries out of its field.
class NVDescriptorAdvance<string family>
    : NVBuilder<
          NVOperation<family # "_desc_advance",
                      "Moves a descriptor to another address in shared memory.",
                      ["desc", "bytes"]>,
          family # ".desc.advance",
          NVReg<"moved", NVI64, "The new descriptor.">,
          [NVReg<"desc", NVI64, "A descriptor.">,
           NVReg<"bytes", NVI32,
                 "The distance, which may be negative. Each result must "
                 "still be an address in shared memory.",
                 NVRange<!sub(0, 0x3fff0), 0x3fff0, 16>>],
          [NVField<"bytes", 0, 32, shift = 4>], base = "desc">;

def : NVBuilder<
    NVDescriptorOperation<"wgmma">, "wgmma.desc", NVDescriptor,
    NVDescriptorInputs<[NVCase<0>, NVCase<32, encoding = 3>,
                        NVCase<64, encoding = 2>,
                        NVCase<128, encoding = 1>]>.ret,
    NVDescriptorFields # [NVField<"swizzle", 62, 2>]>;

def : NVDescriptorAdvance<"wgmma">;

//===----------------------------------------------------------------------===//
// wgmma.mma_async
//===----------------------------------------------------------------------===//

// An accumulator of PTX type `name`, for each N in `columns`.
class NVWgmmaAccumulator<string name, NVType type, list<int> columns>
    : NVVector<"d", type, !foreach(n, columns, NVCase<!div(n, 2), "n" # n>),
               "The accumulator. The shape has twice as many columns as this "
               "has elements.", in_flight = true> {
  string PTXType = name;
}

def NVWgmmaF32 : NVWgmmaAccumulator<"f32", NVF32, !range(8, 257, 8)>;
def NVWgmmaF16 : NVWgmmaAccumulator<"f16", NVPackedF16, !range(8, 257, 8)>;
def NVWgmmaS32
    : NVWgmmaAccumulator<"s32", NVI32, [8, 16, 24] # !range(32, 257, 16)>;

def NVWgmmaA : NVVector<"a", NVI32, [NVCase<4>],
                        "This thread's fragment of A.", in_flight = true>;
def NVWgmmaDescA
    : NVMatrixDescriptor<"a_desc", "wgmma.desc", "The descriptor of A.">;
def NVWgmmaDescB
    : NVMatrixDescriptor<"b_desc", "wgmma.desc", "The descriptor of B.">;
def NVWgmmaMetadata
    : NVReg<"metadata", NVI32, "The positions of A's non-zero elements.">;
def NVWgmmaScaleD
    : NVReg<"scale_d", NVPred, "Whether to add to `d`, or else to replace it.">;
def NVWgmmaNegateA : NVFlag<"negate_a", "Negates A.", "-1", "1">;
def NVWgmmaNegateB : NVFlag<"negate_b", "Negates B.", "-1", "1">;
def NVWgmmaTransposeA : NVFlag<"transpose_a", "A is M-major.", "1", "0">;
def NVWgmmaTransposeB : NVFlag<"transpose_b", "B is N-major.", "1", "0">;
def NVWgmmaSatfinite
    : NVFlag<"satfinite", "Clamps the result in place of wrapping it.",
             ".satfinite">;

// Types of A and B that can be paired, and what they support.
//  selectors: how many sparsity selectors there are; 0 if there is no .sp.
class NVWgmmaKind<list<string> types, int k,
                  list<NVWgmmaAccumulator> accumulators, int selectors,
                  bit negate = false, bit transpose = false,
                  bit satfinite = false, int mixed_ptx = 0, string suffix = ""> {
  list<string> Types = types;
  int K = k;
  list<NVWgmmaAccumulator> Accumulators = accumulators;
  int Selectors = selectors;
  bit Negate = negate;
  bit Transpose = transpose;
  bit Satfinite = satfinite;
  int MixedPTX = mixed_ptx;
  string Suffix = suffix;
}

defvar NVWgmmaKinds = [
  NVWgmmaKind<["f16"], 16, [NVWgmmaF32, NVWgmmaF16], 2, negate = true,
              transpose = true>,
  NVWgmmaKind<["bf16"], 16, [NVWgmmaF32], 2, negate = true, transpose = true>,
  NVWgmmaKind<["tf32"], 8, [NVWgmmaF32], 2, negate = true>,
  NVWgmmaKind<["e4m3", "e5m2"], 32, [NVWgmmaF32, NVWgmmaF16], 1, negate = true>,
  NVWgmmaKind<["s8", "u8"], 32, [NVWgmmaS32], 1, satfinite = true,
              mixed_ptx = 84>,
  NVWgmmaKind<["b1"], 256, [NVWgmmaS32], 0, suffix = ".and.popc">
];

foreach kind = NVWgmmaKinds in
foreach sp = !if(kind.Selectors, ["", ".sp"], [""]) in
foreach source = ["ss", "rs"] in
foreach a = kind.Types in
foreach b = kind.Types in {
  defvar sparse = !not(!empty(sp));
  defvar shared_a = !eq(source, "ss");
  defvar name = "wgmma.mma_async" # sp # "." # source # "." # a # "." # b;

  defvar selector = NVImm<"selector", NVI32, NVRange<0, !sub(kind.Selectors, 1)>,
                          "Which threads of each four supply the metadata.">;
  defvar operands = !listconcat(
      !if(shared_a, [NVWgmmaDescA]<NVOperand>, [NVWgmmaA]<NVOperand>),
      [NVWgmmaDescB], !if(sparse, [NVWgmmaMetadata, selector], []<NVOperand>),
      [NVWgmmaScaleD]);
  defvar modifiers = !listconcat(
      !if(kind.Negate, [NVWgmmaNegateA, NVWgmmaNegateB], []<NVOperand>),
      !if(!and(kind.Transpose, shared_a), [NVWgmmaTransposeA], []<NVOperand>),
      !if(kind.Transpose, [NVWgmmaTransposeB], []<NVOperand>));
  defvar flags = modifiers # !if(kind.Satfinite, [NVWgmmaSatfinite], []<NVOperand>);

  defvar operation = NVOperation<
      !subst(".", "_", name),
      "Starts D = A * B + D for a warpgroup, with " #
          !if(sparse, "a sparse A", "A") # " in " #
          !if(shared_a, "shared memory.", "registers."),
      ["d"] # !foreach(o, operands, o.Name), !foreach(f, flags, f.Name),
      NVEffect<"Issue", "Wgmma">>;

  defvar ptx = !cond(!and(!ne(a, b), !gt(kind.MixedPTX, 0)) : kind.MixedPTX,
                     sparse : 82, true : 80);
  defvar arguments = !interleave(
      !listconcat(!foreach(o, operands, !if(o.InFlight, "{$a}", "$" # o.Name)),
                  !foreach(f, modifiers, "<" # f.Name # ">")), ", ");

  foreach d = kind.Accumulators in
    def : NVForm<operation, name, [d],
                 !listconcat([d]<NVOperand>, operands, flags),
                 "wgmma.mma_async" # sp # ".sync.aligned.m64<d>k" #
                     !if(sparse, !mul(kind.K, 2), kind.K) #
                     !if(kind.Satfinite, "<satfinite>.", ".") # d.PTXType #
                     "." # a # "." # b # kind.Suffix # " {$d}, " # arguments,
                 [NVNeeds<ptx, targets = NVHopper>]>;
}
