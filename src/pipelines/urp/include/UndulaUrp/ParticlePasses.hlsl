// The properties and the forward passes of URP's three particle shaders.
#pragma once
#include "UndulaUrp/ForwardPass.hlsl"
#include "UndulaUrp/Particles.hlsl"

float4 _BaseMap_ST, _BaseColor, _EmissionColor, _SpecColor, _BaseColorAddSubDiff, _SoftParticleFadeParams, _CameraFadeParams;
float _Cutoff, _Surface, _Metallic, _Smoothness, _BumpScale, _DistortionStrengthScaled, _DistortionBlend;
Texture2D _MetallicGlossMap, _SpecGlossMap;
SamplerState sampler_MetallicGlossMap, sampler_SpecGlossMap;

struct VaryingsParticle {
    Varyings common;
    float4 color : COLOR, screen : TEXCOORD5;
    float3 next : TEXCOORD6;
};

VaryingsParticle vertParticleUnlit(Attributes input, float4 color : COLOR, float4 uvs : TEXCOORD0) {
    Varyings common = undula_ForwardVertex(input, float4(1, 1, 0, 0));
    VaryingsParticle output = {common, color, ComputeScreenPos(common.positionCS), float3(uvs.zw, input.staticLightmapUV.x)};
    return output;
}
VaryingsParticle ParticlesLitVertex(Attributes input, float4 color : COLOR, float4 uvs : TEXCOORD0) {
    return vertParticleUnlit(input, color, uvs);
}
#define UNDULA_READ(map) BlendTexture(map, sampler##map, input.common.uv, input.next)

SurfaceData undula_ParticleSurface(VaryingsParticle input, out InputData at) {
    float4 color = UNDULA_READ(_BaseMap) * _BaseColor;
    color = MixParticleColor(color, input.color, _BaseColorAddSubDiff);
    AlphaDiscard(color.a, _Cutoff);
#ifdef _SOFTPARTICLES_ON
    color.a *= SoftParticles(_SoftParticleFadeParams.x, _SoftParticleFadeParams.y, input.screen);
#endif
#ifdef _FADING_ON
    color.a *= CameraFade(_CameraFadeParams.x, _CameraFadeParams.y, input.screen);
#endif
    SurfaceData s = (SurfaceData)0;
    s.normalTS = SampleNormalTS(input.common.uv, input.next, _BumpMap, sampler_BumpMap, _BumpScale);
#ifdef _DISTORTION_ON
    color.rgb = Distortion(color, s.normalTS, _DistortionStrengthScaled, _DistortionBlend, input.screen);
#endif
#ifdef _EMISSION
    s.emission = UNDULA_READ(_EmissionMap).rgb * _EmissionColor.rgb;
#endif
    s.albedo = AlphaModulate(color.rgb, color.a);
    s.alpha = color.a;
    s.occlusion = 1;
    InitializeInputData(input.common, s.normalTS, at);
    return s;
}

float4 fragParticleUnlit(VaryingsParticle input) : SV_Target {
    InputData at;
    SurfaceData s = undula_ParticleSurface(input, at);
    s.albedo = AlphaPremultiply(s.albedo, s.alpha);
    return undula_Finished(UniversalFragmentUnlit(at, s), at, _Surface);
}

float4 ParticlesLitFragment(VaryingsParticle input) : SV_Target {
    InputData at;
    SurfaceData s = undula_ParticleSurface(input, at);
    s.metallic = _Metallic;
    s.smoothness = _Smoothness;
#ifdef _METALLICSPECGLOSSMAP
    s.metallic = UNDULA_READ(_MetallicGlossMap).r;
    s.smoothness *= UNDULA_READ(_MetallicGlossMap).a;
#endif
    return undula_Finished(UniversalFragmentPBR(at, s), at, _Surface);
}

float4 ParticlesSimpleLitFragment(VaryingsParticle input) : SV_Target {
    InputData at;
    SurfaceData s = undula_ParticleSurface(input, at);
#ifdef _SPECGLOSSMAP
    float4 gloss = UNDULA_READ(_SpecGlossMap);
#else
    float4 gloss = _SpecColor;
#endif
    s.specular = gloss.rgb;
    s.smoothness = gloss.a;
    return undula_Finished(UniversalFragmentBlinnPhong(at, s), at, _Surface);
}
