//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cp.async: each thread's asynchronous copy of up to 16 bytes from global to
// shared memory.
//
//===----------------------------------------------------------------------===//

defvar NVCpAsyncNeeds = [NVNeeds<70, 80>];

//===----------------------------------------------------------------------===//
// Copies
//===----------------------------------------------------------------------===//

class NVCpAsyncCopy<string cache, string levels>
    : NVOperation<"cp_async_" # cache,
                  "Starts a copy from global to shared memory, cached in " #
                      levels # ".",
                  ["dst", "src", "size"],
                  ["src_size", "cache_hint", "prefetch_size", "ignore_src"],
                  NVEffect<"Issue", "CpAsync">, convergent = false> {
  string Cache = cache;
}
def NVCpAsyncCa : NVCpAsyncCopy<"ca", "L1 and L2">;
def NVCpAsyncCg : NVCpAsyncCopy<"cg", "L2 only">;

defvar NVCpAsyncPrefetchSizes = [64, 128, 256];
def NVCpAsyncPrefetchSize
    : NVChoice<"prefetch_size",
               [NVCase<0>] # !foreach(n, NVCpAsyncPrefetchSizes,
                                      NVCase<n, ".L2::" # n # "B">),
               "How many bytes to prefetch into L2, or 0 for no hint.",
               default = 0>;
def NVCpAsyncIgnoreSrc
    : NVReg<"ignore_src", NVPred,
            "Whether to read nothing and write zeros. It cannot be given "
            "together with `src_size`.">;

multiclass NVCpAsyncForms<NVCpAsyncCopy operation, int size> {
  defvar opcode = "cp.async." # operation.Cache # ".shared.global";
  defvar name = opcode # "." # size;
  defvar hinted = opcode # "<has_cache_hint><prefetch_size>";
  defvar arguments = " [$dst], [$src], $size";
  defvar copy = [
    NVPointer<"dst", NVShared, "w", "Where to copy to.", align = size>,
    NVPointer<"src", NVGlobal, "r", "What to copy.", align = size>,
    NVImplied<"size", NVCase<size>, "How many bytes to write.">
  ];
  defvar src_size =
      NVReg<"src_size", NVI32,
            "How many bytes to read. The rest of `dst` is filled with zeros.",
            NVRange<0, size>>;

  def _plain : NVUpstreamForm<operation, name, [], copy, opcode # arguments,
                              NVCpAsyncNeeds>;
  def _sized : NVUpstreamForm<operation, name # ".s", [], copy # [src_size],
                              opcode # arguments # ", $src_size",
                              NVCpAsyncNeeds>;
  def _hinted : NVForm<
      operation, name # ".L2", [],
      copy # [src_size, NVCacheHint, NVPresence<"src_size">, NVHasCacheHint,
              NVCpAsyncPrefetchSize],
      hinted # arguments # ", $src_size, $cache_hint",
      NVCpAsyncNeeds # [
        NVNeeds<74, when = [NVIs<"has_cache_hint", [1]>]>,
        NVNeeds<74, when = [NVIs<"prefetch_size", NVCpAsyncPrefetchSizes>]>
      ]>;
  def _ignoring : NVForm<
      operation, name # ".ignore_src", [],
      copy # [NVCpAsyncIgnoreSrc, NVCacheHint, NVHasCacheHint,
              NVCpAsyncPrefetchSize],
      hinted # arguments # ", $ignore_src, $cache_hint", [NVNeeds<75, 80>]>;
}

foreach size = [4, 8, 16] in
  defm NVCpAsyncCa # size : NVCpAsyncForms<NVCpAsyncCa, size>;
defm NVCpAsyncCg16 : NVCpAsyncForms<NVCpAsyncCg, 16>;

//===----------------------------------------------------------------------===//
// Completion
//===----------------------------------------------------------------------===//

class NVCpAsyncCompletion<string name, string summary, NVEffect effect,
                          list<string> required = []>
    : NVOperation<"cp_async_" # name, summary, required, effect = effect,
                  convergent = false, stock_builtin = true>;

def NVCpAsyncPending
    : NVImm<"pending", NVI32, NVRange<0, 0x7fffffff>,
            "How many of the latest groups may still be in flight.">;

def : NVUpstreamForm<
    NVCpAsyncCompletion<"commit_group",
                        "Makes a group of the copies started since the last "
                        "commit.",
                        NVEffect<"Commit", "CpAsync">>,
    "cp.async.commit.group", [], [], "cp.async.commit_group", NVCpAsyncNeeds>;

def : NVUpstreamForm<
    NVCpAsyncCompletion<"wait_group",
                        "Waits for all but the latest groups of copies.",
                        NVEffect<"Wait", "CpAsync">, ["pending"]>,
    "cp.async.wait.group", [], [NVCpAsyncPending],
    "cp.async.wait_group $pending", NVCpAsyncNeeds>;

def : NVUpstreamForm<
    NVCpAsyncCompletion<"wait_all",
                        "Waits for all of this thread's copies, committed or "
                        "not.",
                        NVEffect<"Wait", "CpAsync">>,
    "cp.async.wait.all", [], [], "cp.async.wait_all", NVCpAsyncNeeds>;

defvar NVCpAsyncArrives = NVEffect<"Issue", "Mbarrier">;
defvar NVCpAsyncArriveDoc =
    "Arrives on an mbarrier once this thread's copies so far are done";

// clang's own builtins for the shared forms take no ordinary pointer.
def NVCpAsyncArriveCta
    : NVOperation<"cp_async_mbarrier_arrive_cta", NVCpAsyncArriveDoc # ".",
                  ["mbar"], ["noinc"], NVCpAsyncArrives, convergent = false>;

foreach noinc = [NVCase<0>, NVCase<1, ".noinc">] in {
  defvar name = "cp.async.mbarrier.arrive" # noinc.Spelling;

  def : NVUpstreamForm<
      NVCpAsyncArriveCta, name # ".shared", [],
      [NVMbarrier,
       NVImplied<"noinc", noinc,
                 "Whether the arrival is one that the mbarrier already "
                 "expects. If not, the pending count is first raised by one.",
                 default = 0, type = NVPred>],
      name # ".shared.b64 [$mbar]", NVCpAsyncNeeds>;

  def : NVUpstreamForm<
      NVCpAsyncCompletion<"mbarrier_arrive" # !subst(".", "_", noinc.Spelling),
                          NVCpAsyncArriveDoc # ", through a generic address" #
                              !if(noinc.Value, ", with `noinc`.", "."),
                          NVCpAsyncArrives, ["mbar"]>,
      name, [],
      [NVPointer<"mbar", NVGeneric, "rw", NVMbarrier.Doc, NVMbarrier.Align>],
      name # ".b64 [$mbar]", NVCpAsyncNeeds>;
}
