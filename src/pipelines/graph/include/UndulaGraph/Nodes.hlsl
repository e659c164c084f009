// The longer formulas of the nodes in src/unity/graph/nodes, but for patterns.
#pragma once

// With zeros.
float4 GraphPadded(float v) { return float4(v, 0, 0, 0); }
float4 GraphPadded(float2 v) { return float4(v, 0, 0); }
float4 GraphPadded(float3 v) { return float4(v, 0); }
float4 GraphPadded(float4 v) { return v; }

// From sRGB, and from linear, to the project's colour space.
float3 GraphColor(float3 color) { return IsGammaSpace() ? color : SRGBToLinear(color); }
float4 GraphColor(float4 color) { return float4(GraphColor(color.rgb), color.a); }
float4 GraphLinearColor(float4 color) { return IsGammaSpace() ? float4(LinearToSRGB(color.rgb), color.a) : color; }

// Nodes divide by less than RgbToHsv does, which shows in dark colours.
float3 GraphToHsv(float3 color) { return undula_ToHsv(color, 1e-10); }

float3 GraphConvertColor(float3 color, int from, int to) {
    const int linearSpace = 1, hsv = 2;
    if (from == to) return color;
    float3 rgb = from == linearSpace ? LinearToSRGB(color) : from == hsv ? HsvToRgb(color) : color;
    return to == linearSpace ? SRGBToLinear(rgb) : to == hsv ? GraphToHsv(rgb) : rgb;
}

float3 GraphShiftHue(float3 color, float turns) {
    float3 hsv = GraphToHsv(color);
    return HsvToRgb(float3(frac(hsv.x + turns), hsv.yz));
}

// 0 within the range, and 1 past its fuzzy edge.
float GraphBeyond(float apart, float range, float fuzziness) { return saturate((apart - range) / max(fuzziness, 1e-5)); }

// Scales the cones' responses so that a white point along the daylight curve becomes D65.
float3 GraphWhiteBalance(float3 color, float temperature, float tint) {
    float x = 0.31271 - temperature / 0.6 * (temperature < 0 ? 0.1 : 0.05);
    float y = (2.87 - 3 * x) * x - 0.27509507 + tint / 0.6 * 0.05;
    float3x3 toCones = {0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.0030, 0.0136, 0.9834};
    float3 white = mul(toCones, float3(x, y, 1 - x - y) / y), d65 = float3(0.949237, 1.03542, 1.08728);
    return LMSToLinear(LinearToLMS(color) * d65 / white);
}

// A fit to the colour of a body at that many kelvins.
float3 GraphBlackbody(float kelvins) {
    float cooling = pow(kelvins, -1.5), warmth = log(kelvins);
    float green = kelvins > 6500 ? 35200000 * cooling + 184 : 100.04 * warmth - 623.6;
    return saturate(float3(56100000 * cooling + 148, green, 194.18 * warmth - 1448.6) / 255) * min(kelvins / 1000, 1);
}

// A 4x4 Bayer matrix, in seventeenths.
float GraphDitherThreshold(float2 pixel) {
    uint2 low = (uint2)pixel & 1, high = (uint2)pixel >> 1 & 1;
    return (4 * (2 * (low.x ^ low.y) + low.x) + 2 * (high.x ^ high.y) + high.x + 1) / 17.0;
}

// How far `time` is from one key to the next. Mode 1 takes the next as soon as it leaves a key.
float GraphBetweenKeys(float time, float start, float end, int mode) {
    float share = end > start ? saturate((time - start) / (end - start)) : time > start;
    return mode == 1 ? step(0.01, share) : share;
}
// Mode 2 blends in Ottosson's Oklab. That is linear in these cone responses, so blending them is the same.
float3 GraphToBlending(float3 color, int mode) {
    if (mode != 2) return color;
    if (IsGammaSpace()) color = SRGBToLinear(color);
    float3 cones = mul(float3x3(0.4122214708, 0.5363325363, 0.0514459929, 0.2119034982, 0.6806995451, 0.1073969566,
                                0.0883024619, 0.2817188376, 0.6299787005), color);
    return pow(max(cones, 0), 1 / 3.0);
}
float3 GraphFromBlending(float3 cones, int mode) {
    if (mode != 2) return cones;
    float3 color = mul(float3x3(4.0767416621, -3.3077115913, 0.2309699292, -1.2684380046, 2.6097574011, -0.3413193965,
                                -0.0041960863, -0.7034186147, 1.7076147010), cones * cones * cones);
    return IsGammaSpace() ? LinearToSRGB(max(color, 0)) : color;
}
float4 GraphSampleGradient(Gradient gradient, float time) {
    float4 color = float4(GraphToBlending(gradient.colors[0].rgb, gradient.type), gradient.alphas[0].x);
    UNITY_UNROLL for (int key = 1; key < 8; ++key) {
        if (key < gradient.colorsLength) {
            float share = GraphBetweenKeys(time, gradient.colors[key - 1].w, gradient.colors[key].w, gradient.type);
            color.rgb = lerp(color.rgb, GraphToBlending(gradient.colors[key].rgb, gradient.type), share);
        }
        if (key < gradient.alphasLength) {
            float share = GraphBetweenKeys(time, gradient.alphas[key - 1].y, gradient.alphas[key].y, gradient.type);
            color.a = lerp(color.a, gradient.alphas[key].x, share);
        }
    }
    return float4(GraphFromBlending(color.rgb, gradient.type), color.a);
}

