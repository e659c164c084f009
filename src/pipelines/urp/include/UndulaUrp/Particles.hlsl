// What particle shaders do to a colour. `screen` is a position as ComputeScreenPos gives it.
#ifndef UNIVERSAL_PARTICLES_INCLUDED
#define UNIVERSAL_PARTICLES_INCLUDED
#include "UndulaUrp/DeclareDepthTexture.hlsl"
#include "UndulaUrp/DeclareOpaqueTexture.hlsl"
#include "UndulaUrp/SurfaceInput.hlsl"
#include "UndulaSrp/Color.hlsl"

// No particle is an instance, so its colour and its uvs are its vertices'.
float4 GetParticleColor(float4 color) { return color; }
void GetParticleTexcoords(out float2 uv, float2 given) { uv = given; }
void GetParticleTexcoords(out float2 uv, out float3 next, float4 given, float share) {
    uv = given.xy;
#ifdef _FLIPBOOKBLENDING_ON
    next = float3(given.zw, share);
#else
    next = float3(given.xy, 0.5);
#endif
}

float3 AlphaModulateAndPremultiply(float3 albedo, float alpha) { return AlphaPremultiply(AlphaModulate(albedo, alpha), alpha); }

// With the particle's own colour. `operation` has its factor in x, and in y whether to drop the sign.
float4 MixParticleColor(float4 base, float4 particle, float4 operation) {
#if defined(_COLOROVERLAY_ON)
    float3 color = base.rgb < 0.5 ? 2 * base.rgb * particle.rgb : 1 - 2 * (1 - base.rgb) * (1 - particle.rgb);
#elif defined(_COLORCOLOR_ON)
    float3 color = HsvToRgb(float3(RgbToHsv(particle.rgb).xy, RgbToHsv(base.rgb).z));
#elif defined(_COLORADDSUBDIFF_ON)
    float3 color = base.rgb + particle.rgb * operation.x;
    color = lerp(color, abs(color), operation.y);
#else
    float3 color = base.rgb * particle.rgb;
#endif
    return float4(color, base.a * particle.a);
}

float undula_EyeDepth(float stored) {
    return IsPerspectiveProjection() ? LinearEyeDepth(stored, _ZBufferParams) : LinearDepthToEyeDepth(stored);
}
float undula_EyeDepth(float4 screen) {
    float depth = screen.z / screen.w;
    return undula_EyeDepth(UNITY_NEAR_CLIP_VALUE < 0 ? (depth + 1) / 2 : depth);
}

// Each fade starts at `near`, and is over after 1 / `rate`.
float SoftParticles(float near, float rate, float4 screen) {
    float gap = undula_EyeDepth(SampleSceneDepth(screen.xy / screen.w)) - undula_EyeDepth(screen);
    return near > 0 || rate > 0 ? saturate((gap - near) * rate) : 1;
}
float CameraFade(float near, float rate, float4 screen) { return saturate((undula_EyeDepth(screen) - near) * rate); }

float3 Distortion(float4 color, float3 normal, float strength, float blend, float4 screen) {
    float3 behind = SampleSceneColor(screen.xy / screen.w + normal.xy * strength * color.a);
    return lerp(behind, color.rgb, saturate(color.a - blend));
}

// A flipbook's next frame is at next.xy, and has the share next.z.
float4 BlendTexture(TEXTURE2D_PARAM(map, state), float2 uv, float3 next) {
#ifdef _FLIPBOOKBLENDING_ON
    return lerp(map.Sample(state, uv), map.Sample(state, next.xy), next.z);
#else
    return map.Sample(state, uv);
#endif
}
float3 SampleNormalTS(float2 uv, float3 next, TEXTURE2D_PARAM(map, state), float scale = 1) {
#ifdef _NORMALMAP
    return UnpackNormalScale(BlendTexture(map, state, uv, next), scale);
#else
    return float3(0, 0, 1);
#endif
}

#endif
