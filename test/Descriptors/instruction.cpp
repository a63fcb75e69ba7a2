// tcgen05's instruction descriptors fold to the bits that CuTe gives, for every
// legal combination of types and a sample of shapes and flags for each. This
// program runs on the host, and writes the calls and their checks.
//
// RUN: clang++ -std=c++17 -w %s -o %t -isystem %cutlass \
// RUN:   -isystem %cuda_root/include -isystem %cuda_root/include/cccl
// RUN: %t %t.c
// RUN: %clang_cc1 -triple nvptx64 -target-cpu sm_103a -target-feature +ptx88 \
// RUN:   -O1 -S %t.c -o - | FileCheck %t.c

#include "Inputs/cases.h"

#include <cute/numeric/numeric_types.hpp>

#include <cute/arch/mma_sm100_desc.hpp>

#include <utility>

using namespace cute;
using UMMA::Major, UMMA::MaxShift, UMMA::Saturate, UMMA::ScaleIn;

#define TYPE(NAME, KEYWORD, CUTE)                                              \
  struct NAME {                                                                \
    using CuTe = CUTE;                                                         \
    static constexpr const char *Keyword = #KEYWORD;                           \
    static constexpr unsigned Seed = __LINE__;                                 \
  }
TYPE(F16, "f16", half_t);
TYPE(BF16, "bf16", bfloat16_t);
TYPE(TF32, "tf32", tfloat32_t);
TYPE(F32, "f32", float);
TYPE(E4M3, "e4m3", float_e4m3_t);
TYPE(E5M2, "e5m2", float_e5m2_t);
TYPE(E2M3, "e2m3", cutlass::detail::float_e2m3_unpacksmem_t);
TYPE(E3M2, "e3m2", cutlass::detail::float_e3m2_unpacksmem_t);
TYPE(E2M1, "e2m1", cutlass::detail::float_e2m1_unpacksmem_t);
TYPE(PackedE2M1, "e2m1", float_e2m1_t);
TYPE(U8, "u8", uint8_t);
TYPE(S8, "s8", int8_t);
TYPE(S32, "s32", int32_t);
TYPE(UE8M0, "ue8m0", float_ue8m0_t);
TYPE(UE4M3, "ue4m3", float_ue4m3_t);

/// Arbitrary arguments, which each test then makes legal.
struct Sample {
  uint32_t Bits;
  constexpr unsigned get(int Low, int Width = 1) const {
    return Bits >> Low & ((1 << Width) - 1);
  }
  unsigned Group = 1 + get(0), Tall = get(1), TransposeA = get(2),
           TransposeB = get(3), NegateA = get(4), NegateB = get(5),
           Sparse = get(6), FirstId = get(7, 2), SecondId = get(9, 2),
           Rare = get(11, 2) == 0;
  /// A multiple of `Step` up to 256.
  constexpr int n(int Step) const { return 256 - get(13, 5) * Step % 256; }
};

template <typename D, typename A, typename B, unsigned Seed>
static void checkPlain(Cases &Out) {
  constexpr Sample S{noise(Seed)};
  constexpr bool IsInteger = std::is_same_v<D, S32>;
  constexpr bool IsByte = sizeof(typename B::CuTe) == 1;
  constexpr bool IsWs = S.Rare;
  constexpr int Group = IsWs ? 1 : S.Group;
  constexpr int M = IsWs ? 32 << S.get(18, 8) % 3 : 64 * Group << S.Tall;
  constexpr int N =
      IsWs ? 64 << S.get(13, 5) % (S.Sparse ? 2 : 3)
           : S.n(Group * (IsInteger || (IsByte && S.TransposeB) ? 16 : 8));
  constexpr bool NegateA = !IsInteger && S.NegateA;
  constexpr bool NegateB = !IsInteger && S.NegateB;
  constexpr bool Saturates = IsInteger && S.NegateA;
  constexpr auto Shift = MaxShift(IsWs ? S.SecondId : 0);
  constexpr int Columns = Shift == MaxShift::MaxShift8    ? 8
                          : Shift == MaxShift::MaxShift16 ? 16
                          : Shift == MaxShift::MaxShift32 ? 32
                                                          : 0;
  unsigned Selector = S.Sparse ? S.FirstId : 0;

  uint64_t Bits = UMMA::make_runtime_instr_desc<
      typename A::CuTe, typename B::CuTe, typename D::CuTe, M, N,
      Major(S.TransposeA), Major(S.TransposeB), ScaleIn(NegateA),
      ScaleIn(NegateB), Saturate(Saturates), bool(S.Sparse), Shift>(Selector);
  Out.expect(Bits >> 32,
             call("__nvvm_tcgen05_instr_desc", D::Keyword, A::Keyword,
                  B::Keyword, M, N, Group, S.TransposeA, S.TransposeB, NegateA,
                  NegateB, S.Sparse, Selector, Saturates, IsWs, Columns));
}

