// Comparing pictures. Whole folders of scenes are in undula/suite.h.
#pragma once

#include <array>
#include <iosfwd>

#include "undula/image.h"

namespace undula {

/// The default is exact, which is right for any picture that Undula drew.
struct Tolerance {
  int difference = 0;          ///< How far a channel may be off, from 0 to 255.
  double share = 0;            ///< The share of pixels that may be off by more, from 0 to 1.
  std::filesystem::path mask;  ///< A picture of the same size. Its white pixels are not compared.
};

/// Positions count from the top left. Where sizes differ, a pixel that only one picture has is off
/// by 255.
struct Comparison {
  bool matches = false;
  std::array<int, 2> expected_size{};
  std::array<int, 2> actual_size{};
  int64_t compared_pixels = 0;
  int64_t changed_pixels = 0;
  int64_t pixels_over_tolerance = 0;
  int largest_difference = 0;
  std::array<int, 2> largest_at{};
  std::array<int, 4> bounds{};  ///< Of the changed pixels: left, top, right, bottom, inclusive.
};

/// If asked, also draws a heat map: changed pixels from yellow (by 1) to red (by 255), or blue if
/// they are within the tolerance, over a dim copy of the expected picture.
Result<Comparison> compare(const Image& expected, const Image& actual,
                           const Tolerance& tolerance = {}, Image* heat_map = nullptr);

/// One line: how many pixels changed, by how much, and where.
std::string to_string(const Comparison& comparison);

/// True if the picture matched. doctest's CHECK and GoogleTest's EXPECT_TRUE print the message.
struct [[nodiscard]] GoldenCheck {
  bool passed = false;
  std::string message;

  explicit operator bool() const { return passed; }

  template <class GoogleTestResult>
  requires requires(GoogleTestResult result) { result.failure_message(); }
  operator GoogleTestResult() const { return GoogleTestResult(passed) << message; }
};

std::ostream& operator<<(std::ostream& stream, const GoldenCheck& check);

/// Takes what Renderer::render gives, or an Image. With UNDULA_UPDATE_GOLDENS=1 in the environment,
/// writes a golden that is missing or changed, and passes.
GoldenCheck matches_golden(const Result<Image>& picture, const std::filesystem::path& golden,
                           const Tolerance& tolerance = {});

}  // namespace undula
