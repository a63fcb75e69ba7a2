// TileGemm gives exact products on each engine: dense and sparse, in each type
// and swizzle, transposed, and fed by the cp.async pipeline.
//
// RUN: %cuda_program -O2 %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %}
//
// The other targets are only assembled.
// RUN: %cuda --cuda-gpu-arch=sm_100a -std=c++20 -O2 -Werror -c %s -o %t.cubin
// RUN: %cuda --cuda-gpu-arch=sm_75 -std=c++20 -O2 -Werror -DTURING -c %s \
// RUN:   -o %t.cubin

#include "Inputs/wgmma-reference.h"
#include <nvptx_async.h>

using nvptx::E4M3, nvptx::E5M2, nvptx::Format, nvptx::FormatOf;

constexpr unsigned Steps = 4, Stages = 2, Warpgroups = 2;
enum Flags { Sparse = 1, TransposeA = 2, TransposeB = 4 };

/// Each warpgroup multiplies all of A by its own N rows of B. A step has K
/// stored elements in each row of A.
template <class TA, class TB, unsigned M, unsigned N, unsigned K,
          unsigned Swizzle, unsigned With>
struct Case {
  using Sum = std::conditional_t<std::is_integral_v<TA>, int, float>;
  static constexpr unsigned WholeN = Warpgroups * N;
  static constexpr unsigned WholeK = With & Sparse ? 2 * K : K;

  template <class T, unsigned Height, unsigned Width, bool Flip>
  using Stored = nvptx::SharedTile<T, Flip ? Width : Height,
                                   Flip ? Height : Width, Swizzle>;
  using TileA = Stored<TA, M, K, bool(With &TransposeA)>;
  using TileB = Stored<TB, WholeN, WholeK, bool(With &TransposeB)>;
  using Pattern = nvptx::SparsePattern<TA, M, K>;

  struct Shared {
    TileA A[Stages];
    TileB B[Stages];
    typename nvptx::TileGemm<Sum, M, N>::Storage Storage[Warpgroups];
  };

  template <bool Flip, class View> static constexpr auto orient(View Any) {
    if constexpr (Flip)
      return Any.transposed();
    else
      return Any;
  }

  template <class Tile>
  static __device__ void fill(Tile &To, const void *From, unsigned Step) {
    nvptx::AsyncCopy<16>::fill<Warpgroups * Threads>(
        To,
        static_cast<const Tile::Element *>(From) +
            Step * Tile::Rows * Tile::Columns,
        Tile::Columns);
  }

  template <class Gemm>
  static __device__ void compute(Shared &S, const void *A, const void *B,
                                 const Pattern *Patterns, Sum *D) {
    const unsigned Mine = nvptx::warpgroupIndex();
    Gemm Product(S.Storage[Mine]);
    nvptx::runCopyPipeline<Stages>(
        Steps,
        [&](unsigned Step, unsigned Stage) {
          fill(S.A[Stage], A, Step);
          fill(S.B[Stage], B, Step);
        },
        [&](unsigned Step, unsigned Stage) {
          auto Left = orient<bool(With & TransposeA)>(view(S.A, Stage));
          auto Right = orient<bool(With & TransposeB)>(view(S.B, Stage))
                           .template rows<N>(Mine * N);
          if (Step == 1)
            Product.clear();
          if constexpr (With & Sparse)
            Product.multiply(Left, Patterns[Step], Right);
          else
            Product.multiply(Left, Right);
        },
        [&] {
          Product.wait();
          Product.publish();
        });
    Product.forEach([&](unsigned Row, unsigned Column, Sum Value) {
      D[Row * WholeN + Mine * N + Column] = Value;
    });
  }
};

template <class C, bool Best, unsigned M, unsigned N>
__global__ void __launch_bounds__(Warpgroups *Threads)
    kernel(const void *A, const void *B, const typename C::Pattern *Patterns,
           typename C::Sum *D) {
  extern __shared__ __align__(1024) char Memory[];
  constexpr auto Engine = Best ? nvptx::BestEngine : nvptx::Engine::MmaSync;
  C::template compute<nvptx::TileGemm<typename C::Sum, M, N, Engine>>(
      *reinterpret_cast<C::Shared *>(Memory), A, B, Patterns, D);
}

