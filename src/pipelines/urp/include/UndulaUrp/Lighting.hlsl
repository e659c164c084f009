// URP's lighting models, each with all of a scene's lights in one pass.
#ifndef UNIVERSAL_LIGHTING_INCLUDED
#define UNIVERSAL_LIGHTING_INCLUDED
#include "UndulaUrp/Debugging.hlsl"
#include "UndulaUrp/GlobalIllumination.hlsl"

#ifdef LIGHTMAP_ON
#define DECLARE_LIGHTMAP_OR_SH(lightmapUv, harmonics, n) float2 lightmapUv : TEXCOORD##n
#define OUTPUT_LIGHTMAP_UV(uv, tiling, result) result.xy = uv.xy * tiling.xy + tiling.zw;
#define OUTPUT_SH(normal, result)
#else
#define DECLARE_LIGHTMAP_OR_SH(lightmapUv, harmonics, n) float3 harmonics : TEXCOORD##n
#define OUTPUT_LIGHTMAP_UV(uv, tiling, result)
#define OUTPUT_SH(normal, result) result.xyz = SampleSHVertex(normal)
#endif
// URP 15 and 16 give this four arguments, and 17 five.
#define OUTPUT_SH4(world, normal, toEye, ...) UNDULA_OUTPUT_SH(normal, __VA_ARGS__, 0)
#define UNDULA_OUTPUT_SH(normal, result, ...) OUTPUT_SH(normal, result)

#ifdef _ADDITIONAL_LIGHTS
#define UNDULA_PIXEL_LIGHT_COUNT UNDULA_ADDITIONAL_LIGHT_COUNT
#else
#define UNDULA_PIXEL_LIGHT_COUNT 0
#endif

// The light, dark if it shares no rendering layer with the object.
Light undula_OnLayers(Light light) {
#ifdef _LIGHT_LAYERS
    if (!IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer())) light.distanceAttenuation = 0;
#endif
    return light;
}

float3 undula_Arriving(Light light) { return light.color * (light.distanceAttenuation * light.shadowAttenuation); }

float3 LightingLambert(float3 color, float3 toLight, float3 normal) { return color * saturate(dot(normal, toLight)); }
float3 LightingSpecular(float3 color, float3 toLight, float3 normal, float3 toEye, float4 specular, float power) {
    return color * specular.rgb * pow(saturate(dot(normal, SafeNormalize(toLight + toEye))), power);
}

float3 LightingPhysicallyBased(BRDFData brdf, BRDFData coat, float3 color, float3 toLight, float attenuation, float3 normal,
                               float3 toEye, float coatMask, bool highlightsOff) {
    if (attenuation == 0) return 0;
    float3 reflectance = DirectBRDF(brdf, normal, toLight, toEye, highlightsOff);
#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    if (!highlightsOff) {
        reflectance *= 1 - coatMask * lerp(kDielectricSpec.r, 1, Pow4(1 - saturate(dot(normal, toEye))));
        reflectance += coatMask * kDielectricSpec.r * DirectBRDFSpecular(coat, normal, toLight, toEye);
    }
#endif
    return reflectance * color * (attenuation * saturate(dot(normal, toLight)));
}
float3 LightingPhysicallyBased(BRDFData brdf, BRDFData coat, Light light, float3 normal, float3 toEye, float coatMask, bool highlightsOff) {
    return LightingPhysicallyBased(brdf, coat, light.color, light.direction, light.distanceAttenuation * light.shadowAttenuation,
                                   normal, toEye, coatMask, highlightsOff);
}
float3 LightingPhysicallyBased(BRDFData brdf, Light light, float3 normal, float3 toEye, bool highlightsOff = UNDULA_HIGHLIGHTS_OFF) {
    return LightingPhysicallyBased(brdf, brdf, light, normal, toEye, 0, highlightsOff);
}
float3 LightingPhysicallyBased(BRDFData brdf, float3 color, float3 toLight, float attenuation, float3 normal, float3 toEye,
                               bool highlightsOff = UNDULA_HIGHLIGHTS_OFF) {
    return LightingPhysicallyBased(brdf, brdf, color, toLight, attenuation, normal, toEye, 0, highlightsOff);
}

float3 VertexLighting(float3 world, float3 normal) {
    float3 sum = 0;
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    LIGHT_LOOP_BEGIN(UNDULA_ADDITIONAL_LIGHT_COUNT)
        Light light = undula_OnLayers(GetAdditionalLight(lightIndex, world));
        sum += LightingLambert(undula_Arriving(light), light.direction, normal);
    LIGHT_LOOP_END
#endif
    return sum;
}

struct LightingData { float3 giColor, mainLightColor, additionalLightsColor, vertexLightingColor, emissionColor; };

