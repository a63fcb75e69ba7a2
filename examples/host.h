//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The host code that the examples share: error checks, tensor maps, matrices on
// the GPU, and a reference to compare with.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_ASYNC_EXAMPLES_HOST_H
#define NVPTX_ASYNC_EXAMPLES_HOST_H

#include <cuda.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/// The bits of a bfloat16, which are the upper half of a float.
using Bf16 = uint16_t;

/// The bits of an e4m3: a sign, 4 of exponent with a bias of 7, and 3 more.
using Fp8 = uint8_t;

inline float toFloat(Bf16 Value) {
  return __builtin_bit_cast(float, uint32_t(Value) << 16);
}

constexpr unsigned divideCeil(unsigned A, unsigned B) {
  return (A + B - 1) / B;
}

#define CHECK(Call) check(Call, #Call, __FILE__, __LINE__)

inline void check(cudaError_t Error, const char *Call, const char *File,
                  int Line) {
  if (Error == cudaSuccess)
    return;
  fprintf(stderr, "%s:%d: error: %s: %s\n", File, Line, Call,
          cudaGetErrorString(Error));
  exit(1);
}

/// Whether code for sm_90a can run here. If not, prints why.
inline bool haveHopper() {
  cudaDeviceProp Gpu;
  if (cudaError_t Error = cudaGetDeviceProperties(&Gpu, 0)) {
    printf("not run: no usable GPU (%s)\n", cudaGetErrorString(Error));
    return false;
  }
  if (Gpu.major != 9)
    printf("not run: %s is sm_%d%d, not sm_90\n", Gpu.name, Gpu.major,
           Gpu.minor);
  return Gpu.major == 9;
}

/// Whether \p Kernel was built for the GPU here. If not, prints why.
template <typename Function> bool canRun(Function *Kernel) {
  cudaFuncAttributes Attributes;
  const cudaError_t Error = cudaFuncGetAttributes(&Attributes, Kernel);
  if (Error)
    printf("not run: no usable GPU (%s)\n", cudaGetErrorString(Error));
  return !Error;
}

/// An array on the host, with a copy on the GPU.
template <typename T> class Array {
public:
  /// Element I is Make(I).
  template <typename Maker>
  Array(size_t Size, Maker Make) : Bytes(Size * sizeof(T)), Host(new T[Size]) {
    for (size_t I = 0; I < Size; ++I)
      Host[I] = Make(I);
    CHECK(cudaMalloc(&Device, Bytes));
    CHECK(cudaMemcpy(Device, Host, Bytes, cudaMemcpyHostToDevice));
  }
  Array(const Array &) = delete;
  ~Array() {
    CHECK(cudaFree(Device));
    delete[] Host;
  }

  T *data() { return Device; }
  void download() {
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(Host, Device, Bytes, cudaMemcpyDeviceToHost));
  }
  T operator[](size_t Index) const { return Host[Index]; }

private:
  size_t Bytes;
  T *Host, *Device;
};

/// Describes a row-major matrix to TMA, which will move boxes of \p BoxRows
/// rows of 128 bytes, swizzled in shared memory. It counts columns in bf16.
template <typename T>
CUtensorMap mapMatrix(const T *Data, unsigned Rows, unsigned Columns,
                      unsigned BoxRows) {
  // The runtime finds the driver's function, so we need not link with libcuda.
  static const auto Encode = [] {
    void *Function;
    CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &Function,
                                           12000, cudaEnableDefault));
    return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(Function);
  }();
  const cuuint64_t Pitch = Columns * sizeof(T);
  const cuuint64_t Size[] = {Pitch / sizeof(Bf16), Rows};
  const cuuint32_t Box[] = {128 / sizeof(Bf16), BoxRows}, Strides[] = {1, 1};
  CUtensorMap Map;
  if (Encode(&Map, CU_TENSOR_MAP_DATA_TYPE_BFLOAT16, 2, const_cast<T *>(Data),
             Size, &Pitch, Box, Strides, CU_TENSOR_MAP_INTERLEAVE_NONE,
             CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
             CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) == CUDA_SUCCESS)
    return Map;
  fprintf(stderr,
          "error: TMA cannot map a %u x %u matrix at %p: it must not be empty, "
          "and each row must start at a multiple of 16 bytes\n",
          Rows, Columns, static_cast<const void *>(Data));
  exit(1);
}

/// A row-major matrix on the GPU, with a copy on the host.
class Matrix {
public:
  enum Contents { NaNs, Random, Integers };
  const unsigned Rows, Columns;

  /// Random elements lie between -Limit and Limit.
  Matrix(unsigned Rows, unsigned Columns, Contents Fill, float Limit = 1)
      : Rows(Rows), Columns(Columns), Host(new Bf16[size()]) {
    for (size_t I = 0; I < size(); ++I) {
      const float Any = Limit * float(2 * drand48() - 1);
      const float Value = Fill == NaNs ? NAN : Fill == Random ? Any : rint(Any);
      Host[I] = __builtin_bit_cast(uint32_t, Value) >> 16;
    }
    CHECK(cudaMalloc(&Device, bytes()));
    CHECK(cudaMemcpy(Device, Host, bytes(), cudaMemcpyHostToDevice));
  }
  Matrix(const Matrix &) = delete;
  ~Matrix() {
    CHECK(cudaFree(Device));
    delete[] Host;
  }

  Bf16 *data() { return Device; }
  void download() {
    CHECK(cudaMemcpy(Host, Device, bytes(), cudaMemcpyDeviceToHost));
  }
  float operator()(size_t Row, size_t Column) const {
    return toFloat(Host[Row * Columns + Column]);
  }
  /// Each element must be zero, or in the normal range of e4m3.
  Array<Fp8> toFp8() const {
    return {size(), [&](size_t I) {
              const unsigned Sign = Host[I] >> 15, Rest = Host[I] & 0x7fff;
              return Fp8(Sign << 7 | (Rest ? Rest / 16 - (127 - 7) * 8 : 0));
            }};
  }

private:
  size_t size() const { return size_t(Rows) * Columns; }
  size_t bytes() const { return size() * sizeof(Bf16); }

  Bf16 *Host, *Device;
};

/// Whether each element of \p D is that of A * B^T, to within the rounding of
/// fp32 sums and of a bf16 result. Prints the verdict.
inline bool checkProduct(const Matrix &A, const Matrix &B, Matrix &D) {
  printf("%u x %u x %u: ", D.Rows, D.Columns, A.Columns);
  D.download();
  for (unsigned I = 0; I < D.Rows; ++I) {
    for (unsigned J = 0; J < D.Columns; ++J) {
      double Sum = 0;
      for (unsigned K = 0; K < A.Columns; ++K)
        Sum += double(A(I, K)) * B(J, K);
      if (fabs(D(I, J) - Sum) <= fabs(Sum) / 256 + A.Columns * 1e-6)
        continue;
      printf("D[%u][%u] is %g, but should be %g\n", I, J, D(I, J), Sum);
      return false;
    }
  }
  puts("correct");
  return true;
}

#endif // NVPTX_ASYNC_EXAMPLES_HOST_H
