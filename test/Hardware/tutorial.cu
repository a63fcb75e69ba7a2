// The kernels of docs/kernels.md, taken from that page, are right.
//
// RUN: mkdir -p %t.dir
// RUN: %python -m check_samples --print %root/docs/kernels.md > %t.dir/page.h
// RUN: %cuda_program -O2 -I%t.dir -I%root/examples %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %}

#include "page.h"

/// The box hangs over two edges of the matrix.
static bool checkLoad() {
  const int Rows = 100, Columns = 88, Row = 50, Column = 32;
  Matrix In(Rows, Columns, Matrix::Random), Out(Size, Size, Matrix::NaNs);
  loadTile<<<1, 128>>>(mapMatrix(In.data(), Rows, Columns, Size), Column, Row,
                       Out.data());
  Out.download();
  for (int Y = 0; Y < Size; ++Y) {
    for (int X = 0; X < Size; ++X) {
      const bool Inside = Row + Y < Rows && Column + X < Columns;
      if (Out(Y, X) != (Inside ? In(Row + Y, Column + X) : 0))
        return false;
    }
  }
  return true;
}

/// Sums of small integers are exact.
static bool checkGemm(int M, int N, int K) {
  Matrix A(M, K, Matrix::Integers, 3), B(N, K, Matrix::Integers, 3);
  Array<float> D(size_t(M) * N, [](size_t) { return NAN; });
  launch(A.data(), B.data(), D.data(), M, N, K);
  D.download();
  for (int I = 0; I < M * N; ++I) {
    float Sum = 0;
    for (int J = 0; J < K; ++J)
      Sum += A(I / N, J) * B(I % N, J);
    if (D[I] != Sum)
      return false;
  }
  return true;
}

int main() {
  const bool Load = checkLoad();
  const bool Gemm = checkGemm(1, 3, 8) && checkGemm(200, 130, 1000);
  printf("loadTile: %s\ngemm: %s\n", Load ? "correct" : "WRONG",
         Gemm ? "correct" : "WRONG");
  return !(Load && Gemm);
}
