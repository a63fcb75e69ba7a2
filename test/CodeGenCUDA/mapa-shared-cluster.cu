// The result points into another CTA, so ld.shared cannot take it.
//
// RUN: %cuda --cuda-gpu-arch=sm_90 -O2 -S %s -o - | FileCheck %s

using Shared = __attribute__((address_space(3))) int;

// CHECK: mapa.shared::cluster.u64 [[PEER:%rd[0-9]+]]
// CHECK: ld.shared::cluster.b32 {{.*}}, [[[PEER]]];
__global__ void peek(int *out, int rank) {
  __shared__ int word;
  *out = *(int *)__nvvm_mapa_shared_cluster((Shared *)&word, rank);
}
