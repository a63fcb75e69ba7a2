//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cp.async.bulk and cp.reduce.async.bulk: TMA's copies and reductions of
// contiguous bytes, and the groups in which all bulk stores complete.
//
//===----------------------------------------------------------------------===//

defvar NVBulkNeeds = [NVNeeds<80, 90>];

// Loads and copies within the cluster signal an mbarrier. Writes to global
// memory join the next bulk group.
def NVBulkSignals : NVEffect<"Issue", "Mbarrier">;
def NVBulkJoinsGroup : NVEffect<"Issue", "Bulk">;

// One thread issues each of these by itself.
class NVBulkOperation<string name, string summary, list<string> required = [],
                      list<string> optional = [], NVEffect effect = NVNoEffect,
                      NVMemory memory = NVAnyMemory>
    : NVOperation<name, summary, required, optional, effect, memory,
                  convergent = false>;

class NVBulkDst<NVType space, string access = "w", int align = 16>
    : NVPointer<"dst", space, access, "The destination.", align>;
class NVBulkSrc<NVType space, int align = 16>
    : NVPointer<"src", space, "r", "The source.", align>;

def NVBulkSize : NVReg<"size", NVI32, "The size in bytes.",
                       NVRange<0, 0xffff0, 16>>;

//===----------------------------------------------------------------------===//
// Groups
//===----------------------------------------------------------------------===//

def : NVUpstreamForm<
    NVBulkOperation<"cp_async_bulk_commit_group",
                    "Makes a group of the bulk stores and reductions started "
                    "since the last commit.",
                    effect = NVEffect<"Commit", "Bulk">>,
    "cp.async.bulk.commit.group", [], [], "cp.async.bulk.commit_group",
    NVBulkNeeds>;

foreach read = ["", ".read"] in
  def : NVUpstreamForm<
      NVBulkOperation<"cp_async_bulk_wait_group" # !subst(".", "_", read),
                      "Waits until all but the latest bulk groups " #
                          !if(!empty(read), "are complete.",
                              "have read their sources."),
                      ["pending"], effect = NVEffect<"Wait", "Bulk">>,
      "cp.async.bulk.wait.group" # read, [], [NVCpAsyncPending],
      "cp.async.bulk.wait_group" # read # " $pending", NVBulkNeeds>;

//===----------------------------------------------------------------------===//
// Prefetch and loads
//===----------------------------------------------------------------------===//

def : NVUpstreamForm<
    NVBulkOperation<"cp_async_bulk_prefetch",
                    "Starts to prefetch bytes of global memory into L2.",
                    ["src", "size"], ["cache_hint"], memory = NVOperandMemory>,
    "cp.async.bulk.prefetch.L2", [],
    [NVBulkSrc<NVGlobal>, NVBulkSize, NVCacheHint, NVHasCacheHint],
    "cp.async.bulk.prefetch.L2.global<has_cache_hint> "
    "[$src], $size, $cache_hint",
    NVBulkNeeds>;

def : NVUpstreamForm<
    NVBulkOperation<"cp_async_bulk_g2s",
                    "Starts a copy of bytes from global memory to the shared "
                    "memory of any CTAs of the cluster.",
                    ["dst", "src", "size", "mbar"], ["cta_mask", "cache_hint"],
                    NVBulkSignals>,
    "cp.async.bulk.global.to.shared.cluster", [],
    [NVBulkDst<NVCluster>, NVMbarrier, NVBulkSrc<NVGlobal>, NVBulkSize,
     NVCtaMask, NVCacheHint, NVHasCtaMask, NVHasCacheHint],
    "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
    "<has_cta_mask><has_cache_hint> "
    "[$dst], [$src], $size, [$mbar], $cta_mask, $cache_hint",
    NVBulkNeeds>;

def NVBulkLoadCta
    : NVBulkOperation<"cp_async_bulk_g2s_cta",
                      "Starts a copy of bytes from global memory to this CTA's "
                      "shared memory.",
                      ["dst", "src", "size", "mbar"],
                      ["cache_hint", "ignore_left", "ignore_right"],
                      NVBulkSignals>;
defvar NVBulkLoadCtaOpcode =
    "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes"
    "<has_cache_hint>";
defvar NVBulkLoadCtaInputs =
    [NVBulkDst<NVShared>, NVMbarrier, NVBulkSrc<NVGlobal>, NVBulkSize];

