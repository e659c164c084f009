// The helpers that nearly every Unity shader uses.
#pragma once
#define UNITY_CG_INCLUDED
#include "UnityShaderVariables.cginc"

#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI 6.28318530718
#define UNITY_FOUR_PI 12.56637061436
#define UNITY_HALF_PI 1.57079632679
#define UNITY_INV_PI 0.31830988618
#define UNITY_INV_TWO_PI 0.15915494309
#define UNITY_INV_FOUR_PI 0.07957747155
#define UNITY_INV_HALF_PI 0.63661977237

#define TRANSFORM_TEX(uv, map) ((uv).xy * map##_ST.xy + map##_ST.zw)

struct appdata_base {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
};

struct appdata_tan {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
};

struct appdata_full {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    float4 color : COLOR;
};

float3 undula_WorldPosition(float4 position) { return mul(unity_ObjectToWorld, position).xyz; }

float4 UnityWorldToClipPos(float3 world) { return mul(UNITY_MATRIX_VP, float4(world, 1)); }
float4 UnityViewToClipPos(float3 view) { return mul(UNITY_MATRIX_P, float4(view, 1)); }
float3 UnityWorldToViewPos(float3 world) { return mul(UNITY_MATRIX_V, float4(world, 1)).xyz; }
float3 UnityObjectToViewPos(float3 position) {
    return UnityWorldToViewPos(undula_WorldPosition(float4(position, 1)));
}
float3 UnityObjectToViewPos(float4 position) { return UnityObjectToViewPos(position.xyz); }

float3 UnityObjectToWorldDir(float3 d) { return normalize(mul((float3x3)unity_ObjectToWorld, d)); }
float3 UnityWorldToObjectDir(float3 d) { return normalize(mul((float3x3)unity_WorldToObject, d)); }
float3 UnityObjectToWorldNormal(float3 n) { return normalize(mul(n, (float3x3)unity_WorldToObject)); }

// None of these directions is normalised.
float3 UnityWorldSpaceViewDir(float3 world) { return _WorldSpaceCameraPos - world; }
float3 UnityWorldSpaceLightDir(float3 world) {
    return _WorldSpaceLightPos0.xyz - world * _WorldSpaceLightPos0.w;
}
float3 WorldSpaceViewDir(float4 position) { return UnityWorldSpaceViewDir(undula_WorldPosition(position)); }
float3 WorldSpaceLightDir(float4 position) { return UnityWorldSpaceLightDir(undula_WorldPosition(position)); }
float3 ObjSpaceViewDir(float4 position) {
    return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - position.xyz;
}
float3 ObjSpaceLightDir(float4 position) {
    return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz - position.xyz * _WorldSpaceLightPos0.w;
}

float4 ComputeScreenPos(float4 clip) { return float4((clip.xy + clip.w) * 0.5, clip.zw); }

// Casters need no bias of their own: the rasterizer adds one that fits each triangle's slope.
float4 UnityApplyLinearShadowBias(float4 clip) { return clip; }
float4 UnityClipSpaceShadowCasterPos(float4 position, float3 normal) { return UnityObjectToClipPos(position); }
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER(o) o.pos = UnityObjectToClipPos(v.vertex);
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(o) TRANSFER_SHADOW_CASTER(o)
#define SHADOW_CASTER_FRAGMENT(i) return 0;
