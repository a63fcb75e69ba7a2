//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Checks examples/gemm_sm90.cu against cuBLAS, and times the two side by side.
// docs/benchmarks.md explains the method. cuBLAS is loaded at run time, so this
// builds without it.
//
//===----------------------------------------------------------------------===//

#define NO_MAIN
#include "../../examples/gemm_sm90.cu"

#include <algorithm>
#include <dlfcn.h>
#include <unistd.h>
#include <vector>

struct Shape {
  const char *Name;
  unsigned M, N, K;
};

// The last four are layers of Llama 3 8B, on 4096 tokens.
constexpr Shape Shapes[] = {
    {"square", 2048, 2048, 2048}, {"square", 4096, 4096, 4096},
    {"square", 6144, 6144, 6144}, {"square", 8192, 8192, 8192},
    {"QKV", 4096, 6144, 4096},    {"gate and up", 4096, 28672, 4096},
    {"down", 4096, 4096, 14336},  {"logits", 4096, 128256, 4096}};

// These are checked but not timed: no side is a multiple of the tile.
constexpr Shape RaggedShapes[] = {{"ragged", 1, 8, 8},
                                  {"ragged", 129, 264, 72},
                                  {"ragged", 9001, 5000, 40},
                                  {"ragged", 5003, 7000, 200},
                                  {"ragged", 4099, 4104, 4104}};

// A GPU at its power limit lowers its clock, so the load decides the result.
struct Load {
  const char *Name;
  double BatchMs; // How long one side runs before the other has its turn.
  int IdleMs;     // The pause before each batch.
  int Rounds;
};
constexpr Load Loads[] = {
    {"Bursts", 2, 25, 11}, {"Alternating", 6, 0, 41}, {"Sustained", 100, 0, 9}};

[[noreturn]] static void fail(const char *What, const char *Why) {
  fprintf(stderr, "error: %s: %s\n", What, Why);
  exit(1);
}

/// Calls the function \p Name of cuBLAS, whose parameters have these types.
template <typename... Types>
static void cublas(const char *Name, Types... Arguments) {
  static void *const Library = dlopen("libcublas.so.13", RTLD_NOW);
  if (!Library)
    fail("cannot load cuBLAS; add its folder to LD_LIBRARY_PATH", dlerror());
  void *Function = dlsym(Library, Name);
  if (!Function)
    fail(Name, dlerror());
  if (int Status =
          reinterpret_cast<int (*)(Types...)>(Function)(Arguments...)) {
    fprintf(stderr, "error: %s returned status %d\n", Name, Status);
    exit(1);
  }
}

static void *cublasHandle() {
  static void *Handle;
  if (!Handle)
    cublas("cublasCreate_v2", &Handle);
  return Handle;
}

/// cuBLAS is column-major, so it computes the transpose of D, B * A^T.
static void launchCublas(const Bf16 *A, const Bf16 *B, Bf16 *D, unsigned M,
                         unsigned N, unsigned K, cudaStream_t Stream) {
  constexpr int OpN = 0, OpT = 1, Compute32F = 68, DefaultAlgorithm = -1;
  const float Alpha = 1, Beta = 0;
  cublas("cublasSetStream_v2", cublasHandle(), Stream);
  cublas("cublasGemmEx", cublasHandle(), OpT, OpN, N, M, K, &Alpha, B,
         CUDA_R_16BF, K, A, CUDA_R_16BF, K, &Beta, D, CUDA_R_16BF, N,
         Compute32F, DefaultAlgorithm);
}

enum Side { Ours, Cublas };
constexpr decltype(&launchCublas) Launchers[] = {launchGemm, launchCublas};

