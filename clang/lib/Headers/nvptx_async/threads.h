//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where a thread is in its warp, warpgroup, CTA and cluster, and the election
// of leaders. The indices are for CTAs of one dimension.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_THREADS_H
#define __NVPTX_ASYNC_THREADS_H

#include "target.h"

namespace nvptx {

constexpr unsigned WarpThreads = 32, WarpgroupWarps = 4;
constexpr unsigned WarpgroupThreads = WarpgroupWarps * WarpThreads;

__NVPTX_DEVICE unsigned threadIndex() { return __nvvm_read_ptx_sreg_tid_x(); }
__NVPTX_DEVICE unsigned laneIndex() { return threadIndex() % WarpThreads; }

/// Returns lane 0's \p Value, which shows ptxas that the whole warp has the
/// same one. The whole warp must call this, and the next two.
__NVPTX_DEVICE unsigned warpUniform(unsigned Value) {
  return __nvvm_shfl_sync_idx_i32(~0u, Value, 0, WarpThreads - 1);
}
__NVPTX_DEVICE unsigned warpIndex() {
  return warpUniform(threadIndex() / WarpThreads);
}
__NVPTX_DEVICE unsigned warpgroupIndex() {
  return warpUniform(threadIndex() / WarpgroupThreads);
}

/// True in one lane, the same each time. The whole warp must call this.
__NVPTX_DEVICE bool electInWarp() {
  if constexpr (Sm >= 90)
    return __nvvm_elect_sync();
  else
    return laneIndex() == 0;
}

/// True in one thread of each warpgroup, or of the CTA.
__NVPTX_DEVICE bool electInWarpgroup() {
  return warpIndex() % WarpgroupWarps == 0 && electInWarp();
}
__NVPTX_DEVICE bool electInCta() { return warpIndex() == 0 && electInWarp(); }

/// The index of this CTA in its cluster.
__NVPTX_DEVICE unsigned clusterRank() {
  return __nvvm_read_ptx_sreg_cluster_ctarank();
}

/// A barrier for all threads of the cluster, which orders their accesses.
__NVPTX_DEVICE void syncCluster() {
  __nvvm_barrier_cluster_arrive_aligned();
  __nvvm_barrier_cluster_wait_aligned();
}

/// A barrier for this warpgroup. Warpgroup I uses named barrier 15 - I.
__NVPTX_DEVICE void syncWarpgroup() {
  __nvvm_bar_cta_sync(15 - threadIndex() / WarpgroupThreads, WarpgroupThreads);
}

} // namespace nvptx

#endif // __NVPTX_ASYNC_THREADS_H
