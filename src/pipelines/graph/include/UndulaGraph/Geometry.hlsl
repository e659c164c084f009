// What the nodes of a graph know of the vertex or the pixel, and what its two stages give.
#pragma once

#ifndef GRAPH_INTERPOLATORS
#define GRAPH_INTERPOLATORS 1
#endif

// As a graph's file numbers them. Absolute World, 4, is the world too. Only points can be on the screen.
static const int GraphObject = 0, GraphView = 1, GraphWorld = 2, GraphTangentSpace = 3, GraphScreen = 5;
static const int GraphPoint = 0, GraphDirection = 1, GraphSurfaceNormal = 2;

// A frame's rows are the tangent, the bitangent and the normal.
struct GraphInputs {
    float3 positionOS, positionWS;
    float3x3 frameOS, frameWS;
    float4 screen;  // Before the divide by w.
    float4 uv0, uv1, uv2, uv3, uv4, uv5, uv6, uv7, color;
    float4 custom[GRAPH_INTERPOLATORS];
    float vertexID;
    bool isFront;
};

struct GraphVertex {
    float3 Position, Normal, Tangent;
    float4 custom[GRAPH_INTERPOLATORS];
};

struct GraphSurface {
    float3 BaseColor, NormalTS, NormalOS, NormalWS, Emission, Specular;
    float Metallic, Smoothness, Occlusion, Alpha, AlphaClipThreshold, CoatMask, CoatSmoothness;
    float4 SpriteColor;
};

// For blocks that a graph lacks.
GraphSurface GraphDefaultSurface(GraphInputs IN) {
    GraphSurface surface = {(float3)1, float3(0, 0, 1), IN.frameOS[2], IN.frameWS[2], (float3)0, (float3)0.5,
                            0, 0.5, 1, 1, 0.5, 0, 1, (float4)1};
    return surface;
}

float3 GraphToWorld(GraphInputs IN, float3 v, int space, int kind) {
    if (space == GraphObject && kind == GraphSurfaceNormal) return TransformObjectToWorldNormal(v, false);
    if (space == GraphObject) return kind == GraphPoint ? TransformObjectToWorld(v) : TransformObjectToWorldDir(v, false);
    if (space == GraphView) return kind == GraphPoint ? TransformViewToWorld(v) : TransformViewToWorldDir(v);
    if (space == GraphScreen) return ComputeWorldSpacePosition(v.xy, v.z, UNITY_MATRIX_I_VP);
    if (space != GraphTangentSpace) return v;
    if (kind == GraphSurfaceNormal) return TransformTangentToWorld(v, IN.frameWS);
    float3 offset = TransformTangentToWorldDir(v, IN.frameWS);
    return kind == GraphPoint ? IN.positionWS + offset : offset;
}

float3 GraphFromWorld(GraphInputs IN, float3 v, int space, int kind) {
    if (space == GraphObject && kind == GraphSurfaceNormal) return TransformWorldToObjectNormal(v, false);
    if (space == GraphObject) return kind == GraphPoint ? TransformWorldToObject(v) : TransformWorldToObjectDir(v, false);
    if (space == GraphView) return kind == GraphPoint ? TransformWorldToView(v) : TransformWorldToViewDir(v);
    if (space == GraphScreen) {
        float4 clipped = TransformWorldToHClip(v);
        return clipped.xyz / clipped.w * float3(0.5, 0.5, 1) + float3(0.5, 0.5, 0);
    }
    if (space != GraphTangentSpace) return v;
    if (kind == GraphSurfaceNormal) return TransformWorldToTangent(v, IN.frameWS, false);
    return TransformWorldToTangentDir(kind == GraphPoint ? v - IN.positionWS : v, IN.frameWS);
}

float3 GraphTransform(GraphInputs IN, float3 v, int from, int to, int kind, bool unit) {
    if (from != to) v = GraphFromWorld(IN, GraphToWorld(IN, v, from, kind), to, kind);
    return unit && kind != GraphPoint ? SafeNormalize(v) : v;
}

// Tangent space had no origin. What went into it had unit length, as had directions to or from the object's.
float3 GraphOldTransform(GraphInputs IN, float3 v, int from, int to, int kind) {
    if (from == to) return v;
    float3 world = GraphToWorld(IN, v, from, from == GraphTangentSpace ? GraphSurfaceNormal : kind);
    if (to == GraphTangentSpace) return TransformWorldToTangent(world, IN.frameWS);
    float3 result = GraphFromWorld(IN, world, to, kind);
    return kind == GraphDirection && from != GraphView && to != GraphView && min(from, to) == GraphObject ? SafeNormalize(result) : result;
}

float3 GraphPosition(GraphInputs IN, int space) {
    return space == GraphObject ? IN.positionOS : space == GraphTangentSpace ? 0 : GraphFromWorld(IN, IN.positionWS, space, GraphPoint);
}

float3 GraphAxis(GraphInputs IN, int space, int row) {
    if (space == GraphTangentSpace) return row == int3(0, 1, 2);
    return space == GraphObject ? IN.frameOS[row] : GraphFromWorld(IN, IN.frameWS[row], space, GraphDirection);
}
float3 GraphTangent(GraphInputs IN, int space) { return GraphAxis(IN, space, 0); }
float3 GraphBitangent(GraphInputs IN, int space) { return GraphAxis(IN, space, 1); }
float3 GraphNormal(GraphInputs IN, int space) { return GraphAxis(IN, space, 2); }

// Toward the eye.
float3 GraphViewVector(GraphInputs IN, int space) {
    float3 toEye = _WorldSpaceCameraPos - IN.positionWS, ahead = GetViewForwardDir();
    return GraphFromWorld(IN, IsPerspectiveProjection() ? toEye : ahead * dot(toEye, ahead), space, GraphDirection);
}
float3 GraphViewDirection(GraphInputs IN, int space) {
    return normalize(GraphFromWorld(IN, GetWorldSpaceViewDir(IN.positionWS), space, GraphDirection));
}

// Modes are Default, Raw, Center, Tiled and Pixel.
float4 GraphScreenPosition(GraphInputs IN, int mode) {
    if (mode == 1) return IN.screen;
    float2 place = IN.screen.xy / IN.screen.w, centered = place * 2 - 1;
    if (mode == 2) place = centered;
    if (mode == 3) place = frac(centered * float2(_ScreenParams.x / _ScreenParams.y, 1));
    if (mode == 4) place *= _ScreenParams.xy;
    return float4(place, 0, 0);
}

float3 GraphObjectScale() {
    float3x3 axes = transpose((float3x3)UNITY_MATRIX_M);
    return float3(length(axes[0]), length(axes[1]), length(axes[2]));
}

// Modes are Linear 01, Raw and Eye.
float GraphDepth(float stored, int mode) {
    if (mode == 0) return Linear01Depth(stored, _ZBufferParams);
    if (mode == 1) return stored;
    return IsPerspectiveProjection() ? LinearEyeDepth(stored, _ZBufferParams) : LinearDepthToEyeDepth(stored);
}

// How far what is stored lies behind a place in the world.
float GraphDepthBehind(float stored, float3 world, int mode) {
    float4 clipped = TransformWorldToHClip(world);
#if UNITY_REVERSED_Z
    float own = clipped.z / clipped.w;
    if (mode == 1) return own - stored;
#else
    float own = clipped.z / clipped.w * 0.5 + 0.5;
#endif
    return GraphDepth(stored, mode) - (mode == 2 ? LinearEyeDepth(world, UNITY_MATRIX_V) : GraphDepth(own, mode));
}
