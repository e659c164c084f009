#include <doctest/doctest.h>

#include "support/text.h"
#include "tests/harness/program.h"

namespace undula::test {
namespace {

constexpr std::string_view no_batching = R"(Tags { "DisableBatching" = "True" })";
constexpr std::string_view bob = "v.vertex.y += sin(_Time.y);";

std::string shader(std::string_view tags, std::string_view deformation,
                   std::string_view fallback = "") {
  return concat("Shader \"Test\" {\nSubShader { ", tags, R"(
Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#include "UnityCG.cginc"
float4 vert(appdata_base v) : SV_POSITION {
)",
                deformation, R"(
return UnityObjectToClipPos(v.vertex); }
float4 frag() : SV_Target { return 1; }
ENDCG } }
)",
                fallback, "\n}");
}

std::string warnings_of(const std::string& text) {
  const TemporaryFolder folder;
  folder.write("a.shader", text);
  const Outcome outcome = run(folder, "undula check a.shader");
  CHECK(outcome.status == 0);
  CHECK(run(folder, "undula check --deny-warnings a.shader").status ==
        (outcome.errors.empty() ? 0 : 1));
  return outcome.errors;
}

}  // namespace

TEST_CASE("check warns of a shadow that would stand still") {
  const std::string warning = warnings_of(shader(no_batching, bob, "FallBack \"Diffuse\""));
  CHECK(warning.starts_with("a.shader:12:10: warning: the shader moves its vertices"));
  CHECK(contains(warning, "shadow = \"deformed\""));
  CHECK(warnings_of(shader(no_batching, bob)).empty());
  CHECK(warnings_of(shader("", "", "FallBack \"Diffuse\"")).empty());
}

TEST_CASE("check warns of object-space animation that can be batched") {
  CHECK(warnings_of(shader("", bob))
            .starts_with("a.shader:2:11: warning: the shader moves vertices in object space"));
  CHECK(warnings_of(shader("", "v.vertex.xyz += v.normal * 0.1;")).empty());
  CHECK(warnings_of(shader("",
                           "float4 p = mul(unity_ObjectToWorld, v.vertex); p.y += _SinTime.w; "
                           "v.vertex = mul(unity_WorldToObject, p);"))
            .empty());
}

TEST_CASE("check warns of a vector that is silently cut") {
  CHECK(warnings_of(shader("", "float uv = v.texcoord.xy;"))
            .starts_with("a.shader:8:23: warning: this float2 is silently cut to float"));
}

TEST_CASE(
    "check gives the bounds that a deformed mesh needs, and render only the shadow's warning") {
  const TemporaryFolder folder;
  folder.write("a.shader", shader("", bob, "FallBack \"Diffuse\""));
  const std::string scene =
      "light = [{ shadows = 'hard' }]\nmaterial.a.shader = 'a.shader'\n[[object]]\nmesh = "
      "'cube'\nmaterial = 'a'\nscale = 3\n";
  folder.write("a.toml", scene);
  const std::string warnings = run(folder, "undula check a.toml").errors;
  CHECK(contains(warnings, "a.toml:4:1: warning: this object's vertices leave its mesh's bounds"));
  const size_t start = warnings.find("bounds = {");
  REQUIRE(start != std::string::npos);
  CHECK(contains(warnings, "size = [1.05, 3.14"));
  folder.write("a.toml", scene + warnings.substr(start, warnings.find('`', start) - start));
  CHECK_FALSE(contains(run(folder, "undula check a.toml").errors, "bounds"));

  const std::string printed = run(folder, "undula render a.toml --size 8x8 -o a.png").errors;
  CHECK(contains(printed, "stand still"));
  CHECK_FALSE(contains(printed, "batching"));
}

}  // namespace undula::test
