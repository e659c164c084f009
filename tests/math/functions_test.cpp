// The bounds that math/functions.h and math/color.h state, against the C library's doubles.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "core/math/color.h"
#include "core/math/integers.h"

namespace undula::test {
namespace {

using scalar::as_floats;
using scalar::as_words;
using scalar::infinity;
using scalar::not_a_number;

/// The worst error over floats spread evenly through the bit patterns from `low` to `high`, which
/// are not negative. NaN counts as the worst.
double worst(float low, float high, auto error) {
  constexpr Word samples = 200'000;
  const Word stride = (as_words(high) - as_words(low)) / samples | 1;
  double largest = 0;
  for (Word bits = as_words(low); bits <= as_words(high); bits += stride) {
    const double each = std::abs(error(as_floats(bits)));
    largest = std::isnan(each) ? infinity : std::max(largest, each);
  }
  return largest;
}

double worst_either_side(float low, float high, auto error) {
  return std::max(worst(low, high, error), worst(low, high, [&](float x) { return error(-x); }));
}

double decoded(double x) { return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4); }
double encoded(double x) {
  return x <= 0.0031308 ? x * 12.92 : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
}

}  // namespace

TEST_CASE("sin and cos are within 1.5e-7 for every finite angle") {
  const auto sin_error = [](float x) { return scalar::sin(x) - std::sin(double{x}); };
  const auto cos_error = [](float x) { return scalar::cos(x) - std::cos(double{x}); };
#ifdef __MINGW32__  // Its own sine, the x87's, is no measure for ours at large angles.
  constexpr float largest = 1e9F;
#else
  constexpr float largest = 3.4e38F;
#endif
  for (const auto& [low, high] : {std::pair(0.F, 0.5F), {0.5F, 2e5F}, {2e5F, largest}}) {
    CHECK(worst_either_side(low, high, sin_error) < 1.5e-7);
    CHECK(worst_either_side(low, high, cos_error) < 1.5e-7);
  }
  CHECK(std::isnan(scalar::sin(infinity)));
  CHECK(std::isnan(scalar::cos(not_a_number)));
}

TEST_CASE("exp2 is within 2e-7 of its value, and log2 within 3e-7") {
  CHECK(worst_either_side(
            1e-9F, 126, [](float x) { return scalar::exp2(x) / std::exp2(double{x}) - 1; }) < 2e-7);
  const auto log_error = [](float x) {
    return x == 1 ? 0 : scalar::log2(x) / std::log2(double{x}) - 1;
  };
  CHECK(worst(0x1p-126F, 3.4e38F, log_error) < 3e-7);
  CHECK(worst(0.5F, 2, log_error) < 3e-7);
  for (int power = -126; power < 128; ++power) {
    CHECK(scalar::exp2(static_cast<float>(power)) == std::ldexp(1.F, power));
    CHECK(scalar::log2(std::ldexp(1.F, power)) == static_cast<float>(power));
  }
}

TEST_CASE("a whole power is within a rounding for each factor, and never a denormal") {
  for (const float count : {1.F, 2.F, 5.F, 20.F, 64.F, 255.F, 256.F}) {
    CAPTURE(count);
    CHECK(worst(std::exp2(-80 / count), std::exp2(100 / count), [count](float x) {
            return scalar::pow(x, count) / std::pow(double{x}, double{count}) - 1;
          }) <= (count - 1) * 0x1p-24);
    CHECK(worst(1e-44F, 1, [count](float x) {
            return std::fpclassify(scalar::pow(x, count)) == FP_SUBNORMAL ? 1 : 0;
          }) == 0);
    CHECK(scalar::pow(-0.F, count) == 0);
    CHECK(scalar::pow(infinity, count) == infinity);
    CHECK(std::isnan(scalar::pow(not_a_number, count)));
  }
  CHECK(scalar::pow(3, 5) == 243);
}

TEST_CASE("exp2, log2 and pow at the ends of their ranges") {
  CHECK(scalar::exp2(-126.5F) == 0);
  CHECK(scalar::exp2(-infinity) == 0);
  CHECK(scalar::exp2(128) == infinity);
  CHECK(scalar::log2(1e-40F) == -infinity);
  CHECK(scalar::log2(infinity) == infinity);
  CHECK(scalar::pow(0, 0) == 1);
  CHECK(scalar::pow(0, -1) == infinity);
  CHECK(scalar::pow(1, 1e30F) == 1);
  for (const float result : {scalar::exp2(not_a_number), scalar::log2(not_a_number),
                             scalar::log2(-1), scalar::pow(-2, 2)}) {
    CHECK(std::isnan(result));
  }
}