/// Normally distributed values, from SplitMix64 and the Box-Muller transform.
__global__ void fillNormal(Bf16 *Data, size_t Size, uint64_t Seed) {
  const size_t I = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  uint64_t Bits = (Seed + I) * 0x9e3779b97f4a7c15;
  Bits = (Bits ^ Bits >> 30) * 0xbf58476d1ce4e5b9;
  Bits = (Bits ^ Bits >> 27) * 0x94d049bb133111eb;
  Bits ^= Bits >> 31;
  const float Radius = sqrtf(-2 * logf(((Bits >> 40) + 1) * 0x1p-24f));
  const float Value = Radius * cospif((Bits & 0xffffff) * 0x1p-23f);
  if (I < Size)
    Data[I] = (__float_as_uint(Value) + 0x8000) >> 16;
}

/// Counts the elements that differ by more than \p Slack and a unit in the last
/// place. A NaN always counts.
__global__ void countWrong(const Bf16 *Got, const Bf16 *Wanted, size_t Size,
                           float Slack, unsigned *Count) {
  const size_t I = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (I >= Size)
    return;
  const float X = __uint_as_float(Got[I] << 16);
  const float Y = __uint_as_float(Wanted[I] << 16);
  if (!(fabsf(X - Y) <= fabsf(Y) / 128 + Slack))
    atomicAdd(Count, 1);
}

/// Several sets of matrices of one shape. Launches take them in turn, so that
/// none finds its inputs left in L2.
class Problem {
public:
  explicit Problem(Shape S)
      : S(S), SizeA(size_t(S.M) * S.K), SizeB(size_t(S.N) * S.K),
        SizeD(size_t(S.M) * S.N), SetSize(SizeA + SizeB + SizeD),
        Sets(std::clamp<size_t>(100'000'000 / SetSize, 2, 16)) {
    CHECK(cudaStreamCreate(&Stream));
    CHECK(cudaMalloc(&Data, Sets * SetSize * sizeof(Bf16)));
  }
  Problem(const Problem &) = delete;
  ~Problem() {
    CHECK(cudaFree(Data));
    CHECK(cudaStreamDestroy(Stream));
  }

  /// Draws fresh inputs, and exits unless both sides agree on their product.
  void verify() {
    static uint64_t Seed;
    fillNormal<<<Sets * SetSize / 256 + 1, 256, 0, Stream>>>(
        Data, Sets * SetSize, Seed += 1ull << 40);
    Bf16 *Got = d(0), *Wanted = d(1);
    CHECK(cudaMemsetAsync(Got, 0xff, SizeD * sizeof(Bf16), Stream));
    launchGemm(a(0), b(0), Got, S.M, S.N, S.K, Stream);
    launchCublas(a(0), b(0), Wanted, S.M, S.N, S.K, Stream);

    unsigned *Count, Wrong;
    CHECK(cudaMalloc(&Count, sizeof(Wrong)));
    CHECK(cudaMemsetAsync(Count, 0, sizeof(Wrong), Stream));
    countWrong<<<SizeD / 256 + 1, 256, 0, Stream>>>(Got, Wanted, SizeD,
                                                    S.K * 4e-6f, Count);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&Wrong, Count, sizeof(Wrong), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(Count));
    if (!Wrong)
      return;
    fprintf(stderr, "error: %u x %u x %u: %u elements differ from cuBLAS's\n",
            S.M, S.N, S.K, Wrong);
    exit(1);
  }

  /// The TFLOP/s of each side in each round.
  void time(Load L, std::vector<double> (&Rates)[2]) {
    const double Flops = 2.0 * SizeD * S.K, NominalFlopsPerMs = 700e9;
    const int Batch = std::max(1.0, L.BatchMs * NominalFlopsPerMs / Flops);
    if (!L.IdleMs) // Reach the power limit first.
      for (int I = 0; I < 150 * NominalFlopsPerMs / Flops; ++I)
        run(Ours, 1), run(Cublas, 1);

    struct Sample {
      Side Who;
      cudaEvent_t Start, End;
    };
    std::vector<Sample> Samples;
    for (int I = 0; I < 2 * L.Rounds; ++I) {
      // Each round has the order of the last one reversed.
      const Side Who = Side((I + I / 2) % 2);
      if (L.IdleMs) {
        CHECK(cudaStreamSynchronize(Stream));
        usleep(1000 * L.IdleMs);
      }
      // Untimed launches fill the queue, and let the clock settle on this side.
      run(Who, divideCeil(Batch, 2));
      cudaEvent_t Start = record();
      run(Who, Batch);
      Samples.push_back({Who, Start, record()});
    }
    CHECK(cudaStreamSynchronize(Stream));
    for (auto [Who, Start, End] : Samples) {
      float Ms;
      CHECK(cudaEventElapsedTime(&Ms, Start, End));
      Rates[Who].push_back(Batch * Flops / Ms / 1e9);
      CHECK(cudaEventDestroy(Start));
      CHECK(cudaEventDestroy(End));
    }
  }

