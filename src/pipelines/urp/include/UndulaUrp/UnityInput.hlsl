// The variables of the object, the camera and the screen.
#ifndef UNIVERSAL_SHADER_VARIABLES_INCLUDED
#define UNIVERSAL_SHADER_VARIABLES_INCLUDED
#include "UndulaSrp/Common.hlsl"
#include "UndulaVariables.cginc"

// A blit's matrices fit its quad to the screen. One that does without them gets the camera's, as
// URP's fullscreen passes do. The camera's own look down +Z, and project as OpenGL does.
#ifdef UNDULA_CAMERA_BLIT
static const float4x4 undula_FlipZ = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1};
#if UNITY_REVERSED_Z
#define glstate_matrix_projection mul(float4x4(1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -0.5, 0.5, 0, 0, 0, 1), unity_CameraProjection)
#else
#define glstate_matrix_projection unity_CameraProjection
#endif
#define unity_MatrixV mul(undula_FlipZ, unity_WorldToCamera)
#define unity_MatrixInvV mul(unity_CameraToWorld, undula_FlipZ)
#define unity_MatrixVP mul(glstate_matrix_projection, unity_MatrixV)
#endif

#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP
#define unity_MatrixInvP Inverse(UNITY_MATRIX_P)
#define unity_MatrixInvVP mul(UNITY_MATRIX_I_V, unity_MatrixInvP)
#define _InvCameraViewProj unity_MatrixInvVP
// Nothing is known of the frame before.
#define UNITY_PREV_MATRIX_M UNITY_MATRIX_M
#define UNITY_PREV_MATRIX_I_M UNITY_MATRIX_I_M

// The box along the world's axes that holds the mesh's own.
float3 undula_BoundsCenter, undula_BoundsSize;
float4 undula_WorldBounds(float side) {
    float3 size = mul(abs((float3x3)UNITY_MATRIX_M), undula_BoundsSize);
    return mul(UNITY_MATRIX_M, float4(undula_BoundsCenter, 1)) + float4(side * size, 0);
}
#define unity_RendererBounds_Min undula_WorldBounds(-0.5)
#define unity_RendererBounds_Max undula_WorldBounds(0.5)

static const float4 _TimeParameters = float4(_Time.y, _SinTime.w, _CosTime.w, 0), _LastTimeParameters = _TimeParameters;
static const float4 _ScaledScreenParams = _ScreenParams, _ScreenSize = float4(_ScreenParams.xy, 1 / _ScreenParams.xy);
static const float4 _RTHandleScale = 1;
static const float4 _ScaleBias = float4(1, 1, 0, 0), _ScaleBiasRt = _ProjectionParams.x < 0 ? float4(-1, 1, -1, 1) : float4(1, 0, 1, 1);
static const float2 _GlobalMipBias = float2(0, 1);
// A sprite's flips and its tint are in its vertices already.
static const float4 unity_SpriteProps = float4(1, 1, -1, 0), unity_SpriteColor = 1;

// URP declares these, and leaves it to scripts to set them.
float4x4 _ViewMatrix, _ProjMatrix, _InvViewMatrix, _InvProjMatrix, _InvViewProjMatrix;
float4 _InvProjParam, _FrustumPlanes[6];

float4x4 OptimizeProjectionMatrix(float4x4 projection) { return projection; }
#define UnityStereoTransformScreenSpaceTex(uv) (uv)

#endif
