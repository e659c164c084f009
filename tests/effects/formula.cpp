#include "tests/effects/formula.h"

#include <random>

#include "tests/harness/drawing.h"

namespace undula::test {
namespace {

constexpr int count = 256;

constexpr const char* declarations = R"(
#include "UndulaDeform.cginc"
#include "UndulaEasing.cginc"
#include "UndulaMatrices.cginc"
#include "UndulaPlants.cginc"
float4 _P[256], _A[256], _B[256], _N[256];
)";

// A column for each set of arguments, a row for each component, and a value in a pixel's 24 bits.
std::string body_for(const std::string& expression) {
  return R"(
    int column = i.uv.x * 256;
    float3 p = _P[column].xyz, a = _A[column].xyz, b = _B[column].xyz, n = _N[column].xyz;
    float s = _P[column].w, t = _A[column].w;
    float3 value = )" +
         expression + R"(;
    float bits = round((value[2 - (int)(i.uv.y * 3)] + 32) * 262144);
    float3 bytes = floor(bits / float3(65536, 256, 1));
    return float4((bytes - 256 * float3(0, bytes.xy)) / 255, 1);)";
}

std::vector<Arguments> make_arguments() {
  std::mt19937 generator(1);
  const auto number = [&] { return static_cast<double>(generator() % 65536) / 16384 - 2; };
  const auto vector = [&] { return dvec3{number(), number(), number()}; };
  std::vector<Arguments> all(count);
  for (int at = 0; at < count; ++at)
    all[at] = {vector(), vector(), vector(), normalize(vector()), number(), at / 64.0 - 2};
  return all;
}

void append(std::vector<float>& array, dvec3 xyz, double w = 0) {
  for (const double number : {xyz.x, xyz.y, xyz.z, w}) array.push_back(static_cast<float>(number));
}

}  // namespace

double worst_error(const std::string& expression, const Formula& formula) {
  const std::vector<Arguments> all = make_arguments();
  std::map<std::string, std::vector<float>> arrays;
  for (const Arguments& each : all) {
    append(arrays["_P"], each.p, each.s);
    append(arrays["_A"], each.a, each.t);
    append(arrays["_B"], each.b);
    append(arrays["_N"], each.n);
  }
  SceneDescription scene = quad_scene(fragment_shader(body_for(expression), declarations));
  scene.width = count;
  scene.height = 3;
  scene.objects[0].transform.scale = Vec3(count / 3.F, 1, 1);
  for (const auto& [name, numbers] : arrays) scene.globals[name] = numbers;
  const Image image = draw(scene);

  double worst = 0;
  for (int column = 0; column < count; ++column) {
    const dvec3 expected = formula(all[column]);
    for (int row = 0; row < 3; ++row) {
      const Rgba bytes = pixel(image, column, row);
      const double value = (bytes[0] << 16 | bytes[1] << 8 | bytes[2]) / 262144.0 - 32;
      if (std::isnan(expected[row])) return INFINITY;
      worst = std::max(worst, std::abs(value - expected[row]));
    }
  }
  return worst;
}

}  // namespace undula::test
