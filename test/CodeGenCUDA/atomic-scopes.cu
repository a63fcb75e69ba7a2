// A scoped atomic or fence has its scope, or the next wider one that the target
// has.
//
// RUN: %cuda --cuda-gpu-arch=sm_80 -O1 -S %s -o %t.80.ptx
// RUN: FileCheck %s -DCLUSTER=gpu < %t.80.ptx
// RUN: %ptxas-verify -arch=sm_80 < %t.80.ptx
// RUN: %cuda --cuda-gpu-arch=sm_90 -O1 -S %s -o - \
// RUN:   | FileCheck %s -DCLUSTER=cluster

// CHECK-LABEL: .entry constant(
extern "C" __global__ void constant(int *p) {
  // CHECK-COUNT-3: ld.acquire.cta.global.b32
  p[1] = __scoped_atomic_load_n(p, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_SINGLE);
  p[2] = __scoped_atomic_load_n(p, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_WVFRNT);
  p[3] = __scoped_atomic_load_n(p, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_WRKGRP);
  // CHECK: ld.acquire.[[CLUSTER]].global.b32
  p[4] = __scoped_atomic_load_n(p, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_CLUSTR);
  // CHECK: ld.acquire.gpu.global.b32
  p[5] = __scoped_atomic_load_n(p, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
  // CHECK-COUNT-2: ld.acquire.sys.global.b32
  p[6] = __scoped_atomic_load_n(p, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_SYSTEM);
  p[7] = __atomic_load_n(p, __ATOMIC_ACQUIRE);
}

// CHECK-LABEL: .entry variable(
// CHECK-DAG: fence.acq_rel.cta;
// CHECK-DAG: fence.acq_rel.[[CLUSTER]];
// CHECK-DAG: fence.acq_rel.sys;
extern "C" __global__ void variable(int scope) {
  __scoped_atomic_thread_fence(__ATOMIC_ACQ_REL, scope);
}
