// Messages about inline assembly name its source line, and come once.
// RUN: not %cuda --cuda-gpu-arch=sm_90 -O2 -S -o /dev/null %s 2>&1 \
// RUN:   -Rpass-missed=nvptx-raise-asm \
// RUN:   | FileCheck %s --implicit-check-not=remark: --implicit-check-not=error:
// RUN: %cuda --cuda-gpu-arch=sm_90 -O2 -S -o - %s \
// RUN:   -mllvm -disable-nvptx-raise-asm | grep wgmma.fence

__global__ void kernel() {
  // CHECK: .cu:[[@LINE+1]]:{{.*}} remark: {{.*}} no intrinsic for 'pmevent'
  asm volatile("cp.async.wait_all; pmevent 1;");
  // CHECK: .cu:[[@LINE+2]]:{{.*}} error: wgmma.fence{{.*}} needs sm_90a
  asm volatile("cp.async.wait_all;\n"
               "wgmma.fence.sync.aligned;\n");
}
