#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <thread>

#include "support/text.h"
#include "tests/baked/device.h"
#include "tests/harness/program.h"
#include "undula/bake.h"

namespace undula::test {
namespace {

std::vector<uint8_t> pixels_of(const Scene& scene, float time) {
  return Renderer::create({.threads = 1}).value().render(scene, time).value().pixels;
}

SceneDescription everything() { return read_scene(everything_file()).value(); }

TEST_CASE("the sizes of arenas, bands and clusters never change a pixel") {
  const std::vector<std::string> small = {"render.size=[97,55]", "render.samples=4"};
  for (const SceneDescription& description :
       {everything(), read_scene(source_folder() / "scenes/water.toml", {small}).value(),
        read_scene(source_folder() / "scenes/vine.toml", {small}).value()}) {
    const std::vector<uint8_t> expected = pixels_of(Scene::build(description).value(), 1.25F);
    for (const int cluster : {8, 240}) {
      const std::string file = baked_bytes(description, cluster);
      for (const auto& [width, height] : {std::pair{0, 0}, {0, 1}, {0, 16}, {13, 7}, {999, 33}}) {
        for (const ptrdiff_t spare : {0, 3000, 40'000, 1 << 20}) {
          const std::string band = concat(width, "x", height);
          INFO(cluster, " vertices, ", band, ", ", spare, " spare");
          Device device(file, {.band_width = width, .band_height = height});
          REQUIRE(device.open(spare) == UNDULA_OK);
          CHECK((device.draw(1.25F) == expected));
        }
      }
    }
  }
}

TEST_CASE("an arena or a buffer that is too small is refused, with the size needed") {
  const Baked baked = bake(everything()).value();
  Device device(baked.bytes, {.format = UNDULA_RGB565, .band_height = 8});
  CHECK(device.open(-1) == UNDULA_ARENA_TOO_SMALL);
  CHECK(device.player == nullptr);
  CHECK(device.info.least_arena == device.config.arena_size + 1);
  REQUIRE(device.open(0) == UNDULA_OK);
  CHECK(device.info.band_size == 2 * 8 * device.info.width);
  --device.config.buffer_size;
  CHECK(undula_open(&device.config, &device.player, nullptr) == UNDULA_BAND_TOO_LARGE);
  device.config.band_height = -1;
  CHECK(undula_open(&device.config, &device.player, nullptr) == UNDULA_BAD_ARGUMENT);
}

TEST_CASE("buffers alternate, also from a frame with an odd count of bands to the next") {
  Device device(baked_bytes(quad_scene(fragment_shader("return 1;"))), {.band_height = 6});
  REQUIRE(device.open() == UNDULA_OK);
  for (int frame = 0; frame < 2; ++frame) CHECK(undula_draw(device.player, 0) == UNDULA_OK);
  REQUIRE(device.shown.size() == 6);
  for (size_t index = 0; index < 6; ++index) {
    CHECK(device.shown[index].pixels == device.config.buffers[index % 2]);
    CHECK(device.shown[index].y == index % 3 * 6);
    CHECK(device.shown[index].height == (index % 3 == 2 ? 4 : 6));
  }
}

TEST_CASE("RGB565 has both byte orders, and its dither keeps the mean whatever the bands") {
  const std::string file =
      baked_bytes(quad_scene(fragment_shader("return float4(1, 0, 10.0 / 255, 1);")));
  const auto draw = [&](const UndulaConfig& config) {
    Device device(file, config);
    device.open();
    return device.draw(0);
  };
  const auto little = draw({.format = UNDULA_RGB565}), big = draw({.format = UNDULA_RGB565_BE});
  CHECK((std::array{little[0], little[1], big[0], big[1]} ==
         std::array<uint8_t, 4>{0x01, 0xF8, 0xF8, 0x01}));

  const auto dithered = draw({.format = UNDULA_RGB565, .dither = true});
  double blue = 0;
  for (size_t at = 0; at < dithered.size(); at += 2) blue += dithered[at] / 256.0;
  CHECK(blue == doctest::Approx(10.0 * 31 / 255).epsilon(0.02));
  CHECK((dithered ==
         draw({.format = UNDULA_RGB565, .dither = true, .band_width = 5, .band_height = 3})));
}

TEST_CASE("two cores share a frame's bands") {
  const std::string file = baked_bytes(everything());
  Device even(file, {.band_height = 4}), odd(file, {.band_height = 4});
  const auto draw_half = [](Device* device, uint32_t first) {
    device->open(5000);
    undula_begin(device->player, 2);
    for (uint32_t index = first; index < device->info.band_count; index += 2) {
      undula_draw_band(device->player, index);
    }
  };
  std::thread other_core(draw_half, &odd, 1);
  draw_half(&even, 0);
  other_core.join();
  for (size_t at = 0; at < even.display.size(); ++at) even.display[at] |= odd.display[at];
  CHECK((even.display == pixels_of(Scene::build(everything()).value(), 2)));
  CHECK(undula_draw_band(even.player, even.info.band_count) == UNDULA_BAD_ARGUMENT);
}

TEST_CASE("the setters do what the library's do") {
  Scene scene = Scene::build(everything()).value();
  Device device(baked_bytes(everything()));
  REQUIRE(device.open() == UNDULA_OK);
  const auto find = [&](const char* name) { return undula_find(device.player, name); };
  const std::array<float, 4> numbers = {0.25F, 0.5F, -1, 1};
  const std::array<float, 16> columns = {0, 1, 0, 0, -2, 0, 0, 0, 0, 0, 1, 0, 0.5F, 1, 0, 1};
  const std::vector<uint8_t> before = device.draw(1);

  for (const char* name : {"material.rippling._Color", "object.pane.position"}) {
    CHECK(undula_set(device.player, find(name), numbers.data(), 3) == UNDULA_OK);
    scene.set(name, Vec3(0.25F, 0.5F, -1)).value();
  }
  CHECK(undula_set_matrix(device.player, find("object.box"), columns.data()) == UNDULA_OK);
  scene.set_matrix("object.box", std::bit_cast<Mat4>(columns)).value();
  CHECK(undula_draw_band(device.player, 0) == UNDULA_BAD_ARGUMENT);
  CHECK((device.draw(1) == pixels_of(scene, 1)));
  CHECK((device.display != before));

  CHECK(undula_set(device.player, find("nothing"), numbers.data(), 1) == UNDULA_NO_SUCH_NAME);
  CHECK(undula_set(device.player, find("camera.fov"), numbers.data(), 2) == UNDULA_WRONG_COUNT);
  CHECK(undula_set(device.player, find("object.box.scale"), numbers.data(), 3) == UNDULA_FIXED);
  CHECK(undula_set(device.player, find("object.pane.rotation"), numbers.data(), 3) == UNDULA_FIXED);
  CHECK(undula_set_matrix(device.player, find("object.pane"), columns.data()) == UNDULA_FIXED);
  CHECK(undula_set_matrix(device.player, find("camera.fov"), columns.data()) ==
        UNDULA_NO_SUCH_NAME);
}

TEST_CASE("with a period, time is as fine after years as at the start") {
  constexpr uint64_t ten_years = uint64_t{10} * 365 * 86'400 * 32'768;
  CHECK(undula_seconds(ten_years + 1, 32'768, uint64_t{4} * 32'768) == 1.F / 32'768);
  CHECK(undula_seconds(2500, 1000, 0) == 2.5F);
}

TEST_CASE("a loop without end stops the frame") {
  Device device(baked_bytes(
      quad_scene(fragment_shader("float x = i.uv.x; while (x < _Time.y) x *= 0.5; return x;"), 2)));
  REQUIRE(device.open() == UNDULA_OK);
  CHECK(undula_draw(device.player, 5) == UNDULA_ENDLESS_LOOP);
  CHECK(device.shown.empty());
  CHECK(undula_draw(device.player, 0) == UNDULA_OK);
}

#ifdef UNDULA_PLAY
TEST_CASE("the Linux example draws the scene in the middle of its framebuffer") {
  const TemporaryFolder folder;
  Device device(baked_bytes(everything()), {.format = UNDULA_BGRA8});
  REQUIRE(device.open() == UNDULA_OK);
  const std::vector<uint8_t> picture = device.draw(device.info.time);
  constexpr size_t stride = 192, row_size = size_t{37} * 4;
  std::string expected(31 * stride, '.');
  folder.write("screen", expected);
  folder.write("scene", device.file);
  for (size_t row = 0; row < 27; ++row) {
    std::copy_n(&picture[row * row_size], row_size, &expected[(row + 2) * stride + 8]);
  }
  CHECK(run(folder, "'" UNDULA_PLAY "' scene screen 0").status == 0);
  CHECK((folder.read("screen") == expected));
}
#endif

}  // namespace
}  // namespace undula::test
