// Runs random pipelines, compiled by every route, and compares their output
// with that of an interpreter of their source. The argument is a folder that
// pipelines_device has filled.
//
// RUN: %python -m pipelines_device %t.cases \
// RUN:   --seeds %if large-samples %{0-99%} %else %{0-1%}
// RUN: %cuda_program -O1 %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %t.cases %}

#include "Inputs/harness.h"
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

namespace fs = std::filesystem;

constexpr int Threads = 128;

struct Case {
  std::string Kernel;
  uint32_t Flags;
  int Trips[2];
  /// What thread 0 must leave.
  std::vector<uint32_t> Expected;
};

static std::vector<char> readFile(const fs::path &Path, int Copies = 1) {
  std::ifstream File(Path, std::ios::binary);
  std::vector<char> Once(std::istreambuf_iterator<char>(File), {}), All;
  while (Copies--)
    All.insert(All.end(), Once.begin(), Once.end());
  return All;
}

/// Clears the signs of floating-point zeros, as the interpreter does.
static uint32_t withUnsignedZeros(uint32_t Word) {
  if (Word >> 16 == 0x8000)
    Word &= 0xffff;
  return (Word & 0xffff) == 0x8000 ? Word - 0x8000 : Word;
}

int main(int Argc, char **Argv) {
  fs::path Folder = Argc == 2 ? Argv[1] : "";
  std::ifstream List(Folder / "cases.txt");
  size_t Words, Written;
  uint32_t Unwritten;
  if (!(List >> Words >> Unwritten)) {
    std::fprintf(stderr, "usage: %s FOLDER-FROM-PIPELINES_DEVICE\n", Argv[0]);
    return 2;
  }
  std::vector<Case> Cases;
  for (Case C;
       List >> C.Kernel >> C.Flags >> C.Trips[0] >> C.Trips[1] >> Written;) {
    C.Expected.assign(Words, Unwritten);
    for (size_t Index; Written-- && List >> Index;)
      List >> C.Expected.at(Index);
    Cases.push_back(C);
  }

  Buffer<char> Tiles(readFile(Folder / "tiles.bin"));
  Buffer<char> In(readFile(Folder / "in.bin", Threads));
  Buffer<uint32_t> Out(std::vector<uint32_t>(Threads * Words, Unwritten));
  Tally Results;
  for (const fs::path &Path : fs::directory_iterator(Folder)) {
    if (Path.extension() != ".cubin")
      continue;
    cudaLibrary_t Library;
    MUST(cudaLibraryLoadFromFile(&Library, Path.c_str(), nullptr, nullptr, 0,
                                 nullptr, nullptr, 0));
    for (Case &C : Cases) {
      cudaKernel_t Kernel;
      MUST(cudaLibraryGetKernel(&Kernel, Library, C.Kernel.c_str()));
      void *Pointers[] = {Tiles.get(), In.get(), Out.get()};
      void *Arguments[] = {&Pointers[0], &Pointers[1], &Pointers[2],
                           &C.Flags,     &C.Trips[0],  &C.Trips[1]};
      std::vector<uint32_t> Got(Words);
      size_t Bytes = Words * sizeof(Got[0]);
      MUST(cudaMemset(Out.get(), Unwritten & 0xff, Bytes));
      MUST(cudaLaunchKernel(Kernel, 1, Threads, Arguments, 0, nullptr));
      const std::string Name = Path.stem().string() + " " + C.Kernel +
                               " flags=" + std::to_string(C.Flags);
      finish(Name);
      MUST(cudaMemcpy(Got.data(), Out.get(), Bytes, cudaMemcpyDefault));
      std::ranges::transform(Got, Got.begin(), withUnsignedZeros);
      Results.compare(Name, Got, C.Expected);
    }
    MUST(cudaLibraryUnload(Library));
  }
  return Results.report();
}
