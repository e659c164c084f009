// Scenes baked to C++, compiled and run, against the interpreter.
#include <doctest/doctest.h>

#include <random>
#include <set>

#include "support/text.h"
#include "tests/baked/device.h"
#include "tests/harness/program.h"
#include "tests/shader/random_program.h"
#include "undula/bake.h"

namespace undula::test {
namespace {

class GeneratedScene {
 public:
  explicit GeneratedScene(const SceneDescription& description)
      : interpreted(Scene::build(description).value()) {
    save_baked(bake(description).value(), folder / "scene.cpp", "scene").value();
  }

  /// None of the project's own options is given.
  [[nodiscard]] Outcome compile(const std::string& options = "-O1") const {
    const std::string root = source_folder().string();
    return run(folder,
               concat("'" UNDULA_CXX "' " UNDULA_CXX_FLAGS " -std=c++20 -Wall -Wextra -Werror ",
                      options, " -I '", root, "/src' -I '", root, "/include' scene.cpp '",
                      UNDULA_PLAY_GENERATED "' '" UNDULA_CORE "' -o play"));
  }
  void require_compiles(const std::string& options = "-O1") const {
    const Outcome outcome = compile(options);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.errors.substr(0, 3000));
  }

  /// `setting` is a name and a number, which the interpreted scene must have been given too.
  void check_same(const std::string& setting = "") const {
    const Image image = Renderer::create({.threads = 1}).value().render(interpreted, 1.25F).value();
    std::set<Rgba> colors;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) colors.insert(pixel(image, x, y));
    }
    CHECK(colors.size() > 50);
    for (const std::string bands_and_spare : {"0 1000000", "16 40000", "7 0"}) {
      REQUIRE(run(folder, concat("./play ", bands_and_spare, " 1.25 ", setting)).status ==
              UNDULA_OK);
      const std::string frame = folder.read("frame");
      REQUIRE(frame.size() == image.pixels.size());
      const auto wrong = std::ranges::mismatch(
          frame, image.pixels, {}, [](char byte) { return static_cast<uint8_t>(byte); });
      const ptrdiff_t at = (wrong.in1 - frame.begin()) / 4;
      CHECK_MESSAGE(wrong.in1 == frame.end(), bands_and_spare, ": first at ", at % image.width,
                    ", ", at / image.width);
    }
  }

  TemporaryFolder folder;
  Scene interpreted;
};

/// Adds a quad, at a place in a grid of so many columns over the frame of quad_scene().
ObjectDescription& add_cell(SceneDescription& scene, size_t cell, size_t columns,
                            std::string shader) {
  const std::string name = concat("cell", cell);
  scene.materials[name] = {.shader = name + ".shader", .shader_text = std::move(shader)};
  ObjectDescription& object =
      scene.objects.emplace_back(ObjectDescription{.mesh = Primitive{"quad"}, .materials = {name}});
  const float size = 1 / static_cast<float>(columns);
  const auto centre = [size](size_t index) {
    return (static_cast<float>(index) + 0.5F) * size - 0.5F;
  };
  object.transform.position = Vec3(centre(cell % columns), centre(cell / columns), 0);
  object.transform.scale = Vec3(size, size, size);
  return object;
}

struct Way {
  std::string state;
  std::string body;
  Filter filter = Filter::Bilinear;
  bool has_mips = true;
  int anisotropy = 1;
};

/// Leaning quads that overlap each other and cut through a backdrop, each drawn in another way.
SceneDescription every_way(const std::vector<Way>& ways) {
  SceneDescription scene =
      quad_scene(fragment_shader("return float4(i.uv, _Blue, 1);", "float _Blue;"), 150);
  scene.materials["main"].properties["_Blue"] = 0.25F;
  scene.camera.ortho_size.reset();
  for (size_t cell = 0; cell < ways.size(); ++cell) {
    const Way& way = ways[cell];
    ObjectDescription& object = add_cell(
        scene, cell, 4, fragment_shader(way.body, "sampler2D _Tex; float4 _List[4];", way.state));
    object.transform.scale = Vec3(0.45F, 0.4F, 1);
    object.transform.position.value.z = -0.05F;
    object.transform.rotation =
        cell % 3 == 0 ? Vec3(0, 0, 20) : Vec3(50, 25, 10 * static_cast<float>(cell));
    TextureDescription texture = {.file = source_folder() / "scenes/assets/bark.png"};
    texture.filter = way.filter;
    texture.anisotropy = way.anisotropy;
    texture.mipmaps = way.has_mips;
    object.properties["_Tex"] = texture;
    object.properties["_List"] = std::vector<float>{1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0, 1};
  }
  return scene;
}

std::vector<Way> usual_ways() {
  const std::string faded = "return float4(i.uv, 0.7, i.uv.x * 1.5 - 0.25);";
  return {
      {"", "return tex2D(_Tex, i.uv * 3);"},
      {"", "return tex2D(_Tex, i.uv * 2);", Filter::Trilinear},
      {"", "return tex2D(_Tex, i.uv - 0.3);", Filter::Point, false},
      {"", "return tex2D(_Tex, tex2D(_Tex, i.uv).rg + tex2Dlod(_Tex, float4(i.uv, 0, 2.5)).b);"},
      {"Blend SrcAlpha OneMinusSrcAlpha ZWrite Off", faded},
      {"Blend One OneMinusSrcAlpha ColorMask RB", faded},
      {"Blend DstColor SrcColor, One Zero BlendOp RevSub ZTest Greater", faded},
      {"", "clip(frac(i.uv.x * 7) - 0.4); return float4(i.uv, fwidth(i.uv.y) * 9, 1);"},
      {"AlphaToMask On", faded},
      {"Stencil { Ref 2 Pass Replace ZFail IncrSat }", "clip(i.uv.y - 0.3); return i.uv.xyyx;"},
      {"ZTest Always Stencil { Ref 0 Comp NotEqual }", "return frac(i.pos / 9);"},
      {"Offset -1, -1 Cull Off", "return _List[uint(i.uv.x * 5)];"},
      {"ColorMask 0", "return 1;"},
      {"", "return tex2D(_Tex, i.uv * float2(9, 1));", Filter::Trilinear, true, 4},
      {"",
       "float4 c = 0; if (i.uv.x > 0.5) c = tex2D(_Tex, i.uv * 4); return c + sin(i.uv.y * 9);"},
  };
}

