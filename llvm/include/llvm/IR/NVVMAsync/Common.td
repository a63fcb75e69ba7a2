//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Operands that several families have.
//
//===----------------------------------------------------------------------===//

def NVMbarrier : NVPointer<"mbar", NVShared, "rw", "The mbarrier.", align = 8>;
def NVClusterMbarrier
    : NVPointer<"mbar", NVCluster, "rw", "The mbarrier.", align = 8>;

def NVCacheHint
    : NVReg<"cache_hint", NVI64, "An L2 cache policy from `createpolicy`.">;
def NVHasCacheHint : NVPresence<"cache_hint", ".L2::cache_hint">;

def NVCtaMask : NVReg<"cta_mask", NVI16,
                      "The CTAs of the cluster to multicast to, one bit each.">;
def NVHasCtaMask : NVPresence<"cta_mask", ".multicast::cluster">;

defvar NVScopes = NVKeywords<["cta", "cluster", "gpu", "sys"]>.Cases;
