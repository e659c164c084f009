// What nearly every URP shader includes: positions, the camera, the screen, alpha and fog.
#ifndef UNIVERSAL_PIPELINE_CORE_INCLUDED
#define UNIVERSAL_PIPELINE_CORE_INCLUDED
#include "UndulaSrp/Packing.hlsl"
#include "UndulaSrp/GlobalSamplers.hlsl"
#include "UndulaUrp/Input.hlsl"

#define SHADER_HINT_NICE_QUALITY 1
#define SHADER_QUALITY_HIGH
#define BUMP_SCALE_NOT_SUPPORTED 0

struct VertexPositionInputs {
    float3 positionWS, positionVS;
    float4 positionCS, positionNDC;
};
struct VertexNormalInputs { float3 tangentWS, bitangentWS, normalWS; };

float4 ComputeScreenPos(float4 clip) { return float4((float2(clip.x, clip.y * _ProjectionParams.x) + clip.w) * 0.5, clip.zw); }

VertexPositionInputs GetVertexPositionInputs(float3 position) {
    float3 world = TransformObjectToWorld(position);
    float4 clip = TransformWorldToHClip(world);
    VertexPositionInputs inputs = {world, TransformWorldToView(world), clip, ComputeScreenPos(clip)};
    return inputs;
}
VertexNormalInputs GetVertexNormalInputs(float3 normal) {
    VertexNormalInputs inputs = {float3(1, 0, 0), float3(0, 1, 0), TransformObjectToWorldNormal(normal)};
    return inputs;
}
VertexNormalInputs GetVertexNormalInputs(float3 normal, float4 tangent) {
    float3x3 frame = CreateTangentToWorld(TransformObjectToWorldNormal(normal), TransformObjectToWorldDir(tangent.xyz), tangent.w);
    VertexNormalInputs inputs = {frame[0], frame[1], frame[2]};
    return inputs;
}
float3 NormalizeNormalPerVertex(float3 normal) { return normalize(normal); }
float3 NormalizeNormalPerPixel(float3 normal) { return normalize(normal); }

// The camera. An orthographic one is seen in the same direction from everywhere.
bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return -UNITY_MATRIX_V[2].xyz; }
float3 GetWorldSpaceViewDir(float3 world) { return IsPerspectiveProjection() ? _WorldSpaceCameraPos - world : -GetViewForwardDir(); }
float3 GetWorldSpaceNormalizeViewDir(float3 world) { return normalize(GetWorldSpaceViewDir(world)); }
float3 GetObjectSpaceNormalizeViewDir(float3 position) {
    return TransformWorldToObjectDir(GetWorldSpaceViewDir(TransformObjectToWorld(position)));
}
void GetLeftHandedViewSpaceMatrices(out float4x4 view, out float4x4 projection) {
    view = UNITY_MATRIX_V;
    view[2] = -view[2];
    projection = UNITY_MATRIX_P;
    projection._13_23_33_43 = -projection._13_23_33_43;
}
// For an orthographic camera.
float LinearDepthToEyeDepth(float stored) {
    return lerp(_ProjectionParams.y, _ProjectionParams.z, abs(stored + UNITY_RAW_FAR_CLIP_VALUE - 1));
}

// The screen.
float4 GetScaledScreenParams() { return _ScaledScreenParams; }
void TransformScreenUV(inout float2 place, float height) {
#if UNITY_UV_STARTS_AT_TOP
    if (_ProjectionParams.x > 0) place.y = height - place.y;
#endif
}
void TransformScreenUV(inout float2 pixel) { TransformScreenUV(pixel, _ScaledScreenParams.y); }
void TransformNormalizedScreenUV(inout float2 uv) { TransformScreenUV(uv, 1); }
float2 GetNormalizedScreenSpaceUV(float2 pixel) {
    TransformScreenUV(pixel);
    return pixel / _ScaledScreenParams.xy;
}
float2 GetNormalizedScreenSpaceUV(float4 pixel) { return GetNormalizedScreenSpaceUV(pixel.xy); }
// No part of it is drawn coarser than another.
float2 FoveatedRemapLinearToNonUniform(float2 uv) { return uv; }
float2 FoveatedRemapNonUniformToLinear(float2 uv) { return uv; }

// Alpha.
static const float kSurfaceTypeOpaque = 0, kSurfaceTypeTransparent = 1;
bool IsSurfaceTypeOpaque(float type) { return type == kSurfaceTypeOpaque; }
bool IsSurfaceTypeTransparent(float type) { return type == kSurfaceTypeTransparent; }
bool IsAlphaToMaskAvailable() { return false; }
bool IsAlphaDiscardEnabled() {
#ifdef _ALPHATEST_ON
    return true;
#else
    return false;
#endif
}
float AlphaClip(float alpha, float cutoff) {
    clip(alpha - cutoff);
    return alpha;
}
float AlphaDiscard(float alpha, float cutoff, float offset = 0) {
    if (IsAlphaDiscardEnabled()) clip(alpha - cutoff + offset);
    return alpha;
}
float OutputAlpha(float alpha, bool isTransparent = false) { return isTransparent ? alpha : 1; }
float3 AlphaModulate(float3 albedo, float alpha) {
#ifdef _ALPHAMODULATE_ON
    return lerp(1, albedo, alpha);
#else
    return albedo;
#endif
}
float3 AlphaPremultiply(float3 albedo, float alpha) {
#ifdef _ALPHAPREMULTIPLY_ON
    return albedo * alpha;
#else
    return albedo;
#endif
}

// Rendering layers, a bit for each.
uint GetMeshRenderingLayer() { return UNDULA_MESH_LAYERS; }
uint GetMeshRenderingLightLayer() { return UNDULA_MESH_LAYERS & 0xFFu; }
float EncodeMeshRenderingLayer(uint layers = UNDULA_MESH_LAYERS) { return PackShort(layers); }
uint DecodeMeshRenderingLayer(float packed) { return UnpackShort(packed); }
#define DEFAULT_LIGHT_LAYERS 0xFF

#include "UndulaUrp/Fog.hlsl"
#endif
