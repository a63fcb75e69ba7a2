// Warnings are off in system headers, but a hazard that goes through this one is
// still reported: at the kernel, or with line tables, at the call.
//
// DEFINE: %{compile} = %cuda --cuda-gpu-arch=sm_90a -nogpuinc -nogpulib -O2 \
// DEFINE:   -S %s -o %t.ptx
// RUN: %{compile} 2>&1 | FileCheck %s --check-prefix=KERNEL
// RUN: %{compile} -gline-tables-only 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: %{compile} -DFENCE -Werror

#include <nvptx_async.h>

using Tile = nvptx::SharedTile<int, 8, 32>;

// KERNEL: hazards.cu:[[@LINE+1]]:{{.*}} warning: {{.*}}[proxy-fence]
__attribute__((global)) void store(const nvptx::TileMap<Tile> *Map) {
  __attribute__((shared)) Tile Data;
  Data(0, nvptx::laneIndex()) = 1;
#ifdef FENCE
  __nvvm_fence_proxy_async();
#endif
  __nvvm_bar_cta_sync(0);
  // CALL: hazards.cu:[[@LINE+1]]:{{.*}} warning: {{.*}}[proxy-fence]
  tmaStore(*Map, {0, 0}, Data);
  __nvvm_cp_async_bulk_commit_group();
  __nvvm_cp_async_bulk_wait_group(0);
}
