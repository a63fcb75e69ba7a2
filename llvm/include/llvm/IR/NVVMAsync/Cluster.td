//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Work beyond one CTA: the shared memory of a cluster, taking over clusters
// that have not started, and dependent grids.
//
//===----------------------------------------------------------------------===//

class NVClusterQuery<string name, string summary, list<string> required,
                     bit stock = false>
    : NVOperation<name, summary, required, memory = NVPure, convergent = false,
                  stock_builtin = stock>;

//===----------------------------------------------------------------------===//
// Distributed shared memory
//===----------------------------------------------------------------------===//

defvar NVClusterNeeds = [NVNeeds<78, 90>];

def NVClusterRank : NVReg<"rank", NVI32, "The rank of a CTA in the cluster.">;
class NVClusterAddress<NVType space>
    : NVPointer<"address", space, "", "An address in shared memory.">;
class NVClusterMapped<NVType space>
    : NVPointer<"mapped", space, "", "The same place in that CTA.">;

// With 32-bit shared pointers, the shared::cluster forms end in .u32.
def : NVUpstreamForm<
    NVClusterQuery<"mapa_shared",
                   "Maps an address in this CTA's shared memory to another CTA "
                   "of the cluster.",
                   ["address", "rank"]>,
    "mapa.shared.cluster", [NVClusterMapped<NVCluster>],
    [NVClusterAddress<NVShared>, NVClusterRank],
    "mapa.shared::cluster.u64 $mapped, $address, $rank", NVClusterNeeds>;

def : NVUpstreamForm<
    NVClusterQuery<"mapa",
                   "Maps a generic address in shared memory to another CTA of "
                   "the cluster.",
                   ["address", "rank"], stock = true>,
    "mapa", [NVClusterMapped<NVGeneric>],
    [NVClusterAddress<NVGeneric>, NVClusterRank],
    "mapa.u64 $mapped, $address, $rank", NVClusterNeeds>;

def : NVUpstreamForm<
    NVClusterQuery<"getctarank",
                   "The CTA whose shared memory holds a generic address.",
                   ["address"], stock = true>,
    "getctarank", [NVClusterRank], [NVClusterAddress<NVGeneric>],
    "getctarank.u64 $rank, $address", NVClusterNeeds>;

def : NVUpstreamForm<
    NVClusterQuery<"getctarank_shared_cluster",
                   "The CTA whose shared memory holds a shared address.",
                   ["address"], stock = true>,
    "getctarank.shared.cluster", [NVClusterRank], [NVClusterAddress<NVShared>],
    "getctarank.shared::cluster.u64 $rank, $address", NVClusterNeeds>;

//===----------------------------------------------------------------------===//
// Cluster launch control
//===----------------------------------------------------------------------===//

defvar NVClusterLaunchNeeds = [NVNeeds<86, 100>];

foreach multicast = [false, true] in
  def : NVUpstreamForm<
      NVOperation<"clusterlaunchcontrol_try_cancel",
                  "Asks to take over the work of a cluster that has not "
                  "started. The answer completes 16 bytes on the mbarrier.",
                  ["response", "mbar"], ["multicast"],
                  NVEffect<"Issue", "Mbarrier">, convergent = false>,
      "clusterlaunchcontrol.try_cancel.async" #
          !if(multicast, ".multicast", "") # ".shared",
      [],
      [NVPointer<"response", NVShared, "w", "Where the 16-byte answer goes.",
                 align = 16>,
       NVMbarrier,
       NVImplied<"multicast",
                 NVCase<multicast,
                        !if(multicast, ".multicast::cluster::all", "")>,
                 "Answers every CTA of the cluster.", default = 0,
                 type = NVPred>],
      "clusterlaunchcontrol.try_cancel.async.shared::cta"
      ".mbarrier::complete_tx::bytes<multicast>.b128 [$response], [$mbar]",
      !if(multicast,
          [NVNeeds<86, targets = !listconcat(NVFamily100, NVFamily110,
                                             NVFamily120)>],
          NVClusterLaunchNeeds)>;

def NVClusterResponse
    : NVReg<"response", NVB128, "The answer to a `try_cancel`.">;

def : NVUpstreamForm<
    NVClusterQuery<"clusterlaunchcontrol_query_cancel_is_canceled",
                   "Tells whether a cluster was taken over.", ["response"]>,
    "clusterlaunchcontrol.query_cancel.is_canceled",
    [NVReg<"canceled", NVPred, "Whether there is more work.">],
    [NVClusterResponse],
    "clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 $canceled, "
    "$response",
    NVClusterLaunchNeeds>;

defvar NVClusterFirstCta = "clusterlaunchcontrol.query_cancel.get_first_ctaid";

foreach axis = ["x", "y", "z"] in
  def : NVUpstreamForm<
      NVClusterQuery<!subst(".", "_", NVClusterFirstCta) # "_" # axis,
                     "The " # axis # " coordinate of the first CTA of the "
                     "cluster that was taken over.",
                     ["response"]>,
      NVClusterFirstCta # "." # axis,
      [NVReg<"ctaid", NVI32, "The coordinate.">], [NVClusterResponse],
      NVClusterFirstCta # "::" # axis # ".b32.b128 $ctaid, $response",
      NVClusterLaunchNeeds>;

def : NVForm<
    NVClusterQuery<!subst(".", "_", NVClusterFirstCta),
                   "All coordinates of the first CTA of the cluster that was "
                   "taken over.",
                   ["ctaid", "response"]>,
    NVClusterFirstCta # ".v4",
    [NVList<"ctaid", NVI32, 4, "x, y, z and an unspecified fourth value.">],
    [NVClusterResponse], NVClusterFirstCta # ".v4.b32.b128 {$ctaid}, $response",
    NVClusterLaunchNeeds>;

//===----------------------------------------------------------------------===//
// Dependent grids
//===----------------------------------------------------------------------===//

def : NVUpstreamForm<
    NVOperation<"griddepcontrol_launch_dependents",
                "Lets the grids that depend on this one start, once every CTA "
                "has called it or ended.",
                memory = NVHiddenState, convergent = false>,
    "griddepcontrol.launch.dependents", [], [],
    "griddepcontrol.launch_dependents", NVClusterNeeds>;

def : NVUpstreamForm<
    NVOperation<"griddepcontrol_wait",
                "Waits until the grids that this one depends on have ended and "
                "their writes are visible.",
                convergent = false>,
    "griddepcontrol.wait", [], [], "griddepcontrol.wait", NVClusterNeeds>;
