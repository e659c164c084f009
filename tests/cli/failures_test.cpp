#include <doctest/doctest.h>

#include "tests/harness/drawing.h"
#include "tests/harness/program.h"

namespace undula::test {

TEST_CASE(
    "a broken input gives status 2, names the place and the cause, and keeps the old output") {
  const TemporaryFolder folder;
  folder.write("flat.shader", fragment_shader("return tex2D(_Map, i.uv);", "sampler2D _Map;"));
  folder.write("mesh.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("map.pgm", std::string_view("P5 1 1 255\n\x80"));
  const std::string scene = R"([material.flat]
shader = "flat.shader"
_Map = "map.pgm"
[[object]]
mesh = "mesh.obj"
material = "flat"
)";
  folder.write("scene.toml", scene);
  REQUIRE(run(folder, "undula render scene.toml -o out.png").status == 0);
  const std::string before = folder.read("out.png");

  std::string expected;
  SUBCASE("shader") {
    folder.write("flat.shader", fragment_shader("return tex2d(_Map, i.uv);", "sampler2D _Map;"));
    expected = "flat.shader:10:8: error: there is no function 'tex2d'; did you mean 'tex2D'?";
  }
  SUBCASE("scene") {
    folder.write("scene.toml", scene + "positon = [0, 0, 0]\n");
    expected = "scene.toml:7:1: error: unknown key 'positon'; did you mean 'position'?";
  }
  SUBCASE("mesh") {
    folder.write("mesh.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n");
    expected = "mesh.obj:4:7: error: there is no position 4";
  }
  SUBCASE("image") {
    folder.write("map.pgm", "not a picture");
    expected = "scene.toml:3:1: error: cannot read 'map.pgm' as an image";
  }
  const Outcome outcome = run(folder, "undula render scene.toml -o out.png");
  CHECK(outcome.status == 2);
  CHECK(outcome.errors.substr(0, expected.size()) == expected);
  CHECK(folder.read("out.png") == before);
}

}  // namespace undula::test
