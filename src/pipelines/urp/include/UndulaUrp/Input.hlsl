// What the pipeline gives to shaders: its lights above all.
//
// The pipeline defines UNDULA_ADDITIONAL_LIGHTS(EACH) as EACH(index, type) for every light but the
// main one, and binds each light's variables by the index that their names end in.
#ifndef UNIVERSAL_INPUT_INCLUDED
#define UNIVERSAL_INPUT_INCLUDED
#include "UndulaUrp/UnityInput.hlsl"
#include "UndulaUrp/Instancing.hlsl"
#include "UndulaSrp/SpaceTransforms.hlsl"

#ifndef UNDULA_ADDITIONAL_LIGHTS
#define UNDULA_ADDITIONAL_LIGHTS(EACH)
#define UNDULA_ADDITIONAL_LIGHT_COUNT 0
#define UNDULA_ADDITIONAL_LAYERS
#define UNDULA_MAIN_LAYERS UINT_MAX
#endif
#define MAX_VISIBLE_LIGHTS (UNDULA_ADDITIONAL_LIGHT_COUNT + 1)
#define USE_STRUCTURED_BUFFER_FOR_LIGHT_DATA 0
#define USE_FORWARD_PLUS 0
#define USE_CLUSTER_LIGHT_LOOP 0
#define USE_CLUSTERED_LIGHTING 0

struct InputData {
    float3 positionWS;
    float4 positionCS;
    float3 normalWS, viewDirectionWS;
    float4 shadowCoord;
    float fogCoord;
    float3 vertexLighting, bakedGI;
    float2 normalizedScreenSpaceUV;
    float4 shadowMask;
    float3x3 tangentToWorld;
#ifdef DEBUG_DISPLAY
    float2 dynamicLightmapUV, staticLightmapUV;
    float3 vertexSH;
    float4 probeOcclusion;
#endif
};

float4 _MainLightPosition, _MainLightColor;

#define UNDULA_DECLARE_LIGHT(index, type) \
    float4 undula_LightPosition_##index, undula_LightColor_##index, undula_LightRange_##index; \
    float4x4 undula_WorldToLight_##index; \
    float undula_SpotAngle_##index, undula_InnerSpotAngle_##index;
UNDULA_ADDITIONAL_LIGHTS(UNDULA_DECLARE_LIGHT)

// x is one over the range squared. z and w take the cosine from the axis to 0 at the cone's edge
// and 1 at the inner cone's. With no inner angle, that is 23/32 as wide, as Unity makes it.
float4 undula_DirectionalFalloff(float perRange, float outer, float inner) { return float4(0, 1, 0, 1); }
float4 undula_PointFalloff(float perRange, float outer, float inner) { return float4(perRange * perRange, 25 / 9.0, 0, 1); }
float4 undula_SpotFalloff(float perRange, float outer, float inner) {
    float edge = radians(outer / 2), core = inner >= 0 ? radians(inner / 2) : atan(tan(edge) * 23 / 32);
    float scale = 1 / max(cos(core) - cos(edge), 0.001);
    return float4(undula_PointFalloff(perRange, 0, 0).xy, scale, -cos(edge) * scale);
}

#define UNDULA_POSITION(index, type) undula_LightPosition_##index,
#define UNDULA_COLOR(index, type) undula_LightColor_##index,
#define UNDULA_FALLOFF(index, type) \
    undula_##type##Falloff(undula_LightRange_##index.w, undula_SpotAngle_##index, undula_InnerSpotAngle_##index),
#define UNDULA_AXIS(index, type) float4(-normalize(undula_WorldToLight_##index[2].xyz), 0),
// Each ends with a light that gives nothing, since an array cannot be empty.
static const float4 _AdditionalLightsPosition[] = {UNDULA_ADDITIONAL_LIGHTS(UNDULA_POSITION) float4(0, 0, 1, 0)};
static const float4 _AdditionalLightsColor[] = {UNDULA_ADDITIONAL_LIGHTS(UNDULA_COLOR) float4(0, 0, 0, 0)};
static const float4 _AdditionalLightsAttenuation[] = {UNDULA_ADDITIONAL_LIGHTS(UNDULA_FALLOFF) float4(0, 1, 0, 1)};
static const float4 _AdditionalLightsSpotDir[] = {UNDULA_ADDITIONAL_LIGHTS(UNDULA_AXIS) float4(0, 0, 1, 0)};
static const float4 _AdditionalLightsCount = float4(UNDULA_ADDITIONAL_LIGHT_COUNT, 0, 0, 0);

// Every object has every light, which is black if its culling mask leaves the object out. But the
// main light keeps its colour, and z says whether it reaches. Nothing is baked or occluded.
#ifdef UNDULA_MAIN_LIGHT_MASKED
static const float4 unity_LightData = float4(0, UNDULA_ADDITIONAL_LIGHT_COUNT, 0, 0);
#else
static const float4 unity_LightData = float4(0, UNDULA_ADDITIONAL_LIGHT_COUNT, 1, 0);
#endif
static const float4 unity_LightIndices[2] = {0, 1, 2, 3, 4, 5, 6, 7};
static const uint _MainLightLayerMask = UNDULA_MAIN_LAYERS;
static const uint _AdditionalLightsLayerMasks[] = {UNDULA_ADDITIONAL_LAYERS 0u};
static const float4 _MainLightOcclusionProbes = 0, _SubtractiveShadowColor = 0, _AmbientOcclusionParam = 0;
static const float4 _AdditionalLightsOcclusionProbes[MAX_VISIBLE_LIGHTS];
static const float _AlphaToMaskAvailable = 0;
#define _GlossyEnvironmentColor unity_IndirectSpecColor
#define _GlossyEnvironmentCubeMap unity_SpecCube0
#define sampler_GlossyEnvironmentCubeMap samplerunity_SpecCube0
#define _GlossyEnvironmentCubeMap_HDR unity_SpecCube0_HDR

#endif
