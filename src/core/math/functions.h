// Elementary functions from add, subtract, multiply, divide and square root alone, so that no libm
// has a say in a pixel. The polynomials are minimax fits; the tests hold the stated bounds.
#pragma once

#include <limits>

#include "core/math/lane_packing.h"
#include "core/math/quarter_turns.h"

UNDULA_KERNEL_BEGIN

inline constexpr float pi = 3.14159265F;
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Horner's rule; the constant term comes first.
template <class... Rest>
inline Floats polynomial([[maybe_unused]] Floats x, float constant, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return constant;
  } else {
    return polynomial(x, rest...) * x + constant;
  }
}

/// As on a GPU, these give the other operand when one is NaN.
inline Floats min(Floats a, Floats b) { return select(is_nan(b), a, lesser(a, b)); }
inline Floats max(Floats a, Floats b) { return select(is_nan(b), a, greater(a, b)); }

inline Floats trunc(Floats x) { return flip_sign(floor(abs(x)), as_words(x)); }

/// Ties go to even.
inline Floats round(Floats x) {
  // From 2^23 up, floats are whole. So adding that rounds the fraction away.
  const Floats size = abs(x);
  const Floats rounded = select(size < 0x1p23F, size + 0x1p23F - 0x1p23F, size);
  return flip_sign(rounded, as_words(x));
}

inline Floats hermite(Floats t) { return t * t * (3.F - 2.F * t); }

/// sin(quarters * pi/2 + rest), for |rest| <= pi/4.
inline Floats sin_of_reduced(Words quarters, Floats rest) {
  const Floats square = rest * rest;
  const Floats sine =
      rest + rest * square * polynomial(square, -0.166666538F, 0.008332083F, -0.000195043176F);
  const Floats cosine =
      polynomial(square, 1.F, -0.5F, 0.0416666195F, -0.001388659F, 2.43739723e-05F);
  // The four quarters give sine, cosine, -sine and -cosine: their second bit is the sign.
  const Mask is_even = (quarters & 1U) == 0U;
  return flip_sign(select(is_even, sine, cosine), quarters << 30);
}

/// sin(x + extra * pi/2), within 1.5e-7 for every finite x.
inline Floats sin_plus_quarters(Floats x, Word extra) {
  constexpr float quarters_per_radian = 0.636619772F;
  Words quarters = nearest_integer(x * quarters_per_radian);
  // Pi/2 in four pieces. The first three are short, so their products with 16 bits are exact.
  const Floats count = to_floats(quarters);
  Floats rest =
      x - count * 0x1.92p0F - count * 0x1.fcp-12F + count * 0x1.58p-21F - count * 0x1.10b462p-30F;
  if (any(abs(x) > large_angle)) [[unlikely]] {
    std::array<Word, lane_count> angles, all_quarters, all_rests;
    store(angles.data(), x);
    store(all_quarters.data(), quarters);
    store(all_rests.data(), rest);
    reduce_large_angles(angles, all_quarters, all_rests);
    quarters = load_words(all_quarters.data());
    rest = load_floats(all_rests.data());
  }
  return sin_of_reduced(quarters + extra, rest);
}

inline Floats sin(Floats x) { return sin_plus_quarters(x, 0); }
inline Floats cos(Floats x) { return sin_plus_quarters(x, 1); }

/// Relative error under 2e-7; exact at integers. Results below 2^-126 are zero.
inline Floats exp2(Floats x) {
  const Floats bounded = clamp(x, -127.F, 128.F);
  const Floats whole = floor(bounded);
  // 2^whole, from its exponent field. The bounds give the fields of zero and of infinity.
  const Floats scale = as_floats((nearest_integer(whole) + exponent_bias) << mantissa_bits);
  const Floats rise = polynomial(bounded - whole, 1.F, 0.693151295F, 0.240164444F, 0.0557999127F,
                                 0.00901702978F, 0.00186713017F);
  return select(is_nan(x), x, rise * scale);
}

