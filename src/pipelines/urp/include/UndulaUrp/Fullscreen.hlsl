// The vertex function of URP's fullscreen shaders. From URP 14 on that is the core package's blit.
#ifndef UNIVERSAL_FULLSCREEN_INCLUDED
#define UNIVERSAL_FULLSCREEN_INCLUDED
#include "UndulaUrp/Core.hlsl"
#include "UndulaSrp/Color.hlsl"

#if VERSION_GREATER_EQUAL(14, 0)
#include "UndulaSrp/Blit.hlsl"
#else
struct Attributes { float4 positionOS : POSITION; float2 uv : TEXCOORD0; };
struct Varyings { float4 positionCS : SV_POSITION; float2 uv : TEXCOORD0; };

Varyings FullscreenVert(Attributes input) {
    Varyings output = {TransformObjectToHClip(input.positionOS.xyz), input.uv};
    return output;
}
Varyings Vert(Attributes input) { return FullscreenVert(input); }
#endif

#endif
