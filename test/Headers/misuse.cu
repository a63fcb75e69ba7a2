// Each misuse is one static_assert that says what is wrong.
//
// DEFINE: %{check} = %cuda -nogpuinc -nogpulib -std=c++17 -fsyntax-only %s \
// DEFINE:   -ferror-limit=0 -Xclang -verify-ignore-unexpected=note
// RUN: %{check} --cuda-gpu-arch=sm_75 -Xclang -verify=sm75
// RUN: %{check} --cuda-gpu-arch=sm_90a -Xclang -verify=sm90
// RUN: %{check} --cuda-gpu-arch=sm_100a -Xclang -verify=sm100

#include <nvptx_async.h>

using namespace nvptx;
using F16 = _Float16;

#define DEVICE __attribute__((device))
template <class T> DEVICE T &any();
template <class T, unsigned Rows, unsigned Columns, unsigned... Swizzle>
DEVICE SharedTile<T, Rows, Columns, Swizzle...> &tile();
template <unsigned Rows, unsigned Columns, class T = float, unsigned Warps = 4>
DEVICE Accumulator<T, Rows, Columns, Warps> &sums();

// clang-format off
#if __CUDA_ARCH__ == 900
DEVICE void shapes() {
  // sm90-error@*:* {{the swizzle must be 0, 32, 64 or 128 bytes}}
  (void)sizeof(SharedTile<F16, 8, 64, 16>);
  // sm90-error@*:* {{a tile needs a multiple of 8 rows}}
  (void)sizeof(SharedTile<F16, 12, 64>);
  // sm90-error@*:* {{a row must be a multiple of the swizzle, and of 16 bytes}}
  (void)sizeof(SharedTile<F16, 8, 32, 128>);
  // sm90-error@*:* {{an element's size must divide 16 bytes}}
  (void)sizeof(SharedTile<char[3], 8, 16>);
  // sm90-error@*:* {{the view has fewer rows than that}}
  view(tile<F16, 8, 64>()).rows<16>(0);
  // sm90-error@*:* {{the view has fewer columns than that}}
  view(tile<F16, 8, 64>()).columns<128>(0);
  // sm90-error@*:* {{a view needs a multiple of 8 of the tile's rows}}
  view(tile<F16, 8, 64>()).rows<4>(0);
  // sm90-error@*:* {{a view needs a multiple of 16 bytes of each row}}
  view(tile<F16, 8, 64>()).columns<4>(0);
  // sm90-error@*:* {{an accumulator holds float or int}}
  (void)sizeof(Accumulator<double, 64, 8>);
  // sm90-error@*:* {{an accumulator needs a multiple of 8 columns}}
  (void)sizeof(Accumulator<float, 64, 12>);
  // sm90-error@*:* {{each warp needs a multiple of 16 rows}}
  (void)sizeof(Accumulator<float, 32, 8>);
  // sm90-error@*:* {{a fragment's row must be a multiple of 32 bytes}}
  (void)sizeof(Fragment<F16, 64, 8>);
  // sm90-error@*:* {{the fragment and the tile differ in shape or type}}
  any<Fragment<F16, 64, 16>>().load(tile<F16, 64, 32>());
  // sm90-error@*:* {{ldmatrix transposes only 16-bit elements}}
  any<Fragment<E4M3, 64, 32>>().load(view(tile<E4M3, 32, 64>()).transposed());
  // sm90-error@*:* {{stmatrix transposes only 16-bit elements}}
  any<Fragment<E4M3, 64, 32>>().store(view(tile<E4M3, 32, 64>()).transposed());
  // sm90-error@*:* {{only f16 and bf16 fragments have an accumulator's layout}}
  toFragment<E4M3>(sums<64, 32>());
  // sm90-error@*:* {{a pipeline needs a stage}}
  (void)sizeof(Pipeline<0>);
}

