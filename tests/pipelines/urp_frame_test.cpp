// What URP draws, with which keywords, and how a scene comes to use it.
#include "tests/pipelines/urp.h"

namespace undula::test {
namespace {

std::string tagged(std::string_view mode) {
  return concat("Tags { \"LightMode\" = \"", mode, "\" }");
}

std::string quad_of(std::string_view name, std::string_view object_keys,
                    std::string_view material_keys) {
  return concat("\n[[object]]\nmesh = 'quad'\nmaterial = '", name, "'\n", object_keys,
                "\n[material.", name, "]\n", material_keys, "\n");
}

constexpr std::string_view unlit = "shader = 'Universal Render Pipeline/Unlit'\n";
constexpr std::string_view lit = "shader = 'Universal Render Pipeline/Lit'\n";

TEST_CASE_FIXTURE(Staging, "an object draws its first pass of each colour tag, untagged first") {
  const std::string adds = " Blend One One";
  folder.write(
      "main.shader",
      urp_shader(urp_pass("return float4(0, 1, 0, 0);", tagged("UniversalForward") + adds) +
                 urp_pass("return float4(1, 0, 0, 1);") + urp_pass("return 1;") +
                 urp_pass("return 1;", tagged("Outline"))));
  CHECK(middle(flat_view, main_quad) == Rgba{255, 255, 0, 255});
  CHECK(middle(flat_view, main_quad, "disabled_passes = ['SRPDefaultUnlit']") == green);
  folder.write("main.shader", urp_shader("Pass { Color (0, 0, 1, 1) }"));
  CHECK(middle(flat_view, main_quad) == blue);
}

TEST_CASE_FIXTURE(Staging,
                  "a shader for the other pipeline is refused with what Unity would show") {
  CHECK(contains(error(flat_view, "pipeline = 'urp'", quad_of("a", "", "shader = 'Standard'")),
                 "magenta"));
  CHECK(contains(error(flat_view, "pipeline = 'built-in'", quad_of("a", "", lit)), "magenta"));
  CHECK(middle(flat_view, "pipeline = 'urp'", quad_of("a", "", "shader = 'Unlit/Color'")) == white);
  folder.write("main.shader", urp_shader(urp_pass("return 1;", tagged("UniversalGBuffer"))));
  CHECK(contains(error(flat_view, main_quad), "Deferred rendering"));
  folder.write("main.shader", replaced(urp_shader(urp_pass("return 1;")), "UniversalPipeline",
                                       "HDRenderPipeline"));
  CHECK(contains(error(flat_view, main_quad), "HDRP"));
}

TEST_CASE_FIXTURE(Staging, "a shader that only includes URP's library is drawn by URP") {
  folder.write("main.shader",
               concat("Shader \"A\" { SubShader { ", urp_pass("return _MainLightColor;"), "} }"));
  CHECK(middle(flat_view, "[[light]]\ncolor = '#00FF00'", main_quad) == green);
}

TEST_CASE_FIXTURE(Staging,
                  "each light's shadow needs its keyword, and transparent things take it too") {
  const auto seen = [&](std::string_view keywords, std::string_view settings,
                        std::string_view more = "") {
    folder.write("main.shader",
                 urp_shader(urp_pass(R"(return float4(
GetMainLight(TransformWorldToShadowCoord(i.world)).shadowAttenuation,
GetAdditionalLight(0, i.world, 1).shadowAttenuation, GetAdditionalLight(1, i.world, 1).shadowAttenuation, 1);)",
                                     "", concat("#pragma multi_compile _ ", keywords))));
    // The caster is behind the camera, and the lights are behind it.
    std::string lights;
    for (const char* type : {"directional", "point", "spot"}) {
      lights +=
          concat("[[light]]\nshadows = 'hard'\nshadow_resolution = 64\nrotation = [0, 0, 0]\n",
                 "position = [0, 0, -4]\ntype = '", type, "'\n");
    }
    return middle(flat_view, "[urp]\n", settings, "\n", lights,
                  quad_of("caster", "position = [0, 0, -2]", lit), main_quad, more);
  };
  constexpr Rgba main_shadow = {0, 255, 255, 255};
  CHECK(seen("_MAIN_LIGHT_SHADOWS", "") == main_shadow);
  CHECK(seen("_MAIN_LIGHT_SHADOWS", "", "queue = 3000") == main_shadow);
  CHECK(seen("_MAIN_LIGHT_SHADOWS", "main_light_shadows = false") == white);
  CHECK(seen("_MAIN_LIGHT_SHADOWS", "shadow_cascades = 4") == white);
  CHECK(seen("_MAIN_LIGHT_SHADOWS", "shadow_cascades = 4\nunity_version = [2020, 3]") ==
        main_shadow);
  CHECK(seen("_MAIN_LIGHT_SHADOWS_CASCADE", "shadow_cascades = 4") == main_shadow);
  CHECK(seen("_ADDITIONAL_LIGHT_SHADOWS", "") == red);
  CHECK(seen("_ADDITIONAL_LIGHT_SHADOWS", "additional_light_shadows = false") == white);
}

