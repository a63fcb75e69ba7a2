// Tiles, descriptors, accumulators and sparsity patterns are laid out as CuTe
// has them. This runs on the host, where CuTe complains about shared memory.
//
// RUN: clang++ -x cuda --cuda-host-only -std=c++17 -w -isystem %cutlass \
// RUN:   -isystem %cuda_root/include/cccl %s -o %t
// RUN: %t 2>&1 > /dev/null | FileCheck %s --implicit-check-not=differs

#include <nvptx_async.h>

#include <cute/tensor.hpp>

#include <cute/atom/mma_traits_sm100.hpp>
#include <cute/atom/mma_traits_sm80.hpp>
#include <cute/atom/mma_traits_sm90_gmma.hpp>
#include <cute/atom/mma_traits_sm90_gmma_sparse.hpp>

using namespace cute;

static int Checks;
#define EXPECT(Ours, Theirs)                                                   \
  if (++Checks, long(Ours) != long(Theirs)) {                                  \
    fprintf(stderr, "%s differs in %s: %ld, %ld\n", #Ours,                     \
            __PRETTY_FUNCTION__, long(Ours), long(Theirs));                    \
    exit(1);                                                                   \
  }

static void report(const char *Topic) {
  fprintf(stderr, "%s: %d\n", Topic, Checks);
  Checks = 0;
}

/// An operand of 128 x K, whose tile CuTe builds from \p Atom.
template <class T, unsigned Swizzle, bool Transposed, class Atom>
void checkTile(Atom) {
  constexpr int MN = 128, K = 256 / sizeof(T), Step = 32 / sizeof(T);
  using Tile =
      nvptx::SharedTile<T, Transposed ? K : MN, Transposed ? MN : K, Swizzle>;
  static Tile Ring[2];
  const nvptx::TileView<Tile, MN, K, Transposed> View = {Ring, 1};
  // A panel holds all of the tile's rows.
  using Order =
      conditional_t<Transposed, cute::Step<_2, _1>, cute::Step<_1, _2>>;
  const auto Theirs =
      make_tensor(make_smem_ptr(Ring[1].Data),
                  tile_to_shape(Atom(), Shape<Int<MN>, Int<K>>(), Order()));
  for (int I = 0; I < MN; ++I)
    for (int J = 0; J < K; ++J)
      EXPECT(&View(I, J), &Theirs(I, J));

  for (int I = 0; I < MN / 64; ++I)
    for (int J = 0; J < K / Step; ++J) {
      const auto Part =
          local_tile(Theirs, Shape<_64, Int<Step>>(), make_coord(I, J));
      EXPECT((char *)Ring +
                 View.template rows<64>(64 * I).plainOffset(0, Step * J),
             raw_pointer_cast(Part.data().get()));
      const auto Hopper =
          GMMA::make_gmma_desc<Transposed ? GMMA::Major::MN : GMMA::Major::K>(
              Part)
              .bitfield;
      const auto Blackwell =
          UMMA::make_umma_desc<Transposed ? UMMA::Major::MN : UMMA::Major::K>(
              Part);
      // CuTe has 0 for a stride that the instruction does not use.
      if (Hopper.leading_byte_offset_)
        EXPECT(View.LeadingOffset, 16 * Hopper.leading_byte_offset_);
      EXPECT(View.StrideOffset, 16 * Hopper.stride_byte_offset_);
      if (Blackwell.leading_byte_offset_)
        EXPECT(View.LeadingOffset, 16 * Blackwell.leading_byte_offset_);
      EXPECT(View.StrideOffset, 16 * Blackwell.stride_byte_offset_);
    }
}

template <class T> void checkTiles() {
  checkTile<T, 0, false>(GMMA::Layout_K_INTER_Atom<T>());
  checkTile<T, 32, false>(GMMA::Layout_K_SW32_Atom<T>());
  checkTile<T, 64, false>(GMMA::Layout_K_SW64_Atom<T>());
  checkTile<T, 128, false>(GMMA::Layout_K_SW128_Atom<T>());
  if constexpr (sizeof(T) <= 2) {
    checkTile<T, 0, true>(GMMA::Layout_MN_INTER_Atom<T>());
    checkTile<T, 32, true>(GMMA::Layout_MN_SW32_Atom<T>());
    checkTile<T, 64, true>(GMMA::Layout_MN_SW64_Atom<T>());
    if constexpr (sizeof(T) == 2)
      checkTile<T, 128, true>(GMMA::Layout_MN_SW128_Atom<T>());
  }
}

