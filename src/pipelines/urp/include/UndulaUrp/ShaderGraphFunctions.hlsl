// What code from Shader Graph and from Amplify asks of the pipeline.
#ifndef UNITY_GRAPHFUNCTIONS_LW_INCLUDED
#define UNITY_GRAPHFUNCTIONS_LW_INCLUDED
#include "UndulaUrp/Lighting.hlsl"

// Generated code often declares these textures itself, unless it has asked for them.
#ifdef REQUIRE_DEPTH_TEXTURE
#include "UndulaUrp/DeclareDepthTexture.hlsl"
float shadergraph_LWSampleSceneDepth(float2 uv) { return SampleSceneDepth(uv); }
#else
float shadergraph_LWSampleSceneDepth(float2 uv) { return 0; }
#endif
#ifdef REQUIRE_OPAQUE_TEXTURE
#include "UndulaUrp/DeclareOpaqueTexture.hlsl"
float3 shadergraph_LWSampleSceneColor(float2 uv) { return SampleSceneColor(uv); }
#else
float3 shadergraph_LWSampleSceneColor(float2 uv) { return 0; }
#endif
#ifdef REQUIRE_NORMAL_TEXTURE
#include "UndulaUrp/DeclareNormalsTexture.hlsl"
float3 shadergraph_LWSampleSceneNormals(float2 uv) { return SampleSceneNormals(uv); }
#else
float3 shadergraph_LWSampleSceneNormals(float2 uv) { return 0; }
#endif

float3 shadergraph_LWReflectionProbe(float3 toEye, float3 normal, float level) {
    return DecodeHDREnvironment(unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, reflect(-toEye, normal), level), unity_SpecCube0_HDR);
}
// `density` is the fog's share of the colour.
void shadergraph_LWFog(float3 position, out float4 color, out float density) {
    color = unity_FogColor;
    density = IsFogEnabled() ? 1 - ComputeFogIntensity(InitializeInputDataFog(float4(TransformObjectToWorld(position), 1), 0)) : 0;
}

#define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) shadergraph_LWSampleSceneDepth(uv)
#define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) shadergraph_LWSampleSceneColor(uv)
#define SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv) shadergraph_LWSampleSceneNormals(uv)
#define SHADERGRAPH_BAKED_GI(world, normal, ...) SampleSH(normal)
#define SHADERGRAPH_REFLECTION_PROBE(toEye, normal, level) shadergraph_LWReflectionProbe(toEye, normal, level)
#define SHADERGRAPH_FOG(position, color, density) shadergraph_LWFog(position, color, density)
#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (-_MainLightPosition.xyz)
#define SHADERGRAPH_OBJECT_POSITION UNITY_MATRIX_M._m03_m13_m23
#define SHADERGRAPH_RENDERER_BOUNDS_MIN unity_RendererBounds_Min.xyz
#define SHADERGRAPH_RENDERER_BOUNDS_MAX unity_RendererBounds_Max.xyz

bool IsGammaSpace() {
#ifdef UNITY_COLORSPACE_GAMMA
    return true;
#else
    return false;
#endif
}

// Type 0 blends between keys and 1 steps. A colour's time is in w, and an alpha's in y.
struct Gradient {
    int type, colorsLength, alphasLength;
    float4 colors[8];
    float2 alphas[8];
};
Gradient NewGradient(int type, int colorCount, int alphaCount, float4 c0, float4 c1, float4 c2, float4 c3, float4 c4, float4 c5,
                     float4 c6, float4 c7, float2 a0, float2 a1, float2 a2, float2 a3, float2 a4, float2 a5, float2 a6, float2 a7) {
    Gradient gradient = {type, colorCount, alphaCount, c0, c1, c2, c3, c4, c5, c6, c7, a0, a1, a2, a3, a4, a5, a6, a7};
    return gradient;
}

#endif
