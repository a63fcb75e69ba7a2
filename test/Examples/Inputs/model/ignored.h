// What the model does not check. Memory is sequentially consistent here, so
// these fences do nothing. Nor do hints, and grids do not overlap.

#ifndef NVPTX_ASYNC_TEST_MODEL_IGNORED_H
#define NVPTX_ASYNC_TEST_MODEL_IGNORED_H

#include <cstdint>

namespace model {

/// Takes any argument.
struct Ignored {
  Ignored(const auto &) {}
};

} // namespace model

inline void __nvvm_fence_mbarrier_init() {}
inline void __nvvm_wgmma_fence() {}
inline void __nvvm_tcgen05_fence_before_thread_sync() {}
inline void __nvvm_tcgen05_fence_after_thread_sync() {}
inline void __nvvm_griddepcontrol_launch_dependents() {}
inline void __nvvm_griddepcontrol_wait() {}
inline void __nvvm_setmaxnreg_inc(int) {}
inline void __nvvm_setmaxnreg_dec(int) {}
inline void __nvvm_prefetch_tensormap(const void *) {}
inline void __nvvm_cp_async_bulk_prefetch_tensor(const void *, const int *,
                                                 model::Ignored) {}
inline uint64_t __nvvm_createpolicy_fractional(const char *) { return 0; }

// <nvptx_async.h> names these. An example that reaches one does not link.
void __nvvm_mbarrier_inval_cta(void *);
bool __nvvm_mbarrier_test_wait_parity(void *, unsigned);
void __nvvm_tcgen05_wait_st();

#endif
