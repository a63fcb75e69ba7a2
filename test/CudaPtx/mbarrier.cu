// The mbarrier builtins give the same machine code as cuda::ptx.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_90a -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx

#include "cuda_ptx.h"

#define PARAMETERS                                                             \
  uint64_t *out, uint64_t *mbar, uint64_t state, uint32_t n, uint32_t time

using namespace ptx;

SAME((__nvvm_mbarrier_init_cta(mbar, n)), (mbarrier_init(mbar, n)));
SAME((__nvvm_mbarrier_inval_cta(mbar)), (mbarrier_inval(mbar)));
SAME((*out = uint32_t(__nvvm_mbarrier_pending_count(state))),
     (*out = mbarrier_pending_count(state)));

// With every default.
SAME((*out = __nvvm_mbarrier_arrive_cta(mbar)), (*out = mbarrier_arrive(mbar)));
SAME((*out = __nvvm_mbarrier_arrive_cta(mbar, n)),
     (*out = mbarrier_arrive(mbar, n)));
SAME((*out = __nvvm_mbarrier_arrive_noComplete_cta(mbar, n)),
     (*out = mbarrier_arrive_no_complete(mbar, n)));
SAME((*out = __nvvm_mbarrier_arrive_drop_noComplete_cta(mbar, n)),
     (*out = mbarrier_arrive_drop_no_complete(mbar, n)));
SAME((*out = __nvvm_mbarrier_test_wait_cta(mbar, state)),
     (*out = mbarrier_test_wait(mbar, state)));
SAME((*out = __nvvm_mbarrier_try_wait_parity(mbar, n)),
     (*out = mbarrier_try_wait_parity(mbar, n)));

#define COUNT(Name, Scope)                                                     \
  SAME((__nvvm_##Name##_cta(mbar, n, #Scope)),                                 \
       (Name(sem_relaxed, scope_##Scope, space_shared, mbar, n)))              \
  SAME((__nvvm_##Name##_cluster(mbar, n, #Scope)),                             \
       (Name(sem_relaxed, scope_##Scope, space_cluster, mbar, n)))

COUNT(mbarrier_expect_tx, cta);
COUNT(mbarrier_expect_tx, cluster);
COUNT(mbarrier_complete_tx, cta);
COUNT(mbarrier_complete_tx, cluster);

#define ARRIVE(Name, Sem)                                                      \
  SAME((*out = __nvvm_##Name##_cta(mbar, n, #Sem, "cta")),                     \
       (*out = Name(sem_##Sem, scope_cta, space_shared, mbar, n)))             \
  SAME((*out = __nvvm_##Name##_cta(mbar, n, #Sem, "cluster")),                 \
       (*out = Name(sem_##Sem, scope_cluster, space_shared, mbar, n)))         \
  SAME((__nvvm_##Name##_cluster(mbar, n, #Sem, "cluster")),                    \
       (Name(sem_##Sem, scope_cluster, space_cluster, mbar, n)))

ARRIVE(mbarrier_arrive, release);
ARRIVE(mbarrier_arrive, relaxed);
ARRIVE(mbarrier_arrive_drop, release);
ARRIVE(mbarrier_arrive_drop, relaxed);
ARRIVE(mbarrier_arrive_expect_tx, release);
ARRIVE(mbarrier_arrive_expect_tx, relaxed);
ARRIVE(mbarrier_arrive_drop_expect_tx, release);
ARRIVE(mbarrier_arrive_drop_expect_tx, relaxed);

#define WAIT(Sem, Scope)                                                       \
  SAME((*out = __nvvm_mbarrier_test_wait_cta(mbar, state, #Sem, #Scope)),      \
       (*out = mbarrier_test_wait(sem_##Sem, scope_##Scope, mbar, state)))     \
  SAME((*out = __nvvm_mbarrier_test_wait_parity(mbar, n, #Sem, #Scope)),       \
       (*out = mbarrier_test_wait_parity(sem_##Sem, scope_##Scope, mbar, n)))  \
  TRY(mbarrier_try_wait, state, Sem, Scope)                                    \
  TRY(mbarrier_try_wait_parity, n, Sem, Scope)
#define TRY(Name, Phase, Sem, Scope)                                           \
  SAME((*out = __nvvm_##Name(mbar, Phase, #Sem, #Scope)),                      \
       (*out = Name(sem_##Sem, scope_##Scope, mbar, Phase)))                   \
  SAME((*out = __nvvm_##Name(mbar, Phase, #Sem, #Scope, time)),                \
       (*out = Name(sem_##Sem, scope_##Scope, mbar, Phase, time)))

WAIT(acquire, cta);
WAIT(acquire, cluster);
WAIT(relaxed, cta);
WAIT(relaxed, cluster);
