//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A typed layer over the builtins for NVPTX's asynchronous instructions. It
// costs nothing at run time, and its device side needs no CUDA headers.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_H
#define __NVPTX_ASYNC_H

#include "nvptx_async/elements.h"
#include "nvptx_async/tensor_map.h"
#include "nvptx_async/tile.h"

#if defined(__CUDA__) || defined(__NVPTX__)
#include "nvptx_async/copy.h"
#include "nvptx_async/mma_sync.h"
#include "nvptx_async/pipeline.h"
#include "nvptx_async/registers.h"
#include "nvptx_async/sparse.h"
#include "nvptx_async/tensor_memory.h"
#include "nvptx_async/threads.h"
#include "nvptx_async/tile_gemm.h"
#include "nvptx_async/tma.h"
#include "nvptx_async/wgmma.h"
#endif

// Where the CUDA runtime is declared, which in CUDA it is by default.
#ifdef CUDART_VERSION
#include "nvptx_async/tensor_map_builder.h"
#endif

#endif // __NVPTX_ASYNC_H
