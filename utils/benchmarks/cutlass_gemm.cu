//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// CUTLASS's kernel for the job of examples/gemm_sm90.cu, with the same tile,
// cluster and schedule. It is only compiled, to time nvcc and count its loop.
//
//===----------------------------------------------------------------------===//

#include <cutlass/epilogue/collective/collective_builder.hpp>
#include <cutlass/gemm/collective/collective_builder.hpp>
#include <cutlass/gemm/kernel/gemm_universal.hpp>

#include <cutlass/device_kernel.h>

using namespace cutlass;
using TileShape = cute::Shape<cute::_128, cute::_256, cute::_64>;
using Cluster = cute::Shape<cute::_2, cute::_1, cute::_1>;
constexpr int Alignment = 16 / sizeof(bfloat16_t);

using Epilogue = epilogue::collective::CollectiveBuilder<
    arch::Sm90, arch::OpClassTensorOp, TileShape, Cluster,
    epilogue::collective::EpilogueTileAuto, float, float,
    /*C=*/void, layout::RowMajor, Alignment,
    /*D=*/bfloat16_t, layout::RowMajor, Alignment,
    epilogue::TmaWarpSpecializedCooperative>::CollectiveOp;

using MainLoop = gemm::collective::CollectiveBuilder<
    arch::Sm90, arch::OpClassTensorOp,
    /*A=*/bfloat16_t, layout::RowMajor, Alignment,
    /*B=*/bfloat16_t, layout::ColumnMajor, Alignment, float, TileShape, Cluster,
    gemm::collective::StageCount<4>,
    gemm::KernelTmaWarpSpecializedCooperative>::CollectiveOp;

using Gemm =
    gemm::kernel::GemmUniversal<cute::Shape<int, int, int>, MainLoop, Epilogue>;

// Taking its address instantiates the kernel.
auto *Entry = device_kernel<Gemm>;
