// Each copy gets the cache operator and the hints that it can have. Below sm_80
// nothing of cp.async is left.
//
// DEFINE: %{compile} = %cuda -nogpuinc -nogpulib -O2 -S %s -o %t.ptx
// RUN: %{compile} --cuda-gpu-arch=sm_80
// RUN: FileCheck %s --check-prefixes=CHECK,SM80 --input-file=%t.ptx
// RUN: %ptxas-verify -arch=sm_80 -o %t.cubin < %t.ptx
// RUN: %{compile} --cuda-gpu-arch=sm_75
// RUN: FileCheck %s --check-prefixes=CHECK,SM75 --input-file=%t.ptx \
// RUN:   --implicit-check-not=cp.async
// RUN: %ptxas-verify -arch=sm_75 -o %t.cubin < %t.ptx

#include <nvptx_async.h>

using namespace nvptx;

#define KERNEL extern "C" __attribute__((global)) void
__attribute__((shared)) SharedTile<int, 8, 32> Ring[4];

// CHECK-LABEL: .entry sizes(
// SM80: cp.async.ca.shared.global [{{.*}}], 4;
// SM80: cp.async.ca.shared.global [{{.*}}], 8;
// SM80: cp.async.cg.shared.global [{{.*}}], 16;
// SM80: cp.async.ca.shared.global [{{.*}}], 16;
// SM75: ld.global.b32
// SM75: st.shared.b32
// SM75: ld.global.{{b64|v2.b32}}
// SM75: st.shared.{{b64|v2.b32}}
// SM75: ld.global.{{v2.b64|v4.b32}}
// SM75: st.shared.{{v2.b64|v4.b32}}
KERNEL sizes(const int *From) {
  AsyncCopy<4>::start(&Ring[0], From);
  AsyncCopy<8>::start(&Ring[1], From + 4);
  AsyncCopy<16>::start(&Ring[2], From + 8);
  AsyncCopy<16, 0, /*KeepInL1=*/true>::start(&Ring[3], From + 12);
}

// CHECK-LABEL: .entry hints(
// SM80: cp.async.cg.shared.global.L2::256B [{{.*}}], 16, %r{{[0-9]+}};
// SM80: cp.async.ca.shared.global.L2::cache_hint.L2::64B [{{.*}}], 8, %rd
KERNEL hints(const int *From, unsigned Valid, uint64_t Policy) {
  AsyncCopy<16, 256>::start(&Ring[0], From, Valid);
  AsyncCopy<8, 64>::start(&Ring[1], From, nullptr, Policy);
}

// CHECK-LABEL:  .entry pipeline(
// SM80-COUNT-3: cp.async.commit_group;
// SM80-DAG:     cp.async.commit_group;
// SM80-DAG:     cp.async.wait_group 2;
// SM80-DAG:     cp.async.wait_group 0;
// CHECK-DAG:    bar.sync 0;
// CHECK-DAG:    bar.sync 0;
KERNEL pipeline(const int *From, int *To) {
  runCopyPipeline<4>(
      100,
      [&](int Step, int Stage) {
        AsyncCopy<16>::fill<64>(Ring[Stage], From + 256 * Step, 32);
      },
      [&](int Step, int Stage) { To[Step] = Ring[Stage](1, threadIndex()); });
}
