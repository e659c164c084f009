// The functions of URP's library, each against its formula.
#include <cmath>
#include <numbers>

#include "pipelines/urp/library_paths.h"
#include "tests/pipelines/urp.h"

namespace undula::test {
namespace {

using std::numbers::pi;
double cos_of(double degrees) { return std::cos(degrees * pi / 180); }
double square(double x) { return x * x; }

/// The normal is +Z, the eye 30 degrees to one side, and the light 50 degrees to the other.
constexpr std::string_view angles = R"(
float3 n = {0, 0, 1}, v = {sin(radians(30)), 0, cos(radians(30))}, l = {-sin(radians(50)), 0, cos(radians(50))};
Light light = {l, float3(2, 2, 2), 0.5, 0.8, 1};
float alpha = 1;
BRDFData brdf;
InitializeBRDFData(0.6, 0.25, 0, 0.7, alpha, brdf);
)";
const double n_dot_l = cos_of(50), n_dot_v = cos_of(30), n_dot_h = cos_of(10), l_dot_h = cos_of(40);
constexpr double roughness = 0.09, diffuse = 0.6 * 0.96 * 0.75, specular = 0.04 * 0.75 + 0.6 * 0.25;

double highlight(double r, double nh, double lh) {
  return r * r / (square(nh * nh * (r * r - 1) + 1.00001) * std::max(0.1, lh * lh) * (4 * r + 2));
}

TEST_CASE_FIXTURE(UrpStaging, "direct light follows URP's models") {
  const double physical = diffuse + specular * highlight(roughness, n_dot_h, l_dot_h);
  check_values({{"brdf.diffuse.r", diffuse},
                {"brdf.specular.r", specular},
                {"brdf.roughness", roughness},
                {"brdf.grazingTerm", 0.7 + 1 - 0.96 * 0.75},
                {"MetallicFromReflectivity(brdf.reflectivity)", 0.25},
                {"DirectBRDFSpecular(brdf, n, l, v)", highlight(roughness, n_dot_h, l_dot_h)},
                {"DirectBRDF(brdf, n, l, v).r", physical},
                {"LightingPhysicallyBased(brdf, light, n, v).r", 0.8 * n_dot_l * physical},
                {"LightingPhysicallyBased(brdf, light, n, v, true).r", 0.8 * n_dot_l * diffuse},
                {"LightingLambert(2, l, n).r", 2 * n_dot_l},
                {"LightingLambert(2, -l, n).r", 0},
                {"LightingSpecular(2, l, n, v, 0.3, 20).r", 0.6 * std::pow(n_dot_h, 20)},
                {"EnvironmentBRDF(brdf, 0.5, 2, 0.25).r",
                 0.5 * diffuse + 2 * std::lerp(specular, 0.98, 0.25) / (1 + square(roughness))}},
               angles);
}

TEST_CASE_FIXTURE(UrpStaging,
                  "keywords choose the specular workflow, a coat and Blinn's highlight") {
  check_values(
      {{"brdf.diffuse.r", 0.6 * 0.7}, {"brdf.specular.r", 0.1}, {"brdf.reflectivity", 0.3}},
      "float alpha = 1; BRDFData brdf; "
      "InitializeBRDFData(0.6, 1, float3(0.1, 0.3, 0.2), 0.7, alpha, brdf);",
      "", "#define _SPECULAR_SETUP");
  const double under_coat = 1 - 0.5 * (0.04 + 0.96 * std::pow(1 - n_dot_v, 4));
  check_values(
      {{"LightingPhysicallyBased(brdf, brdf, light, n, v, 0.5, false).r",
        0.8 * n_dot_l *
            (diffuse * under_coat +
             (specular * under_coat + 0.02) * highlight(roughness, n_dot_h, l_dot_h))},
       {"ConvertF0ForClearCoat15(0.04).r", 0},
       {"CalculateBlinnPhong(light, at, s).r",
        0.8 * (0.6 * n_dot_l + 0.3 * std::pow(n_dot_h, 64))}},
      concat(
          angles, "InputData at = (InputData)0; at.normalWS = n; at.viewDirectionWS = v;",
          "SurfaceData s = (SurfaceData)0; s.albedo = 0.6; s.specular = 0.3; s.smoothness = 0.5;"),
      "", "#define _CLEARCOAT\n#define _SPECULAR_COLOR");
}

constexpr std::string_view four_lights = R"(color_space = "linear"
ambient = "#BCBCBC"
[[light]]
intensity = 0.1
rotation = [90, 0, 0]
[[light]]
color = "#BC0000"
intensity = 3
rotation = [0, 0, 0]
[[light]]
type = "point"
position = [0, 0, -2]
range = 4
[[light]]
type = "spot"
position = [0, 0, -1]
rotation = [0, 20, 0]
spot_angle = 60
inner_spot_angle = 20
)";
constexpr double mid_grey = 0.502886;  // #BC, decoded.
const double point_share = square(1 - std::pow(0.5, 4)) / 4;
const double spot_share =
    square(1 - std::pow(0.1, 4)) * square((cos_of(20) - cos_of(30)) / (cos_of(10) - cos_of(30)));