/// CuTe numbers a matrix by columns. Threads of a second group repeat the first.
template <class Ours, class Theirs> void checkAccumulator() {
  for (unsigned Thread = 0; Thread < 2 * Ours::Threads; ++Thread)
    for (unsigned I = 0; I < Ours::Size; ++I)
      EXPECT(Ours::column(I, Thread) * Ours::Rows + Ours::row(I, Thread),
             Theirs()(Thread % Ours::Threads, I));
}

template <int Rows, int Ctas> void checkTensorMatrix() {
  using Ours = nvptx::TensorMatrix<float, Rows, 64, Ctas>;
  using Maker = conditional_t<Ctas == 1, UMMA::tmem_frg_1sm<float>,
                              UMMA::tmem_frg_2sm<float>>;
  const auto Theirs =
      Maker::make(Shape<Shape<Int<Rows>, _64>, _1, _1>()).layout();
  int Found = 0;
  for (unsigned Lane = 0; Lane < 128; ++Lane)
    for (int Column = 0; Column < 64 && Ours::hasRow(Lane); ++Column, ++Found)
      EXPECT(Ours{Lane << 16}.template columns<1>(Column).Address,
             Theirs(make_coord(Ours::row(Lane), Column), 0, 0));
  EXPECT(Found, Rows * 64);
}

/// Sets each bit of a pattern in turn, and looks for it where CuTe has it.
template <class T, class RegisterLayout> void checkPattern() {
  constexpr int K = 64 / sizeof(T), Steps = 2;
  using Pattern = nvptx::SparsePattern<T, 128, Steps * K / 2>;
  constexpr int Bits = 32 * Pattern::StepWords, Scale = Bits / K;
  const auto Memory =
      UMMA::tmem_e_frg<T>::make(Shape<Shape<_128, Int<K>>, _1, Int<Steps>>())
          .layout();
  const auto WithBit = [](int Row, int Bit) {
    Pattern One = {};
    One.Words[Row][Bit / 32] = 1u << Bit % 32;
    return One;
  };

  for (int Step = 0; Step < Steps; ++Step) {
    for (int Row = 0; Row < 128; ++Row)
      for (int I = 0; I < K; ++I) {
        const int At = Scale * Memory(make_coord(Row, I), 0, Step);
        const int Lane = At >> 21, Bit = At % (1 << 21);
        EXPECT(nvptx::TensorPattern<Pattern>::word(
                   WithBit(Row, Step * Bits + Scale * I), 0, Lane, Bit / 32),
               1u << Bit % 32);
      }
    for (int Thread = 0; Thread < 128; ++Thread)
      for (int I = 0; I < 32 / Scale; ++I) {
        const int At = RegisterLayout()(Thread, I);
        const int Row = Thread / 32 * 16 + Thread % 32 / 4;
        EXPECT(WithBit(At % 64, Step * Bits + At / 64 * Scale)
                   .interleave(Row, Step, Thread % 4),
               1u << Scale * I);
      }
  }
}

int main() {
  // CHECK: tiles: {{[1-9]}}
  checkTiles<uint8_t>();
  checkTiles<uint16_t>();
  checkTiles<float>();
  report("tiles");

  // CHECK: accumulators: {{[1-9]}}
  checkAccumulator<nvptx::Accumulator<float, 64, 8>, GMMA::CLayout_64xN<8>>();
  checkAccumulator<nvptx::Accumulator<float, 64, 256>,
                   GMMA::CLayout_64xN<256>>();
  checkAccumulator<nvptx::Accumulator<float, 16, 8, 1>,
                   MMA_Traits<SM80_16x8x16_F32F16F16F32_TN>::CLayout>();
  checkTensorMatrix<64, 1>();
  checkTensorMatrix<128, 1>();
  checkTensorMatrix<128, 2>();
  report("accumulators");

  // CHECK: patterns: {{[1-9]}}
  checkPattern<uint8_t, GMMA::ELayout_64x64>();
  checkPattern<uint16_t, GMMA::ELayout_64x32>();
  checkPattern<float, GMMA::ELayout_64x16>();
  report("patterns");
}