/// A random Height x Width matrix for each step, and its bytes.
template <class T> struct Operand {
  static constexpr Type All[] = {{},          types::f16,  types::bf16,
                                 types::tf32, types::e4m3, types::e5m2,
                                 types::s8,   types::u8};
  static constexpr Type Kind = All[unsigned(FormatOf<T>)];
  unsigned Height, Width;
  std::vector<int> Values;
  std::vector<uint8_t> Bytes;

  Operand(unsigned Height, unsigned Width, bool Flip, Random &R)
      : Height(Height), Width(Width), Values(Steps * Height * Width),
        Bytes(Values.size() * sizeof(T)) {
    for (unsigned I = 0; I < Values.size(); ++I) {
      const unsigned Within = I % (Height * Width);
      const unsigned At =
          Flip ? I - Within + Within % Width * Height + Within / Width : I;
      const uint32_t Bits = Kind.encode(Values[I] = Kind.draw(R));
      std::memcpy(&Bytes[At * sizeof(T)], &Bits, sizeof(T));
    }
  }
  int operator()(unsigned Step, unsigned Row, unsigned Column) const {
    return Values[(Step * Height + Row) * Width + Column];
  }
};

/// The column of the dense A for each stored element of a row.
template <class Pattern>
std::vector<unsigned> drawRow(Pattern &Positions, unsigned Row, Random &R) {
  constexpr unsigned Kept = sizeof(typename Pattern::Element) == 4 ? 1 : 2;
  std::vector<unsigned> Columns;
  for (unsigned I = 0, Position = 0; I < Pattern::Columns; ++I) {
    Position = I % Kept ? R.between(Position + 1, 3) : R.between(0, Kept);
    Positions.set(Row, I, Position);
    Columns.push_back(I / Kept * 2 * Kept + Position);
  }
  return Columns;
}

template <class TA, class TB, unsigned M, unsigned N, unsigned K,
          unsigned Swizzle, unsigned With = 0>
void test(Tally &Results) {
  using C = Case<TA, TB, M, N, K, Swizzle, With>;
  Random R(M + N + K + Swizzle + With);
  const Operand<TA> A(M, K, With & TransposeA, R);
  const Operand<TB> B(C::WholeN, C::WholeK, With & TransposeB, R);
  std::vector<typename C::Pattern> Patterns(Steps);
  std::vector<typename C::Sum> Expected(M * C::WholeN);
  // The kernel clears what step 0 gives.
  for (unsigned Step = 0; Step < Steps; ++Step)
    for (unsigned Row = 0; Row < M; ++Row) {
      const auto Columns = drawRow(Patterns[Step], Row, R);
      for (unsigned Column = 0; Step && Column < C::WholeN; ++Column)
        for (unsigned I = 0; I < K; ++I)
          Expected[Row * C::WholeN + Column] +=
              A(Step, Row, I) * B(Step, Column, With & Sparse ? Columns[I] : I);
    }

  const Buffer Left(A.Bytes), Right(B.Bytes);
  const Buffer Positions(Patterns);
  for (const bool Best : {false, true}) {
    char Name[100];
    std::snprintf(Name, sizeof(Name), "%s %s.%s %ux%ux%u swizzle=%u flags=%u",
                  Best ? "best" : "mma.sync", A.Kind.Name, B.Kind.Name, M, N, K,
                  Swizzle, With);
    const Buffer D(std::vector<typename C::Sum>(Expected.size(), -1));
    const auto Kernel = Best ? kernel<C, true, M, N> : kernel<C, false, M, N>;
    constexpr unsigned Bytes = sizeof(typename C::Shared);
    MUST(cudaFuncSetAttribute(
        Kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, Bytes));
    Kernel<<<1, Warpgroups * Threads, Bytes>>>(Left.get(), Right.get(),
                                               Positions.get(), D.get());
    finish(Name);
    Results.compare(Name, D.read(), Expected);
  }
}

int main() {
  using F16 = _Float16;
  Tally Results;
  test<F16, F16, 128, 64, 128, 128>(Results);
  test<F16, F16, 64, 24, 32, 0>(Results);
  test<F16, F16, 128, 128, 32, 128, TransposeA | TransposeB>(Results);
  test<F16, F16, 64, 32, 32, 0, TransposeA | TransposeB>(Results);
  test<F16, F16, 64, 48, 32, 32, TransposeB>(Results);
  test<int8_t, uint8_t, 64, 32, 64, 32>(Results);
#ifndef TURING
  test<__bf16, __bf16, 64, 16, 64, 64, TransposeA>(Results);
  test<float, float, 64, 16, 32, 128>(Results);
  test<E4M3, E5M2, 64, 16, 64, 64>(Results);
  test<F16, F16, 128, 24, 64, 128, Sparse>(Results);
  test<F16, F16, 128, 16, 48, 0, Sparse>(Results);
  test<__bf16, __bf16, 128, 32, 32, 64, Sparse | TransposeA | TransposeB>(
      Results);
  test<float, float, 128, 16, 16, 64, Sparse>(Results);
  test<E5M2, E4M3, 128, 16, 64, 64, Sparse>(Results);
  test<uint8_t, int8_t, 256, 16, 64, 64, Sparse>(Results);
#endif
  return Results.report();
}
