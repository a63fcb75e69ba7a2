//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The description of NVPTX's asynchronous instructions: one file per family.
//
//===----------------------------------------------------------------------===//

include "llvm/IR/NVVMAsync/Schema.td"
include "llvm/IR/NVVMAsync/Common.td"

include "llvm/IR/NVVMAsync/Wgmma.td"
include "llvm/IR/NVVMAsync/Matrix.td"
include "llvm/IR/NVVMAsync/Atomic.td"
include "llvm/IR/NVVMAsync/AsyncStore.td"
include "llvm/IR/NVVMAsync/Multimem.td"
include "llvm/IR/NVVMAsync/VectorAtomic.td"
include "llvm/IR/NVVMAsync/CpAsync.td"
include "llvm/IR/NVVMAsync/CachePolicy.td"
include "llvm/IR/NVVMAsync/BulkCopy.td"
include "llvm/IR/NVVMAsync/TensorMap.td"
include "llvm/IR/NVVMAsync/BulkTensor.td"
include "llvm/IR/NVVMAsync/Tcgen05.td"
include "llvm/IR/NVVMAsync/Tcgen05Mma.td"
include "llvm/IR/NVVMAsync/Tcgen05Descriptors.td"
include "llvm/IR/NVVMAsync/Mbarrier.td"
include "llvm/IR/NVVMAsync/Fence.td"
include "llvm/IR/NVVMAsync/Barrier.td"
include "llvm/IR/NVVMAsync/Cluster.td"
include "llvm/IR/NVVMAsync/Warp.td"
include "llvm/IR/NVVMAsync/MmaSync.td"

include "llvm/IR/NVVMAsync/Spellings.td"
