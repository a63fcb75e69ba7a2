// The Hopper GEMM uses builtins alone, and ptxas finds nothing to repair.

// RUN: %cuda --cuda-gpu-arch=sm_90a -O3 -Wall -Werror -S -o %t.ptx \
// RUN:   %root/examples/gemm_sm90.cu
// RUN: FileCheck %s --check-prefix=PTX --input-file=%t.ptx \
// RUN:   --implicit-check-not='inline asm' --implicit-check-not=.local
// RUN: ptxas -arch=sm_90a -v %t.ptx -o %t.cubin 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PTXAS --implicit-check-not=C75
// RUN: %python -m nvptx_async.sass %t.cubin \
// RUN:   | FileCheck %s --check-prefix=SASS --implicit-check-not=loop

// PTX:     .entry _Z4gemmItE
// PTX-DAG: setmaxnreg.dec.sync.aligned.u32 40;
// PTX-DAG: setmaxnreg.inc.sync.aligned.u32 232;
// PTX-DAG: cp.async.bulk.tensor.2d.{{.*}}.multicast::cluster
// PTX-DAG: mbarrier.try_wait.parity
// PTX-DAG: wgmma.mma_async.sync.aligned.m64n256k16.f32.bf16.bf16
// PTX-DAG: wgmma.wait_group.sync.aligned 1;
// PTX-DAG: stmatrix.sync.aligned.m8n8.x4.shared.b16
// PTX-DAG: cp.async.bulk.tensor.2d.global.shared::cta

// PTX:     .entry _Z4gemmIhE
// PTX-NOT: .bf16.bf16
// PTX:     wgmma.mma_async.sync.aligned.m64n256k32.f32.e4m3.e4m3

// PTXAS-COUNT-2: 0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads

// The main loop has no more than CUTLASS's 46 instructions.
// SASS:      gemm{{.*}} mma=4 waits=2 local=0
// SASS-NEXT: loop: instructions={{[1-3][0-9]|4[0-6]}} mma=4 waits=1 local=0
// SASS:      gemm{{.*}} mma=4 waits=2 local=0
// SASS-NEXT: loop: instructions={{[1-3][0-9]|4[0-6]}} mma=4 waits=1 local=0
