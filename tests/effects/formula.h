// Runs an expression of the effect library in a shader, and holds it against a formula in doubles.
#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <string>

namespace undula::test {

using glm::dvec2;
using glm::dvec3;

/// The expression sees these under the same names. All lie between -2 and 2.
struct Arguments {
  dvec3 p, a, b;
  dvec3 n;  ///< Of unit length.
  double s;
  double t;  ///< Takes every multiple of 1/64, so it meets 0, 1/2 and 1 exactly.
};

using Formula = std::function<dvec3(const Arguments&)>;

/// The greatest difference in any component, over 256 sets of arguments. Values must lie between
/// -32 and 32; a scalar expression fills all three components.
double worst_error(const std::string& expression, const Formula& formula);

/// A few steps of the 24 bits in which values leave the shader.
inline constexpr double tolerance = 2e-5;

}  // namespace undula::test