DEVICE void products() {
  // sm90-error@*:* {{tensor cores do not multiply this element type}}
  wgmma(sums<64, 8>(), tile<double, 64, 8>(), tile<double, 8, 8>());
  // sm90-error@*:* {{the element types of A and B do not go together}}
  wgmma(sums<64, 8>(), tile<F16, 64, 16>(), tile<__bf16, 8, 16>());
  // sm90-error@*:* {{floats are summed in float, and integers in int}}
  wgmma(sums<64, 8>(), tile<int8_t, 64, 32>(), tile<int8_t, 8, 32>());
  // sm90-error@*:* {{A needs a row for each row of the accumulator}}
  wgmma(sums<64, 8>(), tile<F16, 128, 16>(), tile<F16, 8, 16>());
  // sm90-error@*:* {{B needs a row for each column of the accumulator}}
  wgmma(sums<64, 8>(), tile<F16, 64, 16>(), tile<F16, 16, 16>());
  // sm90-error@*:* {{B needs as many columns as A, or twice if A is sparse}}
  wgmma(sums<64, 8>(), tile<F16, 64, 16>(), tile<F16, 8, 32>());
  // sm90-error@*:* {{a row of A must be a multiple of 32 bytes}}
  wgmma(sums<64, 8>(), tile<F16, 64, 8>(), tile<F16, 8, 8>());
  // sm90-error@*:* {{wgmma needs the accumulator of a warpgroup}}
  wgmma(sums<64, 8, float, 1>(), tile<F16, 64, 16>(), tile<F16, 8, 16>());
  // sm90-error@*:* {{A and the accumulator must be in the same warps}}
  wgmma(sums<64, 8>(), any<Fragment<F16, 64, 16, 1>>(), tile<F16, 8, 16>());
  // sm90-error@*:* {{wgmma has at most 256 columns}}
  wgmma(sums<64, 264>(), tile<F16, 64, 16>(), tile<F16, 264, 16>());
  // sm90-error@*:* {{integer wgmma needs 8, 24 or a multiple of 16 columns}}
  wgmma(sums<64, 40, int>(), tile<int8_t, 64, 32>(), tile<int8_t, 40, 32>());
  // sm90-error@*:* {{wgmma transposes only 16-bit elements}}
  wgmma(sums<64, 8>(), tile<float, 64, 8>(), view(tile<float, 8, 8>()).transposed());

  auto &Pattern = any<SparsePattern<F16, 64, 16>>();
  // sm90-error@*:* {{the pattern and A differ in shape or type}}
  wgmmaSparse(sums<64, 8>(), tile<F16, 64, 32>(), Pattern.load(), tile<F16, 8, 64>());
  // sm90-error@*:* {{the pattern and the accumulator must be in the same warps}}
  wgmmaSparse(sums<64, 8>(), tile<F16, 64, 16>(), Pattern.load<1>(), tile<F16, 8, 32>());
  // sm90-error@*:* {{B of a sparse MMA cannot have a 32-byte swizzle}}
  wgmmaSparse(sums<64, 8>(), tile<F16, 64, 16>(), Pattern.load(), tile<F16, 8, 32, 32>());
  // sm90-error@*:* {{tcgen05 needs sm_100a or one of its relatives}}
  tcgen05Mma(TensorMatrix<float, 64, 8>(), tile<F16, 64, 16>(), tile<F16, 8, 16>());
}

DEVICE void copies(Barrier &Done) {
  using Tile = SharedTile<F16, 64, 64>;
  auto &Map = any<TileMap<Tile>>();
  // sm90-error@*:* {{give a coordinate for each dimension}}
  tmaLoad(any<Tile>(), Map, {0, 0, 0}, Done);
  // sm90-error@*:* {{the map is for tiles of another shape}}
  tmaLoad(tile<F16, 32, 64>(), Map, {0, 0}, Done);
  // sm90-error@*:* {{the map is for another element type or swizzle}}
  tmaStore(Map, {0, 0}, tile<F16, 64, 64, 64>());
  // sm90-error@*:* {{TMA does not transpose}}
  tmaLoad(view(any<Tile>()).transposed(), Map, {0, 0}, Done);
  // sm90-error@*:* {{give an offset for each spatial dimension}}
  tmaLoad(any<Tile>(), any<Im2colMap<Tile>>(), {0, 0, 0, 0}, {0}, Done);
  // sm90-error@*:* {{TMA has no such reduction for this element type}}
  tmaReduce<Reduction::Xor>(Map, {0, 0}, any<Tile>());
  // sm90-error@*:* {{a box has at most 256 rows}}
  (void)sizeof(TileMap<SharedTile<F16, 512, 64>>);
  // sm90-error@*:* {{a tile's tensor needs a rank of 2 to 5}}
  (void)sizeof(TileMap<Tile, 6>);
  // sm90-error@*:* {{im2col needs a rank of 3 to 5}}
  (void)sizeof(Im2colMap<Tile, 2>);
  // sm90-error@*:* {{an im2col box has at most 1024 pixels}}
  (void)sizeof(Im2colMap<SharedTile<F16, 2048, 8>>);

  // sm90-error@*:* {{cp.async copies 4, 8 or 16 bytes}}
  (void)sizeof(AsyncCopy<2>);
  // sm90-error@*:* {{L2 prefetches 0, 64, 128 or 256 bytes}}
  (void)sizeof(AsyncCopy<4, 32>);
  // sm90-error@*:* {{give the number of valid bytes}}
  AsyncCopy<4>::start(&Done, &Map, true);
  // sm90-error@*:* {{the tile has another element type}}
  AsyncCopy<16>::fill<128>(any<Tile>(), &any<float>(), 64);
  // sm90-error@*:* {{cp.async does not transpose}}
  AsyncCopy<16>::fill<128>(view(any<Tile>()).transposed(), &any<F16>(), 64);
  // sm90-error@*:* {{a copy must hold whole elements}}
  AsyncCopy<4>::fill<128>(tile<double, 8, 8>(), &any<double>(), 64);
  // sm90-error@*:* {{a copy pipeline needs 2 or more stages}}
  runCopyPipeline<1>(8, [](int, int) {}, [](int, int) {});
}
#endif

