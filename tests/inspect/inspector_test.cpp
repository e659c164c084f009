#include <doctest/doctest.h>

#include "tests/harness/drawing.h"
#include "tests/harness/program.h"
#include "undula/inspect.h"

namespace undula::test {
namespace {

Image show(const SceneDescription& scene, Display display, bool gizmos = false) {
  return Inspector::create(scene, {display, gizmos, {.threads = 1}})->render(0).value();
}

/// A quad whose left half is clipped, and a translucent one behind it that is drawn later.
SceneDescription two_quads() {
  SceneDescription scene =
      quad_scene(fragment_shader("clip(i.uv.x - 0.5); return float4(1, 0, 0, 1);"));
  scene.materials["glass"] = {.shader_text = fragment_shader("return float4(0, 0, 1, 0.4);", "",
                                                             "Blend SrcAlpha OneMinusSrcAlpha"),
                              .queue = 3000};
  ObjectDescription& behind = scene.objects.emplace_back(ObjectDescription(scene.objects[0]));
  behind.name = "pane";
  behind.materials = {"glass"};
  behind.transform.position = Vec3(0, 0, 2);
  return scene;
}

}  // namespace

TEST_CASE("views show world normals, tangents and uvs, and keep what the shader clips") {
  SceneDescription scene = quad_scene(fragment_shader("clip(i.uv.x - 0.25); return 1;"));
  CHECK(pixel(show(scene, Display::Normals), 8, 8) == Rgba{128, 128, 0, 255});
  CHECK(pixel(show(scene, Display::Normals), 1, 8) == Rgba{0, 0, 0, 255});
  CHECK(pixel(show(scene, Display::Uv), 11, 12) == Rgba{183, 56, 0, 255});
  CHECK(pixel(show(scene, Display::Tangents), 8, 8) == Rgba{255, 128, 128, 255});
  scene.objects[0].transform.rotation = Vec3(0, 0, 90);
  CHECK(pixel(show(scene, Display::Tangents), 8, 8) == Rgba{128, 255, 128, 255});
}

TEST_CASE("depth runs from white to grey, and overdraw counts hidden fragments too") {
  const Image depth = show(two_quads(), Display::Depth);
  CHECK(pixel(depth, 12, 8)[0] == 255);
  CHECK(pixel(depth, 3, 8)[0] == 38);
  const Image overdraw = show(two_quads(), Display::Overdraw);
  CHECK(pixel(overdraw, 3, 8) == Rgba{0x18, 0x30, 0xA0, 255});
  CHECK(pixel(overdraw, 12, 8) == Rgba{0x20, 0xB0, 0xD0, 255});
}

TEST_CASE("the wireframe is bright on edges alone") {
  const Image image = show(quad_scene(fragment_shader("return 0;"), 32), Display::Wireframe);
  CHECK(pixel(image, 10, 21)[0] > 200);
  CHECK(pixel(image, 8, 8)[0] < 70);
}

TEST_CASE("the shadow map is shown at its own size, if there is one") {
  SceneDescription scene = two_quads();
  CHECK(contains(Inspector::create(scene, {Display::ShadowMap})->render(0).error().message,
                 "no light has shadows"));
  scene.objects[0].shadow = ShadowCasting::Deformed;
  scene.lights.push_back({.shadows = LightDescription::Shadows::Hard, .shadow_resolution = 64});
  const Image map = show(scene, Display::ShadowMap);
  CHECK(map.width == 64);
  CHECK(pixel(map, 16, 32)[0] == 0);
  CHECK(pixel(map, 48, 32)[0] > 0);
}

TEST_CASE("gizmos follow the deformed surface, not the mesh's normals") {
  // Tilts the quad about its middle, so that its normal points up the picture and toward the
  // camera.
  std::string shader = fragment_shader("return 0;", "", "ZWrite Off");
  shader.replace(shader.find("(v.vertex)"), 10, "(v.vertex.xyy * 0.5)");
  const Image image = show(quad_scene(shader, 180), Display::Colors, true);
  CHECK(pixel(image, 45 + 4, 135) == Rgba{255, 48, 48, 255});
  CHECK(pixel(image, 45, 135 - 3) == Rgba{64, 112, 255, 255});
}

TEST_CASE("the probe tells each fragment's inputs, output and fate") {
  Inspector inspector = Inspector::create(two_quads(), {}).value();
  const std::vector<Fragment> left = inspector.probe(0, 3, 8).value();
  REQUIRE(left.size() == 2);
  CHECK(left[0].fate == Fragment::Fate::Discarded);
  CHECK(contains(left[1].object, "pane"));
  CHECK(contains(left[1].pass, "glass"));
  CHECK(left[1].fate == Fragment::Fate::Drawn);
  CHECK(left[1].output->w == 0.4F);
  CHECK(left[1].color_after[2] == 102);
  // The pane's shader never reads its uv.
  CHECK(left[1].varyings == decltype(Fragment::varyings){{"TEXCOORD0", {3.5 / 16, 7.5 / 16}}});

  const std::vector<Fragment> right = inspector.probe(0, 12, 8).value();
  REQUIRE(right.size() == 2);
  CHECK(right[0].depth == doctest::Approx(0.7 / 9.7));
  CHECK(right[1].fate == Fragment::Fate::FailedDepth);
  CHECK(right[1].color_after == Rgba{255, 0, 0, 255});
  CHECK_FALSE(inspector.probe(0, 16, 0));
}

TEST_CASE("render takes --probe without an output, and refuses an unknown view") {
  const TemporaryFolder folder;
  folder.write("a.shader", fragment_shader("return 1;", "", "Stencil { Comp Never }"));
  const Outcome probed = run(folder, "undula render a.shader --size 64x64 --probe 32,28");
  CHECK(probed.status == 0);
  CHECK(contains(probed.output, "failed the stencil test"));
  CHECK(run(folder,
            "undula render a.shader --view uv --gizmos --frames 2 -o f%d.png && test -e f1.png")
            .status == 0);
  CHECK(contains(run(folder, "undula render a.shader --view albedo -o a.png").errors,
                 "--view takes normals"));
}

}  // namespace undula::test
