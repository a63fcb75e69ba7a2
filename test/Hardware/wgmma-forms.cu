// Every pair of types and accumulator of wgmma, dense and sparse, with A in
// shared memory and in registers, against a reference on the host. N, the flags
// and the swizzles are drawn from a seed, SAMPLES times for each.
//
// RUN: %cuda_program -O2 %s -o %t -lcudart_static \
// RUN:   -DSAMPLES=%if large-samples %{8%} %else %{1%}
// RUN: %if hopper %{ %t %}

#include "Inputs/wgmma-reference.h"
#include <utility>

// A type with the builtins for one pair, as names cannot be template arguments.
#define DENSE(TA, TB)                                                          \
  static constexpr Type A = types::TA, B = types::TB;                          \
  template <bool... Flags>                                                     \
  __device__ static void dense(auto &D, auto &X, uint64_t Y, bool Scale) {     \
    if constexpr (sizeof(X) == sizeof(uint64_t))                               \
      __nvvm_wgmma_mma_async_ss_##TA##_##TB(D, X, Y, Scale, Flags...);         \
    else                                                                       \
      __nvvm_wgmma_mma_async_rs_##TA##_##TB(D, X, Y, Scale, Flags...);         \
  }
#define PAIR(TA, TB)                                                           \
  struct TA##_##TB {                                                           \
    DENSE(TA, TB)                                                              \
    template <int Selector, bool... Flags>                                     \
    __device__ static void sparse(auto &D, auto &X, uint64_t Y,                \
                                  uint32_t Metadata, bool Scale) {             \
      if constexpr (sizeof(X) == sizeof(uint64_t))                             \
        __nvvm_wgmma_mma_async_sp_ss_##TA##_##TB(D, X, Y, Metadata, Selector,  \
                                                 Scale, Flags...);             \
      else                                                                     \
        __nvvm_wgmma_mma_async_sp_rs_##TA##_##TB(D, X, Y, Metadata, Selector,  \
                                                 Scale, Flags...);             \
    }                                                                          \
  }

PAIR(f16, f16);
PAIR(bf16, bf16);
PAIR(tf32, tf32);
PAIR(e4m3, e4m3);
PAIR(e4m3, e5m2);
PAIR(e5m2, e4m3);
PAIR(e5m2, e5m2);
PAIR(s8, s8);
PAIR(s8, u8);
PAIR(u8, s8);
PAIR(u8, u8);
struct b1_b1 {
  DENSE(b1, b1)
};

template <Form F, class Pair, bool... Flags>
__device__ __forceinline__ void issue(auto &D, auto &A, uint64_t B,
                                      uint32_t Metadata, bool Scale) {
  if constexpr (F.Sparse)
    Pair::template sparse<F.Selector, Flags...>(D, A, B, Metadata, Scale);
  else
    Pair::template dense<Flags...>(D, A, B, Scale);
}

/// Passes the flags that the pair has.
template <Form F, class Pair>
__device__ __forceinline__ void multiply(auto &&...Args) {
  if constexpr (Pair::A.is(types::b1))
    issue<F, Pair>(Args...);
  else if constexpr (!Pair::A.isFloat())
    issue<F, Pair, F.Satfinite>(Args...);
  else if constexpr (Pair::A.Bytes != 2)
    issue<F, Pair, F.NegateA, F.NegateB>(Args...);
  else if constexpr (F.RegisterA)
    issue<F, Pair, F.NegateA, F.NegateB, F.TransposeB>(Args...);
  else
    issue<F, Pair, F.NegateA, F.NegateB, F.TransposeA, F.TransposeB>(Args...);
}

template <int Swizzle>
__device__ uint64_t describe(const char *Shared, const Tile &T) {
  uint64_t Desc = __nvvm_wgmma_desc(Shared + T.Start - T.Advance, T.Leading,
                                    T.Stride, Swizzle, T.BaseOffset);
  return __nvvm_wgmma_desc_advance(Desc, T.Advance);
}