// Rodrigues' formula.
float3 GraphRotateAbout(float3 v, float3 axis, float angle) {
    axis = normalize(axis);
    return v * cos(angle) + cross(axis, v) * sin(angle) + axis * dot(axis, v) * (1 - cos(angle));
}

// With nothing absorbed, a conductor's reflectance is a dielectric's.
float4 GraphFresnel(float4 index, float4 absorbed, float facing) {
    return float4(F_FresnelConductor(index.rgb, absorbed.rgb, facing), F_FresnelConductor(index.a, absorbed.a, facing).x);
}

// Mikkelsen's surface gradient, from how the height and the place change across the pixel.
float3 GraphNormalFromHeight(GraphInputs IN, float height, float strength, bool inTangentSpace) {
    float3 normal = IN.frameWS[2], right = ddx(IN.positionWS), up = ddy(IN.positionWS);
    float3 acrossUp = cross(up, normal), acrossRight = cross(normal, right);
    float area = dot(right, acrossUp);
    float3 slope = (ddx(height) * acrossUp + ddy(height) * acrossRight) * (area < 0 ? -1 : 1) / max(abs(area), 1.192093e-15);
    float3 bent = SafeNormalize(normal - strength * slope);
    return inTangentSpace ? TransformWorldToTangent(bent, IN.frameWS) : bent;
}

float GraphUnclampedLevel(float2 texel) { return 0.5 * log2(max(Length2(float3(ddx(texel), 0)), Length2(float3(ddy(texel), 0)))); }

// A texture seen along each axis, mixed by how far the surface faces that way.
float4 GraphTriplanar(UnityTexture2D map, UnitySamplerState state, float3 place, float3 normal, float sharpness, bool holdsNormals) {
    float3 share = pow(max(abs(normal), FLT_EPS), min(sharpness, floor(log2(FLT_MIN) / log2(rsqrt(3.0)))));
    share /= dot(share, 1);
    float4 x = map.Sample(state, place.zy), y = map.Sample(state, place.xz), z = map.Sample(state, place.xy);
    if (!holdsNormals) return x * share.x + y * share.y + z * share.z;
    float3 alongX = UnpackNormal(x).zyx, alongY = UnpackNormal(y).xzy, alongZ = UnpackNormal(z);
    alongX = float3(abs(alongX.x) * normal.x, alongX.yz + normal.yz);
    alongY = float3(alongY.x + normal.x, abs(alongY.y) * normal.y, alongY.z + normal.z);
    alongZ = float3(alongZ.xy + normal.xy, abs(alongZ.z) * normal.z);
    return float4(normalize(alongX * share.x + alongY * share.y + alongZ * share.z), 1);
}

// The library's parallax occlusion, under names that leave a custom function free to include it too.
struct GraphHeights { UnityTexture2D map; UnitySamplerState state; int channel; float2 uv; };
float GraphHeightAt(float2 offset, float level, GraphHeights heights) {
    return heights.map.SampleLevel(heights.state, heights.uv + offset, level)[heights.channel];
}
#define PerPixelHeightDisplacementParam GraphHeights
#define ComputePerPixelHeightDisplacement GraphHeightAt
#define ParallaxOcclusionMapping GraphParallaxOcclusion
#include "UndulaSrp/PerPixelDisplacement.hlsl"
#undef PerPixelHeightDisplacementParam
#undef ComputePerPixelHeightDisplacement
#undef ParallaxOcclusionMapping
