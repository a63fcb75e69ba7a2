// Operations on tensor maps give the same machine code as cuda::ptx.
//
// RUN: %cuda -I %root/test/lib --cuda-gpu-arch=sm_103a -O2 -S %s -o %t.ptx
// RUN: %python -m cuda_ptx %t.ptx

#include "cuda_ptx.h"

#define PARAMETERS void *map, void *other, uint32_t word, uint64_t wide

using namespace ptx;

SAME((__nvvm_prefetch_tensormap(map)), (prefetch_tensormap(map)));

#define PUBLISH(Scope)                                                         \
  SAME((__nvvm_tensormap_cp_fenceproxy(map, other, #Scope)),                   \
       (tensormap_cp_fenceproxy(sem_release, scope_##Scope, map, other,        \
                                n32_t<128>{})))

PUBLISH(cta);
PUBLISH(cluster);
PUBLISH(gpu);
PUBLISH(sys);

#define REPLACE_IN(Space, Field, Ours, Theirs)                                 \
  SAME(                                                                        \
      (__nvvm_tensormap_replace_##Field(map, SAME_STATEMENTS Ours, #Space)),   \
      (tensormap_replace_##Field(space_##Space, map, SAME_STATEMENTS Theirs)))
#define REPLACE(Field, Ours, Theirs)                                           \
  REPLACE_IN(global, Field, Ours, Theirs);                                     \
  REPLACE_IN(shared, Field, Ours, Theirs)

REPLACE(global_address, (wide), (wide));
REPLACE(rank, (word), (word));
REPLACE(global_dim, (4, word), (n32_t<4>{}, word));
REPLACE(global_stride, (1, wide), (n32_t<1>{}, wide));
REPLACE(box_dim, (2, word), (n32_t<2>{}, word));
REPLACE(element_stride, (3, word), (n32_t<3>{}, word));
REPLACE(elemtype, ("bf16"), (n32_t<10>{}));
REPLACE(elemtype, ("b6x16_p32"), (n32_t<15>{}));
REPLACE(interleave_layout, ("32B"), (n32_t<2>{}));
REPLACE(swizzle_mode, ("128B"), (n32_t<3>{}));
REPLACE(swizzle_mode, ("96B"), (n32_t<4>{}));
REPLACE(swizzle_atomicity, ("32B_flip_8B"), (n32_t<2>{}));
REPLACE(fill_mode, ("nan"), (n32_t<1>{}));