TEST_CASE_FIXTURE(UrpStaging,
                  "the brightest directional light is the main one, and others fall off") {
  check_values({{"GetMainLight().color.r", 3 * mid_grey},
                {"GetMainLight().direction.z", -1},
                {"GetMainLight().distanceAttenuation", 1},
                {"GetAdditionalLightsCount()", 3},
                {"GetAdditionalLight(0, 5).direction.y", 1},
                {"GetAdditionalLight(0, 5).distanceAttenuation", 1},
                {"GetAdditionalLight(1, 0).direction.z", -1},
                {"GetAdditionalLight(1, 0).distanceAttenuation", point_share},
                {"GetAdditionalLight(1, 3).distanceAttenuation", 0},
                {"GetAdditionalLight(2, 0).distanceAttenuation", spot_share},
                {"GetAdditionalLight(2, float3(-1, 0, 0)).distanceAttenuation", 0},
                {"VertexLighting(0, float3(0, 0, -1)).g", point_share + spot_share},
                {"SampleSH(float3(0, 1, 0)).r", mid_grey}},
               "", four_lights, "#define _ADDITIONAL_LIGHTS_VERTEX");
}

TEST_CASE_FIXTURE(UrpStaging, "the fragment functions sum every light, the ambient and emission") {
  const double direct = 3 * mid_grey + point_share + spot_share;
  // With no sky, the reflection is the ambient colour.
  const double indirect = 0.2 * diffuse + mid_grey * specular / (1 + square(roughness));
  check_values(
      {{"UniversalFragmentPBR(at, 0.6, 0.25, 0, 0.7, 0.5, 0.1, 1).r",
        0.1 + 0.5 * indirect + direct * (diffuse + specular * highlight(roughness, 1, 1))},
       {"UniversalFragmentBlinnPhong(at, 0.6, 0, 1, 0.1, 1).r", 0.1 + 0.6 * (0.2 + direct)},
       {"UniversalFragmentBakedLit(at, 0.6, 1, 0).r", 0.12}},
      "InputData at = (InputData)0; at.normalWS = at.viewDirectionWS = float3(0, 0, -1);"
      "at.bakedGI = 0.2;",
      four_lights, "#pragma multi_compile _ _ADDITIONAL_LIGHTS");
}

TEST_CASE_FIXTURE(UrpStaging, "fog goes by the depth beyond the near plane") {
  const auto check_fog = [&](std::string_view keys, double left) {
    check_values({{"MixFog(1, InitializeInputDataFog(float4(0, 0, 2.5, 1), 0)).r", left}}, "",
                 concat("[fog]\ncolor = '#000000'\n", keys), "#pragma multi_compile_fog");
  };
  check_fog("start = 1\nend = 9", 0.75);
  check_fog("density = 0.3", std::exp(-square(0.9)));
  // URP scales by the factor of the squared mode in both: the density over the root of ln 2.
  check_fog("density = 0.3\nmode = 'exponential'", std::exp2(-0.9 / std::sqrt(std::numbers::ln2)));
  check_values({{"MixFog(0.4, ComputeFogFactor(3)).r", 0.4}});
}

