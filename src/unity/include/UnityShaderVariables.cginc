// The variables that the renderer sets. Every CGPROGRAM starts with this file.
#pragma once
#include "HLSLSupport.cginc"

float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 unity_WorldTransformParams;

float4x4 unity_MatrixV, unity_MatrixInvV, unity_MatrixVP, glstate_matrix_projection;
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_CameraToWorld, unity_WorldToCamera;
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams;
float4 _Time, _SinTime, _CosTime;

float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround;
float4 _WorldSpaceLightPos0, _LightPositionRange;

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

float4 UnityObjectToClipPos(float3 position) {
    return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1)));
}
float4 UnityObjectToClipPos(float4 position) { return UnityObjectToClipPos(position.xyz); }
