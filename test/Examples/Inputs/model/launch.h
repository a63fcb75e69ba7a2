// CUDA's keywords, built-in variables and launches. Clusters run one by one.

#ifndef NVPTX_ASYNC_TEST_MODEL_LAUNCH_H
#define NVPTX_ASYNC_TEST_MODEL_LAUNCH_H

#include "shared-memory.h"
#include "warps.h"
#include <cuda_runtime.h>

inline dim3 gridDim, blockDim;

namespace model {

/// A test sets these, to stand for what C++ cannot see in the kernel: its
/// __cluster_dims__, and the size of what it declares extern __shared__.
inline unsigned ClusterDims = 1;
inline size_t ExternShared = 0;

inline int Sms = 2;
inline size_t MaxDynamicShared = 48 * 1024;
/// The index of the running cluster's first CTA.
inline uint3 FirstCta;

inline unsigned getClusterSize(const cudaLaunchConfig_t &Config) {
  for (const auto &Attribute : std::span(Config.attrs, Config.numAttrs))
    if (Attribute.id == cudaLaunchAttributeClusterDimension)
      return Attribute.val.clusterDim.x;
  return ClusterDims;
}

inline void runGrid(const cudaLaunchConfig_t &Config, const Action &Kernel) {
  gridDim = Config.gridDim, blockDim = Config.blockDim;
  Gpu.Ctas = getClusterSize(Config), Gpu.CtaThreads = blockDim.x;
  require(Gpu.Ctas <= Cluster / Cta && blockDim.x % Warp == 0 &&
              blockDim.x <= Cta && blockDim.y * blockDim.z * gridDim.z == 1,
          "no model of this launch");
  require(gridDim.x && gridDim.x % Gpu.Ctas == 0,
          "the grid is not a number of whole clusters");
  require(Config.dynamicSmemBytes >= ExternShared &&
              Config.dynamicSmemBytes <= MaxDynamicShared,
          "wrong size of dynamic shared memory");
  for (FirstCta.y = 0; FirstCta.y < gridDim.y; ++FirstCta.y)
    for (FirstCta.x = 0; FirstCta.x < gridDim.x; FirstCta.x += Gpu.Ctas)
      Gpu.run(Kernel);
}

cudaError_t launch(const cudaLaunchConfig_t *Config, auto *Kernel,
                   const auto &...Arguments) {
  runGrid(*Config, [&] { Kernel(Arguments...); });
  return cudaSuccess;
}

/// Kernel<<<...>>>, which C++ cannot parse. run.sh rewrites it to this.
auto chevrons(auto *Kernel, dim3 Grid, dim3 Block, size_t Shared = 0) {
  return [=](const auto &...Arguments) {
    const cudaLaunchConfig_t Config = {Grid, Block, Shared, {}, nullptr, 0};
    launch(&Config, Kernel, Arguments...);
  };
}

} // namespace model

#undef __shared__
#undef __cluster_dims__
#define __shared__ thread_local
#define __cluster_dims__(...)
#define __launch_bounds__(...)
#define threadIdx (uint3{__nvvm_read_ptx_sreg_tid_x(), 0, 0})
#define blockIdx                                                               \
  (uint3{model::FirstCta.x + model::rank(), model::FirstCta.y, 0})
#define __syncthreads() __nvvm_bar_cta_sync(0)
#define __syncwarp() __nvvm_bar_warp_sync(~0u)
#define cudaLaunchKernelEx model::launch
using std::min;

template <typename Kernel>
  requires std::is_function_v<Kernel>
cudaError_t cudaFuncSetAttribute(Kernel *, cudaFuncAttribute, int Bytes) {
  model::MaxDynamicShared = Bytes;
  return Bytes <= 227 * 1024 ? cudaSuccess : cudaErrorInvalidValue;
}
template <typename Kernel>
  requires std::is_function_v<Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *, Kernel *) {
  return cudaSuccess;
}
template <typename Kernel>
  requires std::is_function_v<Kernel>
cudaError_t cudaOccupancyMaxActiveClusters(int *Count, Kernel *,
                                           const cudaLaunchConfig_t *Config) {
  *Count = model::Sms / model::getClusterSize(*Config);
  return cudaSuccess;
}
inline cudaError_t cudaDeviceGetAttribute(int *Sms, cudaDeviceAttr, int) {
  *Sms = model::Sms;
  return cudaSuccess;
}
inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline const char *cudaGetErrorString(cudaError_t) { return "an error"; }

#endif
