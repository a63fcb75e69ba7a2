//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The types that tensor cores multiply.
//
//===----------------------------------------------------------------------===//

#ifndef __NVPTX_ASYNC_ELEMENTS_H
#define __NVPTX_ASYNC_ELEMENTS_H

#include "target.h"

// CUDA's types work too, whether or not its headers come later.
struct __half;
struct __nv_bfloat16;
struct __nv_fp8_e4m3;
struct __nv_fp8_e5m2;

namespace nvptx {

/// The 8-bit floats, as storage.
enum class E4M3 : uint8_t {};
enum class E5M2 : uint8_t {};

enum class Format { None, F16, BF16, TF32, E4M3, E5M2, S8, U8 };

/// How a tensor core reads \p T. It reads a float as tf32.
template <typename T> constexpr Format FormatOf = Format::None;
template <> inline constexpr Format FormatOf<_Float16> = Format::F16;
template <> inline constexpr Format FormatOf<__half> = Format::F16;
template <> inline constexpr Format FormatOf<__bf16> = Format::BF16;
template <> inline constexpr Format FormatOf<__nv_bfloat16> = Format::BF16;
template <> inline constexpr Format FormatOf<float> = Format::TF32;
template <> inline constexpr Format FormatOf<E4M3> = Format::E4M3;
template <> inline constexpr Format FormatOf<__nv_fp8_e4m3> = Format::E4M3;
template <> inline constexpr Format FormatOf<E5M2> = Format::E5M2;
template <> inline constexpr Format FormatOf<__nv_fp8_e5m2> = Format::E5M2;
template <> inline constexpr Format FormatOf<int8_t> = Format::S8;
template <> inline constexpr Format FormatOf<uint8_t> = Format::U8;

namespace detail {

/// Formats of one kind can be multiplied with each other.
enum class Kind { None, F16, BF16, TF32, Float8, Int8 };

struct FormatInfo {
  const char *Keyword;
  Kind Class;
  const char *Tcgen05Kind;
};

constexpr FormatInfo getInfo(Format Which) {
  constexpr FormatInfo Table[] = {{"", Kind::None, ""},
                                  {"f16", Kind::F16, "f16"},
                                  {"bf16", Kind::BF16, "f16"},
                                  {"tf32", Kind::TF32, "tf32"},
                                  {"e4m3", Kind::Float8, "f8f6f4"},
                                  {"e5m2", Kind::Float8, "f8f6f4"},
                                  {"s8", Kind::Int8, "i8"},
                                  {"u8", Kind::Int8, "i8"}};
  return Table[unsigned(Which)];
}

template <typename T> constexpr Kind KindOf = getInfo(FormatOf<T>).Class;
template <typename T>
constexpr const char *KeywordOf = getInfo(FormatOf<T>).Keyword;
template <typename T>
constexpr const char *SumKeywordOf = __is_same(T, float) ? "f32" : "s32";

/// Every engine takes 32 bytes from each row of A in one instruction.
template <typename T> constexpr unsigned StepOf = 32 / sizeof(T);

/// Whether D += A * B^T makes sense; if not, asserts why. \p Spread is 2 for a
/// sparse A, and \p Group is 2 if a pair of CTAs has half of B each.
template <typename D, typename A, typename B, unsigned Spread,
          unsigned Group = 1>
constexpr bool checkProduct() {
  using TA = typename A::Element;
  using TB = typename B::Element;
  constexpr bool Known = KindOf<TA> != Kind::None && KindOf<TB> != Kind::None;
  static_assert(Known, "tensor cores do not multiply this element type");
  constexpr bool Paired = !Known || KindOf<TA> == KindOf<TB>;
  static_assert(Paired, "the element types of A and B do not go together");
  constexpr bool Summed =
      (KindOf<TA> == Kind::Int8) == __is_same(typename D::Element, int32_t);
  static_assert(Summed, "floats are summed in float, and integers in int");
  constexpr bool Tall = A::Rows == D::Rows;
  static_assert(Tall, "A needs a row for each row of the accumulator");
  constexpr bool Wide = B::Rows * Group == D::Columns;
  static_assert(Wide, "B needs a row for each column of the accumulator");
  constexpr bool Deep = A::Columns * Spread == B::Columns;
  static_assert(Deep, "B needs as many columns as A, or twice if A is sparse");
  constexpr bool Stepped = A::Columns % StepOf<TA> == 0;
  static_assert(Stepped, "a row of A must be a multiple of 32 bytes");
  return Known && Paired && Summed && Tall && Wide && Deep && Stepped;
}

} // namespace detail
} // namespace nvptx

#endif // __NVPTX_ASYNC_ELEMENTS_H
