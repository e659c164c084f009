// Shadows and falloff, for whichever light a pass is compiled for.
#pragma once
#include "UnityShaderVariables.cginc"

#if defined(SHADOWS_SCREEN) || defined(SHADOWS_CUBE) || (defined(SHADOWS_DEPTH) && defined(SPOT))

float4x4 undula_ClipToShadow;
float4 undula_ShadowParams, undula_FaceParams;

// xyz is the place in the shadow map, or for a point light the offset from it; w is the fade. A
// receiver's comes from where it is drawn, whatever its vertex function left in v.vertex.
float4 undula_ShadowCoord(float4 clip) {
    float z = unity_OrthoParams.w > 0 ? clip.z : 1;
    float depth = unity_OrthoParams.w > 0
        ? (unity_CameraProjection._m23 - clip.z) / unity_CameraProjection._m22 : clip.w;
    float4 place = mul(undula_ClipToShadow, float4(clip.xy, z, clip.w));
#ifdef SHADOWS_DEPTH
    return place;
#else
    return float4(place.xyz, depth * undula_ShadowParams.y + undula_ShadowParams.z);
#endif
}

// A point light's six faces are stacked in the map: +X, -X, +Y, -Y, +Z, -Z.
float3 undula_PlaceOnFace(float3 offset) {
    float3 size = abs(offset);
    float axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float3 seen = axis == 0 ? offset.yzx : axis == 1 ? offset.zxy : offset;
    float2 uv = seen.xy / float2(seen.z, abs(seen.z)) * (0.5 * undula_FaceParams.x) + 0.5;
    float face = 2 * axis + (seen.z < 0);
    return float3(uv.x, (face + uv.y) / 6, undula_FaceParams.y / abs(seen.z) + undula_FaceParams.z);
}

float undula_ShadowAttenuation(float4 coord) {
#if defined(SHADOWS_DEPTH)
    float light = undula_shadow(coord.xyz / coord.w);
#elif defined(SHADOWS_CUBE)
    float light = max(undula_shadow(undula_PlaceOnFace(coord.xyz)), saturate(coord.w));
#else
    float light = max(undula_shadow(coord.xyz), saturate(coord.w));
#endif
    return lerp(1, light, undula_ShadowParams.x);
}

#define SHADOW_COORDS(n) float4 _ShadowCoord : TEXCOORD##n;
#define TRANSFER_SHADOW(o) o._ShadowCoord = undula_ShadowCoord(o.pos);
#define SHADOW_ATTENUATION(i) undula_ShadowAttenuation(i._ShadowCoord)

#else

#define SHADOW_COORDS(n)
#define TRANSFER_SHADOW(o)
#define SHADOW_ATTENUATION(i) 1.0

#endif
