// What sprite shaders declare in the pass that the forward renderer draws.
#pragma once
#include "UndulaUrp/Debugging.hlsl"

struct SurfaceData2D { float3 albedo; float alpha; float4 mask; float3 normalTS; };
struct InputData2D { float2 uv, lightingUV; };

void InitializeSurfaceData(float3 albedo, float alpha, float4 mask, float3 normal, out SurfaceData2D s) {
    SurfaceData2D given = {albedo, alpha, mask, normal};
    s = given;
}
void InitializeSurfaceData(float3 albedo, float alpha, float4 mask, out SurfaceData2D s) { InitializeSurfaceData(albedo, alpha, mask, float3(0, 0, 1), s); }
void InitializeSurfaceData(float3 albedo, float alpha, out SurfaceData2D s) { InitializeSurfaceData(albedo, alpha, 1, s); }
void InitializeInputData(float2 uv, float2 screen, out InputData2D at) { at.uv = uv, at.lightingUV = screen; }
void InitializeInputData(float2 uv, out InputData2D at) { InitializeInputData(uv, 0, at); }

// No sprite is skinned.
float3 UnityFlipSprite(float3 position, float2 flip) { return float3(position.xy * flip, position.z); }
void SetUpSpriteInstanceProperties() {}
#define UNITY_SKINNED_VERTEX_INPUTS
#define UNITY_SKINNED_VERTEX_COMPUTE(input)
#define SETUP_DEBUG_DATA_2D(...)
#define SETUP_DEBUG_TEXTURE_DATA_2D(...)