TEST_CASE_FIXTURE(Staging, "the opaque texture is taken before anything transparent") {
  folder.write("main.shader", urp_shader(urp_pass("return float4(SampleSceneColor(0.5).gbr, 1);"),
                                         "\"Queue\" = \"Transparent\""));
  CHECK(middle(flat_view,
               quad_of("wall", "position = [0, 0, 2]", concat(unlit, "_BaseColor = '#FF0000'")),
               quad_of("glass", "position = [0, 0, 1]", concat(unlit, "_Surface = 1")),
               main_quad) == blue);
}

TEST_CASE_FIXTURE(Staging, "the depth texture holds what opaque colour passes write") {
  folder.write("wall.shader", urp_shader(urp_pass("return 0;")));
  folder.write(
      "main.shader",
      urp_shader(
          urp_pass("return float4(LinearDepthToEyeDepth(SampleSceneDepth(0.5)).xxx / 10, 1);"),
          "\"Queue\" = \"Transparent\""));
  CHECK(middle(flat_view, quad_of("wall", "position = [0, 0, 3]", "shader = 'wall.shader'"),
               main_quad) == Near{{102, 102, 102, 255}});
}

TEST_CASE_FIXTURE(Staging, "the normals texture holds what DepthNormals passes write") {
  folder.write(
      "main.shader",
      urp_shader(urp_pass("return float4(SampleSceneNormals(0.5) * 0.5 + 0.5, 1);", "",
                          "#include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/"
                          "DeclareNormalsTexture.hlsl\""),
                 "\"Queue\" = \"Transparent\""));
  CHECK(middle(flat_view, quad_of("wall", "position = [0, 0, 3]\nrotation = [0, 30, 0]", lit),
               main_quad) == Near{{64, 128, 17, 255}});
}

TEST_CASE_FIXTURE(Staging, "tone mapping takes what is brighter than white through its curve") {
  shader("main", "return 4;");
  const auto grey = [&](std::string_view space, std::string_view keys) {
    return middle(flat_view, "color_space = '", space, "'\n[tone_mapping]\n", keys, main_quad)[1];
  };
  // The sRGB bytes of 0.25, of Neutral's 0.6311 at 1, and of ACES's 0.1739 at 0.25.
  CHECK(grey("linear", "curve = 'none'\nexposure = -4") == 137);
  CHECK(grey("gamma", "curve = 'none'\nexposure = -6.4") == 137);
  CHECK(grey("linear", "exposure = -2") == 208);
  CHECK(grey("linear", "curve = 'aces'\nexposure = -4") == 116);
}

TEST_CASE_FIXTURE(Staging, "a fullscreen shader is a blit") {
  folder.write("swap.shader", urp_shader(R"(Pass { Cull Off ZWrite Off HLSLPROGRAM
#pragma vertex Vert
#pragma fragment Swap
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
float4 Swap(Varyings i) : SV_Target { return FragNearest(i).gbra; }
ENDHLSL })"));
  const Image image = render(
      flat_view, "[[blit]]\nmaterial = 'swap'\n[material.swap]\nshader = 'swap.shader'",
      quad_of("corner", "position = [-0.5, 0.5, 0]", concat(unlit, "_BaseColor = '#FF0000'")));
  CHECK(pixel(image, 0, 0) == blue);
  CHECK(pixel(image, 7, 7) == blue);
  CHECK(pixel(image, 8, 7) == black);
  CHECK(pixel(image, 7, 8) == black);
}

TEST_CASE_FIXTURE(Staging, "a fullscreen shader has the camera's matrices and textures") {
  folder.write("show.shader", urp_shader(R"(Pass { Cull Off ZWrite Off HLSLPROGRAM
#pragma vertex Vert
#pragma fragment Show
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
#include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
float4 Show(Varyings i) : SV_Target {
  float depth = lerp(UNITY_NEAR_CLIP_VALUE, 1, SampleSceneDepth(i.texcoord));
  float3 world = ComputeWorldSpacePosition(i.texcoord, depth, UNITY_MATRIX_I_VP);
  return float4(world.z / 5, SampleSceneColor(i.texcoord).gb, 1);
}
ENDHLSL })"));
  CHECK(middle(flat_view, "[[blit]]\nmaterial = 'show'\n[material.show]\nshader = 'show.shader'",
               quad_of("wall", "position = [0, 0, 3]", concat(unlit, "_BaseColor = '#00FF00'")),
               quad_of("glass", "", concat(unlit, "_Surface = 1"))) == Near{{153, 255, 0, 255}});
}

