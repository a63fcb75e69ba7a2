// The floating-point formats, and arithmetic on single numbers.

#ifndef NVPTX_ASYNC_TEST_MODEL_NUMBERS_H
#define NVPTX_ASYNC_TEST_MODEL_NUMBERS_H

#include <cmath>
#include <cstdint>

namespace model {

enum class Format { F16, Bf16, E4m3 };

constexpr unsigned sizeOf(Format Type) { return Type == Format::E4m3 ? 1 : 2; }

/// Element \p Index of an array.
inline float widen(Format Type, const void *Data, unsigned Index) {
  if (Type == Format::F16)
    return static_cast<const _Float16 *>(Data)[Index];
  if (Type == Format::Bf16)
    return __builtin_bit_cast(
        float, uint32_t(static_cast<const uint16_t *>(Data)[Index]) << 16);
  const int Bits = static_cast<const uint8_t *>(Data)[Index];
  const int Exponent = Bits >> 3 & 15, Fraction = Bits & 7;
  const int Units = Exponent ? (8 + Fraction) << (Exponent - 1) : Fraction;
  return (Bits & 127) == 127 ? NAN : (Bits & 128 ? -Units : Units) / 512.0f;
}

inline uint32_t toBf16(float Value) {
  const auto Bits = __builtin_bit_cast(uint32_t, Value);
  return std::isnan(Value) ? 0x7fff : (Bits + 0x7fff + (Bits >> 16 & 1)) >> 16;
}

} // namespace model

inline float __nvvm_ex2_approx_ftz_f(float X) { return std::exp2(X); }
inline float __nvvm_rcp_approx_ftz_f(float X) { return 1 / X; }
inline uint32_t __nvvm_ff2bf16x2_rn(float High, float Low) {
  return model::toBf16(High) << 16 | model::toBf16(Low);
}

#endif
