// The Standard and StandardSpecular lighting models of surface shaders.
#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED
#include "UnityGBuffer.cginc"
#include "UnityGlobalIllumination.cginc"

#ifndef UNITY_BRDF_PBS
#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#endif

struct SurfaceOutputStandard {
    float3 Albedo, Normal, Emission;
    float Metallic, Smoothness, Occlusion, Alpha;
};

struct SurfaceOutputStandardSpecular {
    float3 Albedo, Specular, Normal, Emission;
    float Smoothness, Occlusion, Alpha;
};

float4 undula_Standard(float3 diffuse, float3 specular, float rest, float smoothness, float alpha,
                       float3 normal, float3 toEye, UnityGI gi) {
    float opacity;
    diffuse = PreMultiplyAlpha(diffuse, alpha, rest, opacity);
    float4 color = UNITY_BRDF_PBS(diffuse, specular, rest, smoothness, normalize(normal), toEye, gi.light, gi.indirect);
    return float4(color.rgb, opacity);
}

float4 LightingStandard(SurfaceOutputStandard s, float3 toEye, UnityGI gi) {
    float rest;
    float3 specular, diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, rest);
    return undula_Standard(diffuse, specular, rest, s.Smoothness, s.Alpha, s.Normal, toEye, gi);
}
float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 toEye, UnityGI gi) {
    float rest;
    float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, rest);
    return undula_Standard(diffuse, s.Specular, rest, s.Smoothness, s.Alpha, s.Normal, toEye, gi);
}

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) {
    gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal);
}
void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi) {
    gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal);
}

#endif
