// What the forward passes of URP's own shaders share: their vertices, and from those a pixel's InputData.
#pragma once
#include "UndulaUrp/Lighting.hlsl"

struct Attributes {
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0, staticLightmapUV : TEXCOORD1, dynamicLightmapUV : TEXCOORD2;
};

struct Varyings {
    float2 uv : TEXCOORD0;
    float3 positionWS : TEXCOORD1, normalWS : TEXCOORD2;
    float4 tangentWS : TEXCOORD3;
    float3 vertexLight : TEXCOORD4;
    float4 positionCS : SV_POSITION;
};

Varyings undula_ForwardVertex(Attributes input, float4 tiling) {
    float3 world = TransformObjectToWorld(input.positionOS.xyz), normal = TransformObjectToWorldNormal(input.normalOS);
    Varyings output = {input.texcoord * tiling.xy + tiling.zw, world, normal,
                       float4(TransformObjectToWorldDir(input.tangentOS.xyz), input.tangentOS.w * GetOddNegativeScale()),
                       VertexLighting(world, normal), TransformWorldToHClip(world)};
    return output;
}

void InitializeInputData(Varyings input, float3 normalTS, out InputData at) {
    at = (InputData)0;
    at.positionWS = input.positionWS;
    at.positionCS = input.positionCS;
    at.tangentToWorld = float3x3(input.tangentWS.xyz, cross(input.normalWS, input.tangentWS.xyz) * input.tangentWS.w, input.normalWS);
#if defined(_NORMALMAP) || defined(_DETAIL)
    at.normalWS = normalize(mul(normalTS, at.tangentToWorld));
#else
    at.normalWS = normalize(input.normalWS);
#endif
    at.viewDirectionWS = GetWorldSpaceNormalizeViewDir(input.positionWS);
    at.shadowCoord = TransformWorldToShadowCoord(input.positionWS);
    at.fogCoord = InitializeInputDataFog(float4(input.positionWS, 1), 0);
    at.vertexLighting = input.vertexLight;
    at.bakedGI = SampleSH(at.normalWS);
    at.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
    at.shadowMask = 1;
}

// From URP 17 this follows InitializeInputData, and sees the normal that a shader has changed since.
void InitializeBakedGIData(Varyings input, inout InputData at) { at.bakedGI = SampleSH(at.normalWS); }

float4 undula_Finished(float4 color, InputData at, float surfaceType) {
    return float4(MixFog(color.rgb, at.fogCoord), OutputAlpha(color.a, IsSurfaceTypeTransparent(surfaceType)));
}
