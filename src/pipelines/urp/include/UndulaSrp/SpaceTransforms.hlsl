// Between the spaces of the object, the world, the view, the clip volume and the tangents.
#ifndef UNITY_SPACE_TRANSFORMS_INCLUDED
#define UNITY_SPACE_TRANSFORMS_INCLUDED
#include "UndulaUrp/UnityInput.hlsl"

float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_I_M; }
float4x4 GetPrevObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetPrevWorldToObjectMatrix() { return UNITY_MATRIX_I_M; }
float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; }
float4x4 GetViewToWorldMatrix() { return UNITY_MATRIX_I_V; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float3 GetAbsolutePositionWS(float3 world) { return world; }
float3 GetObjectAbsolutePositionWS() { return UNITY_MATRIX_M._m03_m13_m23; }
float3 GetCameraRelativePositionWS(float3 world) { return world; }
float GetOddNegativeScale() { return unity_WorldTransformParams.w; }

float3 undula_Moved(float4x4 m, float3 position) { return mul(m, float4(position, 1)).xyz; }
float3 undula_UnitIf(bool normalizes, float3 v) { return normalizes ? SafeNormalize(v) : v; }

float3 TransformObjectToWorld(float3 position) { return undula_Moved(UNITY_MATRIX_M, position); }
float3 TransformWorldToObject(float3 position) { return undula_Moved(UNITY_MATRIX_I_M, position); }
float3 TransformWorldToView(float3 position) { return undula_Moved(UNITY_MATRIX_V, position); }
float3 TransformViewToWorld(float3 position) { return undula_Moved(UNITY_MATRIX_I_V, position); }
float4 TransformWorldToHClip(float3 position) { return mul(UNITY_MATRIX_VP, float4(position, 1)); }
float4 TransformWViewToHClip(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float4 TransformObjectToHClip(float3 position) { return TransformWorldToHClip(TransformObjectToWorld(position)); }

// Those from or to the object's space normalise unless they are told not to, and the others only if told to.
float3 TransformObjectToWorldDir(float3 d, bool unit = true) { return undula_UnitIf(unit, mul((float3x3)UNITY_MATRIX_M, d)); }
float3 TransformWorldToObjectDir(float3 d, bool unit = true) { return undula_UnitIf(unit, mul((float3x3)UNITY_MATRIX_I_M, d)); }
float3 TransformObjectToWorldNormal(float3 n, bool unit = true) { return undula_UnitIf(unit, mul(n, (float3x3)UNITY_MATRIX_I_M)); }
float3 TransformWorldToObjectNormal(float3 n, bool unit = true) { return undula_UnitIf(unit, mul(n, (float3x3)UNITY_MATRIX_M)); }
float3 TransformWorldToViewDir(float3 d, bool unit = false) { return undula_UnitIf(unit, mul((float3x3)UNITY_MATRIX_V, d)); }
float3 TransformViewToWorldDir(float3 d, bool unit = false) { return undula_UnitIf(unit, mul((float3x3)UNITY_MATRIX_I_V, d)); }
float3 TransformWorldToViewNormal(float3 n, bool unit = false) { return TransformWorldToViewDir(n, unit); }
float3 TransformViewToWorldNormal(float3 n, bool unit = false) { return TransformViewToWorldDir(n, unit); }
float3 TransformWorldToHClipDir(float3 d, bool unit = false) { return undula_UnitIf(unit, mul((float3x3)UNITY_MATRIX_VP, d)); }

// A frame's rows are the tangent, the bitangent and the normal, in the world. They need not be
// at right angles, so normals and directions go opposite ways through its inverse.
float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float handedness) {
    return float3x3(tangent, cross(normal, tangent) * (handedness * GetOddNegativeScale()), normal);
}
float3x3 undula_Cofactors(float3x3 frame) {
    float3x3 cofactors = {cross(frame[1], frame[2]), cross(frame[2], frame[0]), cross(frame[0], frame[1])};
    return cofactors * FastSign(dot(frame[0], cofactors[0]));
}
float3 undula_OverVolume(float3 v, float3x3 frame, bool unit) { return unit ? SafeNormalize(v) : v / abs(determinant(frame)); }
float3 TransformTangentToWorld(float3 n, float3x3 frame, bool unit = false) { return undula_UnitIf(unit, mul(n, frame)); }
float3 TransformWorldToTangent(float3 n, float3x3 frame, bool unit = true) {
    return undula_OverVolume(mul(undula_Cofactors(frame), n), frame, unit);
}
float3 TransformWorldToTangentDir(float3 d, float3x3 frame, bool unit = false) { return undula_UnitIf(unit, mul(frame, d)); }
float3 TransformTangentToWorldDir(float3 d, float3x3 frame, bool unit = false) {
    return undula_OverVolume(mul(d, undula_Cofactors(frame)), frame, unit);
}
float3 TransformTangentToObject(float3 n, float3x3 frame) { return TransformWorldToObjectNormal(mul(n, frame)); }
float3 TransformObjectToTangent(float3 n, float3x3 frame) { return TransformWorldToTangent(TransformObjectToWorldNormal(n, false), frame); }

#endif
