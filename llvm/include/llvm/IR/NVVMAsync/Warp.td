//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the threads of a warp do together: elect a leader, shuffle, and resize
// their share of the registers.
//
//===----------------------------------------------------------------------===//

class NVWarpMask<int default = -1>
    : NVReg<"mask", NVI32, "The lanes that take part, one bit each.",
            default = default>;

def : NVUpstreamForm<
    NVOperation<"elect_sync",
                "Elects one thread of a warp, the same one for the same mask.",
                optional = ["mask", "leader"], memory = NVHiddenState>,
    "elect.sync",
    [NVReg<"leader", NVI32, "The lane that was elected.">,
     NVReg<"elected", NVPred, "Whether this thread was elected.">],
    [NVWarpMask<0xffffffff>], "elect.sync $leader|$elected, $mask",
    [NVNeeds<80, 90>]>;

// clang's own shuffles drop the predicate.
foreach mode = ["up", "down", "bfly", "idx"] in
foreach type = [NVI32, NVF32] in {
  defvar name = "shfl.sync." # mode # !if(!eq(type, NVI32), ".i32p", ".f32p");
  defvar source = !cond(!eq(mode, "up") : "How many lanes down the source is.",
                        !eq(mode, "down") : "How many lanes up the source is.",
                        !eq(mode, "bfly") : "The bits in which the source's "
                                            "lane differs from this one.",
                        true : "The lane of the source.");
  def : NVUpstreamForm<
      NVOperation<!subst(".", "_", name),
                  "Reads a value from another lane, and tells whether that "
                  "lane was in range.",
                  ["mask", "value", "lane", "clamp", "in_range"],
                  memory = NVHiddenState>,
      name,
      [NVReg<"result", type, "The source's value, or else this thread's.">,
       NVReg<"in_range", NVPred, "Whether the source was in range.">],
      [NVWarpMask<>, NVReg<"value", type, "This thread's value.">,
       NVReg<"lane", NVI32, source>,
       NVReg<"clamp", NVI32,
             "The limit on the source's lane in bits 0 to 4, and the mask that "
             "splits the warp into segments in bits 8 to 12.">],
      "shfl.sync." # mode #
          ".b32 $result|$in_range, $value, $lane, $clamp, $mask",
      [NVNeeds<60, 30>]>;
}

foreach action = ["inc", "dec"] in
  def : NVUpstreamForm<
      NVOperation<"setmaxnreg_" # action,
                  !if(!eq(action, "inc"),
                      "Waits for free registers, and raises",
                      "Frees registers, and lowers") #
                      " the number that each thread of a warpgroup has.",
                  ["count"], memory = NVHiddenState>,
      "setmaxnreg." # action # ".sync.aligned.u32", [],
      [NVImm<"count", NVI32, NVRange<24, 256, 8>,
             "The new number of registers for each thread.">],
      "setmaxnreg." # action # ".sync.aligned.u32 $count",
      [NVNeeds<80, targets = !listconcat(NVHopper, NVFamily100, NVFamily110,
                                         NVFamily120)>]>;