TEST_CASE_FIXTURE(UrpStaging, "the terms of microfacet models are the published ones") {
  const double ggx = 0.09 / (pi * square(0.81 * (0.09 - 1) + 1));
  const auto smith = [](double cosine) { return std::sqrt(0.09 + 0.91 * cosine * cosine); };
  const double visibility = 0.5 / (0.6 * smith(0.8) + 0.8 * smith(0.6));
  const double grazing = 0.5 + 0.5 * 1.2 - 1;
  check_values({{"F_Schlick(0.04, 0.5)", 0.04 + 0.96 / 32},
                {"F_FresnelDielectric(1.5, 1)", 0.04},
                {"IorToFresnel0(1.5)", 0.04},
                {"Fresnel0ToIor(0.04)", 1.5},
                {"D_GGX(0.9, 0.3)", ggx},
                {"D_GGXAniso(sqrt(0.1), 0.3, 0.9, 0.3, 0.3)", ggx},
                {"V_SmithJointGGX(0.6, 0.8, 0.3)", visibility},
                {"V_SmithJointGGXAniso(0.6, 0, 0.8, 0, 0.8, 0.6, 0.3, 0.3)", visibility},
                {"DV_SmithJointGGX(0.9, 0.6, 0.8, 0.3)", ggx * visibility},
                {"G_MaskingSmithGGX(0.8, 0.3)", 1.6 / (0.8 + smith(0.8))},
                {"DisneyDiffuseNoPI(0.5, 0.5, 0.2, 0.5)", square(1 + grazing / 32) / 1.03571},
                {"D_Charlie(0.6, 0.5)", 4 * 0.64 / (2 * pi)},
                {"V_Ashikhmin(0.5, 0.5)", 1 / 3.0},
                {"ComputeWrappedDiffuseLighting(0, 0.5)", 0.5 / 2.25},
                {"SmoothAngleAttenuation(0.5, 2, -0.5)", 0.25},
                {"MipmapLevelToPerceptualRoughness(PerceptualRoughnessToMipmapLevel(0.4))", 0.4},
                {"PerceptualRoughnessToMipmapLevel(0.5)", 0.5 * 1.35 * 6},
                {"dot(GetLocalFrame(float3(0.48, 0.6, 0.64))[0], float3(0.48, 0.6, 0.64))", 0},
                {"determinant(GetLocalFrame(float3(0.48, 0.6, -0.64)))", 1}});
}

TEST_CASE_FIXTURE(UrpStaging, "what is encoded or transformed comes back") {
  check_values(
      {{"distance(UnpackNormalOctQuadEncode(PackNormalOctQuadEncode(n)), n)", 0},
       {"distance(UnpackNormalHemiOctEncode(PackNormalHemiOctEncode(-n)), -n)", 0},
       {"Unpack888ToFloat2(PackFloat2To888(float2(0.2, 0.8))).y", 0.8},
       {"UnpackFromR8G8B8A8(PackToR8G8B8A8(float4(0, 0.2, 0.4, 0.8))).w", 0.8},
       {"UnpackNormalScale(float4(1, 0.5, 0, 0.8), 0.5).x", 0.3},
       {"UnpackNormalScale(float4(1, 0.5, 0, 0.8), 0.5).z", 0.8},
       {"distance(BlendNormalRNM(-n, float3(0, 0, 1)), -n)", 0},
       {"distance(BlendNormalRNM(float3(0, 0, 1), n), n)", 0},
       {"distance(LatlongToDirectionCoordinate(DirectionToLatLongCoordinate(n)), n)", 0},
       {"distance(TransformWorldToTangent(TransformTangentToWorld(n, frame), frame, false), n)", 0},
       {"distance(TransformTangentToWorldDir(TransformWorldToTangentDir(n, frame), frame), n)", 0},
       {"mul(Inverse(m), mul(m, float4(n, 2))).y", -0.6},
       {"mul(Inverse(m), mul(m, float4(n, 2))).w", 2},
       {"ComputeWorldSpacePosition(TransformWorldToHClip(n + 1), UNITY_MATRIX_I_VP).z", 0.36},
       {"RgbToHsv(float3(0.2, 0.8, 0.5)).x", 150 / 360.0},
       {"HsvToRgb(RgbToHsv(float3(0.9, 0.1, 0.5))).b", 0.5},
       {"YCoCgToRGB(RGBToYCoCg(float3(0.9, 0.1, 0.5))).b", 0.5},
       {"LogCToLinear(LinearToLogC(3)).r", 3},
       {"SRGBToLinear(0.5)", 0.214041},
       {"LinearToSRGB(0.214041)", 0.5},
       {"Remap(1, 3, 10, 20, 2.5)", 17.5},
       {"GetWorldSpaceNormalizeViewDir(7).z", -1},
       {"LinearDepthToEyeDepth(0.5)", 5.25}},
      "float3 n = {0.48, -0.6, -0.64}; float3x3 frame = {1, 0.2, 0, 0, -2, 0.3, 0.1, 0, 1};"
      "float4x4 m = {1, 2, 0, 3, 0, 1, 4, 1, 2, 0, 1, 0, 1, 1, 0, 2};");
}

