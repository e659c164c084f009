// What the gallery's shaders share.
#ifndef GALLERY_INCLUDED
#define GALLERY_INCLUDED

#include "UnityCG.cginc"
#include "Lighting.cginc"
#include "AutoLight.cginc"

// Every scene repeats after four seconds.
#define CYCLES (_Time.y / 4)

// Tells the copies of a repeated object apart.
float3 ObjectOrigin() { return mul(unity_ObjectToWorld, float4(0, 0, 0, 1)).xyz; }

float3 WorldPosition(float3 position) { return mul(unity_ObjectToWorld, float4(position, 1)).xyz; }

// Four unrelated numbers from 0 to 1.
float4 Random(float2 seed) {
    float4 mixed = frac(seed.x * float4(0.731, 1.137, 1.913, 2.377) + seed.y * float4(1.619, 2.713, 0.577, 1.249));
    return frac((mixed.yzwx * 37.3 + 11.7) * (mixed.zwxy * 19.1 + 5.3) + mixed * 7.9);
}

// The ambient comes mostly from above.
float3 SkyLight(float3 normal) { return UNITY_LIGHTMODEL_AMBIENT.rgb * (0.88 + 0.12 * normal.y); }

float3 SunLight(float3 normal) {
    return _LightColor0.rgb * saturate(dot(normal, _WorldSpaceLightPos0.xyz));
}

float3 Highlight(float3 normal, float3 world, float gloss) {
    float3 halfway = normalize(_WorldSpaceLightPos0.xyz + normalize(_WorldSpaceCameraPos - world));
    return _LightColor0.rgb * pow(saturate(dot(normal, halfway)), gloss);
}

// Through three colours as t goes from 0 to 1.
float3 Gradient(float3 low, float3 middle, float3 high, float t) {
    return lerp(lerp(low, middle, saturate(2 * t)), high, saturate(2 * t - 1));
}

#endif
