//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the target can do, and the attributes of this library's functions.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_TARGET_H
#define __NVPTX_ASYNC_TARGET_H

#if !defined(__cplusplus) || __cplusplus < 201703L
#error "<nvptx_async.h> needs C++17 or later"
#endif

#include <stddef.h>
#include <stdint.h>

#ifdef __CUDA__
#define __NVPTX_DEVICE __attribute__((device, always_inline, flatten)) inline
#define __NVPTX_ANYWHERE __attribute__((host, device, always_inline)) inline
#else
#define __NVPTX_DEVICE __attribute__((always_inline, flatten)) inline
#define __NVPTX_ANYWHERE __attribute__((always_inline)) inline
#endif

namespace nvptx {

/// The number in the target's name, such as 90 for sm_90a, or 0 on the host.
#ifdef __CUDA_ARCH__
constexpr unsigned Sm = __CUDA_ARCH__ / 10;
#else
constexpr unsigned Sm = 0;
#endif

/// The instructions that multiply matrices.
enum class Engine { MmaSync, Wgmma, Tcgen05 };

/// The fastest engine of the target. On the host this is MmaSync, so it must
/// not be part of a kernel's signature.
#if defined(__CUDA_ARCH_FEAT_SM90_ALL)
constexpr Engine BestEngine = Engine::Wgmma;
#elif defined(__CUDA_ARCH_FEAT_SM100_ALL) ||                                   \
    defined(__CUDA_ARCH_FEAT_SM101_ALL) ||                                     \
    defined(__CUDA_ARCH_FEAT_SM103_ALL) ||                                     \
    defined(__CUDA_ARCH_FEAT_SM110_ALL) ||                                     \
    (defined(__CUDA_ARCH_FAMILY_SPECIFIC__) && __CUDA_ARCH__ >= 1000 &&        \
     __CUDA_ARCH__ < 1200)
constexpr Engine BestEngine = Engine::Tcgen05;
#else
constexpr Engine BestEngine = Engine::MmaSync;
#endif

namespace detail {

/// The host instantiates device code too, and must accept all of it.
constexpr bool atLeastSm(unsigned Least) { return Sm == 0 || Sm >= Least; }

/// A template, so that an assertion of it waits for the instantiation.
template <typename> constexpr bool hasEngine(Engine Which) {
  return Sm == 0 || BestEngine == Which;
}

constexpr bool isPowerOf2(unsigned Value) {
  return Value && !(Value & (Value - 1));
}

/// The type of an optional argument that is not given.
using Absent = decltype(nullptr);

} // namespace detail
} // namespace nvptx

#endif // __NVPTX_ASYNC_TARGET_H
