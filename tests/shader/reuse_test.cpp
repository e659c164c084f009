// With vectors, the interpreter reuses what it has worked out before. The scalar one never does.
#include <doctest/doctest.h>

#include <cmath>
#include <set>

#include "tests/harness/drawing.h"
#include "tests/shader/evaluator.h"

namespace undula::test {
namespace {

void check_against_scalar(const SceneDescription& scene) {
  const Image expected = draw(scene, {1, "scalar"});
  CHECK(pixel(expected, 5, 5) != pixel(expected, 100, 90));
  for (const std::string_view isa : instruction_sets()) {
    INFO(isa);
    CHECK(draw(scene, {1, std::string(isa)}).pixels == expected.pixels);
  }
}

const std::string noise = R"(
  float _Seed;
  float hash(float2 cell) { return frac(sin(dot(cell, float2(12.9, 78.2)) + _Seed) * 43758.5); }
  float noise(float2 at) {
    float2 cell = floor(at), within = frac(at);
    return lerp(lerp(hash(cell), hash(cell + float2(1, 0)), within.x),
                lerp(hash(cell + float2(0, 1)), hash(cell + 1), within.x), within.y);
  }
)";

bool has_memo(const std::string& body) {
  const Evaluator shader(noise + "float4 test(float4 v) { return " + body + "; }");
  return std::ranges::count(shader.pass().bytecode.code, Op::MemoKey, &Instruction::op) > 0;
}

/// A second quad covers part of the first. Its material, "other", is a copy of "main".
SceneDescription two_quads(std::string shader_text) {
  SceneDescription scene = quad_scene(std::move(shader_text), 128);
  scene.materials["other"] = scene.materials["main"];
  scene.objects.push_back(scene.objects[0]);
  scene.objects[1].name = "other";
  scene.objects[1].materials = {"other"};
  scene.objects[1].transform.position = Vec3{0.37F, 0, -0.1F};
  return scene;
}

TextureDescription speckles(uint32_t seed) {
  auto image = std::make_shared<Image>(Image{16, 16});
  for (uint32_t at = seed; at < seed + 4 * 16 * 16; ++at)
    image->pixels.push_back(at * at * 2654435761U >> 24);
  return {.image = image};
}

}  // namespace

TEST_CASE("a noise function's hashes are a memo, and what varies within a cell is not") {
  CHECK(has_memo("noise(v.xy)"));
  CHECK(!has_memo("hash(v.xy)"));
  CHECK(!has_memo("floor(v.x) * 2"));
}

TEST_CASE("memos change no pixel, with cells of any size and values that differ between draws") {
  for (const std::string scale : {"0.5", "3", "-9", "200"}) {
    SceneDescription scene = two_quads(fragment_shader(
        "return float4(noise(i.uv * " + scale + "), noise(i.pos.xy / 40), i.uv.x, 1);", noise));
    scene.materials["other"].properties["_Seed"] = 1.5F;
    check_against_scalar(scene);
  }
}

TEST_CASE("nor do they in a loop") {
  check_against_scalar(two_quads(fragment_shader(R"(
    float sum = 0;
    [loop] for (int octave = 1; octave < 3 + 4 * i.uv.y; ++octave) sum += noise(i.uv * octave);
    return float4(frac(sum), i.uv, 1);)",
                                                 noise)));
}

TEST_CASE("a lane's power does not depend on its neighbours' exponents") {
  check_against_scalar(two_quads(fragment_shader(
      "return frac(4096 * pow(0.9 + 0.1 * i.uv.x, floor(i.pos.x + i.pos.y) % 9 * 2.5));")));
}

TEST_CASE("half floats are read and rounded alike by the CPU's instructions and by the formulas") {
  // From denormal halves to the greatest, of both signs.
  auto image = std::make_shared<FloatImage>(FloatImage{16, 16});
  for (int at = 0; at < 4 * 16 * 16; ++at)
    image->pixels.push_back(std::ldexp(static_cast<float>(at * 37 % 127 - 63), at % 35 - 24));
  SceneDescription description =
      two_quads(fragment_shader("return tex2D(_Map, i.uv * i.uv * 9) * 3;", "sampler2D _Map;"));
  description.color_space = ColorSpace::Linear;
  description.hdr = true;
  for (auto& [name, material] : description.materials) {
    material.properties["_Map"] = TextureDescription{
        .filter = Filter::Trilinear, .float_image = image, .format = TextureFormat::Half};
  }
  const Scene scene = Scene::build(description).value();
  const auto bits_with = [&](std::string_view isa) {
    const FloatImage drawn =
        Renderer::create({1, std::string(isa)}).value().render_floats(scene).value();
    std::vector<Word> bits;
    for (const float value : drawn.pixels) bits.push_back(std::bit_cast<Word>(value));
    return bits;
  };
  const std::vector<Word> expected = bits_with("scalar");
  CHECK(std::set(expected.begin(), expected.end()).size() > 10000);
  for (const std::string_view isa : instruction_sets())
    CHECK_MESSAGE(bits_with(isa) == expected, isa);
}

TEST_CASE("levels that are kept decoded give the samples of their own sRGB textures") {
  for (const Filter filter : {Filter::Bilinear, Filter::Trilinear}) {
    SceneDescription scene =
        two_quads(fragment_shader("return tex2D(_Map, i.uv * i.uv * 9 - 1);", "sampler2D _Map;"));
    scene.color_space = ColorSpace::Linear;
    uint32_t seed = 0;
    for (auto& [name, material] : scene.materials) {
      TextureDescription texture = speckles(++seed);
      texture.filter = filter;
      material.properties["_Map"] = texture;
    }
    check_against_scalar(scene);
  }
}

}  // namespace undula::test
