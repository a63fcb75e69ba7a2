// cp.async. A copy lands at its thread's wait.

#ifndef NVPTX_ASYNC_TEST_MODEL_CP_ASYNC_H
#define NVPTX_ASYNC_TEST_MODEL_CP_ASYNC_H

#include "global-memory.h"
#include "groups.h"
#include "ignored.h"
#include "shared-memory.h"

namespace model {
inline Per<Thread, Groups> Copies;
} // namespace model

[[gnu::noinline]] inline void __nvvm_cp_async_ca(void *To, const void *From,
                                                 unsigned Bytes, unsigned Valid,
                                                 model::Ignored,
                                                 model::Ignored) {
  using namespace model;
  require(Valid <= Bytes && uintptr_t(From) % Bytes == 0,
          "cp.async has a wrong size or a misaligned source");
  std::vector<uint8_t> Data(Bytes);
  if (Valid) {
    requireGlobal(static_cast<const uint8_t *>(From), Valid);
    std::memcpy(Data.data(), From, Valid);
  }
  Copies->add(startWrite({To, Bytes}, std::move(Data)));
}
inline constexpr auto &__nvvm_cp_async_cg = __nvvm_cp_async_ca;

inline void __nvvm_cp_async_commit_group() { model::Copies->commit(); }
inline void __nvvm_cp_async_wait_group(unsigned Left) {
  model::Gpu.yield();
  model::Copies->completeAllBut(Left);
}

#endif
