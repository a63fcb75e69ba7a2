// The tour uses each TMA instruction that it promises, and no assembly.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -O3 -Wall -Werror -S -o %t.ptx \
// RUN:   %root/examples/tma_tour.cu
// RUN: FileCheck %s --input-file=%t.ptx --implicit-check-not='inline asm' \
// RUN:   --implicit-check-not=.local
// RUN: ptxas -arch=sm_90a --warn-on-spills -Werror %t.ptx -o %t.cubin

// CHECK-DAG: prefetch.{{(param.)?}}tensormap
// CHECK-DAG: cp.async.bulk.prefetch.tensor.2d.L2.global.tile
// CHECK-DAG: cp.async.bulk.tensor.2d.shared::cluster.global.tile{{.*}}cache_hint
// CHECK-DAG: cp.async.bulk.tensor.4d.shared::cluster.global.im2col
// CHECK-DAG: cp.async.bulk.tensor.2d.global.shared::cta.tile
// CHECK-DAG: cp.reduce.async.bulk.tensor.2d.global.shared::cta.add
