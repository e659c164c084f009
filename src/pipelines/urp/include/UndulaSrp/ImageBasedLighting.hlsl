// Reading a reflection probe, whose mips are blurred for growing roughness.
#ifndef UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED
#include "UndulaSrp/BSDF.hlsl"
#include "UndulaSrp/CommonLighting.hlsl"
#include "UndulaSrp/CommonMaterial.hlsl"
#include "UndulaSrp/Sampling.hlsl"

#ifndef UNITY_SPECCUBE_LOD_STEPS
#define UNITY_SPECCUBE_LOD_STEPS 6
#endif

float PerceptualRoughnessToMipmapLevel(float perceptual, uint lastLevel = UNITY_SPECCUBE_LOD_STEPS) {
    return perceptual * (1.7 - 0.7 * perceptual) * lastLevel;
}
float MipmapLevelToPerceptualRoughness(float level) {
    return saturate((1.7 - sqrt(2.89 - 2.8 * saturate(level / UNITY_SPECCUBE_LOD_STEPS))) / 1.4);
}

// The normal, bent toward the one that a brushed surface's grain turns to the eye.
float3 ComputeViewFacingNormal(float3 toEye, float3 grain) { return Orthonormalize(toEye, grain); }
float3 GetAnisotropicModifiedNormal(float3 grain, float3 normal, float3 toEye, float anisotropy) {
    return NLerp(normal, ComputeViewFacingNormal(toEye, grain), anisotropy);
}
float3 ComputeGrainNormal(float3 grain, float3 toEye) { return cross(cross(grain, toEye), grain); }

// Walter and others, 2007: a direction to light, by a facet that `u` picks as often as GGX has it.
// `frame` has the normal as its last row.
void SampleGGXDir(float2 u, float3 toEye, float3x3 frame, float roughness, out float3 toLight, out float nDotL, out float nDotH,
                  out float vDotH, bool isEyeOnNormal = false) {
    nDotH = sqrt(SafeDiv(1 - u.x, 1 + (roughness * roughness - 1) * u.x));
    float3 facet = SphericalToCartesian(TWO_PI * u.y, nDotH), eye = isEyeOnNormal ? float3(0, 0, 1) : mul(frame, toEye);
    vDotH = saturate(dot(eye, facet));
    float3 mirrored = 2 * vDotH * facet - eye;
    nDotL = mirrored.z;
    toLight = mul(mirrored, frame);
}
// `weight` is the BRDF without its Fresnel term, times the cosine, over the sample's density.
void ImportanceSampleGGX(float2 u, float3 toEye, float3x3 frame, float roughness, float nDotV, out float3 toLight, out float vDotH,
                         out float nDotL, out float weight) {
    float nDotH;
    SampleGGXDir(u, toEye, frame, roughness, toLight, nDotL, nDotH, vDotH);
    weight = 4 * V_SmithJointGGX(nDotL, nDotV, roughness) * nDotL * vDotH / nDotH;
}

#endif
