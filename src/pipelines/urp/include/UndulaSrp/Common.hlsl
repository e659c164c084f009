// What every shader of a scriptable pipeline starts with.
#ifndef UNITY_COMMON_INCLUDED
#define UNITY_COMMON_INCLUDED
#include "UndulaPlatform.cginc"

// `real` is half on phones and float on desktops.
#define HAS_HALF 0
#define REAL_IS_HALF 0
#define real float
#define real2 float2
#define real3 float3
#define real4 float4
#define real2x2 float2x2
#define real2x3 float2x3
#define real2x4 float2x4
#define real3x2 float3x2
#define real3x3 float3x3
#define real3x4 float3x4
#define real4x3 float4x3
#define real4x4 float4x4

#ifndef SHADER_LIBRARY_VERSION_MAJOR
#define SHADER_LIBRARY_VERSION_MAJOR 14
#endif
#define SHADER_LIBRARY_VERSION_MINOR 0
#define UNDULA_AFTER_VERSION(major, minor) ((SHADER_LIBRARY_VERSION_MAJOR - (major)) * 100 - (minor))
#define VERSION_GREATER_EQUAL(major, minor) (UNDULA_AFTER_VERSION(major, minor) >= 0)
#define VERSION_LOWER(major, minor) (UNDULA_AFTER_VERSION(major, minor) < 0)
#define VERSION_EQUAL(major, minor) (UNDULA_AFTER_VERSION(major, minor) == 0)

#define UNITY_UNROLLX(trips) [unroll(trips)]
#define ZERO_INITIALIZE(type, name) name = (type)0;
#define ZERO_INITIALIZE_ARRAY(type, name, count) { for (int at = 0; at < count; ++at) name[at] = (type)0; }
#define MERGE_NAME(first, second) first##second
#define CALL_MERGE_NAME(first, second) MERGE_NAME(first, second)
#define VERTEXID_SEMANTIC SV_VertexID
#define INSTANCEID_SEMANTIC SV_InstanceID
#define DEPTH_OFFSET_SEMANTIC SV_Depth
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define FRONT_FACE_TYPE bool
#define IS_FRONT_VFACE(facing, front, back) ((facing) ? (front) : (back))

#include "UndulaSrp/TextureMacros.hlsl"
#include "UndulaSrp/Math.hlsl"

// Depth. `params` is _ZBufferParams. These suit perspective, but for the one that takes a matrix.
float Linear01Depth(float stored, float4 params) { return 1 / (stored * params.x + params.y); }
float Linear01DepthFromNear(float stored, float4 params) {
    float nearOverFar = 1 / max(params.y, params.x + params.y);
    return (Linear01Depth(stored, params) - nearOverFar) / (1 - nearOverFar);
}
float LinearEyeDepth(float stored, float4 params) { return 1 / (stored * params.z + params.w); }
float LinearEyeDepth(float3 world, float4x4 toView) { return abs(mul(toView, float4(world, 1)).z); }
float LinearEyeDepth(float2 screen, float stored, float4 inverseRow) {
    return abs(1 / dot(float4(screen * 2 - 1, stored, 1), inverseRow));
}
#if UNITY_REVERSED_Z
#define UNITY_RAW_FAR_CLIP_VALUE (0.0)
#define COMPARE_DEVICE_DEPTH_CLOSER(a, b) ((a) > (b))
#define COMPARE_DEVICE_DEPTH_CLOSEREQUAL(a, b) ((a) >= (b))
#else
#define UNITY_RAW_FAR_CLIP_VALUE (1.0)
#define COMPARE_DEVICE_DEPTH_CLOSER(a, b) ((a) < (b))
#define COMPARE_DEVICE_DEPTH_CLOSEREQUAL(a, b) ((a) <= (b))
#endif

// Between the screen, which runs from 0 to 1, and the other spaces. The depth is clip z over w.
#if UNITY_UV_STARTS_AT_TOP
#define UNDULA_SCREEN_AXES float2(1, -1)
#else
#define UNDULA_SCREEN_AXES float2(1, 1)
#endif
static const float3x3 k_identity3x3 = {1, 0, 0, 0, 1, 0, 0, 0, 1};
static const float4x4 k_identity4x4 = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
float4 ComputeClipSpacePosition(float2 screen, float depth) { return float4((screen * 2 - 1) * UNDULA_SCREEN_AXES, depth, 1); }
float4 ComputeClipSpacePosition(float3 position, float4x4 toClip = k_identity4x4) { return mul(toClip, float4(position, 1)); }
float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 toClip = k_identity4x4) {
    float4 clip = mul(toClip, float4(position, 1));
    return float3(clip.xy / clip.w * UNDULA_SCREEN_AXES * 0.5 + 0.5, clip.z / clip.w);
}
float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 toClip = k_identity4x4) {
    return ComputeNormalizedDeviceCoordinatesWithZ(position, toClip).xy;
}
float3 ComputeWorldSpacePosition(float4 clip, float4x4 fromClip) {
    float4 position = mul(fromClip, clip);
    return position.xyz / position.w;
}
float3 ComputeWorldSpacePosition(float2 screen, float depth, float4x4 fromClip) {
    return ComputeWorldSpacePosition(ComputeClipSpacePosition(screen, depth), fromClip);
}
// With z forward.
float3 ComputeViewSpacePosition(float2 screen, float depth, float4x4 fromClip) {
    return ComputeWorldSpacePosition(screen, depth, fromClip) * float3(1, 1, -1);
}

