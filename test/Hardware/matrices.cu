// ldmatrix, stmatrix and movmatrix give each lane the right elements.
//
// RUN: %cuda_program -O2 %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %}

#include "Inputs/cluster.h"

using Halves = Memory<uint16_t>;
using HalfContext = Context<uint16_t>;

/// Where a lane's element is, among 8 x 8 matrices that follow one another.
static int inMatrices(int Matrix, int Lane, int Element, bool Transposed) {
  int Row = Lane / 4, Column = Lane % 4 * 2 + Element;
  return Matrix * 64 + (Transposed ? Column * 8 + Row : Row * 8 + Column);
}

/// Global memory holds the registers of each lane, and shared the matrices.
template <int Count, bool Transposed> void checkLoadAndStore() {
  using Registers = uint32_t[Count];
  auto Pairs = [](Halves &M, auto Visit) {
    for (int I = 0; I < Lanes * Count * 2; ++I)
      Visit(M.Global[I], M.Shared[0][inMatrices(I / 2 % Count, I / 2 / Count,
                                                I % 2, Transposed)]);
  };
  std::string Name =
      ".x" + std::to_string(Count) + (Transposed ? ".trans" : "");
  check<uint16_t>(
      "ldmatrix" + Name,
      [] __device__(HalfContext C) {
        if (C.Rank == 0)
          __nvvm_ldmatrix(reinterpret_cast<Registers *>(C.Global)[C.Lane],
                          C.Shared + 8 * C.Lane, Transposed);
      },
      [=](Halves &M) { Pairs(M, [](auto &To, auto From) { To = From; }); });
  check<uint16_t>(
      "stmatrix" + Name,
      [] __device__(HalfContext C) {
        if (C.Rank == 0)
          __nvvm_stmatrix(C.Shared + 8 * C.Lane,
                          reinterpret_cast<Registers *>(C.Global)[C.Lane],
                          Transposed);
      },
      [=](Halves &M) { Pairs(M, [](auto From, auto &To) { To = From; }); });
}

template <int... Counts> void checkCounts() {
  (checkLoadAndStore<Counts, false>(), ...);
  (checkLoadAndStore<Counts, true>(), ...);
}

int main() {
  checkCounts<1, 2, 4>();
  check<uint16_t>(
      "movmatrix",
      [] __device__(HalfContext C) {
        reinterpret_cast<uint32_t *>(C.Shared)[C.Lane] =
            __nvvm_movmatrix(reinterpret_cast<uint32_t *>(C.Global)[C.Lane]);
      },
      [](Halves &M) {
        for (auto &Shared : M.Shared)
          for (int I = 0; I < 64; ++I)
            Shared[I] = M.Global[inMatrices(0, I / 2, I % 2, true)];
      });
  return Results.report();
}