TEST_CASE_FIXTURE(UrpStaging, "the helpers for geometry and textures give known answers") {
  const auto core = [](std::string_view file) {
    return concat("#include \"Packages/com.unity.render-pipelines.core/ShaderLibrary/", file,
                  ".hlsl\"\n");
  };
  check_values(
      {{"Rotate(x, 2 * x, x.yyx, HALF_PI).y", 1},
       {"IntersectRaySphere(-3 * x, x, 1, pair) ? pair.y : 0", 4},
       {"IntersectRayAABB(-3 * x, x, -1, 1, 0, 9, pair.x, pair.y) ? pair.x : 0", 2},
       {"IntersectRayPlane(0, 1, 2 * x, x).z", 2},
       {"GetDistanceBasedTessFactor(0, 2 * x, 4 * x, 0, 1, 5).x", 0.5},
       {"ParallaxOffset1Step(1, 0.2, float3(0.6, 0, 0.8)).x", 0.1 * 0.6 / 1.22},
       {"BSpline3MiddleLeft(1).x", 2 / 3.0},
       {"SampleTexture2DBicubic(_Grey, sampler_Grey, 0.3, 1, 1, 0).r", 128 / 255.0},
       {"SAMPLE_TEXTURE2D(wrapped, wrapped.samplerstate, 0.5).r", 128 / 255.0},
       {"DecodeHDREnvironment(0.5, wrapped.hdrDecode).r", 0.5},
       {"LOAD_TEXTURE3D(UnityBuildTexture3DStruct(_Volume), int3(0, 0, 0)).r", 128 / 255.0},
       {"wrapped.GetTransformedUV(0.25).x", 0.25}},
      "float3 x = {1, 0, 0}; float2 pair; "
      "UnityTexture2D wrapped = UnityBuildTexture2DStructNoScale(_Grey);",
      "",
      core("Tessellation") + core("ParallaxMapping") + core("Filtering") + core("Texture") +
          "Texture2D _Grey; SamplerState sampler_Grey; float4 _Grey_TexelSize;"
          "Texture3D _Volume; SamplerState sampler_Volume;");
}

TEST_CASE_FIXTURE(UrpStaging, "the tone curves have their published shapes") {
  const auto filmic = [](double x) {
    return (x * (0.2 * x + 0.24 * 0.29) + 0.272 * 0.02) / (x * (0.2 * x + 0.29) + 0.272 * 0.3) -
           0.02 / 0.3;
  };
  const double grey =
      (0.18 * (0.18 + 0.0245786) - 0.000090537) / (0.18 * (0.983729 * 0.18 + 0.432951) + 0.238081);
  check_values({{"NeutralTonemap(0).r", 0},
                {"NeutralTonemap(1).r", filmic(1 / filmic(5.3)) / filmic(5.3)},
                {"AcesTonemap(unity_to_ACES(0.18)).g", std::pow(grey, 0.9811)}});
}

TEST_CASE_FIXTURE(UrpStaging, "the Academy's colour spaces have their published values") {
  check_values({{"ACES_to_unity(unity_to_ACES(color)).g", 0.1},
                {"ACEScg_to_unity(unity_to_ACEScg(color)).b", 0.5},
                {"ACEScg_to_ACES(ACES_to_ACEScg(color)).r", 0.9},
                {"unity_to_ACEScg(float3(1, 0, 0)).r", 0.6131},
                {"AcesLuminance(1)", 1},
                {"ACES_to_ACEScc(0.18).r", 0.4135884},
                {"ACES_to_ACEScc(0).r", -0.3584475},
                {"ACEScc_to_ACES(0.4135884).r", 0.18}},
               "float3 color = {0.9, 0.1, 0.5};");
}

