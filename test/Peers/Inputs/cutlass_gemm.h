// A bf16 GEMM from CUTLASS's builders, and the host code that launches it.

#include <cutlass/epilogue/collective/collective_builder.hpp>
#include <cutlass/gemm/collective/collective_builder.hpp>
#include <cutlass/gemm/device/gemm_universal_adapter.h>
#include <cutlass/gemm/kernel/gemm_universal.hpp>

using Element = cutlass::bfloat16_t;

template <class Arch, class TileRows, class MainSchedule,
          class EpilogueSchedule>
bool multiply(const Element *A, const Element *B, Element *D, int Size) {
  using namespace cutlass;
  using Tile = cute::Shape<TileRows, cute::_256, cute::_64>;
  using Cluster = cute::Shape<cute::_2, cute::_1, cute::_1>;
  constexpr int Alignment = 16 / sizeof(Element);

  using Epilogue = typename epilogue::collective::CollectiveBuilder<
      Arch, arch::OpClassTensorOp, Tile, Cluster,
      epilogue::collective::EpilogueTileAuto, float, float, Element,
      layout::RowMajor, Alignment, Element, layout::RowMajor, Alignment,
      EpilogueSchedule>::CollectiveOp;
  using Stages = gemm::collective::StageCountAutoCarveout<int(
      sizeof(typename Epilogue::SharedStorage))>;
  using MainLoop = typename gemm::collective::CollectiveBuilder<
      Arch, arch::OpClassTensorOp, Element, layout::RowMajor, Alignment,
      Element, layout::ColumnMajor, Alignment, float, Tile, Cluster, Stages,
      MainSchedule>::CollectiveOp;
  using Kernel = gemm::kernel::GemmUniversal<cute::Shape<int, int, int, int>,
                                             MainLoop, Epilogue>;

  typename Kernel::StrideA Stride{Size, {}, 0};
  return gemm::device::GemmUniversalAdapter<Kernel>().run(
             {gemm::GemmUniversalMode::kGemm,
              {Size, Size, Size, 1},
              {A, Stride, B, Stride},
              {{1.f, 0.f}, D, Stride, D, Stride}}) == Status::kSuccess;
}
