// The Blackwell GEMM uses builtins alone, and its main loop is short.
//
// RUN: %cuda --cuda-gpu-arch=sm_100a -O3 -Wall -Werror -S -o %t.ptx \
// RUN:   %root/examples/gemm_sm100.cu
// RUN: FileCheck %s --check-prefix=PTX --input-file=%t.ptx \
// RUN:   --implicit-check-not='inline asm' --implicit-check-not=.local \
// RUN:   --implicit-check-not=cta_group::1
// RUN: ptxas -arch=sm_100a -v %t.ptx -o %t.cubin 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PTXAS --implicit-check-not=C75
// RUN: %python -m nvptx_async.sass %t.cubin \
// RUN:   | FileCheck %s --check-prefix=SASS --implicit-check-not=loop

// PTX:     .reqnctapercluster 2, 1, 1
// PTX-DAG: tcgen05.alloc.cta_group::2
// PTX-DAG: cp.async.bulk.tensor.2d.shared::{{.*}}cta_group::2
// PTX-DAG: tcgen05.mma.cta_group::2.kind::f16
// PTX-DAG: tcgen05.commit.cta_group::2{{.*}}multicast::cluster
// PTX-DAG: tcgen05.ld.sync.aligned.32x32b.x64.b32
// PTX-DAG: tcgen05.dealloc.cta_group::2

// PTXAS: 0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads

// CUTLASS's loop has 44 instructions.
// SASS: gemm: instructions={{[0-9]+}} mma=4 waits=0 local=0
// SASS: loop: instructions={{[1-3][0-9]|4[0-4]}} mma=4 waits=0 local=0