TEST_CASE_FIXTURE(UrpStaging, "the helpers for effects and particles give known answers") {
  const auto include = [](std::string_view path) {
    return concat("#include \"Packages/com.unity.render-pipelines.", path, ".hlsl\"\n");
  };
  uint32_t hash = (7 ^ 2747636419U) * 2654435769U;
  for (int round = 0; round < 2; ++round) hash = (hash ^ hash >> 16) * 2654435769U;
  check_values(
      {{"Hash(7u)", hash / 4294967296.0},
       {"CompositeOver(float4(0.2, 0, 0, 0.25), 1).r", 0.95},
       {"CircleSDF(float2(3, 4), 2)", 3},
       {"RectangleSDF(float2(4, -6), float2(1, 2)) + RectangleSDF(0, float2(1, 2))", 4},
       {"IntersectSphereAABB(float3(4, 5, 0), 5.1, -1, 1) + IntersectSphereAABB(4, 5, -1, 1)", 1},
       {"dot(CullTriangleEdgesFrustum(0, 1, 3, 0, planes, 1), float3(1, 2, 4))", 4},
       {"next.x + next.z + uv.y", 3 + 0.25 + 2},
       {"AlphaModulateAndPremultiply(GetParticleColor(0.5).rgb, 0.5).r", 0.25},
       // The ground rises by as much as the ray moves, from 0.5, and the ray sinks as fast.
       {"shift.x", 0.25},
       {"height", 0.75}},
      R"(float4 planes[6] = (float4[6])0; planes[0] = float4(1, 0, 0, -2);
float2 uv; float3 next; GetParticleTexcoords(uv, next, float4(1, 2, 3, 4), 0.25);
PerPixelHeightDisplacementParam ground = {0.5}; float height;
float2 shift = ParallaxOcclusionMapping(0, 1, 3, float3(-1, 0, 1), ground, height);)",
      "",
      concat("#define _FLIPBOOKBLENDING_ON\n#define _ALPHAPREMULTIPLY_ON\n",
             include("universal/ShaderLibrary/Particles"), include("core/ShaderLibrary/SDF2D"),
             include("core/ShaderLibrary/GeometricTools"), R"(
struct PerPixelHeightDisplacementParam { float start; };
float ComputePerPixelHeightDisplacement(float2 offset, float level, PerPixelHeightDisplacementParam ground) {
  return ground.start + offset.x;
}
)",
             include("core/ShaderLibrary/PerPixelDisplacement")));

  // The file has a vertex stage of its own, whose names the test's must not meet.
  check_values({{"ApplyVignette(0.5, 1, 0.5, 1, 0.5, 2, 0).r", 0.5 * square(1 - 0.0625 - 0.25)},
                {"ApplyTonemap(1).r - NeutralTonemap(1).r", 0}},
               "", "",
               concat("#define _TONEMAP_NEUTRAL\n#define Varyings BlitVaryings\n",
                      include("universal/Shaders/PostProcessing/Common"), "#undef Varyings\n"));
}

TEST_CASE_FIXTURE(Staging, "every path of the library can be included after Core") {
  for (const compiler::BuiltInFile& file : pipelines::urp_library_paths()) {
    const std::string path(file.name);
    INFO(path);
    // Each of ours is tried once, by the path that has its name. Passes follow their inputs,
    // and parallax occlusion the function that reads its heights.
    if (!contains(std::string(file.text), path.substr(path.rfind('/'))) ||
        contains(path, "Pass.") || contains(path, "PerPixel"))
      continue;
    folder.write("main.shader", urp_shader(concat(R"(Pass { HLSLPROGRAM
#pragma vertex Place
#pragma fragment Paint
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include ")",
                                                  path, R"("
float4 Place(float3 p : POSITION) : SV_POSITION { return TransformObjectToHClip(p); }
float4 Paint() : SV_Target { return 1; }
ENDHLSL })")));
    CHECK(middle(flat_view, main_quad) == white);
  }
}

}  // namespace
}  // namespace undula::test
