// Roughness, reflectance and the blending of normals.
#ifndef UNITY_COMMON_MATERIAL_INCLUDED
#define UNITY_COMMON_MATERIAL_INCLUDED
#include "UndulaSrp/Common.hlsl"

#define DEFAULT_SPECULAR_VALUE 0.04
#define CLEAR_COAT_IOR 1.5
#define CLEAR_COAT_IETA (1 / CLEAR_COAT_IOR)
#define CLEAR_COAT_F0 0.04
#define CLEAR_COAT_ROUGHNESS 0.01
#define CLEAR_COAT_PERCEPTUAL_ROUGHNESS 0.1
#define CLEAR_COAT_PERCEPTUAL_SMOOTHNESS 0.9

// Perceptual roughness is one less the smoothness, and roughness is its square.
float PerceptualRoughnessToRoughness(float perceptual) { return perceptual * perceptual; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float RoughnessToPerceptualSmoothness(float roughness) { return 1 - sqrt(roughness); }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1 - smoothness); }
float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToPerceptualSmoothness(float perceptual) { return 1 - perceptual; }
float ClampRoughnessForAnalyticalLights(float roughness) { return max(roughness, 1 / 1024.0); }
float RoughnessToVariance(float roughness) { return 2 / Sq(roughness) - 2; }
float VarianceToRoughness(float variance) { return sqrt(2 / (variance + 2)); }

void ConvertValueAnisotropyToValueTB(float value, float anisotropy, out float along, out float across) {
    along = value * (1 + anisotropy);
    across = value * (1 - anisotropy);
}
void ConvertAnisotropyToRoughness(float perceptual, float anisotropy, out float along, out float across) {
    ConvertValueAnisotropyToValueTB(Sq(perceptual), anisotropy, along, across);
}
void ConvertRoughnessToAnisotropy(float along, float across, out float anisotropy) {
    anisotropy = (along - across) / max(along + across, 1e-4);
}
void ConvertAnisotropyToClampRoughness(float perceptual, float anisotropy, out float along, out float across) {
    ConvertAnisotropyToRoughness(perceptual, anisotropy, along, across);
    along = ClampRoughnessForAnalyticalLights(along);
    across = ClampRoughnessForAnalyticalLights(across);
}

// Kaplanyan, 2016: a normal that turns within a pixel makes the surface rougher.
float GeometricNormalVariance(float3 normal, float scale) { return scale * (Length2(ddx(normal)) + Length2(ddy(normal))); }
float NormalFiltering(float smoothness, float variance, float most) {
    return 1 - sqrt(sqrt(saturate(Pow4(1 - smoothness) + min(2 * variance, most * most))));
}
float GeometricNormalFiltering(float smoothness, float3 normal, float scale, float most) {
    return NormalFiltering(smoothness, GeometricNormalVariance(normal, scale), most);
}

float3 ComputeDiffuseColor(float3 color, float metallic) { return color * (1 - metallic); }
float3 ComputeFresnel0(float3 color, float metallic, float dielectric) { return lerp(dielectric, color, metallic); }

float3 BlendNormal(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
// Barré-Brisebois and Hill, 2012: the detail is turned as the base is turned from `up`.
float3 BlendNormalWorldspaceRNM(float3 base, float3 detail, float3 up) {
    float3 halfway = base + up, turned = 2 * dot(detail, up) * up - detail;
    return halfway * (dot(halfway, turned) / dot(halfway, up)) - turned;
}
float3 BlendNormalRNM(float3 base, float3 detail) { return BlendNormalWorldspaceRNM(base, detail, float3(0, 0, 1)); }

float3 ComputeTriplanarWeights(float3 normal) {
    float3 weights = pow(max(abs(normal) - 0.2, 0), 3);
    return weights / dot(weights, 1);
}
void GetTriplanarCoordinate(float3 position, out float2 xz, out float2 xy, out float2 zy) {
    xz = position.xz, xy = position.xy, zy = position.zy;
}

float LerpWhiteTo(float x, float share) { return lerp(1, x, share); }
float3 LerpWhiteTo(float3 color, float share) { return lerp(1, color, share); }

#endif
