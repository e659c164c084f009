#include "pipelines/urp/shaders.h"

#include <algorithm>
#include <vector>

#include "support/text.h"

namespace undula::pipelines {
namespace {

/// Properties, and the keywords that go with them.
struct Feature {
  std::string_view properties;
  std::vector<std::string_view> keyword_sets;
};

const Feature surface_options = {R"(
[MainTexture] _BaseMap ("Base map", 2D) = "white" {}
[MainColor] _BaseColor ("Colour", Color) = (1, 1, 1, 1)
[Toggle(_ALPHATEST_ON)] _AlphaClip ("Alpha clipping", Float) = 0
_Cutoff ("Its threshold", Range(0, 1)) = 0.5
[Enum(Opaque, 0, Transparent, 1)] _Surface ("Surface", Float) = 0
[Enum(Alpha, 0, Premultiply, 1, Additive, 2, Multiply, 3)] _Blend ("Blending", Float) = 0
_Cull ("Faces to cull", Float) = 2
_QueueOffset ("Sorting priority", Float) = 0
[HideInInspector] _SrcBlend ("", Float) = 1
[HideInInspector] _DstBlend ("", Float) = 0
[HideInInspector] _SrcBlendAlpha ("", Float) = 1
[HideInInspector] _DstBlendAlpha ("", Float) = 0
[HideInInspector] _BlendOp ("", Float) = 0
[HideInInspector] _ZWrite ("", Float) = 1)",
                                 {"_ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON"}};

const Feature normal_mapping = {R"(
[Normal] _BumpMap ("Normal map", 2D) = "bump" {}
_BumpScale ("Its scale", Float) = 1)",
                                {"_NORMALMAP"}};

const Feature glow = {R"(
[HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
_EmissionMap ("Its map", 2D) = "white" {})",
                      {"_EMISSION"}};

const Feature direct_light = {R"(
_Smoothness ("Smoothness", Range(0, 1)) = 0.5
_BlendModePreserveSpecular ("Highlights stay when transparent", Float) = 1
[ToggleOff(_RECEIVE_SHADOWS_OFF)] _ReceiveShadows ("Receives shadows", Float) = 1)",
                              {"_RECEIVE_SHADOWS_OFF"}};

const Feature metal = {R"(
_Metallic ("Metallic", Range(0, 1)) = 0
_MetallicGlossMap ("Its map", 2D) = "white" {})",
                       {"_METALLICSPECGLOSSMAP"}};

const Feature blinn_phong = {R"(
_SpecularHighlights ("Highlights", Float) = 1
_SpecColor ("Their colour", Color) = (0.5, 0.5, 0.5, 0.5)
_SpecGlossMap ("Their map", 2D) = "white" {}
[Enum(Specular alpha, 0, Base alpha, 1)] _SmoothnessSource ("Smoothness from", Float) = 0)",
                             {"_SPECGLOSSMAP _SPECULAR_COLOR", "_GLOSSINESS_FROM_BASE_ALPHA"}};

const Feature lit_details = {
    R"(
[Enum(Specular, 0, Metallic, 1)] _WorkflowMode ("Workflow", Float) = 1
_SpecColor ("Specular", Color) = (0.2, 0.2, 0.2, 1)
_SpecGlossMap ("Its map", 2D) = "white" {}
[Enum(Metallic alpha, 0, Base alpha, 1)] _SmoothnessTextureChannel ("Smoothness from", Float) = 0
[ToggleOff] _SpecularHighlights ("Highlights", Float) = 1
[ToggleOff] _EnvironmentReflections ("Reflections", Float) = 1
_ParallaxMap ("Height map", 2D) = "black" {}
_Parallax ("Its scale", Range(0.005, 0.08)) = 0.005
_OcclusionMap ("Occlusion map", 2D) = "white" {}
_OcclusionStrength ("Its strength", Range(0, 1)) = 1
_DetailMask ("Detail mask", 2D) = "white" {}
_DetailAlbedoMap ("Detail map", 2D) = "linearGrey" {}
_DetailAlbedoMapScale ("Its scale", Range(0, 2)) = 1
[Normal] _DetailNormalMap ("Detail normal map", 2D) = "bump" {}
_DetailNormalMapScale ("Its scale", Range(0, 2)) = 1)",
    {"_SPECULAR_SETUP", "_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A", "_SPECULARHIGHLIGHTS_OFF",
     "_ENVIRONMENTREFLECTIONS_OFF", "_PARALLAXMAP", "_OCCLUSIONMAP",
     "_DETAIL_MULX2 _DETAIL_SCALED"}};