TEST_CASE_FIXTURE(Staging, "URP's own shaders answer to their inspector's options") {
  const auto seen = [&](std::string_view shader, std::string_view keys) {
    return middle(
        flat_view, "background = '#0000FF'\nambient = [0, 0, 0]\n[[light]]\nrotation = [0, 60, 0]",
        quad_of("a", "", concat("shader = 'Universal Render Pipeline/", shader, "'\n", keys)));
  };
  const std::string half_red = "_BaseColor = [1, 0, 0, 0.5]\n";
  for (const char* shader : {"Unlit", "Particles/Unlit"}) {
    CHECK(seen(shader, half_red) == red);
    CHECK(seen(shader, half_red + "_AlphaClip = 1\n_Cutoff = 0.6") == blue);
    CHECK(seen(shader, half_red + "_Surface = 1") == Near{{128, 0, 128, 255}});
    CHECK(seen(shader, half_red + "_Surface = 1\n_Blend = 2") == Near{{128, 0, 255, 255}});
    CHECK(seen(shader, half_red + "_Surface = 1\n_Blend = 3") == Near{{0, 0, 128, 255}});
  }
  CHECK(seen("Baked Lit", half_red) == black);
  const std::string matte = half_red + "_SpecularHighlights = 0\n";
  for (const char* shader : {"Simple Lit", "Particles/Simple Lit"})
    CHECK(seen(shader, matte) == Near{{128, 0, 0, 255}});
  for (const char* shader : {"Lit", "Complex Lit"}) {
    CHECK(seen(shader, matte) == Near{{122, 0, 0, 255}});
    CHECK(seen(shader, matte + "_Surface = 1") == Near{{61, 0, 128, 255}});
    CHECK(seen(shader, matte + "_Metallic = 1\n_EmissionColor = '#00FF00'") == green);
    CHECK(seen(shader, matte + "_WorkflowMode = 0") == Near{{102, 0, 0, 255}});
  }
  CHECK(seen("Particles/Lit", half_red + "_Smoothness = 1") == Near{{122, 0, 0, 255}});
}

TEST_CASE_FIXTURE(Staging,
                  "a light reaches the objects of its rendering layers, and has their shadows") {
  // A red sun and a green lamp. A cube behind the camera is in the second layer.
  const auto lights_on = [&](std::string_view shader, std::string_view layers,
                             std::string_view sun_keys) {
    const Rgba color = middle(flat_view, R"(ambient = [0, 0, 0]
[[light]]
rotation = [0, 0, 0]
color = [1, 0, 0]
shadows = "hard"
rendering_layers = [0, 2]
)",
                              sun_keys, R"(
[[light]]
type = "point"
position = [0, 0, -1]
color = [0, 1, 0]
rendering_layers = [2, 31]
[material.main]
shader = "Universal Render Pipeline/)",
                              shader, R"("
[[object]]
mesh = "cube"
material = "main"
position = [0, 0, -3]
rendering_layers = [1]
[[object]]
mesh = "quad"
material = "main"
rendering_layers = )",
                              layers);
    return concat(color[0] > 0 ? "sun" : "", color[1] > 0 ? "lamp" : "");
  };
  constexpr std::string_view without_cube = "shadow_rendering_layers = [0]";
  for (const char* shader : {"Lit", "Simple Lit"}) {
    CHECK(lights_on(shader, "[0]", without_cube) == "sun");
    CHECK(lights_on(shader, "[1]", without_cube).empty());
    CHECK(lights_on(shader, "[2]", without_cube) == "sunlamp");
    CHECK(lights_on(shader, "[31]", without_cube) == "lamp");
  }
  CHECK(lights_on("Lit", "[2]", "") == "lamp");
  CHECK(lights_on("Lit", "[2]", "shadow_rendering_layers = [1]") == "lamp");
}

