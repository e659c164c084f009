// Colour spaces, encodings and tone curves.
#ifndef UNITY_COLOR_INCLUDED
#define UNITY_COLOR_INCLUDED
#include "UndulaSrp/Common.hlsl"
#include "UndulaToneCurves.cginc"

// Alpha is left as it is.
#define UNDULA_CURVE(Name, curve) \
    float Name(float c) { return curve; } \
    float2 Name(float2 c) { return curve; } \
    float3 Name(float3 c) { return curve; } \
    float4 Name(float4 c) { return float4(Name(c.rgb), c.a); }
UNDULA_CURVE(SRGBToLinear, c <= 0.04045 ? c / 12.92 : pow(abs(c + 0.055) / 1.055, 2.4))
UNDULA_CURVE(LinearToSRGB, c <= 0.0031308 ? c * 12.92 : 1.055 * pow(abs(c), 1 / 2.4) - 0.055)
UNDULA_CURVE(FastSRGBToLinear, ((0.30530601 * c + 0.68217111) * c + 0.012522878) * c)
UNDULA_CURVE(FastLinearToSRGB, saturate(1.055 * pow(abs(c), 1 / 2.4) - 0.055))
UNDULA_CURVE(Gamma20ToLinear, c * c)
UNDULA_CURVE(LinearToGamma20, sqrt(c))
UNDULA_CURVE(Gamma22ToLinear, pow(abs(c), 2.2))
UNDULA_CURVE(LinearToGamma22, pow(abs(c), 1 / 2.2))

float Luminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }
float Luminance(float4 color) { return Luminance(color.rgb); }
float3 Desaturate(float3 color, float saturation) { return lerp(dot(color, 1 / 3.0), color, saturation); }

// Hue runs from 0 to 1. `tiny` keeps greys from dividing by zero.
float3 undula_ToHsv(float3 c, float tiny) {
    float high = Max3(c.r, c.g, c.b), spread = high - Min3(c.r, c.g, c.b);
    float2 sector = c.r == high ? float2(c.g < c.b ? 6 : 0, c.g - c.b) : c.g == high ? float2(2, c.b - c.r) : float2(4, c.r - c.g);
    return float3(sector.x / 6 + sector.y / (6 * spread + tiny), spread / (high + tiny), high);
}
float3 RgbToHsv(float3 c) { return undula_ToHsv(c, 1e-4); }
float3 HsvToRgb(float3 hsv) {
    float3 pure = saturate(abs(frac(hsv.x + float3(3, 2, 1) / 3) * 6 - 3) - 1);
    return hsv.z * lerp(1, pure, hsv.y);
}
float RotateHue(float hue, float low, float high) { return hue < low ? hue + high : hue > high ? hue - high : hue; }

#define YCOCG_CHROMA_BIAS (128.0 / 255)
float3 RGBToYCoCg(float3 c) {
    return mul(float3x3(1, 2, 1, 2, 0, -2, -1, 2, -1), c) / 4 + float3(0, YCOCG_CHROMA_BIAS, YCOCG_CHROMA_BIAS);
}
float3 YCoCgToRGB(float3 c) {
    return mul(float3x3(1, 1, -1, 1, 0, 1, 1, -1, -1), c - float3(0, YCOCG_CHROMA_BIAS, YCOCG_CHROMA_BIAS));
}
float2 XYZtoxy(float3 c) { return c.xy / (c.x + c.y + c.z); }
float3 XYZtoxyY(float3 c) { return float3(XYZtoxy(c), c.y); }
float3 xyYtoXYZ(float3 c) { return float3(c.x, c.y, 1 - c.x - c.y) * (c.z / c.y); }

// The responses of the eye's cones, in which white is balanced.
float3 LinearToLMS(float3 c) {
    return mul(float3x3(0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775, 0.0231082, 0.128021, 0.936245), c);
}
float3 LMSToLinear(float3 c) {
    return mul(float3x3(2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281, -0.041812, -0.118169, 1.06867), c);
}

// ARRI's Log C at 1000 ISO, without its toe.
float3 LinearToLogC(float3 c) { return 0.244161 * log10(max(5.555556 * c + 0.047996, 0)) + 0.386036; }
float3 LogCToLinear(float3 c) { return (pow(10, (c - 0.386036) / 0.244161) - 0.047996) / 5.555556; }