const Feature clear_coat = {R"(
_ClearCoat ("Clear coat", Float) = 0
_ClearCoatMap ("Its map", 2D) = "white" {}
_ClearCoatMask ("Its strength", Range(0, 1)) = 0
_ClearCoatSmoothness ("Its smoothness", Range(0, 1)) = 1)",
                            {"_CLEARCOAT _CLEARCOATMAP"}};

const Feature particle_effects = {
    R"(
_BaseColorAddSubDiff ("Sign of the particle's colour", Vector) = (0, 0, 0, 0)
_SoftParticleFadeParams ("Fade near surfaces", Vector) = (0, 0, 0, 0)
_CameraFadeParams ("Fade near the camera", Vector) = (0, 0, 0, 0)
_DistortionStrengthScaled ("Distortion", Float) = 0.1
_DistortionBlend ("Its share", Range(0, 1)) = 0.5)",
    {"_COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON", "_FLIPBOOKBLENDING_ON",
     "_SOFTPARTICLES_ON", "_FADING_ON", "_DISTORTION_ON"}};

struct UrpShader {
  std::string_view name;
  std::string_view guid;
  std::string_view input;  ///< Files of our library.
  std::string_view pass;
  std::string_view vertex;
  std::string_view fragment;
  std::vector<const Feature*> features;  ///< Besides the surface's options.

  [[nodiscard]] bool has(const Feature& feature) const {
    return std::ranges::count(features, &feature) > 0;
  }
};

const std::vector<UrpShader> urp_shaders = {
    {"Universal Render Pipeline/Lit",
     "933532a4fcc9baf4fa0491de14d08ed7",
     "LitInput",
     "LitForwardPass",
     "LitPassVertex",
     "LitPassFragment",
     {&direct_light, &normal_mapping, &glow, &metal, &lit_details}},
    {"Universal Render Pipeline/Complex Lit",
     "ee7e4c9a5f6364b688a332c67fc32cca",
     "LitInput",
     "LitForwardPass",
     "LitPassVertex",
     "LitPassFragment",
     {&direct_light, &normal_mapping, &glow, &metal, &lit_details, &clear_coat}},
    {"Universal Render Pipeline/Simple Lit",
     "8d2bb70cbf9db8d4da26e15b26e74248",
     "SimpleLitInput",
     "SimpleLitForwardPass",
     "LitPassVertexSimple",
     "LitPassFragmentSimple",
     {&direct_light, &normal_mapping, &glow, &blinn_phong}},
    {"Universal Render Pipeline/Unlit", "650dd9526735d5b46b79224bc6e94025", "UnlitInput",
     "UnlitForwardPass", "UnlitPassVertex", "UnlitPassFragment"},
    {"Universal Render Pipeline/Baked Lit",
     "0ca6dca7396eb48e5849247ffd444914",
     "UnlitInput",
     "UnlitForwardPass",
     "BakedLitForwardPassVertex",
     "BakedLitForwardPassFragment",
     {&normal_mapping}},
    {"Universal Render Pipeline/Particles/Unlit",
     "0406db5a14f94604a8c57ccfbc9f3b46",
     "SurfaceInput",
     "ParticlePasses",
     "vertParticleUnlit",
     "fragParticleUnlit",
     {&particle_effects, &normal_mapping, &glow}},
    {"Universal Render Pipeline/Particles/Lit",
     "b7839dad95683814aa64166edc107ae2",
     "SurfaceInput",
     "ParticlePasses",
     "vertParticleUnlit",
     "ParticlesLitFragment",
     {&particle_effects, &direct_light, &normal_mapping, &glow, &metal}},
    {"Universal Render Pipeline/Particles/Simple Lit",
     "8516d7a69675844a7a0b7095af7c46af",
     "SurfaceInput",
     "ParticlePasses",
     "vertParticleUnlit",
     "ParticlesSimpleLitFragment",
     {&particle_effects, &direct_light, &normal_mapping, &glow, &blinn_phong}},
};