template <typename Scale, typename A, typename B, unsigned Seed>
static void checkScaled(Cases &Out) {
  constexpr Sample S{noise(Seed)};
  constexpr bool IsPacked = std::is_same_v<A, PackedE2M1>;
  const char *Kind = !IsPacked ? "\"mxf8f6f4\""
                     : std::is_same_v<Scale, UE8M0> && S.get(18)
                         ? "\"mxf4\""
                         : "\"mxf4nvf4\"";
  constexpr bool TransposeA = !IsPacked && S.TransposeA;
  constexpr bool TransposeB = !IsPacked && S.TransposeB;
  constexpr int M = S.Group == 2 && (S.Tall || S.Sparse) ? 256 : 128;
  constexpr int N = S.n(S.Group * (TransposeB ? 16 : 8));
  bool K96 = IsPacked && !S.Sparse && S.get(19);

  auto Desc = UMMA::make_instr_desc_block_scaled<
      typename A::CuTe, typename B::CuTe, float, typename Scale::CuTe, M, N,
      Major(TransposeA), Major(TransposeB), ScaleIn(S.NegateA),
      ScaleIn(S.NegateB), bool(S.Sparse)>();
  Desc.k_size_ = K96;
  // CuTe keeps each ID in the top bits of the factors' address.
  uint64_t Bits = UMMA::make_runtime_instr_desc_block_scaled(
      Desc, S.FirstId << 30, S.SecondId << 30);
  Out.expect(Bits >> 32,
             call("__nvvm_tcgen05_instr_desc_block_scale", Kind, Scale::Keyword,
                  A::Keyword, B::Keyword, M, N, S.Group, S.FirstId, S.SecondId,
                  TransposeA, TransposeB, S.NegateA, S.NegateB, S.Sparse, K96));
}

/// `Lead` is the type of the accumulator, or of the scale factors.
template <typename Lead, typename A, typename B, unsigned... Is>
static void checkSamples(Cases &Out, std::integer_sequence<unsigned, Is...>) {
  constexpr unsigned Seed = Lead::Seed << 24 | A::Seed << 16 | B::Seed << 8;
  if constexpr (std::is_same_v<Lead, UE8M0> || std::is_same_v<Lead, UE4M3>)
    (checkScaled<Lead, A, B, Seed + Is>(Out), ...);
  else
    (checkPlain<Lead, A, B, Seed + Is>(Out), ...);
}

/// Checks `Count` samples for each pair of `Types`.
template <unsigned Count, typename Lead, typename... Types>
static void checkPairs(Cases &Out) {
  auto CheckWith = [&](auto A) {
    (checkSamples<Lead, decltype(A), Types>(
         Out, std::make_integer_sequence<unsigned, Count>()),
     ...);
  };
  (CheckWith(Types()), ...);
}

int main(int, char **Argv) {
  Cases Out(Argv[1]);
  checkPairs<32, F16, F16>(Out);
  checkPairs<32, F32, F16>(Out);
  checkPairs<32, F32, BF16>(Out);
  checkPairs<32, F32, TF32>(Out);
  checkPairs<4, F16, E4M3, E5M2, E2M3, E3M2, E2M1>(Out);
  checkPairs<4, F32, E4M3, E5M2, E2M3, E3M2, E2M1>(Out);
  checkPairs<16, S32, U8, S8>(Out);
  checkPairs<4, UE8M0, E4M3, E5M2, E2M3, E3M2, E2M1>(Out);
  checkPairs<64, UE8M0, PackedE2M1>(Out);
  checkPairs<32, UE4M3, PackedE2M1>(Out);
}
