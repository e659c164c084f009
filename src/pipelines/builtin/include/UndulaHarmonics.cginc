// Ambient light, as spherical harmonics of the first three bands. They hold linear light in either
// colour space. Both pipelines use this file.
#pragma once

float4 unity_AmbientSky;
#if defined(UNDULA_GRADIENT_AMBIENT) || defined(UNDULA_SKY_AMBIENT)
#define UNDULA_UNEVEN_AMBIENT
#endif
#if defined(UNDULA_UNEVEN_AMBIENT) || defined(UNDULA_GRADIENT_COLORS)
float4 unity_AmbientEquator, unity_AmbientGround;
#else
#define unity_AmbientEquator unity_AmbientSky
#define unity_AmbientGround unity_AmbientSky
#endif

#ifdef UNITY_COLORSPACE_GAMMA
#define UNDULA_LINEAR(color) undula_decode_srgb(color)
#else
#define UNDULA_LINEAR(color) (color)
#endif

#if defined(UNDULA_SKY_AMBIENT)

float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;

#elif defined(UNDULA_GRADIENT_AMBIENT)

// Unity takes the harmonics of a cube of 2x2 texels a face, whose top has the sky's colour, its
// bottom the ground's, and its sides the equator's. The top's are 1/6 + y sqrt(6)/9 + (3 y^2 - 1) 5/96,
// and y^2 is (1 - z^2 - (x^2 - y^2)) / 2.
static const float3 undula_Equator = UNDULA_LINEAR(unity_AmbientEquator.rgb);
static const float3 undula_Above = UNDULA_LINEAR(unity_AmbientSky.rgb) - undula_Equator;
static const float3 undula_Below = UNDULA_LINEAR(unity_AmbientGround.rgb) - undula_Equator;
static const float3 undula_Slope = sqrt(6.0) / 9 * (undula_Above - undula_Below);
static const float3 undula_Mean = undula_Equator + 37.0 / 192 * (undula_Above + undula_Below);
static const float4 unity_SHC = float4(-15.0 / 192 * (undula_Above + undula_Below), 1);
static const float4 unity_SHAr = float4(0, undula_Slope.r, 0, undula_Mean.r), unity_SHBr = float4(0, 0, unity_SHC.r, 0);
static const float4 unity_SHAg = float4(0, undula_Slope.g, 0, undula_Mean.g), unity_SHBg = float4(0, 0, unity_SHC.g, 0);
static const float4 unity_SHAb = float4(0, undula_Slope.b, 0, undula_Mean.b), unity_SHBb = float4(0, 0, unity_SHC.b, 0);

#else

#define unity_SHAr float4(0, 0, 0, UNDULA_LINEAR(unity_AmbientSky.r))
#define unity_SHAg float4(0, 0, 0, UNDULA_LINEAR(unity_AmbientSky.g))
#define unity_SHAb float4(0, 0, 0, UNDULA_LINEAR(unity_AmbientSky.b))
static const float4 unity_SHBr = 0, unity_SHBg = 0, unity_SHBb = 0, unity_SHC = 0;

#endif

float3 undula_LowBands(float4 normal, float4 r, float4 g, float4 b) { return mul(float3x4(r, g, b), normal); }
float3 undula_ThirdBand(float3 n, float4 r, float4 g, float4 b, float4 last) {
    return mul(float3x4(r, g, b), float4(n.x * n.y, n.y * n.z, n.z * n.z, n.z * n.x)) + last.rgb * (n.x * n.x - n.y * n.y);
}

#ifdef UNDULA_UNEVEN_AMBIENT
float3 undula_AmbientLowBands(float4 normal) { return undula_LowBands(normal, unity_SHAr, unity_SHAg, unity_SHAb); }
float3 undula_AmbientThirdBand(float3 normal) { return undula_ThirdBand(normal, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC); }
#else
// Only the constant term is not zero. Without the others, ambient light is worked out once a draw.
float3 undula_AmbientLowBands(float4 normal) { return UNDULA_LINEAR(unity_AmbientSky.rgb) * normal.w; }
float3 undula_AmbientThirdBand(float3 normal) { return 0; }
#endif
