// What URP's post-processing shaders start with.
#ifndef UNIVERSAL_POSTPROCESSING_COMMON_INCLUDED
#define UNIVERSAL_POSTPROCESSING_COMMON_INCLUDED
#include "UndulaUrp/Fullscreen.hlsl"

float GetLuminance(float3 color) { return Luminance(color); }
#define GetSRGBToLinear SRGBToLinear
#define GetLinearToSRGB LinearToSRGB

// `aspect` stretches distances in x, and `tint` is what the corners are multiplied by.
float3 ApplyVignette(float3 color, float2 uv, float2 center, float intensity, float aspect, float smoothness, float3 tint) {
    float2 offset = (uv - center) * intensity * float2(aspect, 1);
    return color * lerp(tint, 1, pow(saturate(1 - dot(offset, offset)), smoothness));
}

float3 ApplyTonemap(float3 color) {
#if defined(_TONEMAP_ACES)
    color = AcesTonemap(unity_to_ACES(color));
#elif defined(_TONEMAP_NEUTRAL)
    color = NeutralTonemap(color);
#endif
    return saturate(color);
}

#endif
