#include <doctest/doctest.h>

#include <cmath>
#include <limits>

#include "tests/raster/clip_space.h"

namespace undula::test {
namespace {

constexpr std::string_view adding = "Blend One One ZTest Always";

/// A jittered grid that reaches past the frame. Half of its points lie on samples or their rows.
std::vector<Vec4> random_sheet(std::mt19937& random, float reach, int size) {
  constexpr int cells = 9;
  std::vector<Vec4> points;
  for (int index = 0; index < (cells + 1) * (cells + 1); ++index) {
    const auto place = [&](int line) {
      const float exact =
          ((static_cast<float>(line) + uniform(random, -0.2F, 0.2F)) * 2 / cells - 1) * reach;
      const float eighths = 4.F * static_cast<float>(size);
      return random() % 2 == 0 ? exact : std::round(exact * eighths) / eighths;
    };
    const float x = place(index % (cells + 1)), y = place(index / (cells + 1));
    const auto w = static_cast<float>(1 << random() % 4);
    points.emplace_back(x * w, y * w, 0, w);
  }
  std::vector<Vec4> corners;
  for (int cell = 0; cell < cells * cells; ++cell) {
    const int a = cell + cell / cells, b = a + 1, c = b + cells + 1, d = c - 1;
    for (const int index :
         random() % 2 == 0 ? std::array{a, b, c, a, d, c} : std::array{b, a, d, b, c, d}) {
      corners.push_back(points[index]);
    }
  }
  return corners;
}

using Line = std::array<double, 3>;

/// In pixels, from a point to the nearest boundary of the triangle's visible part; negative
/// outside.
double distance_inside(const std::vector<Vec4>& corners, double x, double y, int size) {
  std::array<Line, 3> weights;
  Line near_plane = {}, far_plane = {};
  double determinant = 0;
  for (size_t corner = 0; corner < 3; ++corner) {
    const Vec4 own = corners[corner], a = corners[(corner + 1) % 3], b = corners[(corner + 2) % 3];
    weights[corner] = {double{a.y} * b.w - double{a.w} * b.y, double{a.w} * b.x - double{a.x} * b.w,
                       double{a.x} * b.y - double{a.y} * b.x};
    determinant += weights[corner][2] * own.w;
    for (size_t term = 0; term < 3; ++term) {
      near_plane[term] += weights[corner][term] * (double{own.w} + own.z);
      far_plane[term] += weights[corner][term] * (double{own.w} - own.z);
    }
  }
  double least = std::numeric_limits<double>::max();
  for (const Line& line : {weights[0], weights[1], weights[2], near_plane, far_plane}) {
    const double value = (line[0] * x + line[1] * y + line[2]) / std::hypot(line[0], line[1]);
    least = std::min(least, (determinant < 0 ? -value : value) * size / 2);
  }
  return least;
}

}  // namespace

TEST_CASE("every sample of a random mesh is covered once") {
  for (unsigned seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    // The largest sheets reach past the guard band, and are clipped.
    const float reach = std::array{1.1F, 6.F, 3000.F}[seed % 3];
    SceneDescription scene =
        clip_space_scene(random_sheet(random, reach, 128), "64 / 255.0", adding, 128);
    scene.samples = seed % 2 == 0 ? 1 : 4;
    const Image image = draw(scene);
    int wrong = 0;
    for (size_t at = 0; at < image.pixels.size(); at += 4) wrong += image.pixels[at] != 64 ? 1 : 0;
    CHECK(wrong == 0);
  }
}

TEST_CASE("clipping changes no coverage further than a subpixel from an edge") {
  constexpr int size = 64;
  int covered = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    std::vector<Vec4> corners(3);
    for (Vec4& corner : corners) {
      const float reach = random() % 3 == 0 ? 4000 : 3;
      const float distance = uniform(random, -2, 6);
      corner = {uniform(random, -reach, reach), uniform(random, -reach, reach),
                1.1F * distance - 0.4F, distance};
    }
    const Image image = draw(clip_space_scene(corners, "1", "", size));
    int wrong = 0;
    for (int index = 0; index < size * size; ++index) {
      const int x = index % size, y = index / size;
      const double inside =
          distance_inside(corners, (x + 0.5) * 2 / size - 1, 1 - (y + 0.5) * 2 / size, size);
      const bool is_drawn = image.pixels[size_t{4} * index] != 0;
      wrong += std::abs(inside) > 1.0 / 256 && is_drawn != (inside > 0) ? 1 : 0;
      covered += is_drawn ? 1 : 0;
    }
    CHECK(wrong == 0);
  }
  CHECK(covered > 10 * size * size);
}

TEST_CASE("a sample on an edge belongs to the triangle whose top or left edge it is") {
  // A square whose sides pass through the centres of a 4x4 picture's outer pixels.
  const Vec4 a = {-0.75F, -0.75F, 0, 1}, b = {0.75F, -0.75F, 0, 1}, c = {0.75F, 0.75F, 0, 1},
             d = {-0.75F, 0.75F, 0, 1};
  const Image image = draw(clip_space_scene({a, b, c, a, c, d}, "64 / 255.0", adding, 4));
  for (int index = 0; index < 16; ++index) {
    CHECK(pixel(image, index % 4, index / 4)[0] == (index % 4 < 3 && index / 4 < 3 ? 64 : 0));
  }
}

TEST_CASE("four samples lie on the standard rotated grid") {
  for (const auto& [edge, count] :
       {std::pair(0.1F, 0), {0.2F, 1}, {0.4F, 2}, {0.7F, 3}, {0.9F, 4}}) {
    const float x = 2 * edge - 1;
    SceneDescription scene =
        clip_space_scene({{x, -9, 0, 1}, {x, 9, 0, 1}, {-9, 0, 0, 1}}, "200 / 255.0", "", 1);
    scene.samples = 4;
    CHECK(pixel(draw(scene), 0, 0)[0] == 50 * count);
  }
}

TEST_CASE("varyings are interpolated with perspective, also across the near plane") {
  // A floor at y = -1 that starts behind the camera. Its varying is the distance along it.
  const auto corner = [](float x, float distance) {
    return Vec4(x, -1, 1.01F * distance - 0.2F, distance);
  };
  const Image image = draw(clip_space_scene({corner(-400, -5), corner(400, -5), corner(0, 19)},
                                            "i.value.x / 8", "", 32, {{-5, 0}, {-5, 0}, {19, 0}}));
  for (int row = 19; row < 32; ++row) {
    const double distance = 1 / ((row + 0.5) / 16 - 1);
    CHECK(std::abs(pixel(image, 9, row)[0] - distance / 8 * 255) <= 0.6);
  }
}

}  // namespace undula::test
