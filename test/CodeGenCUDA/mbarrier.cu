// The optional arguments of an mbarrier builtin choose its intrinsic.
//
// RUN: %cuda --cuda-gpu-arch=sm_90 -O1 -S -emit-llvm %s -o - | FileCheck %s
// RUN: %cuda --cuda-gpu-arch=sm_90 -O1 -S %s -o %t.ptx
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// RUN: %ptxas-verify -arch=sm_90 < %t.ptx
// RUN: %cuda --cuda-gpu-arch=sm_80 -O1 -S %s -o - | %ptxas-verify -arch=sm_80

#include <stdint.h>

extern "C" {
__shared__ uint64_t mbar;

// What sm_80 can do compiles for sm_80.
// CHECK-LABEL: @ampere(
__global__ void ampere(bool *done) {
  // CHECK: @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @mbar, i32 32)
  __nvvm_mbarrier_init_cta(&mbar, 32);
  // CHECK: [[STATE:%.*]] = {{.*}}@llvm.nvvm.mbarrier.arrive.shared(
  uint64_t state = __nvvm_mbarrier_arrive_cta(&mbar);
  // CHECK: @llvm.nvvm.mbarrier.arrive.drop.shared(
  __nvvm_mbarrier_arrive_drop_cta(&mbar, nullptr, "release", "cta");
  // CHECK: test.wait.scope.cta.space.cta({{.*}} @mbar, i64 [[STATE]])
  done[0] = __nvvm_mbarrier_test_wait_cta(&mbar, state);
  // CHECK: test.wait.parity.scope.cta.space.cta({{.*}} @mbar, i32 1)
  done[1] = __nvvm_mbarrier_test_wait_parity(&mbar, true);
}

#if __CUDA_ARCH__ >= 900
// CHECK-LABEL: @hopper(
__global__ void hopper() {
  // CHECK: arrive.scope.cta.space.cta({{.*}} @mbar, i32 3)
  __nvvm_mbarrier_arrive_cta(&mbar, 3);
  // CHECK: arrive.relaxed.scope.cta.space.cta({{.*}} @mbar, i32 1)
  __nvvm_mbarrier_arrive_cta(&mbar, nullptr, "relaxed");
  // CHECK: arrive.expect.tx.scope.cluster.space.cta({{.*}} @mbar, i32 64)
  __nvvm_mbarrier_arrive_expect_tx_cta(&mbar, 64, nullptr, "cluster");
  // CHECK: try.wait.parity.tl.scope.cta.space.cta({{.*}} @mbar, i32 0, i32 99)
  __nvvm_mbarrier_try_wait_parity(&mbar, 0, nullptr, nullptr, 99);
}

// An arrival in another CTA is two instructions, with no generic address.
// PTX-LABEL: .entry remote(
// PTX-NOT: cvta
// PTX: mapa.shared::cluster.u64 [[PEER:%rd[0-9]+]],
// PTX-NOT: cvta
// PTX: mbarrier.arrive.shared::cluster.b64 _, {{\[}}[[PEER]]],
__global__ void remote(int rank) {
  __nvvm_mbarrier_arrive_cluster(__nvvm_mapa_shared(&mbar, rank));
}
#endif
}