struct PositionInputs {
    float3 positionWS;
    float2 positionNDC;
    uint2 positionSS, tileCoord;
    float deviceDepth, linearDepth;
};
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, float depth, float eyeDepth, float3 world, uint2 tile = 0) {
    PositionInputs inputs = {world, pixel * pixelSize, (uint2)pixel, tile, depth, eyeDepth};
    return inputs;
}
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, uint2 tile = 0) {
    return GetPositionInput(pixel, pixelSize, 0, 0, (float3)0, tile);
}
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, float depth, float4x4 fromClip, float4x4 toView, uint2 tile = 0) {
    float3 world = ComputeWorldSpacePosition(pixel * pixelSize, depth, fromClip);
    return GetPositionInput(pixel, pixelSize, depth, LinearEyeDepth(world, toView), world, tile);
}

// A blit's vertices, by their index: a triangle twice the screen's size, or a quad.
float2 undula_FromTop(float2 uv) { return (uv - 0.5) * UNDULA_SCREEN_AXES + 0.5; }
float2 undula_TriangleCorner(uint index) { return float2(index % 2, index / 2 % 2) * 2; }
float2 GetFullScreenTriangleTexCoord(uint index) { return undula_FromTop(undula_TriangleCorner(index)); }
float4 GetFullScreenTriangleVertexPosition(uint index, float z = UNITY_NEAR_CLIP_VALUE) {
    return float4(undula_TriangleCorner(index) * 2 - 1, z, 1);
}
// A blit's quad has its corners row by row, so these two go by that order.
float2 GetQuadTexCoord(uint index) { return undula_FromTop(undula_TriangleCorner(index) / 2); }
float4 GetQuadVertexPosition(uint index, float z = UNITY_NEAR_CLIP_VALUE) {
    return float4(index % 2, 1 - index / 2 % 2, z, 1);
}

// Mip levels. `scale` is a texture's size.
float ComputeTextureLOD(float2 dx, float2 dy, float2 scale, float bias = 0) { return max(undula_level(dx * scale, dy * scale) - bias, 0); }
float ComputeTextureLOD(float2 texel, float bias = 0) { return ComputeTextureLOD(ddx(texel), ddy(texel), 1, bias); }
float ComputeTextureLOD(float2 uv, float2 scale, float bias = 0) { return ComputeTextureLOD(uv * scale, bias); }
uint GetMipCount(TEXTURE2D_PARAM(map, state)) { return undula_texture_size(map).w; }

// A cutout's edge, made one pixel wide for alpha to coverage.
float SharpenAlpha(float alpha, float cutoff) { return saturate((alpha - cutoff) / max(fwidth(alpha), 1e-4) + 0.5); }

float2 DirectionToLatLongCoordinate(float3 direction) {
    float3 unit = normalize(direction);
    return float2(1 - atan2(unit.x, -unit.z) * INV_TWO_PI, asin(unit.y) * INV_PI + 0.5);
}
float3 LatlongToDirectionCoordinate(float2 uv) {
    float longitude = uv.x * TWO_PI - HALF_PI, fromPole = uv.y * PI;
    return float3(-sin(fromPole) * cos(longitude), -cos(fromPole), sin(fromPole) * sin(longitude));
}
#define CUBEMAPFACE_POSITIVE_X 0
#define CUBEMAPFACE_NEGATIVE_X 1
#define CUBEMAPFACE_POSITIVE_Y 2
#define CUBEMAPFACE_NEGATIVE_Y 3
#define CUBEMAPFACE_POSITIVE_Z 4
#define CUBEMAPFACE_NEGATIVE_Z 5
float CubeMapFaceID(float3 direction) { return undula_face(direction); }

// Both are premultiplied.
float4 CompositeOver(float4 front, float4 back) { return front + back * (1 - front.a); }

float4 PackHeightmap(float height) { return float4(height, 0, 0, 0); }
float UnpackHeightmap(float4 texel) { return texel.r; }

// There is one level of detail.
#define LODDitheringTransition(pixel, fade)

#include "UndulaSrp/Random.hlsl"
#endif