/// log2 of a positive normal number. Anything else gives some finite value.
inline Floats log2_of_normal(Floats x) {
  // Splits x into 2^exponent * mantissa, the mantissa between sqrt(1/2) and sqrt(2).
  // Adding the gap from sqrt(1/2) to 1 carries into the exponent just where the mantissa passes
  // that.
  constexpr Word root_of_half = std::bit_cast<Word>(0.707106781F);
  const Words shifted = as_words(x) + (std::bit_cast<Word>(1.F) - root_of_half);
  const Floats exponent = to_floats((shifted >> mantissa_bits) - exponent_bias);
  const Floats mantissa = as_floats((shifted & mantissa_mask) + root_of_half);
  // log(mantissa) is 2 atanh(s), whose series is short.
  const Floats s = (mantissa - 1.F) / (mantissa + 1.F);
  return exponent + s * polynomial(s * s, 2.88539004F, 0.961798847F, 0.576713622F, 0.431754798F);
}

/// Relative error under 3e-7; exact at powers of two. Denormals count as zero.
inline Floats log2(Floats x) {
  const Floats ordinary = select(x < infinity, log2_of_normal(x), x);
  return select(abs(x) < 0x1p-126F, Floats(-infinity),
                select(x < 0.F, Floats(not_a_number), ordinary));
}

/// As on a GPU, a negative base gives NaN.
inline Floats pow_by_logarithm(Floats base, Floats exponent) {
  return select(exponent == 0.F, Floats(1.F), exp2(exponent * log2(base)));
}

/// The same for a count of at least 1. Results below 2^-80 may be zero.
inline Floats pow_by_squaring(Floats base, Word count) {
  // least = exp2(-120 / count), or a little more. It keeps denormals away, which are slow.
  const auto least =
      std::bit_cast<float>(std::bit_cast<Word>(1.F) - (120U << mantissa_bits) / count);
  const Floats factor =
      select(base < 0.F, Floats(not_a_number), select(base < least, Floats(0.F), base));
  Floats power = factor;
  for (Word bit = std::bit_floor(count) >> 1; bit != 0; bit >>= 1) {
    power = power * power;
    if ((count & bit) != 0) power = power * factor;
  }
  return power;
}

/// A highlight's exponent is mostly a whole number, for which squaring is a third of the work.
inline Floats pow(Floats base, Floats exponent) {
  constexpr float most_for_squaring = 256;
  const Words counts = truncate(clamp(exponent, 1.F, most_for_squaring));
  Mask is_whole = to_floats(counts) == exponent;
  if (all(is_whole & (counts == first_lane(counts))))
    return pow_by_squaring(base, first_lane(counts));

  Floats power = pow_by_logarithm(base, exponent);
  while (any(is_whole)) {
    const Word count = greatest_lane(counts & mask_words(is_whole));
    const Mask has_it = is_whole & (counts == count);
    power = select(has_it, pow_by_squaring(base, count), power);
    is_whole = is_whole & !has_it;
  }
  return power;
}

/// Within 4e-7. atan2(0, 0) is 0.
inline Floats atan2(Floats y, Floats x) {
  const Mask steep = abs(y) > abs(x);
  const Floats small = select(steep, abs(x), abs(y));
  const Floats large = select(steep, abs(y), abs(x));
  const Floats t = select(small == large, select(small == 0.F, small, Floats(1.F)), small / large);
  const Floats square = t * t;
  Floats angle =
      t + t * square *
              polynomial(square, -0.333331674F, 0.199941367F, -0.142142087F, 0.106789395F,
                         -0.0758057609F, 0.0435535163F, -0.0165811684F, 0.00297458656F);
  angle = select(steep, pi / 2 - angle, angle);
  angle = select(x < 0.F, pi - angle, angle);
  return select(y < 0.F, -angle, angle);
}

UNDULA_KERNEL_END
