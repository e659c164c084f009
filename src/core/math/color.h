// Colours as floats and as RGBA8 words, whose lowest byte is red.
#pragma once

#include "core/math/functions.h"
#include "core/math/srgb_table.h"

UNDULA_KERNEL_BEGIN

using Colors = std::array<Floats, 4>;

/// From 1 up, where sRGB ends, it goes on as Unity does: with a plain power of 2.2.
inline Floats decode_srgb(Floats encoded) {
  const Floats base = select(encoded < 1.F, (encoded + 0.055F) / 1.055F, encoded);
  const Floats exponent = select(encoded < 1.F, Floats(2.4F), Floats(2.2F));
  return select(encoded <= 0.04045F, encoded / 12.92F, pow_by_logarithm(base, exponent));
}

/// What decode_srgb_pairs() gives for 255. At this scale the curve's straight foot is 8 a byte.
inline constexpr Word fixed_srgb_one = 26175;

/// Decodes the high bytes of a pair, whose low bytes are zero, to within a twelfth of a byte's
/// step. Filtering decodes twelve bytes a sample, and on vectors this is far quicker than a table.
/// With t = max(byte - 10.55, 0) / 256, it is 8 byte + 16426 t^2 + 13452 t^3 - 3072 t^4.
template <class Pairs>
[[gnu::always_inline]] constexpr Pairs decode_srgb_pairs(Pairs bytes) {
  constexpr Word both = 0x00010001;
  const Pairs t = subtract_pairs_to_zero(bytes, 2700 * both);
  Pairs curve = 13452 * both - multiply_fraction_pairs(t, 3072 * both);
  curve = 16426 * both + multiply_fraction_pairs(t, curve);
  curve = multiply_fraction_pairs(t, multiply_fraction_pairs(t, curve));
  return (bytes >> 5) + curve;
}

/// For 0 to 1, within a hundredth of a byte's step.
inline Floats encode_srgb(Floats linear) {
  const Floats curve = polynomial(sqrt(sqrt(linear)), -0.061340224F, 0.162026331F, 1.25540423F,
                                  -0.577482343F, 0.289532691F, -0.0681472048F);
  return select(linear <= 0.0031308F, linear * 12.92F, curve);
}

inline Floats unpack_channel(Words packed, int channel, bool srgb) {
  const Words byte = packed >> (8 * channel) & 0xFFU;
  if (srgb && channel < 3) return as_floats(gather(srgb_table.data(), byte));
  return to_floats(byte) * (1.F / 255);
}

inline Colors unpack_color(Words packed, bool srgb) {
  return {unpack_channel(packed, 0, srgb), unpack_channel(packed, 1, srgb),
          unpack_channel(packed, 2, srgb), unpack_channel(packed, 3, srgb)};
}

#ifdef UNDULA_HAS_FPV5
/// The nearest integer, ties to even. NaN gives 0, and what does not fit the nearest that does.
[[gnu::always_inline]] inline Word round_and_saturate(float x) {
  asm("vcvtn.s32.f32 %0, %0" : "+t"(x));
  return as_words(x);
}
#endif

[[gnu::always_inline]] inline Words pack_channel(Floats value, bool srgb) {
#ifdef UNDULA_HAS_FPV5  // The same, but it clamps the integer.
  if (!srgb && __builtin_constant_p(value) == 0) {
    return __builtin_arm_usat(static_cast<int32_t>(round_and_saturate(value * 255.F)), 8);
  }
#endif
  const Floats bounded = saturate(value);
  return nearest_integer((srgb ? encode_srgb(bounded) : bounded) * 255.F);
}

[[gnu::always_inline]] inline Words pack_color(const Colors& color, bool srgb) {
  // From the top down, each step is one instruction on Arm.
  Words packed = pack_channel(color[3], false);
  packed = pack_channel(color[2], srgb) + (packed << 8);
  packed = pack_channel(color[1], srgb) + (packed << 8);
  return pack_channel(color[0], srgb) + (packed << 8);
}

/// The mean of four RGBA8 colours, taken in linear light when they are sRGB.
inline Words average_colors(const std::array<Words, 4>& colors, bool srgb) {
  if (srgb) {
    Colors sum = {0.F, 0.F, 0.F, 0.F};
    for (const Words color : colors) {
      for (int channel = 0; channel < 4; ++channel) {
        sum[channel] = sum[channel] + unpack_channel(color, channel, true) * 0.25F;
      }
    }
    return pack_color(sum, true);
  }
  Words red_blue = 0x00020002U;
  Words green_alpha = 0x00020002U;
  for (const Words color : colors) {
    red_blue = red_blue + (color & 0x00FF00FFU);
    green_alpha = green_alpha + (color >> 8 & 0x00FF00FFU);
  }
  return (red_blue >> 2 & 0x00FF00FFU) | (green_alpha << 6 & 0xFF00FF00U);
}

UNDULA_KERNEL_END
