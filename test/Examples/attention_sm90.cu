// Attention uses builtins alone, has no hazard, and needs no repair by ptxas.

// RUN: %cuda --cuda-gpu-arch=sm_90a -O3 -Wall -Werror -S -o %t.ptx \
// RUN:   %root/examples/attention_sm90.cu
// RUN: FileCheck %s --check-prefix=PTX --input-file=%t.ptx \
// RUN:   --implicit-check-not='inline asm' --implicit-check-not=.local
// RUN: %python -m ptx_contract %t.ptx
// RUN: ptxas -arch=sm_90a -v %t.ptx -o %t.cubin 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PTXAS --implicit-check-not=C75
// RUN: %python -m nvptx_async.sass %t.cubin | FileCheck %s --check-prefix=SASS
// RUN: cuobjdump -sass %t.cubin | FileCheck %s --check-prefix=OVERLAP

// A is in registers, and only the values are transposed.
// PTX: m64n128k16.f32.bf16.bf16 {{{.*}}}, {{{.*}}}, %rd{{[0-9]+}}, {{.*}}, 1, 1, 0;
// PTX: m64n128k16.f32.bf16.bf16 {{{.*}}}, {{{.*}}}, %rd{{[0-9]+}}, {{.*}}, 1, 1, 1;

// PTXAS: 0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads

// SASS:      attention: instructions={{[0-9]+}} mma=32 waits=5 local=0
// SASS-NEXT: loop: instructions={{4[0-9][0-9]}} mma=16 waits=2 local=0

// In the machine code too, all exponentials of a step come while a product is
// in flight: one for each score, and one for each row.
// OVERLAP:          WARPGROUP.DEPBAR.LE gsb0, 0x1
// OVERLAP-NOT:      WARPGROUP.DEPBAR
// OVERLAP-COUNT-66: MUFU.EX2
// OVERLAP:          WARPGROUP.DEPBAR.LE gsb0, 0x0
// OVERLAP-NOT:      MUFU.EX2