TEST_CASE_FIXTURE(Staging, "text that Unity generated from a graph finds its entry functions") {
  folder.write("main.shader", urp_shader(R"(Pass { HLSLPROGRAM
#pragma vertex vert
#pragma fragment frag
#define VARYINGS_NEED_TEXCOORD0
#define SHADERPASS SHADERPASS_UNLIT
#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/ShaderPass.hlsl"
struct Attributes { float3 positionOS : POSITION; float4 uv0 : TEXCOORD0; };
struct Varyings { float4 positionCS : SV_POSITION, texCoord0 : TEXCOORD0; };
#define PackedVaryings Varyings
#define PackVaryings(same) same
#define UnpackVaryings(same) same
#define BuildSurfaceDescriptionInputs(same) same
struct SurfaceDescription { float3 BaseColor; };
SurfaceDescription SurfaceDescriptionFunction(Varyings i) {
  SurfaceDescription surface = {i.texCoord0.xy > 0.5, 0};
  return surface;
}
#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/Varyings.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/UnlitPass.hlsl"
ENDHLSL })"));
  CHECK(middle(flat_view, main_quad) == red);
}

class UrpProject : public Staging {
 public:
  UrpProject() {
    folder.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.1.5f1\n");
    folder.write("ProjectSettings/GraphicsSettings.asset",
                 concat(header, "GraphicsSettings:\n  m_CustomRenderPipeline: ", link('a'), "\n"));
    add("Pipeline", 'a', "bf2edee5c58d82540a51f03df9d42094",
        concat("  m_RendererDataList:\n  - ", link('b'), R"(
  m_MSAA: 4
  m_ShadowDistance: 35
  m_ShadowCascadeCount: 2
  m_MainLightShadowsSupported: 1
  m_AdditionalLightsRenderingMode: 2
)"));
    set_renderer("");
    folder.write("Assets/Lit.mat", concat(header,
                                          "Material:\n  m_Shader: {fileID: 4800000, guid: "
                                          "933532a4fcc9baf4fa0491de14d08ed7, type: 3}\n"));
  }

  void set_renderer(std::string_view fields) const {
    add("Renderer", 'b', "de640fe3d0db1804a85f9fc8f5cadab6", fields);
  }

  [[nodiscard]] static std::string scene(std::string_view render_keys = "") {
    return concat(flat_view, render_keys, "\n[[light]]",
                  quad_of("a", "", "file = 'Assets/Lit.mat'"));
  }

 private:
  static constexpr std::string_view header = "%YAML 1.1\n--- !u!114 &11400000\n";

  static std::string link(char mark) {
    return concat("{fileID: 11400000, guid: ", std::string(32, mark), ", type: 2}");
  }

  void add(const std::string& name, char mark, std::string_view script,
           std::string_view fields) const {
    folder.write("Assets/" + name + ".asset.meta", concat("guid: ", std::string(32, mark), "\n"));
    folder.write("Assets/" + name + ".asset",
                 concat(header, "MonoBehaviour:\n  m_Script: {fileID: 11500000, guid: ", script,
                        "}\n", fields));
  }
};

TEST_CASE_FIXTURE(UrpProject, "a project's pipeline asset gives a scene's defaults") {
  const SceneDescription found = describe(scene());
  CHECK(found.pipeline == RenderPipeline::Urp);
  CHECK(found.materials.at("a").shader == "Universal Render Pipeline/Lit");
  CHECK(found.samples == 4);
  CHECK(found.lights[0].shadow_distance.value == 35);
  CHECK(found.urp.unity_version == std::array{6000, 1});
  CHECK(found.urp.shadow_cascades == 2);
  CHECK((found.urp.main_light_shadows && !found.urp.soft_shadows));
  CHECK(found.urp.additional_lights == UrpSettings::AdditionalLights::PerVertex);
}

TEST_CASE_FIXTURE(UrpProject, "deferred rendering is refused, unless the scene names a pipeline") {
  set_renderer("  m_RenderingMode: 1\n");
  CHECK(contains(error(scene()), "line 5: deferred rendering is not supported"));
  CHECK(error(scene("pipeline = 'urp'")).empty());
}

TEST_CASE_FIXTURE(UrpProject, "a renderer feature is named in a warning") {
  set_renderer(
      "  m_RendererFeatures:\n  - {fileID: 7}\n  - {fileID: 8}\n"
      "--- !u!114 &7\nMonoBehaviour:\n  m_Name: Outlines\n  m_Active: 1\n");
  const Scene built = Scene::build(describe(scene())).value();
  const std::span<const Diagnostic> warnings = built.warnings();
  REQUIRE(warnings.size() == 1);
  CHECK(contains(warnings[0].message, "'Outlines'"));
}

}  // namespace
}  // namespace undula::test
