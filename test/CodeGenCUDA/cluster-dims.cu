// A kernel's cluster size reaches its PTX.
// RUN: %clang_cc1 -triple nvptx64 -fcuda-is-device -target-cpu sm_90 \
// RUN:   -target-feature +ptx80 -S %s -o %t.ptx
// RUN: FileCheck %s --input-file=%t.ptx
// RUN: %ptxas-verify -arch=sm_90 -o %t.cubin < %t.ptx

// CHECK-LABEL: .entry plain(
// CHECK-NOT:   cluster
extern "C" __attribute__((global)) void plain() {}

// CHECK-LABEL: .entry pair(
// CHECK:       .reqnctapercluster 2, 1, 1
extern "C" __attribute__((global, cluster_dims(2))) void pair() {}

// CHECK-LABEL: .entry {{.*}}dependent
// CHECK:       .reqnctapercluster 1, 4, 2
template <int Y>
__attribute__((global, cluster_dims(1, Y, 2))) void dependent() {}
template __attribute__((global)) void dependent<4>();
