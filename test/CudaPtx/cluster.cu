// The cluster barrier, cluster launch control, elect.sync and setmaxnreg give
// the same machine code as cuda::ptx.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_100a -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx

#include "cuda_ptx.h"

#define PARAMETERS uint32_t *out, uint4 *response, uint64_t *mbar, uint32_t mask

using namespace ptx;

SAME((__nvvm_barrier_cluster_arrive()), (barrier_cluster_arrive()));
SAME((__nvvm_barrier_cluster_arrive_relaxed()),
     (barrier_cluster_arrive(sem_relaxed)));
SAME((__nvvm_barrier_cluster_wait()), (barrier_cluster_wait()));
SAME((*out = __nvvm_getctarank_shared_cluster(
          (__attribute__((address_space(3))) void *)mbar)),
     (*out = getctarank(space_cluster, mbar)));
SAME((*out = __nvvm_elect_sync(mask)), (*out = elect_sync(mask)));
SAME((*out = __nvvm_elect_sync()), (*out = elect_sync(~0u)));

SAME((__nvvm_clusterlaunchcontrol_try_cancel(response, mbar)),
     (clusterlaunchcontrol_try_cancel(response, mbar)));
SAME((__nvvm_clusterlaunchcontrol_try_cancel(response, mbar, true)),
     (clusterlaunchcontrol_try_cancel_multicast(response, mbar)));

#define QUERY(Name, ...)                                                       \
  SAME((*out = __nvvm_clusterlaunchcontrol_query_cancel_##Name(*response)),    \
       (*out =                                                                 \
            clusterlaunchcontrol_query_cancel_##Name __VA_ARGS__(*response)))

QUERY(is_canceled);
QUERY(get_first_ctaid_x, <uint32_t>);
QUERY(get_first_ctaid_y, <uint32_t>);
QUERY(get_first_ctaid_z, <uint32_t>);

#define STORE_CTAID(Query)                                                     \
  uint32_t id[4];                                                              \
  Query(id, *response);                                                        \
  for (int i = 0; i < 3; ++i)                                                  \
  out[i] = id[i]

SAME((STORE_CTAID(__nvvm_clusterlaunchcontrol_query_cancel_get_first_ctaid)),
     (STORE_CTAID(clusterlaunchcontrol_query_cancel_get_first_ctaid)));

// ptxas drops setmaxnreg from a kernel that has no bound on its registers.
#undef __global__
#define __global__ __attribute__((global)) __launch_bounds__(384, 1)
SAME((__nvvm_setmaxnreg_inc(232)), (setmaxnreg_inc(n32_t<232>())));
SAME((__nvvm_setmaxnreg_dec(40)), (setmaxnreg_dec(n32_t<40>())));