TEST_CASE("atan2 is within 4e-7 all the way round") {
  for (const float x : {1.F, -1.F, 3e-20F, -7e10F}) {
    CHECK(worst_either_side(std::abs(x) / 1e4F, std::abs(x) * 1e4F, [x](float y) {
            return scalar::atan2(y, x) - std::atan2(double{y}, double{x});
          }) < 4e-7);
  }
  CHECK(scalar::atan2(0, 0) == 0);
  CHECK(scalar::atan2(infinity, infinity) == doctest::Approx(std::atan(1)));
}

TEST_CASE("rounding is exact") {
  CHECK(worst_either_side(0.01F, 1e10F, [](float x) {
          return std::abs(scalar::floor(x) - std::floor(x)) +
                 std::abs(scalar::trunc(x) - std::trunc(x)) +
                 std::abs(scalar::round(x) - std::nearbyint(x));
        }) == 0);
}

TEST_CASE("sRGB follows its standard, and every byte survives decoding and encoding") {
  CHECK(worst(1e-4F, 1, [](float x) { return scalar::encode_srgb(x) - encoded(x); }) < 0.01 / 255);
  CHECK(worst(1e-4F, 1, [](float x) { return scalar::decode_srgb(x) - decoded(x); }) < 1e-6);
  for (Word byte = 0; byte < 256; ++byte) {
    CHECK(std::abs(scalar::unpack_channel(byte, 0, true) - decoded(byte / 255.0)) < 1e-6);
    for (const bool srgb : {false, true}) {
      const Word color = byte * 0x01000100 + (255 - byte);
      CHECK(scalar::pack_color(scalar::unpack_color(color, srgb), srgb) == color);
    }
  }
  CHECK(scalar::pack_color({-1, 2, not_a_number, 0.5F}, false) == 0x8000FF00);
}

TEST_CASE("colours are averaged in linear light") {
  const std::array<Word, 4> colors = {0xFF0000FF, 0xFF0000FF, 0x0000FF00, 0x00000000};
  CHECK(scalar::average_colors(colors, false) == 0x80004080);
  CHECK(scalar::average_colors(colors, true) == 0x800089BC);
}

TEST_CASE("floats become the nearest integer that fits, toward zero") {
  for (const float x : {0.F, 0.99F, -0.99F, 16777218.F, 0x1.fffffep30F, 0x1p31F, -0x1p31F, -3e9F,
                        3e9F, 0x1.fffffep31F, 0x1p32F, infinity, -infinity}) {
    CHECK(static_cast<int32_t>(scalar::float_to_int(x)) ==
          std::trunc(std::clamp<double>(x, INT32_MIN, INT32_MAX)));
    CHECK(scalar::float_to_uint(x) == std::trunc(std::clamp<double>(x, 0, UINT32_MAX)));
  }
  CHECK(scalar::float_to_int(not_a_number) == 0);
  CHECK(scalar::float_to_uint(not_a_number) == 0);
}

TEST_CASE("integer division is exact, and defined where C++ leaves it open") {
  std::mt19937 random(1);
  const auto any_size = [&] {
    const auto bits = static_cast<Word>(random());
    return bits >> random() % 32;
  };
  int wrong = 0;
  for (int trial = 0; trial < 200'000; ++trial) {
    const Word a = any_size(), b = std::max<Word>(any_size(), 2), negative = 0 - a;
    wrong +=
        scalar::divide_unsigned(a, b) != a / b ||
        scalar::uint_to_float(a) != static_cast<float>(a) ||
        scalar::divide_signed(negative, b) !=
            static_cast<Word>(int64_t{static_cast<int32_t>(negative)} / static_cast<int32_t>(b));
  }
  CHECK(wrong == 0);
  CHECK(scalar::divide_unsigned(0x7FFFFE, 0x7FFFFF) == 0);
  CHECK(scalar::divide_unsigned(5, 0) == ~0U);
  CHECK(scalar::divide_signed(0x80000000, ~0U) == 0x80000000);
}

}  // namespace undula::test
