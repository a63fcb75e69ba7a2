// cp.async and createpolicy give the same machine code as NVIDIA's headers. Of
// these, cuda::ptx has only the arrivals; CuTe and libcu++ have the others.
//
// RUN: %cuda -I %root/test/lib -I %cutlass --cuda-gpu-arch=sm_90a -O2 -S %s \
// RUN:   -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx

#include "cuda_ptx.h"

#include <cuda/annotated_ptr>
#include <cute/arch/copy_sm80.hpp>

#define PARAMETERS                                                             \
  void *dst, void *src, uint64_t *mbar, uint64_t *out, uint32_t a, uint32_t b, \
      float share

SAME((__nvvm_cp_async_mbarrier_arrive_cta(mbar)),
     (ptx::cp_async_mbarrier_arrive(mbar)));
SAME((__nvvm_cp_async_mbarrier_arrive_cta(mbar, true)),
     (ptx::cp_async_mbarrier_arrive_noinc(mbar)));

SAME((__nvvm_cp_async_ca(dst, src, 8, nullptr, nullptr, 128)),
     (cute::SM80_CP_ASYNC_CACHEALWAYS<int2>::copy(*(int2 *)src, *(int2 *)dst)));
SAME((__nvvm_cp_async_cg(dst, src, 16, a ? 16 : 0, nullptr, 128)),
     (cute::SM80_CP_ASYNC_CACHEGLOBAL_ZFILL<int4>::copy(*(int4 *)src,
                                                        *(int4 *)dst, a)));

using Evict = cuda::__l2_evict_t;

SAME((*out = __nvvm_createpolicy_fractional("evict_last", share,
                                            "evict_first")),
     (*out = cuda::__createpolicy_fraction_ptx(Evict::_L2_Evict_Last,
                                               Evict::_L2_Evict_First, share)));
SAME((*out = __nvvm_createpolicy_range("evict_first", src, a, b)),
     (*out = cuda::__createpolicy_range_ptx(Evict::_L2_Evict_First,
                                            Evict::_L2_Evict_Unchanged,
                                            __cvta_generic_to_global(src), a,
                                            b)));
