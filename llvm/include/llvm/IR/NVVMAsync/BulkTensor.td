//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cp.async.bulk.tensor: TMA's prefetches, loads, stores and reductions of a box
// of the tensor that a tensor map describes.
//
//===----------------------------------------------------------------------===//

def NVBulkTensorBlackwell : NVNeeds<86, targets = NVFamily100 # NVFamily110>;

def NVBulkTensorMap : NVTensorMap<NVGeneric, "r">;
def NVBulkTensorSrc : NVBulkSrc<NVShared, align = 128>;
class NVBulkTensorDst<NVType space> : NVBulkDst<space, align = 128>;

//===----------------------------------------------------------------------===//
// Modes
//===----------------------------------------------------------------------===//

// A way to walk a tensor of some rank.
//  mode:      its number and its spelling in PTX, which is also its keyword.
//  name:      its part of an intrinsic's name.
//  needs:     what it needs beyond TMA itself.
//  cta_needs: the same, for a load into this CTA's shared memory.
class NVBulkTensorMode<int value, string mode, int rank, int coords = rank,
                       int offsets = 0, list<NVNeeds> needs = [],
                       list<NVNeeds> cta_needs = needs,
                       string name = !subst("::", ".", mode)> {
  string Name = name # "." # rank # "d";
  string Rank = "." # rank # "d";
  list<NVOperand> Operands = !listconcat(
      [NVBulkTensorMap,
       NVImplied<"mode", NVCase<value, "." # mode, mode>,
                 "How the box is chosen and laid out.", default = 0>,
       NVList<"coords", NVI32, coords,
              "The box's first element, innermost dimension first; there are "
              "as many as the rank. To gather or scatter, a column and four "
              "rows.">],
      !if(offsets,
          [NVList<"offsets", NVI16, offsets,
                  "For im2col, the offset in each spatial dimension: two fewer "
                  "than the rank. For im2col::w, the halo and the offset.">],
          []<NVOperand>));
  string Offsets = !if(offsets, ", {$offsets}", "");
  list<NVNeeds> Needs = NVBulkNeeds # needs;
  list<NVNeeds> CtaNeeds = [NVNeeds<86, 90>] # cta_needs;
}

defvar NVBulkTensorTiles =
    !foreach(rank, !range(1, 6), NVBulkTensorMode<0, "tile", rank>);

defvar NVBulkTensorLoadModes = !listconcat(
    NVBulkTensorTiles,
    [NVBulkTensorMode<1, "tile::gather4", 2, coords = 5,
                      needs = [NVBulkTensorBlackwell],
                      cta_needs = [NVNeeds<sm = 100>]>],
    !listflatten(!foreach(rank, !range(3, 6), [
      NVBulkTensorMode<2, "im2col", rank, offsets = !sub(rank, 2)>,
      NVBulkTensorMode<3, "im2col::w", rank, offsets = 2,
                       needs = [NVBulkTensorBlackwell],
                       cta_needs = [NVNeeds<sm = 100>]>,
      NVBulkTensorMode<4, "im2col::w::128", rank, offsets = 2,
                       needs = [NVBulkTensorBlackwell]>
    ])));

defvar NVBulkTensorReduceModes =
    NVBulkTensorTiles #
    !foreach(rank, !range(3, 6),
             NVBulkTensorMode<2, "im2col_no_offs", rank, name = "im2col">);

defvar NVBulkTensorStoreModes =
    NVBulkTensorReduceModes #
    [NVBulkTensorMode<1, "tile::scatter4", 2, coords = 5,
                      needs = [NVBulkTensorBlackwell]>];

//===----------------------------------------------------------------------===//
// Prefetch and loads
//===----------------------------------------------------------------------===//

def NVBulkTensorPrefetch
    : NVBulkOperation<"cp_async_bulk_prefetch_tensor",
                      "Starts to prefetch a box of a tensor into L2.",
                      ["map", "coords"], ["cache_hint", "mode", "offsets"]>;

def NVBulkTensorLoad
    : NVBulkOperation<"cp_async_bulk_tensor_g2s",
                      "Starts a copy of a box of a tensor to the shared memory "
                      "of any CTAs of the cluster.",
                      ["dst", "map", "coords", "mbar"],
                      ["cta_mask", "cache_hint", "cta_group", "mode",
                       "offsets"],
                      NVBulkSignals>;

def NVBulkTensorLoadCta
    : NVBulkOperation<"cp_async_bulk_tensor_g2s_cta",
                      "Starts a copy of a box of a tensor to this CTA's shared "
                      "memory.",
                      ["dst", "map", "coords", "mbar"],
                      ["cache_hint", "cta_group", "mode", "offsets"],
                      NVBulkSignals>;

defvar NVBulkTensorGroups =
    [NVCase<1, ".cta_group::1">, NVCase<2, ".cta_group::2">];