#if __CUDA_ARCH__ == 750
DEVICE void turing() {
  // sm75-error@*:* {{wgmma needs sm_90a}}
  wgmma(sums<64, 8>(), tile<F16, 64, 16>(), tile<F16, 8, 16>());
  // sm75-error@*:* {{mma.sync of bf16 or tf32 needs sm_80}}
  mmaSync(sums<64, 8>(), tile<__bf16, 64, 16>(), tile<__bf16, 8, 16>());
  // sm75-error@*:* {{mma.sync of 8-bit floats needs sm_89}}
  mmaSync(sums<64, 8>(), tile<E4M3, 64, 32>(), tile<E4M3, 8, 32>());
  // sm75-error@*:* {{sparse mma.sync needs sm_80}}
  any<TileGemm<float, 64, 8>>().multiply(tile<F16, 64, 16>(), any<SparsePattern<F16, 64, 16>>(), tile<F16, 8, 32>());
}
#endif

#if __CUDA_ARCH__ == 1000
DEVICE void blackwell() {
  // sm100-error@*:* {{allocate 32, 64, 128, 256 or 512 columns}}
  (void)sizeof(TensorMemory<96>);
  // sm100-error@*:* {{a CTA works alone or in a pair}}
  (void)sizeof(TensorMemory<32, 4>);
  // sm100-error@*:* {{the allocation has fewer columns than that}}
  any<TensorMemory<32>>().matrix<float, 128, 64>();
  // sm100-error@*:* {{tensor memory holds float, int or unsigned}}
  (void)sizeof(TensorMatrix<F16, 128, 8>);
  // sm100-error@*:* {{a matrix in tensor memory has 128 rows, or 64 without a pair}}
  (void)sizeof(TensorMatrix<float, 64, 8, 2>);
  // sm100-error@*:* {{the matrix has fewer columns than that}}
  TensorMatrix<float, 128, 8>().columns<16>(0);
  // sm100-error@*:* {{move a power of 2 of the columns, and at most 128}}
  TensorMatrix<float, 128, 8>().load(any<float[3]>());
  // sm100-error@*:* {{B needs a row for each column of the accumulator}}
  tcgen05Mma(TensorMatrix<float, 128, 64, 2>(), tile<F16, 128, 16>(), tile<F16, 64, 16>());
  // sm100-error@*:* {{tcgen05 has at most 256 columns}}
  tcgen05Mma(TensorMatrix<float, 128, 512>(), tile<F16, 128, 16>(), tile<F16, 512, 16>());
  // sm100-error@*:* {{tcgen05 cannot transpose a tile of floats}}
  tcgen05Mma(TensorMatrix<float, 64, 8>(), tile<float, 64, 8>(), view(tile<float, 8, 8>()).transposed());
  // sm100-error@*:* {{the sums do not fit in tensor memory}}
  (void)sizeof(TileGemm<float, 384, 256>);
  // sm100-error@*:* {{sparse tcgen05 needs blocks of 128 rows}}
  any<TileGemm<float, 64, 8>>().multiply(tile<F16, 64, 16>(), any<SparsePattern<F16, 64, 16>>(), tile<F16, 8, 32>());
  // sm100-error@*:* {{the pattern does not fit in tensor memory}}
  any<TileGemm<float, 256, 256>>().multiply(tile<F16, 256, 16>(), any<SparsePattern<F16, 256, 16>>(), tile<F16, 256, 32>());
}
#endif