private:
  Bf16 *a(size_t Set) { return Data + Set * SetSize; }
  Bf16 *b(size_t Set) { return a(Set) + SizeA; }
  Bf16 *d(size_t Set) { return b(Set) + SizeB; }

  void run(Side Who, int Count) {
    for (int I = 0; I < Count; ++I, Next = (Next + 1) % Sets)
      Launchers[Who](a(Next), b(Next), d(Next), S.M, S.N, S.K, Stream);
  }

  cudaEvent_t record() {
    cudaEvent_t Event;
    CHECK(cudaEventCreate(&Event));
    CHECK(cudaEventRecord(Event, Stream));
    return Event;
  }

  const Shape S;
  const size_t SizeA, SizeB, SizeD, SetSize, Sets;
  size_t Next = 0;
  Bf16 *Data;
  cudaStream_t Stream;
};

static double quantile(std::vector<double> Values, double Share) {
  std::sort(Values.begin(), Values.end());
  return Values[Share * (Values.size() - 1)];
}

static void printTable(Load L) {
  printf("\n%s: %d rounds of %g ms, with pauses of %d ms\n\n"
         "| Shape       |    M |      N |     K |  Ours | cuBLAS | Ratio "
         "| Quartiles      |\n"
         "|-------------|-----:|-------:|------:|------:|-------:|------:"
         "|----------------|\n",
         L.Name, L.Rounds, L.BatchMs, L.IdleMs);
  double LogSum = 0, Lowest = INFINITY;
  for (Shape S : Shapes) {
    Problem P(S);
    P.verify();
    std::vector<double> Rates[2], Ratios;
    P.time(L, Rates);
    for (int I = 0; I < L.Rounds; ++I)
      Ratios.push_back(Rates[Ours][I] / Rates[Cublas][I]);
    const double Ratio = quantile(Ratios, 0.5);
    printf(
        "| %-11s | %4u | %6u | %5u | %5.0f | %6.0f | %.3f | %.3f to %.3f |\n",
        S.Name, S.M, S.N, S.K, quantile(Rates[Ours], 0.5),
        quantile(Rates[Cublas], 0.5), Ratio, quantile(Ratios, 0.25),
        quantile(Ratios, 0.75));
    LogSum += log(Ratio);
    Lowest = std::min(Lowest, Ratio);
  }
  printf("\nGeometric mean %.3f, lowest %.3f\n",
         exp(LogSum / std::size(Shapes)), Lowest);
}

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  if (!haveHopper())
    return 1;
  cudaDeviceProp Gpu;
  CHECK(cudaGetDeviceProperties(&Gpu, 0));
  int Version;
  cublas("cublasGetVersion_v2", cublasHandle(), &Version);
  printf("%s, %d SMs, cuBLAS %d.%d.%d. Medians, in TFLOP/s.\n", Gpu.name,
         Gpu.multiProcessorCount, Version / 10000, Version / 100 % 100,
         Version % 100);

  for (Shape S : RaggedShapes)
    Problem(S).verify();
  printf("%zu ragged shapes agree with cuBLAS.\n", std::size(RaggedShapes));
  for (Load L : Loads)
    printTable(L);
}
