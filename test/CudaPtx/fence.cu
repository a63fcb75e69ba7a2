// The fences give the same machine code as cuda::ptx.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx

#include "cuda_ptx.h"

#define PARAMETERS const void *map

using namespace ptx;

SAME((__nvvm_fence_proxy_alias()), (fence_proxy_alias()));
SAME((__nvvm_fence_proxy_async()), (fence_proxy_async()));
SAME((__nvvm_fence_proxy_async("global")), (fence_proxy_async(space_global)));
SAME((__nvvm_fence_proxy_async("shared::cta")),
     (fence_proxy_async(space_shared)));
SAME((__nvvm_fence_proxy_async("shared::cluster")),
     (fence_proxy_async(space_cluster)));
SAME((__nvvm_fence_mbarrier_init()),
     (fence_mbarrier_init(sem_release, scope_cluster)));
SAME((__nvvm_fence_sc_cluster()), (fence(sem_sc, scope_cluster)));

#define RESTRICTED(Sem, Space)                                                 \
  SAME((__nvvm_fence_sync_restrict(#Sem)),                                     \
       (fence_sync_restrict(sem_##Sem, Space, scope_cluster)))                 \
  SAME((__nvvm_fence_proxy_async_sync_restrict(#Sem)),                         \
       (fence_proxy_async_generic_sync_restrict(sem_##Sem, Space,              \
                                                scope_cluster)))

RESTRICTED(acquire, space_cluster);
RESTRICTED(release, space_shared);

#define SCOPED(Scope, ClangScope)                                              \
  SAME((__nvvm_fence_proxy_tensormap_release(#Scope)),                         \
       (fence_proxy_tensormap_generic(sem_release, scope_##Scope)))            \
  SAME((__nvvm_fence_proxy_tensormap_acquire(map, #Scope)),                    \
       (fence_proxy_tensormap_generic(sem_acquire, scope_##Scope, map,         \
                                      n32_t<128>())))                          \
  SAME((__scoped_atomic_thread_fence(__ATOMIC_ACQ_REL, ClangScope)),           \
       (fence(sem_acq_rel, scope_##Scope)))

SCOPED(cta, __MEMORY_SCOPE_WRKGRP);
SCOPED(cluster, __MEMORY_SCOPE_CLUSTR);
SCOPED(gpu, __MEMORY_SCOPE_DEVICE);
SCOPED(sys, __MEMORY_SCOPE_SYSTEM);
