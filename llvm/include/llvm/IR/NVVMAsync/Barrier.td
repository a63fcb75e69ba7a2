//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The sixteen named barriers of a CTA, and the barrier of a cluster.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Named barriers
//===----------------------------------------------------------------------===//

def NVBarrierId : NVReg<"id", NVI32, "Which barrier.", NVRange<0, 15>>;
class NVBarrierThreads<int min>
    : NVReg<"threads", NVI32,
            "How many threads take part, in whole warps.",
            NVRange<min, 1024, 32>>;
def NVBarrierVote : NVReg<"vote", NVPred, "This thread's vote.">;

class NVBarrierReduction<string name, string ptx, NVType type, string doc> {
  string Name = name;
  string PTXType = ptx;
  NVOperand Result = NVReg<"result", type, doc>;
}

defvar NVBarrierReductions = [
  NVBarrierReduction<"popc", "u32", NVI32, "How many votes are true.">,
  NVBarrierReduction<"and", "pred", NVPred, "Whether all votes are true.">,
  NVBarrierReduction<"or", "pred", NVPred, "Whether any vote is true.">
];

// `bar` is PTX's name for `barrier.aligned`.
foreach mnemonic = ["bar", "barrier"] in {
  defvar is_aligned = !eq(mnemonic, "bar");
  defvar aligned = !if(is_aligned, ".aligned", "");
  defvar needs = !if(is_aligned, []<NVNeeds>, [NVNeeds<60, 30>]);
  defvar rule = !if(is_aligned, " A whole warp must call it together.",
                    " The threads of a warp may call it apart.");

  def : NVUpstreamForm<
      NVOperation<mnemonic # "_cta_arrive",
                  "Arrives at a named barrier without waiting." # rule,
                  ["id", "threads"], effect = NVSignalsThreads>,
      "barrier.cta.arrive" # aligned # ".count", [],
      [NVBarrierId, NVBarrierThreads<32>], mnemonic # ".arrive $id, $threads",
      needs>;

  foreach counted = [false, true] in {
    defvar suffix = aligned # !if(counted, ".count", ".all");
    defvar inputs =
        [NVBarrierId] # !if(counted, [NVBarrierThreads<0>], []<NVOperand>);
    defvar arguments = "$id" # !if(counted, ", $threads", "");

    def : NVUpstreamForm<
        NVOperation<mnemonic # "_cta_sync",
                    "Waits at a named barrier, by default for the whole CTA." #
                        rule,
                    ["id"], ["threads"], NVAwaitsThreads>,
        "barrier.cta.sync" # suffix, [], inputs,
        mnemonic # ".sync " # arguments, needs>;

    foreach reduction = NVBarrierReductions in
      def : NVUpstreamForm<
          NVOperation<mnemonic # "_cta_red_" # reduction.Name,
                      "Waits at a named barrier, by default for the whole CTA, "
                      "and combines the threads' votes." # rule,
                      ["id", "vote"], ["threads"], NVAwaitsThreads>,
          "barrier.cta.red." # reduction.Name # suffix, [reduction.Result],
          inputs # [NVBarrierVote],
          mnemonic # ".red." # reduction.Name # "." # reduction.PTXType #
              " $result, " # arguments # ", $vote",
          needs>;
  }
}

//===----------------------------------------------------------------------===//
// The cluster barrier
//===----------------------------------------------------------------------===//

// clang has builtins for the forms that are not aligned.
multiclass NVBarrierCluster<string action, string summary, int ptx> {
  foreach aligned = ["", ".aligned"] in {
    defvar mnemonic = "barrier.cluster." # action # aligned;
    def : NVUpstreamForm<
        NVOperation<!subst(".", "_", mnemonic),
                    summary # !if(!empty(aligned), "",
                                  " A whole warp must call it together."),
                    effect = !if(!eq(action, "wait"), NVAwaitsThreads,
                                 NVSignalsThreads),
                    stock_builtin = !empty(aligned)>,
        mnemonic, [], [], mnemonic, [NVNeeds<ptx, 90>]>;
  }
}

defm : NVBarrierCluster<"arrive",
                        "Arrives at the cluster's barrier, and releases this "
                        "thread's earlier accesses.", 78>;
defm : NVBarrierCluster<"arrive.relaxed",
                        "Arrives at the cluster's barrier, and orders no "
                        "accesses.", 80>;
defm : NVBarrierCluster<"wait",
                        "Waits until every thread of the cluster has arrived "
                        "at its barrier.", 78>;