def : NVUpstreamForm<
    NVBulkLoadCta, "cp.async.bulk.global.to.shared.cta", [],
    NVBulkLoadCtaInputs # [NVCacheHint, NVHasCacheHint],
    NVBulkLoadCtaOpcode # " [$dst], [$src], $size, [$mbar], $cache_hint",
    [NVNeeds<86, 90>]>;

class NVBulkIgnored<string side, string end>
    : NVReg<"ignore_" # side, NVI32,
            "How many bytes at the " # end # " of the source may be out of "
                "bounds. What is copied for them is undefined.",
            NVRange<0, 15>, default = 0>;

def : NVForm<
    NVBulkLoadCta, "cp.async.bulk.global.to.shared.cta.ignore_oob", [],
    NVBulkLoadCtaInputs # [NVBulkIgnored<"left", "start">,
                           NVBulkIgnored<"right", "end">, NVCacheHint,
                           NVHasCacheHint],
    NVBulkLoadCtaOpcode # ".ignore_oob [$dst], [$src], $size, "
        "$ignore_left, $ignore_right, [$mbar], $cache_hint",
    [NVNeeds<92, 90>]>;

//===----------------------------------------------------------------------===//
// Stores
//===----------------------------------------------------------------------===//

defvar NVBulkMultimemNeeds = [NVNeeds<91, 90>];

def NVBulkByteMask
    : NVReg<"byte_mask", NVI16, "Which of each 16 bytes to copy, a bit each.">;

def NVBulkStore
    : NVBulkOperation<"cp_async_bulk_s2g",
                      "Starts a copy of bytes from shared to global memory.",
                      ["dst", "src", "size"], ["cache_hint", "byte_mask"],
                      NVBulkJoinsGroup>;
defvar NVBulkStoreInputs =
    [NVBulkDst<NVGlobal>, NVBulkSrc<NVShared>, NVBulkSize];

def : NVUpstreamForm<
    NVBulkStore, "cp.async.bulk.shared.cta.to.global", [],
    NVBulkStoreInputs # [NVCacheHint, NVHasCacheHint],
    "cp.async.bulk.global.shared::cta.bulk_group<has_cache_hint> "
    "[$dst], [$src], $size, $cache_hint",
    NVBulkNeeds>;

def : NVUpstreamForm<
    NVBulkStore, "cp.async.bulk.shared.cta.to.global.bytemask", [],
    NVBulkStoreInputs # [NVCacheHint, NVHasCacheHint, NVBulkByteMask],
    "cp.async.bulk.global.shared::cta.bulk_group<has_cache_hint>.cp_mask "
    "[$dst], [$src], $size, $cache_hint, $byte_mask",
    [NVNeeds<86, 100>]>;

def : NVForm<
    NVBulkOperation<"multimem_cp_async_bulk",
                    "Starts a copy of bytes from shared memory to every GPU "
                    "that a multimem address stands for.",
                    ["dst", "src", "size"], ["byte_mask"], NVBulkJoinsGroup>,
    "multimem.cp.async.bulk.shared.cta.to.global", [],
    NVBulkStoreInputs # [NVBulkByteMask, NVPresence<"byte_mask", ".cp_mask">],
    "multimem.cp.async.bulk.global.shared::cta.bulk_group<has_byte_mask> "
    "[$dst], [$src], $size, $byte_mask",
    NVBulkMultimemNeeds #
        [NVNeeds<sm = 100, when = [NVIs<"has_byte_mask", [1]>]>]>;

def : NVUpstreamForm<
    NVBulkOperation<"cp_async_bulk_s2s",
                    "Starts a copy of bytes from this CTA's shared memory to "
                    "another's, where the mbarrier must be too.",
                    ["dst", "src", "size", "mbar"], effect = NVBulkSignals>,
    "cp.async.bulk.shared.cta.to.cluster", [],
    [NVBulkDst<NVCluster>, NVMbarrier, NVBulkSrc<NVShared>, NVBulkSize],
    "cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes "
    "[$dst], [$src], $size, [$mbar]",
    NVBulkNeeds>;

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

// Numbered as nvvm::TMAReductionOp.
defvar NVBulkReductions =
    NVKeywords<["add", "min", "max", "inc", "dec", "and", "or", "xor"]>.Cases;
defvar NVBulkReductionDoc = "How each element is combined with the one there.";

