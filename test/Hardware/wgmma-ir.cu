// Launches examples/wgmma.ll, which has no host code of its own.
//
// RUN: mkdir -p %t.cases
// RUN: llc -mcpu=sm_90a -mattr=+ptx80 %root/examples/wgmma.ll -o %t.ptx
// RUN: ptxas -arch=sm_90a %t.ptx -o %t.cases/wgmma.cubin
// RUN: %cuda_program -O1 %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %t.cases %}

#include "Inputs/harness.h"

constexpr int Rows = 64, Threads = 128, PerThread = 32;

int main(int Argc, char **Argv) {
  if (Argc != 2) {
    std::fprintf(stderr, "usage: %s FOLDER-WITH-WGMMA.CUBIN\n", Argv[0]);
    return 2;
  }
  const std::string Path = std::string(Argv[1]) + "/wgmma.cubin";
  cudaLibrary_t Library;
  cudaKernel_t Kernel;
  MUST(cudaLibraryLoadFromFile(&Library, Path.c_str(), nullptr, nullptr, 0,
                               nullptr, nullptr, 0));
  MUST(cudaLibraryGetKernel(&Kernel, Library, "multiply"));

  Random R(1);
  Tally Results;
  for (int Steps : {0, 1, 4, 37}) {
    // B follows A. An element more keeps the buffer from being empty.
    const int K = 16 * Steps;
    std::vector<float> In(2 * Rows * K + 1);
    std::vector<uint16_t> Bf16;
    for (float &Value : In) {
      Value = R.between(-7, 7);
      Bf16.push_back(__builtin_bit_cast(uint32_t, Value) >> 16);
    }

    // Each thread stores its part of the accumulator in one piece.
    std::vector<float> Expected(Threads * PerThread);
    for (int T = 0; T < Threads; ++T)
      for (int I = 0; I < PerThread; ++I) {
        const int Row = T / 32 * 16 + T % 32 / 4 + I / 2 % 2 * 8;
        const int Column = I / 4 * 8 + T % 4 * 2 + I % 2;
        for (int J = 0; J < K; ++J)
          Expected[T * PerThread + I] +=
              In[Row * K + J] * In[(Rows + Column) * K + J];
      }

    const Buffer Inputs(Bf16);
    const Buffer Out(std::vector<float>(Expected.size(), 0.5f));
    void *Pointers[] = {Inputs.get(), Inputs.get() + Rows * K, Out.get()};
    void *Arguments[] = {&Pointers[0], &Pointers[1], &Pointers[2], &Steps};
    const std::string Name = std::to_string(Steps) + " steps";
    MUST(cudaLaunchKernel(Kernel, 1, Threads, Arguments, 0, nullptr));
    finish(Name);
    Results.compare(Name, Out.read(), Expected);
  }
  return Results.report();
}
