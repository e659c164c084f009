// The parts that URP's lighting models are made of, each against its formula. The models themselves
// are in urp_library_test.cpp.
#include <cmath>
#include <numbers>
#include <sstream>

#include "pipelines/built_in_files.h"
#include "support/files.h"
#include "tests/pipelines/urp.h"

namespace undula::test {
namespace {

using std::numbers::pi;

constexpr std::string_view unit_vectors =
    "float3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1}, tilted = {0.6, 0, 0.8};";

std::string from_core(std::string_view file) {
  return concat("#include \"Packages/com.unity.render-pipelines.core/ShaderLibrary/", file,
                ".hlsl\"\n");
}

TEST_CASE_FIXTURE(UrpStaging, "roughness, reflectance and normals are converted and blended") {
  check_values({{"PerceptualRoughnessToRoughness(0.3)", 0.09},
                {"RoughnessToPerceptualRoughness(0.09)", 0.3},
                {"RoughnessToPerceptualSmoothness(0.09)", 0.7},
                {"PerceptualSmoothnessToRoughness(0.7)", 0.09},
                {"PerceptualSmoothnessToPerceptualRoughness(0.7)", 0.3},
                {"PerceptualRoughnessToPerceptualSmoothness(0.3)", 0.7},
                {"ClampRoughnessForAnalyticalLights(0) * 1024", 1},
                {"RoughnessToVariance(0.5)", 6},
                {"VarianceToRoughness(6)", 0.5},
                {"RoughnessToBlinnPhongSpecularExponent(0.5)", 6},
                {"plain.x + 10 * plain.y", 0.6 + 2},
                {"squared.x + 10 * squared.y", 0.24 + 0.8},
                {"clamped.y * 1024", 1},
                {"GeometricNormalVariance(x * i.pos.x * 3, 0.5)", 4.5},
                {"NormalFiltering(1, 0.03125, 1)", 0.5},
                {"GeometricNormalFiltering(1, x * i.pos.x, 9, 0.25)", 0.5},
                {"ComputeDiffuseColor(0.8, 0.25).r", 0.6},
                {"ComputeFresnel0(0.8, 0.25, 0.04).r", 0.23},
                {"ReflectivitySpecular(float3(0.1, 0.3, 0.2))", 0.3},
                {"OneMinusReflectivityMetallic(0.25)", 0.72},
                {"BlendNormal(float3(0.1, 0, 0.8), float3(0.2, 0, 0.5)).x", 0.6},
                {"BlendNormalWorldspaceRNM(tilted.xzy, tilted.xzy, y).x", 0.96},
                {"ComputeTriplanarWeights(tilted).x", 0.064 / (0.064 + 0.216)},
                {"dot(float3(xz.y, xy.y, zy.x), float3(1, 10, 100))", 323},
                {"LerpWhiteTo(0.2, 0.25)", 0.8},
                {"ShiftTangent(z, x, 0.75).x", 0.6},
                {"ComputeViewFacingNormal(tilted, x).z", 1},
                {"GetAnisotropicModifiedNormal(x, y, tilted, 3.0 / 7).z", 0.6}},
               concat(unit_vectors, R"(float2 plain, squared, clamped, xz, xy, zy;
ConvertValueAnisotropyToValueTB(0.4, 0.5, plain.x, plain.y);
ConvertAnisotropyToRoughness(0.4, 0.5, squared.x, squared.y);
ConvertAnisotropyToClampRoughness(0.4, 1, clamped.x, clamped.y);
GetTriplanarCoordinate(float3(1, 2, 3), xz, xy, zy);)"));
}

TEST_CASE_FIXTURE(UrpStaging, "the further terms of surfaces are the published ones") {
  const double ggx = 0.09 / std::pow(0.81 * (0.09 - 1) + 1, 2);
  const auto smith = [](double cosine) { return std::sqrt(0.09 + 0.91 * cosine * cosine); };
  const double hammon = std::lerp(1.05 * std::pow(31 / 32.0, 2), 0.6 * 0.66 * 1.3 / 0.8, 0.25) +
                        0.5 * 0.1159 * pi * 0.25;
  check_values(
      {{"D_GGXNoPI(0.9, 0.3)", ggx},
       {"D_GGXAnisoNoPI(0.6, 0, 0.8, 0.5, 0.25)", 1 / (0.125 * std::pow(1.44 + 0.64, 2))},
       {"GetSmithJointGGXPartLambdaV(0.8, 0.3)", smith(0.8)},
       {"GetSmithJointGGXAnisoPartLambdaV(0.6, 0, 0.8, 0.3, 0.9)", smith(0.8)},
       {"V_SmithJointGGXApprox(0.6, 0.8, 0.5)", 0.5 / (0.6 * 0.9 + 0.8 * 0.8)},
       {"DV_SmithJointGGXAniso(sqrt(0.1), 0.3, 0.9, 0.6, 0, 0.8, 0, 0.8, 0.6, 0.3, 0.3)",
        ggx / pi * 0.5 / (0.6 * smith(0.8) + 0.8 * smith(0.6))},
       {"G_CookTorrance(0.5, 0.4, 0.3, 0.6)", 0.5},
       {"V_Kelemen(0.8)", 1 / (4 * 0.64)},
       {"F_Transm_Schlick(0.04, 0.5)", 0.96 * 31 / 32},
       // Head on it is ((n - 1)^2 + k^2) / ((n + 1)^2 + k^2), and with no k it is a dielectric's.
       {"F_FresnelConductor(2, 9, 1).r", 10 / 18.0},
       {"F_FresnelConductor(1.5, 0, 0.4).r / F_FresnelDielectric(1.5, 0.4)", 1},
       {"Lambert() + LambertNoPI()", 1 / pi + 1},
       {"DisneyDiffuse(1, 1, 1, 0.5)", 1 / (1.03571 * pi)},
       {"DiffuseGGXNoPI(0.5, 0.5, 0.5, 0.8, 0.2, 0.25).r", hammon},
       {"DiffuseGGX(0.5, 0.5, 0.5, 0.8, 0.2, 0.25).r", hammon / pi},
       {"D_CharlieNoPI(0.6, 0.5)", 2 * 0.64},
       {"FabricLambertNoPI(0.5) + FabricLambert(1)", 0.75 + 0.5 / pi},
       {"D_KajiyaKay(x, tilted, 4).r", 6 / (2 * pi) * std::pow(0.8, 4)}},
      unit_vectors);
}

TEST_CASE_FIXTURE(UrpStaging, "light falls off, wraps and is occluded as published") {
  check_values({{"DistanceWindowing(4, 1 / 16.0, 1)", 15 / 16.0},
                {"SmoothDistanceWindowing(4, 1 / 16.0, 1)", 225 / 256.0},
                {"DistanceAttenuation(4, float2(1 / 16.0, 0))", 225 / 256.0 / 4},
                {"AngleAttenuation(0.5, 2, -0.5)", 0.5},
                {"AngleAttenuation(z, tilted, float2(2, -1))", 0.36},
                {"ComputeWrappedPowerDiffuseLighting(0.25, 0.5, 2)", 0.25},
                {"ComputeMicroShadowing(0.5, 0.75, 0.5)", 0.625},
                {"GetSpecularOcclusionFromAmbientOcclusion(0.31, 0.5, 0)", 0.4},
                {"GetHorizonOcclusion(tilted, z, x, 0.5)", 0.49},
                {"GTAOMultiBounce(0.5, 1).r", 1.708 / 8 - 4.1534 / 4 + 3.4455 / 2},
                {"ClampNdotV(-1) * 10000", 1},
                {"GetViewReflectedNormal(-tilted, z, cosine).z + cosine", 1.6},
                {"dot(angles.xyz, float3(1, 2, 4))", 0.28 + 2 * 1 + 4 * 0.8}},
               concat(unit_vectors, R"(float cosine; float4 angles;
GetBSDFAngle(tilted, tilted * float3(-1, 1, 1), 0.8, 0.8, angles.x, angles.y, angles.z, angles.w);)"));
}

TEST_CASE_FIXTURE(UrpStaging, "indirect light comes from harmonics and a probe") {
  constexpr double grey = 0.502886;  // #BC, decoded.
  // A metal of reflectance 0.5 and roughness 0.25, seen head on.
  constexpr double mirrored = 0.5 / (1 + 0.0625);
  check_values({{"SHEvalLinearL1(tilted, float3(1, 2, 3), 0, 0).r", 3},
                {"SHEvalLinearL0L1(tilted, terms[0], 0, 0).r", 7},
                {"SHEvalLinearL2(tilted, terms[3], 0, 0, terms[6]).r", 3 * 0.64 + 4 * 0.48 + 0.36},
                {"SampleSH9(terms, tilted).r", 7 + 3 * 0.64 + 4 * 0.48 + 0.36},
                {"(SampleSHPixel(SampleSHVertex(y), y) + EvaluateAmbientProbe(y) + "
                 "EvaluateAmbientProbeSRGB(y)).r",
                 3 * grey},
                {"DecodeHDREnvironment(0.5, float4(8, 2, 0, 1)).r", 1},
                {"UnpackLightmapRGBM(0.5, float4(8, 2, 0, 0)).r", 1},
                {"UnpackLightmapDoubleLDR(0.25, 2).r", 0.5},
                {"DecodeLightmap(0.25, 2).r + SampleLightmap(0.5, y).r", 0.25},
                {"SubtractDirectMainLightFromLightmap(sun, y, baked).r", 0.3},
                {"BoxProjectedCubemapDirection(tilted, x / 2, float4(0, 0, 0, 1), -2, 2).x", 2},
                {"GlossyEnvironmentReflection(y, 0.5, 0.5).r", grey / 2},
                {"CalculateIrradianceFromReflectionProbes(y, 0, 0.5).r", grey},
                {"EnvironmentBRDFSpecular(brdf, 0).r", mirrored},
                {"EnvironmentBRDFClearCoat(brdf, 0.5, 3, 0).r", 1.5 * mirrored},
                {"GlobalIllumination(brdf, 2, 0.5, z, z).r", (2 * 0.1 + grey * mirrored) / 2},
                {"CalculateLightingColor(parts, 0.5).r", 0.5 * (0.2 + 1) + 0.1},
                {"CalculateFinalColor(parts, 1).r", 0.2 + 1 + 0.1},
                {"UniversalFragmentUnlit(at, s).r", 0.4 + 0.1}},
               concat(unit_vectors, R"(float4 terms[7] = (float4[7])0;
terms[0] = terms[3] = float4(1, 2, 3, 4); terms[6].r = 1;
Light sun = GetMainLight(); float3 baked = 0.3; MixRealtimeAndBakedGI(sun, y, baked);
float alpha = 1; BRDFData brdf; InitializeBRDFDataDirect(0.1, 0.5, 0.5, 0.5, 0.5, alpha, brdf);
InputData at = (InputData)0; at.bakedGI = 0.2;
SurfaceData s = (SurfaceData)0; s.albedo = 0.4; s.emission = 0.1;
LightingData parts = CreateLightingData(at, s); parts.mainLightColor = 1;)"),
               "color_space = 'linear'\nambient = '#BCBCBC'\n");
}

TEST_CASE_FIXTURE(UrpStaging,
                  "a coat reflects 4 %, and what is under it looks rougher and duller") {
  // The variances of the two roughnesses add, and are scaled by the coat's index of 1.5.
  const double variance = (2 / 0.0625 - 2 + 2 / 0.6561 - 2) / 1.5;
  check_values({{"coat.specular.r", 0.04},
                {"coat.roughness", 0.81},
                {"base.roughness", std::sqrt(2 / (variance + 2))},
                {"base.specular.r", 1 / 9.0},
                {"CreateClearCoatBRDFData(s, base).roughness", 0.25}},
               R"(float alpha = 1; BRDFData base, coat;
InitializeBRDFData(0.25, 1, 0, 0.5, alpha, base); InitializeBRDFDataClearCoat(1, 0.1, base, coat);
SurfaceData s = (SurfaceData)0; s.clearCoatSmoothness = 0.5;)",
               "", "#define _CLEARCOAT");
}

TEST_CASE_FIXTURE(UrpStaging, "a shadow takes its light's strength away, and fades with distance") {
  // A cube behind the camera stands in the way of both lights.
  constexpr std::string_view scene = R"(
[[light]]
rotation = [0, 0, 0]
shadows = "hard"
shadow_strength = 0.75
shadow_distance = 10
[[light]]
type = "spot"
position = [0, 0, -6]
rotation = [0, 0, 0]
shadows = "hard"
shadow_strength = 0.5
[material.lit]
shader = "Universal Render Pipeline/Lit"
[[object]]
mesh = "cube"
material = "lit"
position = [0, 0, -3]
)";
  const double fade = (81 - 64) / 36.0;  // At 9 from the camera.
  const std::string map =
      "_MainLightShadowmapTexture, sampler_LinearClampCompare, coord, "
      "GetMainLightShadowSamplingData()";
  check_values(
      {{"MainLightRealtimeShadow(coord)", 0.25},
       {"MainLightShadow(GetShadowCoord(GetVertexPositionInputs(i.world)), far, 1, 0)",
        std::lerp(0.25, 1, fade)},
       {"SampleShadowmap(" + map + ", GetMainLightShadowParams())", 0.25},
       {"SampleShadowmapFiltered(" + map + ")", 0},
       {"GetMainLightShadowStrength()", 0.75},
       {"GetMainLightShadowFade(far) + GetShadowFade(0)", fade},
       {"ApplyShadowFade(0.5, far)", std::lerp(0.5, 1, fade)},
       {"MixRealtimeAndBakedShadows(0.2, BakedShadow(CalculateShadowMask((InputData)0), 0), 0.5)",
        0.6},
       {"AdditionalLightRealtimeShadow(0, i.world)", 0.5},
       {"AdditionalLightShadow(0, i.world, 0, 1, 0) + GetAdditionalLightShadowFade(0)", 0.5},
       {"GetAdditionalLightShadowStrength(0) + GetAdditionalLightShadowParams(0).x", 1},
       {"GetAdditionalPerObjectLight(GetPerObjectLightIndex(GetPerObjectLightIndexOffset()), "
        "0).direction.z",
        -1},
       // There are no cookies, and the rasterizer does the bias.
       {"(SampleMainLightCookie(0) * SampleAdditionalLightCookie(0, 0)).r", 1},
       {"ApplyShadowClamping(ApplyShadowBias(far, 1, 1).xyzz).z + ComputeCascadeIndex(0)", 8}},
      "float4 coord = TransformWorldToShadowCoord(i.world); float3 far = {0, 0, 8};", scene,
      "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS\n#pragma multi_compile _ "
      "_ADDITIONAL_LIGHT_SHADOWS");
}

TEST_CASE_FIXTURE(UrpStaging, "a shader that is only a caster draws its shadow, and no colour") {
  folder.write("caster.shader",
               urp_shader(urp_pass("return 0;", R"(Tags { "LightMode" = "ShadowCaster" })")));
  check_values({{"MainLightRealtimeShadow(TransformWorldToShadowCoord(i.world))", 0.25}}, "", R"(
[[light]]
rotation = [0, 0, 0]
shadows = "hard"
shadow_strength = 0.75
[material.caster]
shader = "caster.shader"
[[object]]
mesh = "quad"
material = "caster"
position = [0, 0, -0.25]
)",
               "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS");
}

TEST_CASE_FIXTURE(UrpStaging, "sheen is masked, and GGX is sampled, as published") {
  // Estevez and Kulla's fit, for a roughness of 1.
  const auto fit = [](double x) {
    return 21.5473 / (1 + 3.82987 * std::pow(x, 0.19823)) - 1.9776 * x - 4.32054;
  };
  const double masking = std::exp(fit(0.25)) + std::exp(2 * fit(0.5) - fit(0.2));
  // With a roughness of 0.5, this share of the facets leans by a tangent of 0.5 or less.
  const double facet = 2 / std::sqrt(5), mirrored = 0.6;
  const double visibility = 0.5 / (mirrored + std::sqrt(0.25 + 0.75 * mirrored * mirrored));
  check_values({{"V_Charlie(0.25, 0.8, 1)", 1 / ((1 + masking) * 4 * 0.25 * 0.8)},
                {"nh", facet},
                {"l.x", 0.8},
                {"nl", mirrored},
                {"weight", 4 * visibility * mirrored},
                {"anisotropy", 0.5},
                {"ComputeGrainNormal(x, tilted).z + ComputeGrainNormal(x, tilted).x", 0.8},
                {"GetOrthoBasisViewNormal(tilted, z, 0.8)[0].x", 1},
                {"GetOrthoBasisViewNormal(tilted, z, 0.8)[1].y", 1}},
               concat(unit_vectors, R"(float3 l; float nl, nh, vh, weight, anisotropy;
SampleGGXDir(float2(0.5, 0), z, k_identity3x3, 0.5, l, nl, nh, vh);
ImportanceSampleGGX(float2(0.5, 0), z, k_identity3x3, 0.5, 1, l, vh, nl, weight);
ConvertRoughnessToAnisotropy(0.3, 0.1, anisotropy);)"));
}

TEST_CASE_FIXTURE(UrpStaging, "the parts of fog") {
  check_values({{"IsFogEnabled()", 1},
                {"ComputeFogIntensity(ComputeFogFactorZ0ToFar(3))", 0.75},
                {"MixFogColor(1, 0.2, 0.75).r", 0.8}},
               "", "[fog]\nstart = 1\nend = 9", "#pragma multi_compile_fog");
}

TEST_CASE_FIXTURE(UrpStaging, "light in a medium follows the published laws") {
  const double henyey_greenstein = 0.75 / (4 * pi * std::pow(1.25 - 0.6, 1.5));
  check_values(
      {{"TransmittanceFromOpticalDepth(OpticalDepthHomogeneousMedium(0.5, 4))", std::exp(-2)},
       {"OpticalDepthFromOpacity(OpacityFromOpticalDepth(0.7))", 0.7},
       {"TransmittanceHomogeneousMedium(0.5, 4)", std::exp(-2)},
       {"TransmittanceIntegralHomogeneousMedium(0.5, 4)", 2 - 2 * std::exp(-2)},
       {"IsotropicPhaseFunction()", 1 / (4 * pi)},
       {"RayleighPhaseFunction(0.6)", 3 * 1.36 / (16 * pi)},
       {"HenyeyGreensteinPhaseFunction(0.5, 0.6)", henyey_greenstein},
       {"CornetteShanksPhaseFunction(0.5, 0.6)", henyey_greenstein * 1.5 * 1.36 / 2.25}},
      "", "", from_core("VolumeRendering"));
}

TEST_CASE_FIXTURE(UrpStaging,
                  "sampling, surface gradients and further helpers give known answers") {
  check_values(
      {{"dot(Hammersley2d(6, 8), float2(1, 10))", 0.75 + 3.75},
       {"Golden2dSeq(1, 4).y", 1 / std::numbers::phi},
       {"SampleDiskUniform(0.25, 0.25).y", 0.5},
       {"SampleSphereUniform(0.9, 0.5).x", -0.6},
       {"SampleHemisphereUniform(0.2, 0).x + SampleConeUniform(0.5, 0, 0.6).x", 1.2},
       {"SampleHemisphereCosine(0.36, 0).z + SampleHemisphereCosine(0.5, 0, z).z",
        0.8 + std::sqrt(0.5)},
       {"SurfaceGradientResolveNormal(z, SurfaceGradientFromPerturbedNormal(z, tilted)).x", 0.6},
       {"SurfaceGradientFromTangentSpaceNormalAndFromTBN(tilted, y, x).y", -0.75},
       {"ConvertTangentSpaceNormalToHeightMapGradient(0.6, 1.25, 2).x", -1.5},
       {"LinearToPQ(1).r", 0.508078},  // 100 nits.
       {"PQToLinear(0.508078).r", 1},
       {"FastTonemapPerChannelInvert(FastTonemapPerChannel(3.0) / 3)", 1 / 3.0},
       {"mul(RotationFromAxisAngle(z, 0.6, 0.8), x).y", 0.6},
       {"IntersectRayAABBSimple(0, tilted, -1, 2)", 2.5},
       {"IntersectRaySphereSimple(0.6 * x, z, 1)", 0.8},
       {"DistancePointBox(float3(4, 5, 0), -1, 1)", 5},
       {"CullTriangleBackFace(0, x, y, 0, z, 1) + 2 * CullTriangleBackFace(0, x, y, 0, -z, 1)", 2},
       {"CullTriangleFrustum(x, y, z, 0, planes, 1) + 2 * CullTriangleFrustum(x, y, z, 0, planes, "
        "2)",
        2}},
      concat(unit_vectors, "float4 planes[6] = (float4[6])0; planes[1] = float4(x, -2);"), "",
      from_core("NormalSurfaceGradient") + from_core("GeometricTools"));
}

TEST_CASE("no lighting function goes untested") {
  std::string tests;
  for (const char* name : {"urp_library_test.cpp", "urp_lighting_test.cpp"})
    tests += read_file(source_folder() / "tests/pipelines" / name, {});
  const auto is_about_light = [](std::string_view name) {
    return std::ranges::any_of(
        std::array{"Light", "BRDF", "BSDF", "Illumination", "Material", "Shadows", "Fog", "Volume"},
        [&](const char* word) { return contains(name, word); });
  };
  size_t count = 0;
  for (const compiler::BuiltInFile& file : pipelines::built_in_files()) {
    if (!file.name.ends_with(".hlsl") || !is_about_light(file.name)) continue;
    std::istringstream lines{std::string(file.text)};
    for (std::string line; std::getline(lines, line);) {
      // A definition starts its line, as `type Name(`.
      const size_t space = line.find(' '), bracket = line.find('(');
      if (bracket == std::string::npos || space > bracket || line.rfind(' ', bracket) != space ||
          line[0] == '#' || space == 0 || line[space + 1] < 'A' || line[space + 1] > 'Z')
        continue;
      const std::string call = line.substr(space + 1, bracket - space);
      INFO(call);
      CHECK(contains(tests, call));
      ++count;
    }
  }
  CHECK(count > 150);
}

}  // namespace
}  // namespace undula::test
