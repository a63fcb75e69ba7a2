//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// createpolicy: the L2 cache policies that copies take as their cache hint.
//
//===----------------------------------------------------------------------===//

defvar NVPolicyNeeds = [NVNeeds<74, 80>];

class NVPolicyOperation<string name, string summary, list<string> required,
                        list<string> optional = []>
    : NVOperation<"createpolicy_" # name, summary, required, optional,
                  memory = NVPure, convergent = false>;

def NVPolicy : NVReg<"policy", NVI64, "The policy, for use as a cache hint.">;

class NVPolicyPriority<int value, string keyword>
    : NVCase<value, ".L2::" # keyword, keyword>;
def NVPolicyPrimary
    : NVChoice<"primary",
               [NVPolicyPriority<0, "evict_unchanged">,
                NVPolicyPriority<1, "evict_first">,
                NVPolicyPriority<2, "evict_normal">,
                NVPolicyPriority<3, "evict_last">],
               "The eviction priority of the chosen accesses.">;
def NVPolicySecondary
    : NVChoice<"secondary",
               [NVCase<0, "", "evict_unchanged">, NVPolicyPrimary.Cases[1]],
               "The eviction priority of the other accesses.", default = 0>;

def : NVForm<
    NVPolicyOperation<"fractional",
                      "Makes a policy that applies to a share of the accesses.",
                      ["primary"], ["fraction", "secondary"]>,
    "createpolicy.fractional", [NVPolicy],
    [NVReg<"fraction", NVF32,
           "The share that gets `primary`: above 0 and at most 1, which it is "
           "if left out.">,
     NVPresence<"fraction">, NVPolicyPrimary, NVPolicySecondary],
    "createpolicy.fractional<primary><secondary>.b64 $policy, $fraction",
    NVPolicyNeeds>;

def : NVForm<
    NVPolicyOperation<"range",
                      "Makes a policy that applies to a range of addresses.",
                      ["primary", "base", "primary_size", "total_size"],
                      ["secondary"]>,
    "createpolicy.range", [NVPolicy],
    [NVPointer<"base", NVGlobal, "", "The start of the primary range.">,
     NVReg<"primary_size", NVI32, "The size of the primary range, in bytes.">,
     NVReg<"total_size", NVI32,
           "The size of the primary range and the secondary one that follows "
           "it. It is at least `primary_size`.">,
     NVPolicyPrimary, NVPolicySecondary],
    "createpolicy.range.global<primary><secondary>.b64 "
    "$policy, [$base], $primary_size, $total_size",
    NVPolicyNeeds>;

def : NVForm<
    NVPolicyOperation<"cvt", "Makes a policy from a CUDA access property.",
                      ["property"]>,
    "createpolicy.cvt", [NVPolicy],
    [NVReg<"property", NVI64, "The bits of a `cuda::access_property`.">],
    "createpolicy.cvt.L2.b64 $policy, $property", NVPolicyNeeds>;
