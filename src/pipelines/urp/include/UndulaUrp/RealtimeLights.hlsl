// The main light and the additional ones, as they reach a point.
#ifndef UNIVERSAL_REALTIME_LIGHTS_INCLUDED
#define UNIVERSAL_REALTIME_LIGHTS_INCLUDED
#include "UndulaUrp/AmbientOcclusion.hlsl"
#include "UndulaUrp/Shadows.hlsl"

struct Light {
    float3 direction, color;
    float distanceAttenuation, shadowAttenuation;
    uint layerMask;
};

// Forward+ shaders loop with these too, and get the same lights.
#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0; lightIndex < count; ++lightIndex) {
#define LIGHT_LOOP_END }
#define URP_FP_DIRECTIONAL_LIGHTS_COUNT 0u
#define FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK
#define CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK

// saturate(1 - (d / range)^4)^2 / d^2
float DistanceAttenuation(float squared, float2 falloff) { return Sq(saturate(1 - Sq(squared * falloff.x))) / squared; }
float AngleAttenuation(float3 axis, float3 toLight, float2 falloff) { return Sq(saturate(dot(axis, toLight) * falloff.x + falloff.y)); }

Light GetMainLight() {
    Light light = {_MainLightPosition.xyz, _MainLightColor.rgb, unity_LightData.z, 1, _MainLightLayerMask};
    return light;
}
Light GetMainLight(float4 shadowCoord) {
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightRealtimeShadow(shadowCoord);
    return light;
}
Light GetMainLight(float4 shadowCoord, float3 world, float4 baked) {
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightShadow(shadowCoord, world, baked, 0);
    return light;
}
Light GetMainLight(InputData at, float4 baked, AmbientOcclusionFactor occlusion) { return GetMainLight(at.shadowCoord, at.positionWS, baked); }

int GetAdditionalLightsCount() { return UNDULA_ADDITIONAL_LIGHT_COUNT; }
uint GetPerObjectLightIndexOffset() { return 0; }
int GetPerObjectLightIndex(uint index) { return index; }

Light GetAdditionalPerObjectLight(int index, float3 world) {
    float4 source = _AdditionalLightsPosition[index], falloff = _AdditionalLightsAttenuation[index];
    float3 offset = source.xyz - world * source.w;
    float squared = max(dot(offset, offset), HALF_MIN);
    float3 toLight = offset * rsqrt(squared);
    float share = DistanceAttenuation(squared, falloff.xy) * AngleAttenuation(_AdditionalLightsSpotDir[index].xyz, toLight, falloff.zw);
    Light light = {toLight, _AdditionalLightsColor[index].rgb, share, 1, _AdditionalLightsLayerMasks[index]};
    return light;
}
// As in URP, only the forms that take a shadow mask have a shadow.
Light GetAdditionalLight(uint index, float3 world) { return GetAdditionalPerObjectLight(index, world); }
Light GetAdditionalLight(uint index, float3 world, float4 baked) {
    Light light = GetAdditionalPerObjectLight(index, world);
    light.shadowAttenuation = AdditionalLightShadow(index, world, light.direction, baked, 0);
    return light;
}
Light GetAdditionalLight(uint index, InputData at, float4 baked, AmbientOcclusionFactor occlusion) {
    return GetAdditionalLight(index, at.positionWS, baked);
}

float4 CalculateShadowMask(InputData at) { return 1; }
float3 SampleMainLightCookie(float3 world) { return 1; }
float3 SampleAdditionalLightCookie(int index, float3 world) { return 1; }

#endif
