// Global memory is the host's. Asynchronous copies must stay in an allocation.

#ifndef NVPTX_ASYNC_TEST_MODEL_GLOBAL_MEMORY_H
#define NVPTX_ASYNC_TEST_MODEL_GLOBAL_MEMORY_H

#include "threads.h"
#include <cstring>
#include <cuda_runtime.h>

namespace model {

/// The size of each allocation, highest address first.
inline std::map<const uint8_t *, size_t, std::greater<>> Allocations;

inline void requireGlobal(const uint8_t *Data, size_t Bytes) {
  const auto Found = Allocations.lower_bound(Data);
  require(Found != Allocations.end() &&
              Data + Bytes <= Found->first + Found->second,
          "a copy reaches outside its allocation");
}

} // namespace model

inline cudaError_t cudaMalloc(void **Data, size_t Bytes) {
  *Data = std::malloc(Bytes);
  model::Allocations[static_cast<uint8_t *>(*Data)] = Bytes;
  return cudaSuccess;
}
inline cudaError_t cudaFree(void *Data) {
  model::Allocations.erase(static_cast<uint8_t *>(Data));
  std::free(Data);
  return cudaSuccess;
}
inline cudaError_t cudaMemcpy(void *To, const void *From, size_t Bytes,
                              cudaMemcpyKind) {
  std::memcpy(To, From, Bytes);
  return cudaSuccess;
}

#endif
