// On random arguments, many of them bad, TensorMapBuilder makes the same map as
// the driver does, and names a rule whenever the driver would refuse.
//
// RUN: %cuda_program -O1 %s -o %t -lcudart_static
// RUN: %if hopper %{ %t %}

#include "Inputs/harness.h"
#include <cstring>
#include <nvptx_async.h>

template <class Function> Function *driver(const char *Name) {
  void *Address;
  MUST(cudaGetDriverEntryPointByVersion(Name, &Address, 12000,
                                        cudaEnableDefault));
  return reinterpret_cast<Function *>(Address);
}

static Random R(1);
static int Accepted, Refused, Failures;

/// Mostly a usual value, and sometimes one near a limit.
static long long pick(std::vector<long long> Usual,
                      std::vector<long long> Odd) {
  const auto &From = R.between(0, 24) ? Usual : Odd;
  return From[R.between(0, From.size() - 1)];
}

template <size_t Rank, bool Im2col> void test(char *Memory) {
  constexpr size_t Spatial = Im2col ? Rank - 2 : 1;
  long long Extents[Rank], Box[Rank], Steps[Rank],
      Strides[Rank > 1 ? Rank - 1 : 1];
  cuuint64_t RawExtents[Rank], RawStrides[Rank] = {};
  cuuint32_t RawBox[Rank], RawSteps[Rank];
  int Lower[Spatial], Upper[Spatial];
  // For the report: each extent, box, step and pitch, and then the corners.
  std::string Text;
  for (size_t I = 0; I < Rank; ++I) {
    RawExtents[I] = Extents[I] =
        pick({3, 16, 100}, {0, 1, 1ll << 32, (1ll << 32) + 1});
    RawBox[I] = Box[I] = I ? pick({1, 2, 7, 30}, {0, 256, 257})
                           : pick({16, 32}, {0, 1, 6, 256, 272});
    RawSteps[I] = Steps[I] = pick({1, 1, 1, 2}, {0, 8, 9});
    if (I)
      RawStrides[I - 1] = Strides[I - 1] =
          pick({4096, 1 << 20}, {0, 8, 48, (1ll << 40) - 32, 1ll << 40});
    Text += " [e" + std::to_string(Extents[I]) + " b" + std::to_string(Box[I]) +
            " s" + std::to_string(Steps[I]) + " p" +
            std::to_string(I ? Strides[I - 1] : 0) + "]";
  }
  for (size_t I = 0; I < Spatial; ++I) {
    for (int *Corner : {Lower, Upper}) {
      Corner[I] = pick({-1, 0, 1}, {-32769, -32768, -129, -128, -17, -16, -3, 3,
                                    15, 16, 127, 128, 32767, 32768});
      Text += " " + std::to_string(Corner[I]);
    }
  }
  const auto Type = CUtensorMapDataType(R.between(0, 12));
  const int Swizzle = R.between(0, 3), Promotion = R.between(0, 3);
  const int Interleave = R.between(0, 3) ? 0 : R.between(1, 2);
  const bool NaN = !R.between(0, 7);
  const long long Pixels = pick({1, 64}, {0, 1024, 1025});
  char *Data = Memory + pick({0}, {8, 16, 32});

  nvptx::TensorMapBuilder Builder(Data, Extents);
  if constexpr (Rank > 1)
    Builder.strides(Strides);
  Builder.dataType(Type).elementStrides(Steps).fillWithNaN(NaN);
  Builder.swizzle(Swizzle ? 16 << Swizzle : 0).interleave(16 * Interleave);
  Builder.l2Promotion(Promotion ? 32 << Promotion : 0);

  nvptx::TensorMap Ours = {};
  CUtensorMap Theirs = {};
  const auto Encode = [&](auto *Function, auto... Shape) {
    return Function(
        &Theirs, Type, Rank, Data, RawExtents, RawStrides, Shape..., RawSteps,
        CUtensorMapInterleave(Interleave), CUtensorMapSwizzle(Swizzle),
        CUtensorMapL2promotion(Promotion), CUtensorMapFloatOOBfill(NaN));
  };
  nvptx::MapError Error;
  CUresult Result;
  if constexpr (Im2col) {
    Error = Builder.im2col(Ours, Lower, Upper, Box[0], Pixels);
    Result = Encode(
        driver<decltype(cuTensorMapEncodeIm2col)>("cuTensorMapEncodeIm2col"),
        Lower, Upper, Box[0], Pixels);
  } else {
    Error = Builder.tiled(Ours, Box);
    Result = Encode(
        driver<decltype(cuTensorMapEncodeTiled)>("cuTensorMapEncodeTiled"),
        RawBox);
  }

  const bool Named = Error && !std::strstr(Error.message(), "fails with");
  if (Result ? Named : !Error && !std::memcmp(&Ours, &Theirs, sizeof(Ours))) {
    ++(Result ? Refused : Accepted);
    return;
  }
  if (++Failures <= 40)
    std::printf("FAIL %s: driver %d: type %d swizzle %d interleave %d nan %d "
                "pixels %lld data %d%s: %s\n",
                Im2col ? "im2col" : "tiled", Result, Type, Swizzle, Interleave,
                NaN, Pixels, int(Data - Memory), Text.c_str(), Error.message());
}

int main() {
  const Buffer Memory(std::vector<char>(256));
  for (int I = 0; I < 5000; ++I)
    for (auto *Test :
         {test<1, false>, test<2, false>, test<3, false>, test<4, false>,
          test<5, false>, test<3, true>, test<4, true>, test<5, true>})
      Test(Memory.get());
  std::printf("%d accepted, %d refused, %d disagreements\n", Accepted, Refused,
              Failures);
  return Failures || !Accepted || !Refused;
}
