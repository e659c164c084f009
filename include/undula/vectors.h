// Plain vectors for the API. They convert from GLM's, in inline code only, so the library does not
// depend on the version of GLM that you use or on how it is configured.
#pragma once

#include <array>

namespace undula {

struct Vec2 {
  float x = 0, y = 0;

  constexpr Vec2() = default;
  constexpr Vec2(float x_value, float y_value) : x(x_value), y(y_value) {}
  template <class Glm>
  requires(Glm::length() == 2) constexpr Vec2(const Glm& v) : Vec2(v.x, v.y) {}
};

struct Vec3 {
  float x = 0, y = 0, z = 0;

  constexpr Vec3() = default;
  constexpr Vec3(float x_value, float y_value, float z_value)
      : x(x_value), y(y_value), z(z_value) {}
  template <class Glm>
  requires(Glm::length() == 3) constexpr Vec3(const Glm& v) : Vec3(v.x, v.y, v.z) {}
};

struct Vec4 {
  float x = 0, y = 0, z = 0, w = 0;

  constexpr Vec4() = default;
  constexpr Vec4(float x_value, float y_value, float z_value, float w_value)
      : x(x_value), y(y_value), z(z_value), w(w_value) {}
  template <class Glm>
  requires(Glm::length() == 4 && requires(Glm v) { v.w; }) constexpr Vec4(const Glm& v)
      : Vec4(v.x, v.y, v.z, v.w) {}
};

/// Multiplies column vectors. The default is the identity.
struct Mat4 {
  std::array<Vec4, 4> columns = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

  constexpr Mat4() = default;
  template <class Glm>
  requires(Glm::length() == 4 && Glm::col_type::length() == 4) constexpr Mat4(const Glm& m)
      : columns{m[0], m[1], m[2], m[3]} {}
};

}  // namespace undula