defvar NVBulkTensorGroupDoc =
    "2 if the mbarrier may be in the peer of the destination's CTA, 1 if not, "
    "or 0 for no qualifier, which acts as 1.";
def NVBulkTensorGroupNeeds
    : NVNeeds<NVBulkTensorBlackwell.PTX,
              targets = NVBulkTensorBlackwell.Targets,
              when = [NVIs<"cta_group", [1, 2]>]>;

foreach mode = NVBulkTensorLoadModes in {
  def : NVUpstreamForm<
      NVBulkTensorPrefetch, "cp.async.bulk.tensor.prefetch." # mode.Name, [],
      mode.Operands # [NVCacheHint, NVHasCacheHint],
      "cp.async.bulk.prefetch.tensor" # mode.Rank #
          ".L2.global<mode><has_cache_hint> [$map, {$coords}]" # mode.Offsets #
          ", $cache_hint",
      mode.Needs>;

  defvar opcode = "cp.async.bulk.tensor" # mode.Rank;
  defvar source = ".global<mode>.mbarrier::complete_tx::bytes";
  defvar arguments = " [$dst], [$map, {$coords}], [$mbar]" # mode.Offsets;

  def : NVUpstreamForm<
      NVBulkTensorLoad, "cp.async.bulk.tensor.g2s." # mode.Name, [],
      !listconcat([NVBulkTensorDst<NVCluster>, NVMbarrier], mode.Operands,
                  [NVCtaMask, NVCacheHint, NVHasCtaMask, NVHasCacheHint,
                   NVChoice<"cta_group", [NVCase<0>] # NVBulkTensorGroups,
                            NVBulkTensorGroupDoc, default = 0>]),
      opcode # ".shared::cluster" # source #
          "<has_cta_mask><has_cache_hint><cta_group>" # arguments #
          ", $cta_mask, $cache_hint",
      mode.Needs # [NVBulkTensorGroupNeeds]>;

  defvar cta_name = "cp.async.bulk.tensor.g2s.cta." # mode.Name;
  defvar cta_syntax = opcode # ".shared::cta" # source #
                      "<has_cache_hint><cta_group>" # arguments #
                      ", $cache_hint";

  def : NVUpstreamForm<
      NVBulkTensorLoadCta, cta_name, [],
      !listconcat([NVBulkTensorDst<NVShared>, NVMbarrier], mode.Operands,
                  [NVCacheHint, NVHasCacheHint,
                   NVImplied<"cta_group", NVCase<0>, NVBulkTensorGroupDoc,
                             default = 0>]),
      cta_syntax, mode.CtaNeeds>;

  def : NVForm<
      NVBulkTensorLoadCta, cta_name # ".cta_group", [],
      !listconcat([NVBulkTensorDst<NVShared>, NVClusterMbarrier], mode.Operands,
                  [NVCacheHint, NVHasCacheHint,
                   NVChoice<"cta_group", NVBulkTensorGroups,
                            NVBulkTensorGroupDoc>]),
      cta_syntax, [NVBulkTensorBlackwell]>;
}

//===----------------------------------------------------------------------===//
// Stores and reductions
//===----------------------------------------------------------------------===//

def NVBulkTensorStore
    : NVBulkOperation<"cp_async_bulk_tensor_s2g",
                      "Starts a copy from shared memory to a box of a tensor.",
                      ["map", "coords", "src"], ["cache_hint", "mode"],
                      NVBulkJoinsGroup>;

def NVBulkTensorReduce
    : NVBulkOperation<"cp_reduce_async_bulk_tensor",
                      "Starts a reduction from shared memory into a box of a "
                      "tensor, whose map gives the element type.",
                      ["map", "coords", "src", "op"], ["cache_hint", "mode"],
                      NVBulkJoinsGroup>;

class NVBulkTensorWrite<NVOperation operation, string name, string opcode,
                        NVBulkTensorMode mode, list<NVOperand> op = []>
    : NVUpstreamForm<
          operation, "cp.async.bulk.tensor." # name # "." # mode.Name, [],
          !listconcat([NVBulkTensorSrc], mode.Operands, op,
                      [NVCacheHint, NVHasCacheHint]),
          opcode # mode.Rank # ".global.shared::cta" #
              !if(!empty(op), "", "<op>") #
              "<mode>.bulk_group<has_cache_hint> "
              "[$map, {$coords}], [$src], $cache_hint",
          mode.Needs>;

foreach mode = NVBulkTensorStoreModes in
  def : NVBulkTensorWrite<NVBulkTensorStore, "s2g", "cp.async.bulk.tensor",
                          mode>;

foreach op = NVBulkReductions in
foreach mode = NVBulkTensorReduceModes in
  def : NVBulkTensorWrite<NVBulkTensorReduce, "reduce" # op.Spelling,
                          "cp.reduce.async.bulk.tensor", mode,
                          [NVImplied<"op", op, NVBulkReductionDoc>]>;
