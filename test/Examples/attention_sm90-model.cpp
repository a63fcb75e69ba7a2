// The attention example's own source, launcher and check, run on a model of a
// GPU with two SMs. This tests its barriers, layouts and arithmetic, but not
// the compiler.
//
// DEFINE: %{model} = clang++ -std=c++20 -O1 -fno-strict-aliasing %s -o %t \
// DEFINE:   -I%root/examples -I%root/clang/lib/Headers -isystem %cuda_root/include
// RUN: %{model} && %t | FileCheck %s
//
// CHECK-COUNT-5: : correct

#include "Inputs/model-builtins.h"
#include <cuda.h>
#include <cuda_runtime.h>

static uint3 blockIdx;
static dim3 gridDim, blockDim;
#define threadIdx (uint3{model::Cta.Current, 0, 0})
#define __syncthreads() __nvvm_bar_cta_sync(0, blockDim.x)
#define __launch_bounds__(...)
#define cudaFuncSetAttribute(...) cudaSuccess

// The parts of <nvptx_async.h> that have a model.
#define __NVPTX_ASYNC_H
#define __NVPTX__
#define __CUDA_ARCH__ 900
#define __CUDA_ARCH_FEAT_SM90_ALL
#include <nvptx_async/tensor_map_builder.h>
#include <nvptx_async/tma.h>
#include <nvptx_async/wgmma.h>

#define main unusedMain
#include <attention_sm90.cu>
#undef main

Shared Memory[1];

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *Config, const void *,
                                void **Arguments) {
  using namespace model;
  require(Config->dynamicSmemBytes == sizeof(Memory) &&
              sizeof(Memory) <= 227 * 1024,
          "wrong size of shared memory");
  SharedMemory = reinterpret_cast<char *>(Memory);
  gridDim = Config->gridDim;
  blockDim = Config->blockDim;
  for (blockIdx.x = 0; blockIdx.x < gridDim.x; ++blockIdx.x) {
    std::memset(SharedMemory, 0xff, sizeof(Memory));
    Cta.run(blockDim.x, [&] {
      attention(*static_cast<Problem *>(Arguments[0]));
      require(Mmas[Cta.Current].idle() && Stores[Cta.Current].idle(),
              "a thread ends with work in flight");
    });
    for (const Meeting &Barrier : Named)
      require(!Barrier.Arrived, "the CTA ends with a barrier half full");
  }
  return cudaSuccess;
}

static CUresult encode(CUtensorMap *Map, CUtensorMapDataType Type,
                       cuuint32_t Rank, void *Data, const cuuint64_t *Extents,
                       const cuuint64_t *Strides, const cuuint32_t *Box,
                       const cuuint32_t *, CUtensorMapInterleave,
                       CUtensorMapSwizzle Swizzle, CUtensorMapL2promotion,
                       CUtensorMapFloatOOBfill Fill) {
  model::require(Type == CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 && Rank == 3 &&
                     Box[0] == 64 && Box[2] == 1 &&
                     Swizzle == CU_TENSOR_MAP_SWIZZLE_128B &&
                     Fill == CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
                 "no model of this tensor map");
  new (Map) model::Tensor{static_cast<uint16_t *>(Data),
                          {Extents[0], Extents[1], Extents[2]},
                          {Strides[0], Strides[1]},
                          Box[1]};
  return CUDA_SUCCESS;
}

cudaError_t
cudaGetDriverEntryPointByVersion(const char *, void **Function, unsigned,
                                 unsigned long long,
                                 cudaDriverEntryPointQueryResult *) {
  *Function = reinterpret_cast<void *>(encode);
  return cudaSuccess;
}
cudaError_t cudaDeviceGetAttribute(int *Sms, cudaDeviceAttr, int) {
  *Sms = 2;
  return cudaSuccess;
}
cudaError_t cudaMalloc(void **Data, size_t Bytes) {
  *Data = std::malloc(Bytes);
  return cudaSuccess;
}
cudaError_t cudaFree(void *Data) {
  std::free(Data);
  return cudaSuccess;
}
cudaError_t cudaMemcpy(void *To, const void *From, size_t Bytes,
                       cudaMemcpyKind) {
  std::memcpy(To, From, Bytes);
  return cudaSuccess;
}
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *, int) { std::abort(); }
const char *cudaGetErrorString(cudaError_t) { return ""; }

int main() {
  // Each CTA has up to three tiles, of one to five steps.
  return !(test(5, 1, 1) && test(2, 256, 8) && test(2, 130, 1) &&
           test(1, 520, 64) && test(1, 260, 8));
}
