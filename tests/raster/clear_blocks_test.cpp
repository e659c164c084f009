// With vectors, blocks in which a sprite is clear are not shaded. The scalar kernels shade them
// all.
#include <doctest/doctest.h>

#include "tests/raster/clip_space.h"

namespace undula::test {
namespace {

constexpr int frame_size = 192;
const std::string straight = "Blend SrcAlpha OneMinusSrcAlpha";
const std::string premultiplied = "Blend One OneMinusSrcAlpha";

/// White, and clear but for a few texels. So any that a block was wrongly thought to miss shows.
TextureDescription sparks(std::mt19937& random, int width, int height) {
  auto image = std::make_shared<Image>(Image{width, height});
  for (int texel = 0; texel < width * height; ++texel)
    image->pixels.insert(image->pixels.end(), {255, 255, 255, 0});
  for (int spark = 0; spark < 6; ++spark) image->pixels[random() % (width * height) * 4 + 3] = 255;
  image->pixels[3] = 255;  // A corner, which wraps around.
  return {.image = image};
}

/// Layers of one quad, at random places and angles. `color` is an expression of the sample `c`.
SceneDescription sprites(std::mt19937& random, const TextureDescription& texture,
                         const std::string& color, const std::string& state) {
  SceneDescription scene =
      quad_scene(fragment_shader("float4 c = tex2D(_Map, i.uv); return " + color + ";",
                                 "sampler2D _Map;", state + " ZWrite Off Cull Off"),
                 frame_size);
  scene.background = Vec4{0.2F, 0.3F, 0.4F, 1};
  scene.materials["main"].properties["_Map"] = texture;
  for (int layer = 1; layer < 6; ++layer) {
    ObjectDescription object = scene.objects[0];
    object.name = concat("layer", layer);
    object.transform.position = Vec3{uniform(random, -0.3F, 0.3F), uniform(random, -0.3F, 0.3F), 0};
    object.transform.rotation =
        Vec3{uniform(random, -40, 40), uniform(random, -40, 40), uniform(random, 0, 360)};
    const float side = uniform(random, 0.3F, 2);
    object.transform.scale = Vec3{side, side, side};
    scene.objects.push_back(object);
  }
  return scene;
}

/// Checks that the pictures agree, and says whether vectors spared a tenth of the fragments.
bool spares_fragments(const SceneDescription& description) {
  const Scene scene = Scene::build(description).value();
  Renderer scalar = Renderer::create({1, "scalar"}).value();
  const Image expected = scalar.render(scene).value();
  bool spares = true;
  for (const std::string_view isa : instruction_sets()) {
    if (isa == "scalar") continue;
    INFO(isa);
    Renderer renderer = Renderer::create({1, std::string(isa)}).value();
    CHECK(renderer.render(scene).value().pixels == expected.pixels);
    spares = spares && 10 * renderer.statistics().fragments < 9 * scalar.statistics().fragments;
  }
  return spares;
}

}  // namespace

TEST_CASE("skipping clear blocks changes no pixel, with any size, filter and wrapping") {
  std::mt19937 random(11);
  int spared = 0;
  for (int trial = 0; trial < 24; ++trial) {
    CAPTURE(trial);
    TextureDescription texture =
        sparks(random, std::array{128, 37, 200, 64}[trial % 4], 16 << trial % 5);
    texture.filter = std::array{Filter::Point, Filter::Bilinear, Filter::Trilinear}[trial % 3];
    texture.wrap = trial / 4 % 2 == 0 ? Wrap::Repeat : Wrap::Clamp;
    // The factor makes the faintest alpha show.
    SceneDescription scene = sprites(random, texture, "float4(c.rgb, c.a * 1000)", straight);
    scene.samples = trial % 5 == 0 ? 4 : 1;
    scene.color_space = trial % 7 < 3 ? ColorSpace::Linear : ColorSpace::Gamma;
    spared += spares_fragments(scene) ? 1 : 0;
  }
  CHECK(spared >= 16);
}

TEST_CASE("only a draw that changes nothing where its texture is clear is spared those blocks") {
  if (instruction_sets().size() == 1) return;
  const auto is_spared = [](const std::string& color, const std::string& state) {
    std::mt19937 random(3);
    const TextureDescription texture = sparks(random, 64, 64);
    return spares_fragments(sprites(random, texture, color, state));
  };
  CHECK(is_spared("c * i.uv.x", straight));
  CHECK(is_spared("float4(c.rgb * c.a, c.a) / i.uv.y", premultiplied));
  CHECK(is_spared("c", "Blend SrcAlpha One"));
  CHECK(!is_spared("c * 0.1", premultiplied));
  CHECK(!is_spared("c + 0.1", straight));
  CHECK(!is_spared("c * c.a", "Blend DstColor Zero"));
  CHECK(!is_spared("float4(c.rgb, max(c.a, 0.1))", straight));
  CHECK(!is_spared("tex2D(_Map, 1 - i.uv)", straight));
}

}  // namespace undula::test
