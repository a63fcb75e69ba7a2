//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Tensor maps: the 128-byte objects that describe a tensor to TMA. Prefetching
// one, editing its fields, and publishing the edits.
//
//===----------------------------------------------------------------------===//

class NVTensorMap<NVType space, string access, bit overloaded = false>
    : NVPointer<"map", space, access, "The tensor map.", 64, overloaded>;

//===----------------------------------------------------------------------===//
// Prefetch
//===----------------------------------------------------------------------===//

def NVTensorMapPrefetch
    : NVOperation<"prefetch_tensormap",
                  "Prefetches a tensor map into TMA's cache.", ["map"],
                  memory = NVOperandMemory, convergent = false>;

class NVTensorMapPrefetchForm<NVType space, string suffix>
    : NVUpstreamForm<NVTensorMapPrefetch, "prefetch.tensormap", [],
                     [NVTensorMap<space, "r", overloaded = true>],
                     "prefetch" # suffix # ".tensormap [$map]",
                     [NVNeeds<80, 90>]>;

// The builtin gives the first. Address space inference finds the others.
def : NVTensorMapPrefetchForm<NVGeneric, "">;
def : NVTensorMapPrefetchForm<NVType<"constant_ptr", 64, "Pointer", space = 4>,
                              ".const">;
def : NVTensorMapPrefetchForm<NVType<"param_ptr", 64, "Pointer", space = 101>,
                              ".param">;

//===----------------------------------------------------------------------===//
// tensormap.replace
//===----------------------------------------------------------------------===//

defvar NVTensorMapBlackwell = NVFamily100 # NVFamily110 # NVFamily120;

// A field of a tensor map. `operands` end with the new value.
class NVTensorMapField<string name, string what, list<NVOperand> operands,
                       list<NVNeeds> needs = []> {
  string Name = name;
  string What = what;
  list<NVOperand> Operands = operands;
  list<NVNeeds> Needs = needs;
}

def NVTensorMapDim
    : NVImm<"dim", NVI32, NVRange<0, 4>, "The dimension; 0 is the innermost.">;

class NVTensorMapChoice<list<string> keywords, string doc>
    : NVChoice<"value", NVKeywords<keywords>.Cases, doc>;

defvar NVTensorMapPackedTypes = ["b4x16", "b4x16_p64", "b6x16_p32"];

defvar NVTensorMapFields = [
  NVTensorMapField<"global_address", "the tensor's address",
      [NVReg<"value", NVB64, "The address in global memory, as an integer.">]>,
  NVTensorMapField<"rank", "the tensor's rank",
      [NVReg<"value", NVI32, "The number of dimensions, less one.",
             NVRange<0, 4>>]>,
  NVTensorMapField<"global_dim", "one extent of the tensor",
      [NVTensorMapDim, NVReg<"value", NVI32, "The extent, in elements.">]>,
  NVTensorMapField<"global_stride", "one stride of the tensor",
      [NVTensorMapDim,
       NVReg<"value", NVI64, "The stride of dimension `dim` + 1, in bytes.",
             NVRange<0, 0xfffffffff0, 16>>]>,
  NVTensorMapField<"box_dim", "one extent of the box that is copied",
      [NVTensorMapDim,
       NVReg<"value", NVI32, "The extent, in elements.", NVRange<1, 256>>]>,
  NVTensorMapField<"element_stride", "one step of the walk through the box",
      [NVTensorMapDim,
       NVReg<"value", NVI32, "The step, in elements.", NVRange<1, 8>>]>,
  NVTensorMapField<"elemtype", "the element type",
      [NVTensorMapChoice<["u8", "u16", "u32", "s32", "u64", "s64", "f16", "f32",
                          "f32.ftz", "f64", "bf16", "tf32", "tf32.ftz"] #
                             NVTensorMapPackedTypes,
                         "The type.">],
      [NVNeeds<87, targets = NVTensorMapBlackwell,
               when = [NVIs<"value", keywords = NVTensorMapPackedTypes>]>]>,
  NVTensorMapField<"interleave_layout", "the interleaving",
      [NVTensorMapChoice<["none", "16B", "32B"], "The interleaving.">]>,
  NVTensorMapField<"swizzle_mode", "the swizzle",
      [NVTensorMapChoice<["none", "32B", "64B", "128B", "96B"],
                         "The width of the swizzle.">],
      [NVNeeds<88, targets = ["sm_103a"],
               when = [NVIs<"value", keywords = ["96B"]>]>]>,
  NVTensorMapField<"swizzle_atomicity", "the unit of the swizzle",
      [NVTensorMapChoice<["16B", "32B", "32B_flip_8B", "64B"],
                         "The size of the pieces that are permuted.">],
      [NVNeeds<86, targets = NVTensorMapBlackwell>]>,
  NVTensorMapField<"fill_mode", "what is read outside the tensor",
      [NVTensorMapChoice<["zero", "nan"], "The value of such elements.">]>
];

class NVTensorMapReplace<NVTensorMapField entry, NVType space, NVCase case>
    : NVUpstreamForm<
          NVOperation<"tensormap_replace_" # entry.Name,
                      "Sets " # entry.What # " in a tensor map.",
                      ["map"] # !foreach(o, entry.Operands, o.Name),
                      ["space"], NVEffect<"Issue", "TensormapProxy">,
                      memory = NVOperandMemory, convergent = false>,
          "tensormap.replace." # !subst("_", ".", entry.Name), [],
          !listconcat([NVTensorMap<space, "w", overloaded = true>,
                       NVImplied<"space", case, "Where the tensor map is.",
                                 default = 0>],
                      entry.Operands),
          "tensormap.replace.tile." # entry.Name # "<space>.b1024.b" #
              !foldl(0, entry.Operands, width, o, o.Type.Bits) # " [$map], " #
              !interleave(!foreach(o, entry.Operands, "$" # o.Name), ", "),
          [NVNeeds<83, targets = NVHopper # NVTensorMapBlackwell>] #
              entry.Needs>;

foreach entry = NVTensorMapFields in {
  def : NVTensorMapReplace<entry, NVGeneric, NVCase<0, "", "generic">>;
  def : NVTensorMapReplace<entry, NVGlobal, NVCase<1, ".global", "global">>;
  def : NVTensorMapReplace<entry, NVShared,
                           NVCase<3, ".shared::cta", "shared">>;
}

//===----------------------------------------------------------------------===//
// tensormap.cp_fenceproxy
//===----------------------------------------------------------------------===//

def NVTensorMapPublish
    : NVOperation<"tensormap_cp_fenceproxy",
                  "Copies a tensor map from shared to global memory and "
                  "releases it to TMA. The whole warp must call it.",
                  ["dst", "src", "scope"],
                  effect = NVEffect<"Fence", "TensormapProxy">>;

foreach scope = NVScopes in
  def : NVForm<
      NVTensorMapPublish,
      "tensormap.cp_fenceproxy.global.shared.tensormap_generic.release" #
          scope.Spelling # ".sync.aligned",
      [],
      [NVPointer<"dst", NVGlobal, "w", "The tensor map to write.", align = 64>,
       NVPointer<"src", NVShared, "r", "The tensor map to copy.", align = 64>,
       NVChoice<"size", [NVCase<128>], "The size of a tensor map.",
                default = 128>,
       NVImplied<"scope", scope, "The threads that may then acquire it.">],
      "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release"
      "<scope>.sync.aligned [$dst], [$src], $size",
      [NVNeeds<83, 90>]>;
