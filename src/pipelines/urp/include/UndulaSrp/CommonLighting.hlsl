// The falloff of lights, and the angles that a BRDF needs.
#ifndef UNITY_COMMON_LIGHTING_INCLUDED
#define UNITY_COMMON_LIGHTING_INCLUDED
#include "UndulaSrp/Common.hlsl"

float DistanceWindowing(float squared, float scale, float bias) { return saturate(bias - Sq(squared * scale)); }
float SmoothDistanceWindowing(float squared, float scale, float bias) { return Sq(DistanceWindowing(squared, scale, bias)); }
float AngleAttenuation(float cosine, float scale, float offset) { return saturate(cosine * scale + offset); }
float SmoothAngleAttenuation(float cosine, float scale, float offset) { return Sq(AngleAttenuation(cosine, scale, offset)); }

float ComputeWrappedDiffuseLighting(float cosine, float wrap) { return saturate((cosine + wrap) / Sq(1 + wrap)); }
float ComputeWrappedPowerDiffuseLighting(float cosine, float wrap, float power) {
    return pow(saturate((cosine + wrap) / (1 + wrap)), power) * (power + 1) / (2 * wrap + 2);
}
// A reflection fades as it dips under the unbent surface.
float GetHorizonOcclusion(float3 toEye, float3 bent, float3 normal, float fade) {
    return Sq(saturate(1 + fade * dot(reflect(-toEye, bent), normal)));
}
// Jimenez and others, 2016.
float3 GTAOMultiBounce(float open, float3 albedo) {
    float3 cubed = 2.0404 * albedo - 0.3324, squared = 0.6417 - 4.7951 * albedo, plain = 2.7552 * albedo + 0.6903;
    return max(open, ((cubed * open + squared) * open + plain) * open);
}
float ComputeMicroShadowing(float occlusion, float cosine, float opacity) {
    return lerp(1, saturate(cosine + 2 * occlusion * occlusion - 1), opacity);
}
// Lagarde and de Rousiers, 2014.
float GetSpecularOcclusionFromAmbientOcclusion(float nDotV, float occlusion, float roughness) {
    return saturate(PositivePow(nDotV + occlusion, exp2(-16 * roughness - 1)) - 1 + occlusion);
}

float ClampNdotV(float nDotV) { return max(nDotV, 1e-4); }
float3 GetViewReflectedNormal(float3 normal, float3 toEye, out float nDotV) {
    float cosine = dot(normal, toEye);
    nDotV = abs(cosine);
    return normal + (nDotV - cosine) * toEye;
}
void GetBSDFAngle(float3 toEye, float3 toLight, float nDotL, float nDotV, out float lDotV, out float nDotH,
                  out float lDotH, out float perLength) {
    lDotV = dot(toLight, toEye);
    perLength = rsqrt(max(2 * lDotV + 2, FLT_EPS));
    nDotH = saturate((nDotL + nDotV) * perLength);
    lDotH = saturate((lDotV + 1) * perLength);
}

// Rows of tangent, bitangent and normal. The first is Duff's, 2017.
float3x3 GetLocalFrame(float3 n) {
    float side = FastSign(n.z), a = 1 / (side + n.z);
    return float3x3(n.x * n.x * a * side - 1, side * n.x * n.y * a, side * n.x, n.x * n.y * a, n.y * n.y * a - side, n.y, n);
}
float3x3 GetLocalFrame(float3 normal, float3 tangent) { return float3x3(tangent, cross(normal, tangent), normal); }
// Its tangent leans toward the eye.
float3x3 GetOrthoBasisViewNormal(float3 toEye, float3 normal, float nDotV, bool mayCoincide = false) {
    if (mayCoincide && abs(1 - nDotV) <= FLT_EPS) return GetLocalFrame(normal);
    return GetLocalFrame(normal, normalize(toEye - normal * nDotV));
}

#define IsMatchingLightLayer(lights, objects) (((lights) & (objects)) != 0)

#endif
