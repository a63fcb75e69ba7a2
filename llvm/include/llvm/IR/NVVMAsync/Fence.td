//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Fences between proxies, and fences that order only some accesses.
//
//===----------------------------------------------------------------------===//

class NVFenceOperation<string name, string summary, list<string> required = [],
                       list<string> optional = [], NVEffect effect = NVNoEffect,
                       bit stock = false>
    : NVOperation<"fence_" # name, summary, required, optional, effect,
                  convergent = false, stock_builtin = stock>;

//===----------------------------------------------------------------------===//
// Two-way proxy fences
//===----------------------------------------------------------------------===//

def : NVUpstreamForm<
    NVFenceOperation<"proxy_alias",
                     "Orders accesses to the same memory through different "
                     "virtual addresses.">,
    "fence.proxy.alias", [], [], "fence.proxy.alias", [NVNeeds<75, 70>]>;

def NVFenceProxyAsync
    : NVFenceOperation<"proxy_async",
                       "Orders ordinary accesses against those of bulk copies "
                       "and tensor cores.",
                       optional = ["space"],
                       effect = NVEffect<"Fence", "AsyncProxy">>;

def : NVUpstreamForm<NVFenceProxyAsync, "fence.proxy.async", [], [],
                     "fence.proxy.async", [NVNeeds<80, 90>]>;

def NVFenceSpaces : NVKeywords<["global", "shared::cta", "shared::cluster"]>;

foreach space = NVFenceSpaces.Cases in
  def : NVUpstreamForm<
      NVFenceProxyAsync,
      "fence.proxy.async." # !subst("::", "_", space.Keyword), [],
      [NVImplied<"space", space, "The only memory to order.">],
      "fence.proxy.async<space>", [NVNeeds<80, 90>]>;

//===----------------------------------------------------------------------===//
// Tensor maps
//===----------------------------------------------------------------------===//

foreach case = NVScopes in {
  defvar scope =
      NVImplied<"scope", case, "The threads that the fence synchronizes with.">;
  defvar effect = NVEffect<"Fence", "TensormapProxy">;

  def : NVUpstreamForm<
      NVFenceOperation<"proxy_tensormap_release",
                       "Releases this thread's writes to tensor maps.",
                       ["scope"], effect = effect>,
      "fence.proxy.tensormap_generic.release." # case.Keyword, [], [scope],
      "fence.proxy.tensormap::generic.release<scope>", [NVNeeds<83, 90>]>;

  def : NVUpstreamForm<
      NVFenceOperation<"proxy_tensormap_acquire",
                       "Makes the released writes to a tensor map visible to "
                       "the tensor copies that follow.",
                       ["map", "scope"], effect = effect>,
      "fence.proxy.tensormap_generic.acquire." # case.Keyword, [],
      [NVPointer<"map", NVGeneric, "",
                 "The tensor map, in global memory.", align = 64>,
       NVImm<"size", NVI32, NVRange<128, 128>, "The size of a tensor map.",
             default = 128>,
       scope],
      "fence.proxy.tensormap::generic.acquire<scope> [$map], $size",
      [NVNeeds<83, 90>]>;
}

//===----------------------------------------------------------------------===//
// Fences within a cluster
//===----------------------------------------------------------------------===//

def : NVUpstreamForm<
    NVFenceOperation<"sc_cluster",
                     "A sequentially consistent fence for the cluster.",
                     stock = true>,
    "fence.sc.cluster", [], [], "fence.sc.cluster", [NVNeeds<78, 90>]>;

def : NVUpstreamForm<
    NVFenceOperation<"mbarrier_init",
                     "Releases to the cluster the mbarriers that this thread "
                     "has initialized.",
                     effect = NVEffect<"Fence", "Mbarrier">>,
    "fence.mbarrier_init.release.cluster", [], [],
    "fence.mbarrier_init.release.cluster", [NVNeeds<80, 90>]>;

foreach case = NVKeywords<["acquire", "release"]>.Cases in {
  defvar semantics =
      NVImplied<"sem", case,
                "Whether to acquire the shared memory of the cluster, or to "
                "release that of this CTA.">;
  defvar space = !if(!eq(case.Keyword, "acquire"), "cluster", "cta");
  defvar intrinsic =
      case.Spelling # ".sync_restrict.space." # space # ".scope.cluster";
  defvar syntax = "<sem>.sync_restrict::shared::" # space # ".cluster";

  def : NVUpstreamForm<
      NVFenceOperation<"sync_restrict",
                       "A cluster-wide fence that orders only shared memory.",
                       ["sem"]>,
      "fence" # intrinsic, [], [semantics], "fence" # syntax,
      [NVNeeds<86, 90>]>;

  def : NVUpstreamForm<
      NVFenceOperation<"proxy_async_sync_restrict",
                       "A one-way fence for the cluster, from ordinary to "
                       "asynchronous accesses, that orders only shared memory.",
                       ["sem"], effect = NVEffect<"Fence", "AsyncProxy">>,
      "fence.proxy.async_generic" # intrinsic, [], [semantics],
      "fence.proxy.async::generic" # syntax, [NVNeeds<86, 90>]>;
}