template <Form F, class Pair, class Element>
__global__ void kernel(const Operands *Ops, Element *Accumulators) {
  __shared__ __align__(1024) char Shared[SharedBytes];
#pragma unroll 1
  for (int I = threadIdx.x; I < SharedBytes; I += Threads)
    Shared[I] = Ops->Shared[I];
  __nvvm_fence_proxy_async();
  __syncthreads();

  Element D[F.N / 2], *Mine = Accumulators + threadIdx.x * F.N / 2;
#pragma unroll
  for (int I = 0; I < F.N / 2; ++I)
    D[I] = Mine[I];
  const uint32_t *From = Ops->A[threadIdx.x];
  uint32_t A[4] = {From[0], From[1], From[2], From[3]};
  uint64_t DescA = describe<F.SwizzleA>(Shared, Ops->TileA);
  uint64_t DescB = describe<F.SwizzleB>(Shared, Ops->TileB);

  __nvvm_wgmma_fence();
  if constexpr (F.RegisterA)
    multiply<F, Pair>(D, A, DescB, Ops->Metadata[threadIdx.x], Ops->ScaleD);
  else
    multiply<F, Pair>(D, DescA, DescB, Ops->Metadata[threadIdx.x], Ops->ScaleD);
  __nvvm_wgmma_commit_group();
  __nvvm_wgmma_wait_group(0);

#pragma unroll
  for (int I = 0; I < F.N / 2; ++I)
    Mine[I] = D[I];
}

constexpr Form drawForm(Type A, int Seed, int Index) {
  Random R(Seed * 1000 + Index);
  Form F{};
  F.RegisterA = Index & 1;
  F.Sparse = Index & 2 && !A.is(types::b1);
  F.Selector = F.Sparse && A.Bytes > 1 && Index & 4;
  F.N = 8 * R.between(1, R.coin() ? 8 : 32);
  if (!A.isFloat() && F.N > 32)
    F.N -= F.N % 16;
  F.NegateA = A.isFloat() && R.coin();
  F.NegateB = A.isFloat() && R.coin();
  F.TransposeA = A.Bytes == 2 && !F.RegisterA && R.coin();
  F.TransposeB = A.Bytes == 2 && R.coin();
  F.Satfinite = !A.isFloat() && !A.is(types::b1) && R.coin();
  constexpr int Swizzles[] = {32, 0, 64, 128};
  F.SwizzleA = F.RegisterA ? 0 : Swizzles[R.between(0, 3)];
  // The 64 bytes that a sparse form reads from a row of B need a wider swizzle.
  F.SwizzleB = Swizzles[R.between(F.Sparse && !F.TransposeB, 3)];
  return F;
}

static Tally Results;
static Random Data(1);

/// Runs one kernel on several sets of data.
template <class Element>
void check(void (*Kernel)(const Operands *, Element *), Type A, Type B,
           Form F) {
  for (int Round = 0; Round < 4; ++Round) {
    Problem P(A, B, F, Data);
    Buffer<Operands> Ops({P.Ops});
    Buffer<Element> D(std::vector<Element>(P.Before.begin(), P.Before.end()));
    Kernel<<<1, Threads>>>(Ops.get(), D.get());
    finish(P.describe());
    std::vector<Element> Got = D.read();
    Results.compare(P.describe() + " bits=" + std::to_string(8 * sizeof Got[0]),
                    std::vector<double>(Got.begin(), Got.end()), P.After);
  }
}

template <class Element, int Seed, class Pair, int... Index>
void sample(std::integer_sequence<int, Index...>) {
  (check(kernel<drawForm(Pair::A, Seed, Index), Pair, Element>, Pair::A,
         Pair::B, drawForm(Pair::A, Seed, Index)),
   ...);
}

template <class Element, class Pair, class... Others> void samplePairs() {
  sample<Element,
         100 * sizeof(Element) + 2 * sizeof...(Others) + Pair::A.isFloat(),
         Pair>(std::make_integer_sequence<int, 4 * SAMPLES>());
  if constexpr (sizeof...(Others) != 0)
    samplePairs<Element, Others...>();
}

int main() {
  samplePairs<float, f16_f16, bf16_bf16, tf32_tf32, e4m3_e4m3, e4m3_e5m2,
              e5m2_e4m3, e5m2_e5m2>();
  samplePairs<_Float16, f16_f16, e4m3_e4m3, e4m3_e5m2, e5m2_e4m3, e5m2_e5m2>();
  samplePairs<int, s8_s8, s8_u8, u8_s8, u8_u8, b1_b1>();
  return Results.report();
}