// SMPTE ST 2084. `peak` is the linear value that stands for 10,000 nits.
float3 LinearToPQ(float3 c, float peak = 100) {
    float3 y = PositivePow(c / peak, 2610 / 16384.0);
    return pow((107 + 2413 * y) / (128 + 2392 * y), 2523 / 32.0);
}
float3 PQToLinear(float3 c, float peak = 100) {
    float3 y = PositivePow(c, 32 / 2523.0);
    return peak * pow(max(128 * y - 107, 0) / (2413 - 2392 * y), 16384 / 2610.0);
}

float3 SoftLight(float3 base, float3 blend) {
    return lerp(base, blend < 0.5 ? base * base : sqrt(base), abs(2 * blend - 1));
}

// Reinhard's curve by the brightest channel, which can be undone.
float3 FastTonemap(float3 c) { return c / (1 + Max3(c.r, c.g, c.b)); }
float4 FastTonemap(float4 c) { return float4(FastTonemap(c.rgb), c.a); }
float3 FastTonemap(float3 c, float weight) { return weight * FastTonemap(c); }
float3 FastTonemapInvert(float3 c) { return c / (1 - Max3(c.r, c.g, c.b)); }
float4 FastTonemapInvert(float4 c) { return float4(FastTonemapInvert(c.rgb), c.a); }
UNDULA_CURVE(FastTonemapPerChannel, c / (1 + c))
UNDULA_CURVE(FastTonemapPerChannelInvert, c / (1 - c))
float3 NeutralTonemap(float3 c) { return undula_NeutralCurve(c); }
float3 AcesTonemap(float3 aces) { return undula_AcesCurve(aces); }

// Between linear sRGB and the Academy's spaces: the widest, that for rendering, and a logarithmic one.
float3 unity_to_ACES(float3 c) { return undula_ToAces(c); }
float3 ACES_to_ACEScg(float3 c) { return undula_AcesToWorking(c); }
float3 ACEScg_to_ACES(float3 c) {
    return mul(float3x3(0.6954522, 0.1406787, 0.1638691, 0.0447946, 0.8596711, 0.0955343, -0.0055259, 0.0040252, 1.0015007), c);
}
float3 ACEScg_to_unity(float3 c) { return undula_AcesToScreen(c); }
float3 ACES_to_unity(float3 c) { return ACEScg_to_unity(ACES_to_ACEScg(c)); }
float3 unity_to_ACEScg(float3 c) { return ACES_to_ACEScg(unity_to_ACES(c)); }
float3 ACES_to_ACEScc(float3 c) { return (log2(c < exp2(-15.0) ? exp2(-16.0) + max(c, 0) / 2 : c) + 9.72) / 17.52; }
float3 ACEScc_to_ACES(float3 c) {
    float3 plain = exp2(c * 17.52 - 9.72);
    return plain < exp2(-15.0) ? 2 * (plain - exp2(-16.0)) : min(plain, HALF_MAX);
}
float AcesLuminance(float3 c) { return undula_AcesLuminance(c); }

// Alpha holds a scale of up to 8.
float4 EncodeRGBM(float3 color) {
    float scale = ceil(255 * max(Max3(color.r, color.g, color.b) / 8, 1e-5)) / 255;
    return float4(color / (8 * scale), scale);
}
float3 DecodeRGBM(float4 texel) { return texel.rgb * (texel.a * 8); }

// A strip of square slices. `size` is 1 / width, 1 / height and height - 1.
float3 ApplyLut2D(TEXTURE2D_PARAM(table, state), float3 color, float3 size) {
    float depth = color.b * size.z, slice = floor(depth);
    float2 uv = (color.rg * size.z + 0.5) * size.xy + float2(slice * size.y, 0);
    return lerp(table.SampleLevel(state, uv, 0), table.SampleLevel(state, uv + float2(size.y, 0), 0), depth - slice).rgb;
}
// `size` is 1 / width and width - 1.
float3 ApplyLut3D(TEXTURE3D_PARAM(table, state), float3 color, float2 size) {
    return table.SampleLevel(state, (color * size.y + 0.5) * size.x, 0).rgb;
}

#endif