// An element type, and its reductions into global memory and into the cluster.
class NVBulkElement<string name, list<string> global, list<string> cluster,
                    bit noftz = false> {
  string Name = name;
  list<string> Global = global;
  list<string> Cluster = cluster;
  bit NoFtz = noftz;
}

defvar NVBulkArithmetic = ["add", "min", "max"];
defvar NVBulkCounting = NVBulkArithmetic # ["inc", "dec"];
defvar NVBulkBitwise = ["and", "or", "xor"];
defvar NVBulkElements = [
  NVBulkElement<"f32", ["add"], []>,
  NVBulkElement<"f64", ["add"], []>,
  NVBulkElement<"f16", NVBulkArithmetic, [], noftz = true>,
  NVBulkElement<"bf16", NVBulkArithmetic, [], noftz = true>,
  NVBulkElement<"s32", NVBulkArithmetic, NVBulkArithmetic>,
  NVBulkElement<"s64", ["min", "max"], []>,
  NVBulkElement<"u32", NVBulkCounting, NVBulkCounting>,
  NVBulkElement<"u64", NVBulkArithmetic, ["add"]>,
  NVBulkElement<"b32", NVBulkBitwise, NVBulkBitwise>,
  NVBulkElement<"b64", NVBulkBitwise, []>
];

class NVBulkReduction<list<string> keywords, bit noftz = false>
    : NVChoice<"op",
               !foreach(c, !filter(c, NVBulkReductions,
                                   !not(!empty(!filter(k, keywords,
                                                       !eq(k, c.Keyword))))),
                        !if(!and(noftz, !eq(c.Keyword, "add")),
                            NVCase<c.Value, ".add.noftz", "add">, c)),
               NVBulkReductionDoc>;

def NVBulkReduce
    : NVBulkOperation<"cp_reduce_async_bulk_s2g",
                      "Starts a reduction of an array in shared memory into "
                      "one in global memory.",
                      ["dst", "src", "size", "op", "type"], ["cache_hint"],
                      NVBulkJoinsGroup>;
def NVBulkReduceMultimem
    : NVBulkOperation<"multimem_cp_reduce_async_bulk",
                      "Starts a reduction of an array in shared memory into "
                      "every GPU that a multimem address stands for.",
                      ["dst", "src", "size", "op", "type"],
                      effect = NVBulkJoinsGroup>;
def NVBulkReduceCluster
    : NVBulkOperation<"cp_reduce_async_bulk_s2s",
                      "Starts a reduction of an array in this CTA's shared "
                      "memory into another's, where the mbarrier must be too.",
                      ["dst", "src", "size", "mbar", "op", "type"],
                      effect = NVBulkSignals>;

foreach i = !range(NVBulkElements) in {
  defvar element = NVBulkElements[i];
  defvar suffix = "." # element.Name;
  defvar type = NVImplied<"type", NVCase<i, suffix, element.Name>,
                          "The type of the elements.">;
  defvar op = NVBulkReduction<element.Global, element.NoFtz>;
  defvar copy = [NVBulkDst<NVGlobal, "rw">, NVBulkSrc<NVShared>, NVBulkSize];

  def : NVForm<NVBulkReduce,
               "cp.reduce.async.bulk.shared.cta.to.global" # suffix, [],
               copy # [NVCacheHint, NVHasCacheHint, type, op],
               "cp.reduce.async.bulk.global.shared::cta.bulk_group"
               "<has_cache_hint><op><type> [$dst], [$src], $size, $cache_hint",
               NVBulkNeeds>;

  def : NVForm<NVBulkReduceMultimem,
               "multimem.cp.reduce.async.bulk.shared.cta.to.global" # suffix,
               [], copy # [type, op],
               "multimem.cp.reduce.async.bulk.global.shared::cta.bulk_group"
               "<op><type> [$dst], [$src], $size",
               NVBulkMultimemNeeds>;

  if !not(!empty(element.Cluster)) then
    def : NVForm<NVBulkReduceCluster,
                 "cp.reduce.async.bulk.shared.cta.to.cluster" # suffix, [],
                 [NVBulkDst<NVCluster, "rw">, NVClusterMbarrier,
                  NVBulkSrc<NVShared>, NVBulkSize, type,
                  NVBulkReduction<element.Cluster>],
                 "cp.reduce.async.bulk.shared::cluster.shared::cta"
                 ".mbarrier::complete_tx::bytes<op><type> "
                 "[$dst], [$src], $size, [$mbar]",
                 NVBulkNeeds>;
}