LightingData CreateLightingData(InputData at, SurfaceData s) {
    LightingData parts = (LightingData)0;
    parts.giColor = at.bakedGI;
    parts.emissionColor = s.emission;
    return parts;
}
float3 CalculateLightingColor(LightingData parts, float3 albedo) {
    return (parts.giColor + parts.mainLightColor + parts.additionalLightsColor + parts.vertexLightingColor) * albedo + parts.emissionColor;
}
float4 CalculateFinalColor(LightingData parts, float alpha) { return float4(CalculateLightingColor(parts, 1), alpha); }
float4 CalculateFinalColor(LightingData parts, float3 albedo, float alpha, float fog) {
    return float4(MixFog(CalculateLightingColor(parts, albedo), fog), alpha);
}

float4 UniversalFragmentPBR(InputData at, SurfaceData s) {
    BRDFData brdf;
    InitializeBRDFData(s, brdf);
    BRDFData coat = CreateClearCoatBRDFData(s, brdf);
    float3 normal = at.normalWS, toEye = at.viewDirectionWS;
    float3 color = s.emission + GlobalIllumination(brdf, coat, s.clearCoatMask, at.bakedGI, min(s.occlusion, 1), normal, toEye);
    color += LightingPhysicallyBased(brdf, coat, undula_OnLayers(GetMainLight(at.shadowCoord, at.positionWS, 1)), normal, toEye,
                                     s.clearCoatMask, UNDULA_HIGHLIGHTS_OFF);
    UNITY_UNROLL LIGHT_LOOP_BEGIN(UNDULA_PIXEL_LIGHT_COUNT)
        color += LightingPhysicallyBased(brdf, coat, undula_OnLayers(GetAdditionalLight(lightIndex, at.positionWS, 1)), normal, toEye,
                                         s.clearCoatMask, UNDULA_HIGHLIGHTS_OFF);
    LIGHT_LOOP_END
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    color += at.vertexLighting * brdf.diffuse;
#endif
    return float4(color, s.alpha);
}
float4 UniversalFragmentPBR(InputData at, float3 albedo, float metallic, float3 specular, float smoothness, float occlusion,
                            float3 emission, float alpha) {
    SurfaceData s = {albedo, specular, metallic, smoothness, float3(0, 0, 1), emission, occlusion, alpha, 0, 1};
    return UniversalFragmentPBR(at, s);
}

#define LightweightFragmentPBR UniversalFragmentPBR

// Smoothness from 0 to 1 stands for powers from 2 to 2048.
float3 CalculateBlinnPhong(Light light, InputData at, SurfaceData s) {
    float3 color = LightingLambert(undula_Arriving(light), light.direction, at.normalWS) * AlphaPremultiply(s.albedo, s.alpha);
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
    color += LightingSpecular(undula_Arriving(light), light.direction, at.normalWS, at.viewDirectionWS, float4(s.specular, 1),
                              exp2(10 * s.smoothness + 1));
#endif
    return color;
}
float4 UniversalFragmentBlinnPhong(InputData at, SurfaceData s) {
    float3 color = s.emission + at.bakedGI * s.albedo + CalculateBlinnPhong(undula_OnLayers(GetMainLight(at.shadowCoord, at.positionWS, 1)), at, s);
    UNITY_UNROLL LIGHT_LOOP_BEGIN(UNDULA_PIXEL_LIGHT_COUNT)
        color += CalculateBlinnPhong(undula_OnLayers(GetAdditionalLight(lightIndex, at.positionWS, 1)), at, s);
    LIGHT_LOOP_END
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    color += at.vertexLighting * s.albedo;
#endif
    return float4(color, s.alpha);
}
float4 UniversalFragmentBlinnPhong(InputData at, float3 albedo, float4 specular, float smoothness, float3 emission, float alpha,
                                   float3 normalTS) {
    SurfaceData s = {albedo, specular.rgb, 0, smoothness, normalTS, emission, 1, alpha, 0, 1};
    return UniversalFragmentBlinnPhong(at, s);
}
// Up to URP 11 this took the power itself.
float4 UniversalFragmentBlinnPhong(InputData at, float3 albedo, float4 specular, float power, float3 emission, float alpha) {
    return UniversalFragmentBlinnPhong(at, albedo, specular, (log2(power) - 1) / 10, emission, alpha, float3(0, 0, 1));
}

float4 UniversalFragmentBakedLit(InputData at, float3 albedo, float alpha, float3 normalTS) {
    return float4(MixFog(at.bakedGI * albedo, at.fogCoord), alpha);
}
float4 UniversalFragmentBakedLit(InputData at, SurfaceData s) { return UniversalFragmentBakedLit(at, s.albedo, s.alpha, s.normalTS); }

float4 UniversalFragmentUnlit(InputData at, float3 color, float alpha) { return float4(color, alpha); }
float4 UniversalFragmentUnlit(InputData at, SurfaceData s) { return float4(s.albedo + s.emission, s.alpha); }

#endif
