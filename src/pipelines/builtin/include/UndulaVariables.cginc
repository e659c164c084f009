// The variables that Unity sets whichever pipeline draws.
#pragma once
#include "UndulaHarmonics.cginc"

float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 unity_WorldTransformParams;

float4x4 unity_MatrixV, unity_MatrixInvV, unity_MatrixVP, glstate_matrix_projection;
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_CameraToWorld, unity_WorldToCamera;
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams;
float4 _Time, _SinTime, _CosTime;

float4 unity_FogColor, unity_FogParams;
TextureCube unity_SpecCube0;
SamplerState samplerunity_SpecCube0;
float4 unity_SpecCube0_HDR;

#ifdef UNDULA_SKY
// Under an orthographic camera Unity draws the sky in perspective, 90 degrees wide and 90 high.
float4x4 undula_SkyProjection() {
    float nearPlane = _ProjectionParams.z / 1024, up = sign(glstate_matrix_projection[1][1]);
#ifdef UNITY_REVERSED_Z
    float4 depth = float4(0, 0, 0, nearPlane);
#else
    float4 depth = float4(0, 0, -1, -2 * nearPlane);
#endif
    return float4x4(float4(1, 0, 0, 0), float4(0, up, 0, 0), depth, float4(0, 0, -1, 0));
}
static const float4x4 undula_SkyP = unity_OrthoParams.w ? undula_SkyProjection() : glstate_matrix_projection;
static const float4x4 undula_SkyVP = unity_OrthoParams.w ? mul(undula_SkyP, unity_MatrixV) : unity_MatrixVP;
#define glstate_matrix_projection undula_SkyP
#define unity_MatrixVP undula_SkyVP
#endif

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_MV mul(unity_MatrixV, unity_ObjectToWorld)
#define UNITY_MATRIX_MVP mul(unity_MatrixVP, unity_ObjectToWorld)
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_IT_MV transpose(mul(unity_WorldToObject, unity_MatrixInvV))
#define UNITY_LIGHTMODEL_AMBIENT unity_AmbientSky
#define glstate_lightmodel_ambient (unity_AmbientSky * 0.5)

// There is one eye, one level of detail, and one reflection probe, which is infinitely far away.
// Nothing is baked, and frames are evenly spaced.
static const int unity_StereoEyeIndex = 0;
static const float4 unity_LODFade = float4(1, 1, 0, 0), unity_DeltaTime = float4(1.0 / 30, 30, 1.0 / 30, 30);
static const float4 unity_SpecCube0_ProbePosition = 0, unity_SpecCube0_BoxMin = 1, unity_SpecCube0_BoxMax = 1;
static const float4 unity_LightmapST = 0, unity_DynamicLightmapST = 0, unity_ProbesOcclusion = 1, unity_ShadowColor = 0;
#ifndef UNDULA_MESH_LAYERS
#define UNDULA_MESH_LAYERS 1u
#endif
#define unity_RenderingLayer float4(asfloat(UNDULA_MESH_LAYERS), 0, 0, 0)
#define UNITY_LIGHT_PROBE_PROXY_VOLUME 0
#define unity_IndirectSpecColor texCUBElod(unity_SpecCube0, float4(0, 0, 1, 99))
#define unity_SpecCube1 unity_SpecCube0
#define samplerunity_SpecCube1 samplerunity_SpecCube0
#define unity_SpecCube1_HDR unity_SpecCube0_HDR
#define unity_SpecCube1_ProbePosition unity_SpecCube0_ProbePosition
#define unity_SpecCube1_BoxMin unity_SpecCube0_BoxMin
#define unity_SpecCube1_BoxMax unity_SpecCube0_BoxMax

// Left, right, bottom, top, near and far. Each normal has unit length and points inward.
struct undula_Frustum { float4 planes[6]; };
undula_Frustum undula_CameraFrustum() {
    float4x4 toView = unity_WorldToCamera;
    toView[2] = -toView[2];
    float4x4 toClip = mul(unity_CameraProjection, toView);
    undula_Frustum frustum;
    for (int side = 0; side < 6; ++side) {
        float4 plane = toClip[3] + (side % 2 == 0 ? 1 : -1) * toClip[side / 2];
        frustum.planes[side] = plane / length(plane.xyz);
    }
    return frustum;
}
#define unity_CameraWorldClipPlanes undula_CameraFrustum().planes
