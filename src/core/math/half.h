// IEEE 754 half floats, each in the low 16 bits of a word. AVX has instructions for some of this,
// which give the same but for the bits of a NaN.
#pragma once

#include "core/math/lanes.h"

UNDULA_KERNEL_BEGIN

inline constexpr Word half_sign_bit = 0x8000;
inline constexpr Word half_infinity = 0x7C00;
inline constexpr Word half_nan = 0x7E00;
inline constexpr float least_normal_half = 0x1p-14F;

/// A float has this many more bits of mantissa than a half, and its exponent is biased by 112 more.
inline constexpr int half_dropped_bits = 13;
inline constexpr Word half_exponent_offset = Word{127 - 15} << 23;

/// Rounds to nearest, ties to even. What is too large becomes an infinity.
inline Words to_half(Floats x) {
  const Floats size = abs(x);
  const Words bits = as_words(size);
  // Just under half of the last kept bit, and one more if that bit is odd.
  const Words rounding = (bits >> half_dropped_bits & 1U) + ((1U << (half_dropped_bits - 1)) - 1);
  const Words normal = (bits - half_exponent_offset + rounding) >> half_dropped_bits;
  const Words denormal = nearest_integer(lesser(size, least_normal_half) * 0x1p24F);
  const Words half = select(size < least_normal_half, denormal, min_signed(normal, half_infinity));
  return select(is_nan(x), Words(half_nan), half | (as_words(x) >> 16 & half_sign_bit));
}

#if defined(UNDULA_ISA) && HWY_TARGET == HWY_AVX3

inline Floats from_half(Words half) {
  return Floats::Raw{_mm512_cvtph_ps(_mm512_cvtepi32_epi16(half.raw.raw))};
}
inline Floats round_to_half(Floats x) {
  return Floats::Raw{_mm512_cvtph_ps(_mm512_cvtps_ph(x.raw.raw, _MM_FROUND_TO_NEAREST_INT))};
}

#elif defined(UNDULA_ISA) && HWY_TARGET == HWY_AVX2

inline Floats from_half(Words half) {
  const __m256i low = (half & 0xFFFFU).raw.raw;
  return Floats::Raw{_mm256_cvtph_ps(
      _mm_packus_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1)))};
}
inline Floats round_to_half(Floats x) {
  return Floats::Raw{_mm256_cvtph_ps(_mm256_cvtps_ph(x.raw.raw, _MM_FROUND_TO_NEAREST_INT))};
}

#else

/// Exact. The high 16 bits are ignored.
inline Floats from_half(Words half) {
  constexpr Word least_normal = 0x0400;
  constexpr Word float_infinity = 0x7F800000;
  const Words size = half & (half_sign_bit - 1);
  const Words moved = size << half_dropped_bits;
  const Words normal = select(less_signed(size, half_infinity), moved + half_exponent_offset,
                              moved | float_infinity);
  const Floats denormal = to_floats(size) * 0x1p-24F;
  return flip_sign(select(less_signed(size, least_normal), denormal, as_floats(normal)),
                   half << 16);
}

/// from_half(to_half(x)), but for the bits of a NaN. Adding a power of two that is 2^13 times as
/// large makes the CPU round the dropped bits away. Then what is above the greatest half overflows.
inline Floats round_to_half(Floats x) {
  const Floats binade = as_floats(as_words(x) & ~(sign_bit | mantissa_mask));
  const Floats large = clamp(binade, least_normal_half, 0x1p15F) * 0x1p13F;
  const Floats rounded = (abs(x) + large) - large;
  return flip_sign(rounded * 0x1p112F * 0x1p-112F, as_words(x));
}

#endif

UNDULA_KERNEL_END