/// Triangles of up to `size` across, in a frame of 128 pixels. Corners lie on a grid of half
/// pixels, so that many edges pass exactly through samples, and many are level.
MeshData scattered_triangles(uint32_t seed, uint32_t count, uint32_t size) {
  std::mt19937 random(seed);
  const auto step = [&](uint32_t range) {
    return (static_cast<float>(random() % (2 * range + 1)) - static_cast<float>(range)) / 256;
  };
  MeshData mesh = {.submeshes = {{}}};
  for (uint32_t triangle = 0; triangle < count; ++triangle) {
    const Vec2 middle = {step(128), step(128)};
    for (uint32_t corner = 0; corner < 3; ++corner) {
      mesh.submeshes[0].push_back(3 * triangle + corner);
      mesh.positions.push_back({middle.x + step(size), middle.y + step(size), 8 * step(2)});
      mesh.uvs[0].push_back({0.5F + step(128), 0.5F + step(128)});
    }
  }
  return mesh;
}

}  // namespace

TEST_CASE("generated code covers, hides and leaves blank what the interpreter does") {
  struct Layer {
    std::string state;
    uint32_t count, size;
  };
  // The first scene leaves most tiles without overlaps, and so without depths.
  const std::vector<std::vector<Layer>> scenes = {{{"", 40, 7}},
                                                  {{"ZWrite Off", 3, 200},
                                                   {"", 300, 12},
                                                   {"ZTest Always", 4, 60},
                                                   {"Blend DstAlpha SrcAlpha ZWrite Off", 3, 20000},
                                                   {"", 20, 40}}};
  for (const std::vector<Layer>& layers : scenes) {
    SceneDescription description = quad_scene(fragment_shader("return 0;"), 128);
    description.objects.clear();
    for (uint32_t index = 0; index < layers.size(); ++index) {
      const auto& [state, count, size] = layers[index];
      ObjectDescription& object = add_cell(
          description, index, 1, fragment_shader("return i.uv.xyxy;", "", "Cull Off " + state));
      object.transform = {};
      object.mesh = std::make_shared<MeshData>(scattered_triangles(index, count, size));
      description.materials[object.materials[0]].queue = 2000 + index;
    }
    const GeneratedScene scene(description);
    scene.require_compiles();
    scene.check_same();
  }
}

TEST_CASE("generated code draws the interpreter's bytes, and its values can be set") {
  GeneratedScene scene(every_way(usual_ways()));
  // Where this CPU can fuse a multiply and an add, that must not happen.
  scene.require_compiles("-O2 -march=native");
  scene.check_same();
  scene.interpreted.set("material.main._Blue", 0.75F).value();
  scene.check_same("material.main._Blue 0.75");
}

TEST_CASE("so it does with four samples, linear colour and a transparent background") {
  SceneDescription description = every_way(usual_ways());
  description.samples = 4;
  description.color_space = ColorSpace::Linear;
  description.background = Vec4(0.2F, 0.1F, 0.3F, 0.5F);
  const GeneratedScene scene(description);
  scene.require_compiles();
  scene.check_same();
}

TEST_CASE("so it does with a shadow map, a target and a grab") {
  const GeneratedScene scene(read_scene(everything_file()).value());
  scene.require_compiles();
  scene.check_same();
}

TEST_CASE("random programs draw the same bytes as generated code") {
  // Some are long enough not to be inlined, but none takes the compiler more than seconds.
  constexpr std::array<uint32_t, 9> seeds = {0, 1, 2, 3, 5, 7, 8, 12, 14};
  SceneDescription description = quad_scene(fragment_shader("return 0;"), 48);
  description.objects.clear();
  for (size_t cell = 0; cell < seeds.size(); ++cell) {
    const std::string no_derivatives = "#define fwidth(x) x\nfloat hook(float x) { return x; }\n";
    const std::string start = seeds[cell] % 2 == 0 ? no_derivatives : derivative_hook;
    const std::string text = start + random_program(seeds[cell]).text;
    add_cell(description, cell, 3, fragment_shader(hash_of_result, text)).properties["_U"] =
        Vec4(1, 2, 3, 4);
  }
  const GeneratedScene scene(description);
  scene.require_compiles();
  scene.check_same();
}

TEST_CASE("a generated loop without end stops the frame, and fast-math does not compile") {
  const GeneratedScene scene(quad_scene(
      fragment_shader("float x = i.uv.x; while (x < 2) x = frac(x + 0.1); return x;"), 8));
  const Outcome refused = scene.compile("-Ofast -Wno-error -Wfatal-errors");
  CHECK(refused.status != 0);
  CHECK(contains(refused.errors, "-fno-fast-math"));
  scene.require_compiles("-O0");
  CHECK(run(scene.folder, "./play 0 0 0").status == UNDULA_ENDLESS_LOOP);
}

}  // namespace undula::test
