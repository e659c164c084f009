// The same for the Built-In target. As in Unity, its nodes and custom functions have URP's names.
#pragma once
#include "UndulaGraph/Urp.hlsl"
#include "UnityPBSLighting.cginc"
#include "AutoLight.cginc"

// Only URP tells a shader its bounds, so reading them is an error here.
#undef unity_RendererBounds_Min
#undef unity_RendererBounds_Max
#undef SHADERGRAPH_MAIN_LIGHT_DIRECTION
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (-_WorldSpaceLightPos0.xyz)