constexpr std::string_view light_keywords = R"(
#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
#pragma multi_compile _ _ADDITIONAL_LIGHTS _ADDITIONAL_LIGHTS_VERTEX
#pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
#pragma multi_compile _ _LIGHT_LAYERS)";

std::string program_text(const UrpShader& shader, std::string_view pragmas, std::string_view file,
                         std::string_view vertex, std::string_view fragment) {
  return concat("\nHLSLPROGRAM\n#pragma vertex ", vertex, "\n#pragma fragment ", fragment,
                "\n#pragma shader_feature_local _ALPHATEST_ON", pragmas, "\n#include \"UndulaUrp/",
                shader.input, ".hlsl\"\n#include \"UndulaUrp/", file, ".hlsl\"\nENDHLSL\n");
}

std::string forward_pass_text(const UrpShader& shader) {
  std::string pragmas =
      concat("\n#pragma multi_compile_fog", shader.has(direct_light) ? light_keywords : "");
  std::vector<std::string_view> sets = surface_options.keyword_sets;
  for (const Feature* feature : shader.features)
    sets.insert(sets.end(), feature->keyword_sets.begin(), feature->keyword_sets.end());
  for (const std::string_view set : sets)
    pragmas += concat("\n#pragma shader_feature_local _ ", set);
  return concat("Pass {\nName \"", shader.features.empty() ? "Unlit" : "ForwardLit", R"("
Tags { "LightMode" = "UniversalForward" }
Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
BlendOp [_BlendOp] ZWrite [_ZWrite])",
                program_text(shader, pragmas, shader.pass, shader.vertex, shader.fragment), "}\n");
}

/// Other shaders borrow these with UsePass. Those that are never drawn here are only names.
std::string other_passes_text(const UrpShader& shader) {
  const auto pass = [](std::string_view name, std::string_view mode, const std::string& rest) {
    return concat("Pass {\nName \"", name, "\"\nTags { \"LightMode\" = \"", mode, "\" }", rest,
                  "}\n");
  };
  constexpr std::string_view alpha_source =
      "\n#pragma shader_feature_local _ _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A";
  const std::string depths =
      program_text(shader, alpha_source, "DepthPasses", "ShadowPassVertex", "ShadowPassFragment");
  const std::string normals = program_text(
      shader, shader.has(direct_light) ? "\n#pragma shader_feature_local _NORMALMAP" : "",
      "LitDepthNormalsPass", "DepthNormalsVertex", "DepthNormalsFragment");
  return (shader.has(direct_light) ? pass("ShadowCaster", "ShadowCaster", depths) : "") +
         pass("DepthOnly", "DepthOnly", " ColorMask 0" + depths) +
         pass("DepthNormals", "DepthNormals", normals) + pass("Meta", "Meta", depths) +
         pass("GBuffer", "UniversalGBuffer", depths) + pass("Universal2D", "Universal2D", depths);
}

}  // namespace

std::optional<std::string> urp_shader_text(std::string_view name) {
  const auto shader = std::ranges::find_if(
      urp_shaders, [&](const UrpShader& each) { return same_letters(each.name, name); });
  if (shader == urp_shaders.end()) return std::nullopt;
  std::string properties(surface_options.properties);
  for (const Feature* feature : shader->features) properties += feature->properties;
  const bool is_particle = shader->has(particle_effects);
  return concat("Shader \"", shader->name, "\" {\nProperties {", properties, R"(
}
SubShader {
Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "PreviewType" = ")",
                is_particle ? "Plane" : "Sphere", "\" }\nCull [_Cull]\n",
                forward_pass_text(*shader), is_particle ? "" : other_passes_text(*shader),
                "}\nCustomEditor \"UnityEditor.Rendering.Universal.ShaderGUI.LitShader\"\n}\n");
}

std::string_view urp_shader_name(std::string_view guid) {
  const auto shader = std::ranges::find(urp_shaders, guid, &UrpShader::guid);
  return shader != urp_shaders.end() ? shader->name : "";
}

}  // namespace undula::pipelines
