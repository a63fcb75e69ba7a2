//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// tcgen05: Blackwell's tensor memory. Allocating it, moving data to and from
// it, and waiting for that.
//
//===----------------------------------------------------------------------===//

defvar NVTcgen05Needs = [NVNeeds<86, targets = NVFamily100 # NVFamily110>];

// The targets with the features that a family does not share.
defvar NVTcgen05Specific = ["sm_100a", "sm_101a", "sm_103a", "sm_110a"];

defvar NVTcgen05GroupDoc =
    "2 if a pair of CTAs works together, or else 1. A kernel uses only one.";

def NVTcgen05Group
    : NVChoice<"cta_group",
               [NVCase<1, ".cta_group::1">, NVCase<2, ".cta_group::2">],
               NVTcgen05GroupDoc, default = 1>;

// The same operand, for the intrinsics that have it in their names.
class NVTcgen05NamedGroup<int size>
    : NVImplied<"cta_group", NVTcgen05Group.Cases[!sub(size, 1)],
                NVTcgen05GroupDoc, default = 1> {
  string Suffix = ".cg" # size;
}
defvar NVTcgen05Groups = [NVTcgen05NamedGroup<1>, NVTcgen05NamedGroup<2>];

// A bool, false by default, that an intrinsic has in its name.
class NVTcgen05NamedFlag<string name, int value, string doc>
    : NVImplied<name, NVCase<value>, doc, default = 0, type = NVPred>;

class NVTcgen05Address<string access>
    : NVPointer<"taddr", NVTensorMemory, access,
                "The address in tensor memory: the lane in the high 16 bits, "
                "and the column in the low.">;

//===----------------------------------------------------------------------===//
// Allocation
//===----------------------------------------------------------------------===//

def NVTcgen05Columns : NVReg<"columns", NVI32, "The number of columns."> {
  let Cases = !foreach(i, !range(5, 10), NVCase<!shl(1, i)>);
}

def NVTcgen05Alloc
    : NVOperation<"tcgen05_alloc",
                  "Allocates columns of tensor memory for the CTA, and blocks "
                  "the warp until there are enough.",
                  ["dst", "columns"], ["cta_group", "generic"],
                  NVEffect<"Allocate", "TensorCore">>;
def NVTcgen05Dealloc
    : NVOperation<"tcgen05_dealloc", "Frees columns of tensor memory.",
                  ["taddr", "columns"], ["cta_group"],
                  NVEffect<"Free", "TensorCore">>;
def NVTcgen05Relinquish
    : NVOperation<"tcgen05_relinquish_alloc_permit",
                  "Promises that the CTA will allocate no more tensor memory.",
                  optional = ["cta_group"], memory = NVHiddenState>;

foreach group = NVTcgen05Groups in {
  foreach generic = [0, 1] in
    def : NVUpstreamForm<
        NVTcgen05Alloc,
        "tcgen05.alloc" # !if(generic, "", ".shared") # group.Suffix, [],
        [NVPointer<"dst", !if(generic, NVGeneric, NVShared), "w",
                   "The word of shared memory that receives the address.",
                   align = 4>,
         NVTcgen05Columns, group,
         NVTcgen05NamedFlag<"generic", generic,
                            "Leaves `dst` a generic address.">],
        "tcgen05.alloc<cta_group>.sync.aligned" #
            !if(generic, "", ".shared::cta") # ".b32 [$dst], $columns",
        NVTcgen05Needs>;

  def : NVUpstreamForm<
      NVTcgen05Dealloc, "tcgen05.dealloc" # group.Suffix, [],
      [NVTcgen05Address<"w">, NVTcgen05Columns, group],
      "tcgen05.dealloc<cta_group>.sync.aligned.b32 $taddr, $columns",
      NVTcgen05Needs>;

  def : NVUpstreamForm<
      NVTcgen05Relinquish, "tcgen05.relinq.alloc.permit" # group.Suffix, [],
      [group], "tcgen05.relinquish_alloc_permit<cta_group>.sync.aligned",
      NVTcgen05Needs>;
}

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

// What a warp accesses at once. An instruction repeats it along the columns.
//  registers: how many each thread has for one repeat.
//  reduces:   tcgen05.ld.red has this shape.
//  split:     the two halves of the warp have different addresses.
class NVTcgen05Shape<int index, string name, int registers = 1,
                     bit reduces = false, bit split = false>
    : NVImplied<"shape", NVCase<index, "." # name, name>,
                "The lanes and bits of one access."> {
  string Keyword = name;
  int Registers = registers;
  bit Reduces = reduces;
  list<NVOperand> Split =
      !if(split,
          [NVImm<"half_split", NVI64, NVRange<-2147483648, 2147483647>,
                 "For 16x32bx2, what threads 16 to 31 add to `taddr`.">],
          []<NVOperand>);
  string Address = "[$taddr]" # !if(split, ", $half_split", "");
}

defvar NVTcgen05Shapes = [
  NVTcgen05Shape<0, "32x32b", reduces = true>,
  NVTcgen05Shape<1, "16x64b">,
  NVTcgen05Shape<2, "16x128b", registers = 2>,
  NVTcgen05Shape<3, "16x256b", registers = 4>,
  NVTcgen05Shape<4, "16x32bx2", reduces = true, split = true>
];

class NVTcgen05Data<NVType type, int length>
    : NVVector<"data", type, [NVCase<length>],
               "This thread's registers. Their number gives the repeat count.">;

def NVTcgen05Ld
    : NVOperation<"tcgen05_ld",
                  "Starts a warp's load from tensor memory into registers.",
                  ["shape", "data", "taddr"], ["pack", "half_split"],
                  NVEffect<"Issue", "TensorLoad">, NVOperandMemory>;
def NVTcgen05LdRed
    : NVOperation<"tcgen05_ld_red",
                  "Starts a warp's load from tensor memory, and returns the "
                  "least or greatest value that this thread loads.",
                  ["shape", "op", "type", "data", "taddr"],
                  ["abs", "nan", "half_split"],
                  NVEffect<"Issue", "TensorLoad">, NVOperandMemory>;
def NVTcgen05St
    : NVOperation<"tcgen05_st",
                  "Starts a warp's store from registers to tensor memory.",
                  ["shape", "taddr", "data"], ["unpack", "half_split"],
                  NVEffect<"Issue", "TensorStore">, NVOperandMemory>;

def NVTcgen05Pack
    : NVFlag<"pack", "Fills each register from the low halves of two columns.",
             ".pack::16b">;
def NVTcgen05Unpack
    : NVFlag<"unpack", "Spreads each register over two columns, 16 bits each.",
             ".unpack::16b">;

def NVTcgen05ReduceOp : NVChoice<"op", NVKeywords<["min", "max"]>.Cases,
                                 "The reduction.">;
defvar NVTcgen05FloatFlags = [
  NVFlag<"abs", "Compares absolute values. For f32 only.", ".abs">,
  NVFlag<"nan", "Gives NaN if any value is NaN. For f32 only.", ".NaN">
];

// The type that tcgen05.ld.red compares. `suffix` ends the intrinsic's name.
class NVTcgen05ReduceType<int index, string name, NVType type, string suffix>
    : NVImplied<"type", NVCase<index, "." # name, name>,
                "The type of the values."> {
  NVType Element = type;
  string Suffix = suffix;
  list<NVOperand> Flags = !foreach(f, NVTcgen05FloatFlags,
      !if(!eq(type, NVF32), !cast<NVOperand>(f),
          !cast<NVOperand>(NVTcgen05NamedFlag<f.Name, 0, f.Doc>)));
}

// LLVM 23 names the unsigned form .i32, and has no signed one.
defvar NVTcgen05ReduceTypes = [NVTcgen05ReduceType<0, "f32", NVF32, ".f32">,
                               NVTcgen05ReduceType<1, "u32", NVI32, ".i32">,
                               NVTcgen05ReduceType<2, "s32", NVS32, ".s32">];

foreach shape = NVTcgen05Shapes in
foreach repeat = !filter(n, [1, 2, 4, 8, 16, 32, 64, 128],
                         !le(!mul(n, shape.Registers), 128)) in {
  defvar size = "." # shape.Keyword # ".x" # repeat;
  defvar data = NVTcgen05Data<NVB32, !mul(repeat, shape.Registers)>;
  defvar source = [shape, NVTcgen05Address<"r">] # shape.Split;

  def : NVUpstreamForm<
      NVTcgen05Ld, "tcgen05.ld" # size, [data], source # [NVTcgen05Pack],
      "tcgen05.ld.sync.aligned" # size # "<pack>.b32 {$data}, " # shape.Address,
      NVTcgen05Needs>;

  def : NVUpstreamForm<
      NVTcgen05St, "tcgen05.st" # size, [],
      [shape, NVTcgen05Address<"w">] # shape.Split # [data, NVTcgen05Unpack],
      "tcgen05.st.sync.aligned" # size # "<unpack>.b32 " # shape.Address #
          ", {$data}",
      NVTcgen05Needs>;

  if !and(shape.Reduces, !gt(repeat, 1)) then
    foreach type = NVTcgen05ReduceTypes in
      def : NVForm<
          NVTcgen05LdRed, "tcgen05.ld.red" # size # type.Suffix,
          [NVTcgen05Data<type.Element, repeat>,
           NVReg<"reduced", type.Element, "The least or greatest value.">],
          source # [NVTcgen05ReduceOp, type] # type.Flags,
          "tcgen05.ld.red.sync.aligned" # size #
              "<op><abs><nan><type> {$data}, $reduced, " # shape.Address,
          [NVNeeds<88, targets = ["sm_103a", "sm_103f"] # NVFamily110>]>;
}

//===----------------------------------------------------------------------===//
// Copies and shifts
//===----------------------------------------------------------------------===//

def NVTcgen05Cp
    : NVOperation<"tcgen05_cp",
                  "Starts a copy from shared memory to tensor memory.",
                  ["shape", "taddr", "desc"], ["cta_group", "format"],
                  NVEffect<"Issue", "TensorCore">>;
def NVTcgen05Shift
    : NVOperation<"tcgen05_shift_down",
                  "Starts moving a matrix in tensor memory down by one row.",
                  ["taddr"], ["cta_group"], NVEffect<"Issue", "TensorCore">,
                  NVOperandMemory>;

defvar NVTcgen05CopyShapes =
    NVKeywords<["128x256b", "4x256b", "128x128b", "64x128b.warpx2::02_13",
                "64x128b.warpx2::01_23", "32x128b.warpx4"]>.Cases;
defvar NVTcgen05CopyFormats = [NVCase<0, "", "none">,
                               NVCase<1, ".b8x16.b6x16_p32", "b6x16_p32">,
                               NVCase<2, ".b8x16.b4x16_p64", "b4x16_p64">];

foreach group = NVTcgen05Groups in {
  foreach shape = NVTcgen05CopyShapes in
  foreach format = NVTcgen05CopyFormats in
    def : NVUpstreamForm<
        NVTcgen05Cp,
        "tcgen05.cp." # !subst("::", "_", !subst(".", "_", shape.Keyword)) #
            !if(format.Value, "." # format.Keyword, "") # group.Suffix,
        [],
        [NVTcgen05Address<"w">,
         NVMatrixDescriptor<"desc", "tcgen05.desc",
                            "The descriptor of the source.">,
         group,
         NVImplied<"shape", shape,
                   "The lanes and bits to copy, and which warps share them.">,
         NVImplied<"format", format,
                   "The packed 6-bit or 4-bit format to widen to bytes.",
                   default = 0>],
        "tcgen05.cp<cta_group><shape><format> [$taddr], $desc", NVTcgen05Needs>;

  def : NVUpstreamForm<NVTcgen05Shift, "tcgen05.shift.down" # group.Suffix, [],
                       [NVTcgen05Address<"rw">, group],
                       "tcgen05.shift<cta_group>.down [$taddr]",
                       [NVNeeds<86, targets = NVTcgen05Specific>]>;
}

//===----------------------------------------------------------------------===//
// Commit, wait and fence
//===----------------------------------------------------------------------===//

def NVTcgen05Commit
    : NVOperation<"tcgen05_commit",
                  "Arrives on an mbarrier when this thread's earlier MMAs, "
                  "copies and shifts are done.",
                  ["mbar"], ["cta_group", "cta_mask"],
                  NVEffect<"Commit", "TensorCore">>;

// The builtin converts its pointer, so it never reaches the generic forms.
foreach generic = [0, 1] in
foreach multicast = [0, 1] in
foreach group = NVTcgen05Groups in
  def : NVUpstreamForm<
      NVTcgen05Commit,
      "tcgen05.commit" # !if(multicast, ".mc", "") #
          !if(generic, "", ".shared") # group.Suffix,
      [],
      [NVPointer<"mbar", !if(generic, NVGeneric, NVShared), "rw",
                 NVMbarrier.Doc, NVMbarrier.Align>, group] #
          !if(multicast, [NVCtaMask], []<NVOperand>),
      "tcgen05.commit<cta_group>.mbarrier::arrive::one" #
          !if(generic, "", ".shared::cluster") #
          !if(multicast, ".multicast::cluster.b64 [$mbar], $cta_mask",
              ".b64 [$mbar]"),
      NVTcgen05Needs>;

class NVTcgen05Wait<string access, string accesses, string queue>
    : NVUpstreamForm<
          NVOperation<"tcgen05_wait_" # access,
                      "Waits for this thread's " # accesses # " tensor memory.",
                      effect = NVEffect<"Wait", queue>>,
          "tcgen05.wait." # access, [], [],
          "tcgen05.wait::" # access # ".sync.aligned", NVTcgen05Needs>;

def : NVTcgen05Wait<"ld", "loads from", "TensorLoad">;
def : NVTcgen05Wait<"st", "stores to", "TensorStore">;

class NVTcgen05Fence<string side, string summary>
    : NVUpstreamForm<
          NVOperation<"tcgen05_fence_" # side # "_thread_sync", summary,
                      effect = NVEffect<"Fence", "TensorCore">,
                      convergent = false>,
          "tcgen05.fence." # side # ".thread.sync", [], [],
          "tcgen05.fence::" # side # "_thread_sync", NVTcgen05Needs>;

def : NVTcgen05Fence<"before", "Orders earlier tcgen05 operations before a "
                               "later signal to other threads.">;
def : NVTcgen05Fence<"after", "Orders later tcgen05 operations after an "
                              "earlier wait for other threads.">;
