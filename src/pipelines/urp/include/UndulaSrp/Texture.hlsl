// A texture together with its sampler and its vectors, as Shader Graph passes it to functions.
#ifndef UNITY_TEXTURE_INCLUDED
#define UNITY_TEXTURE_INCLUDED
#include "UndulaSrp/Common.hlsl"

struct UnitySamplerState { SamplerState samplerstate; };
UnitySamplerState UnityBuildSamplerStateStruct(SamplerState state) {
    UnitySamplerState wrapped = {state};
    return wrapped;
}

// With these methods, SAMPLE_TEXTURE2D and its like take the structs too.
#define UNDULA_READS(Place, State, state) \
    float4 Sample(State s, Place at) { return tex.Sample(state, at); } \
    float4 SampleLevel(State s, Place at, float level) { return tex.SampleLevel(state, at, level); } \
    float4 SampleBias(State s, Place at, float bias) { return tex.SampleBias(state, at, bias); }
#define UNDULA_FLAT_READS(Place, State, state) \
    UNDULA_READS(Place, State, state) \
    float4 SampleGrad(State s, Place at, float2 dx, float2 dy) { return tex.SampleGrad(state, at, dx, dy); } \
    float CalculateLevelOfDetail(State s, float2 uv) { return tex.CalculateLevelOfDetail(state, uv); } \
    float4 Gather(State s, Place at) { return tex.Gather(state, at); } \
    float4 GatherRed(State s, Place at) { return tex.GatherRed(state, at); } \
    float4 GatherGreen(State s, Place at) { return tex.GatherGreen(state, at); } \
    float4 GatherBlue(State s, Place at) { return tex.GatherBlue(state, at); } \
    float4 GatherAlpha(State s, Place at) { return tex.GatherAlpha(state, at); }
#define UNDULA_WITH_EITHER_STATE(READS, Place) READS(Place, SamplerState, s) READS(Place, UnitySamplerState, s.samplerstate)

struct UnityTexture2D {
    Texture2D tex;
    SamplerState samplerstate;
    float4 texelSize, scaleTranslate, hdrDecode;
    UNDULA_WITH_EITHER_STATE(UNDULA_FLAT_READS, float2)
    float4 Load(int3 at) { return tex.Load(at); }
    float2 GetTransformedUV(float2 uv) { return uv * scaleTranslate.xy + scaleTranslate.zw; }
};
UnityTexture2D UnityBuildTexture2DStructInternal(TEXTURE2D_PARAM(map, state), float4 texelSize, float4 tiling) {
    UnityTexture2D wrapped = {map, state, texelSize, tiling, float4(1, 1, 0, 0)};
    return wrapped;
}
#define UnityBuildTexture2DStruct(t) UnityBuildTexture2DStructInternal(t, sampler##t, t##_TexelSize, t##_ST)
#define UnityBuildTexture2DStructNoScale(t) UnityBuildTexture2DStructInternal(t, sampler##t, t##_TexelSize, float4(1, 1, 0, 0))
float4 tex2D(UnityTexture2D t, float2 uv) { return t.Sample(t.samplerstate, uv); }
float4 tex2Dlod(UnityTexture2D t, float4 at) { return t.SampleLevel(t.samplerstate, at.xy, at.w); }
float4 tex2Dbias(UnityTexture2D t, float4 at) { return t.SampleBias(t.samplerstate, at.xy, at.w); }

#define UNDULA_WRAPPED(Shape, READS, LOAD) \
    struct Unity##Shape { \
        Shape tex; \
        SamplerState samplerstate; \
        UNDULA_WITH_EITHER_STATE(READS, float3) \
        LOAD \
    }; \
    Unity##Shape UnityBuild##Shape##StructInternal(Shape map, SamplerState state) { \
        Unity##Shape wrapped = {map, state}; \
        return wrapped; \
    }
#define UNDULA_LAYER_LOAD float4 Load(int4 at) { return tex.Load(at); }
UNDULA_WRAPPED(Texture2DArray, UNDULA_FLAT_READS, UNDULA_LAYER_LOAD)
UNDULA_WRAPPED(TextureCube, UNDULA_READS, )
UNDULA_WRAPPED(Texture3D, UNDULA_READS, UNDULA_LAYER_LOAD)
#define UnityBuildTexture2DArrayStruct(t) UnityBuildTexture2DArrayStructInternal(t, sampler##t)
#define UnityBuildTextureCubeStruct(t) UnityBuildTextureCubeStructInternal(t, sampler##t)
#define UnityBuildTexture3DStruct(t) UnityBuildTexture3DStructInternal(t, sampler##t)
float4 texCUBE(UnityTextureCube t, float3 direction) { return t.Sample(t.samplerstate, direction); }
float4 texCUBEbias(UnityTextureCube t, float4 at) { return t.SampleBias(t.samplerstate, at.xyz, at.w); }
float4 tex3D(UnityTexture3D t, float3 at) { return t.Sample(t.samplerstate, at); }

#endif
