// The operators of reductions, on the host.

#ifndef NVPTX_ASYNC_TEST_OPERATORS_H
#define NVPTX_ASYNC_TEST_OPERATORS_H

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <type_traits>

/// Holds small integers exactly. Older host libraries cannot convert __bf16.
struct BFloat {
  uint16_t Bits;

  BFloat() = default;
  BFloat(float Value) : Bits(std::bit_cast<uint32_t>(Value) >> 16) {}
  operator float() const { return std::bit_cast<float>(uint32_t(Bits) << 16); }
};

template <class T> T combine(std::string_view Op, T Old, T New) {
  if (Op == "min")
    return New < Old ? New : Old;
  if (Op == "max")
    return New > Old ? New : Old;
  if constexpr (std::is_integral_v<T>) {
    if (Op == "add")
      return std::make_unsigned_t<T>(Old) + New;
    if (Op == "inc")
      return Old >= New ? 0 : Old + 1;
    if (Op == "dec")
      return Old == 0 || Old > New ? New : Old - 1;
    if (Op == "and")
      return Old & New;
    if (Op == "or")
      return Old | New;
    if (Op == "xor")
      return Old ^ New;
  } else if (Op == "add") {
    return Old + New;
  }
  std::abort();
}

template <class T>
void combine(std::string_view Op, T *Old, const T *New, int Count) {
  for (int I = 0; I < Count; ++I)
    Old[I] = combine(Op, Old[I], New[I]);
}

#endif
