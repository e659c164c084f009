// Each node against the formula in Shader Graph's manual. Where no expression is given, the numbers
// are that formula's, worked out in doubles. The manual has none for the Deterministic hash, the
// Nicest rectangle or a perceptual gradient.
#include <doctest/doctest.h>

#include <cmath>
#include <glm/glm.hpp>
#include <numbers>
#include <set>
#include <sstream>

#include "tests/graph/graph_text.h"
#include "unity/graph/node_table.h"

namespace undula::test {
namespace {

using std::numbers::pi;

/// See GraphText for the words, and numbers_in() for where each component is read. A texture's port
/// gets the property _Map. Of a matrix, the second row is read.
struct NodeCase {
  std::string words;
  std::vector<double> expected;
  double tolerance = 1e-4;
  std::string feed;  ///< The words of a node that is connected to the first port.
};

double to_linear(double srgb) { return std::pow((srgb + 0.055) / 1.055, 2.4); }
double to_srgb(double linear) { return 1.055 * std::pow(linear, 1 / 2.4) - 0.055; }

std::vector<NodeCase> math_cases() {
  const std::string matrix = "1,2,3,4,5,6,7,8,10";
  const std::string out_of_glass = "Refract Normal:3=0,1,0 IORSource:1=1.5 IORMedium:1=1 ";
  return {
      {"Add A=1,2 B=3 >Out", {4, 5}},
      {"Subtract A=1,2,3 B=3,1 >Out", {-2, 1, 0, 1}},
      {"Multiply A:DynamicValue=1,2 B:DynamicValue=3,-4 >Out:DynamicValue", {3, -8}},
      {"Multiply A:DynamicValue=" + matrix + " B:DynamicValue=1,0,-1,9 >Out:DynamicValue",
       {-2, -2, -3}},
      {"Multiply A:DynamicValue=1,0,-1 B:DynamicValue=" + matrix + " >Out:DynamicValue",
       {-6, -6, -7}},
      {"Divide A=1,3 B=2 >Out", {0.5, 1.5}},
      {"Power A=2,9 B=3,0.5 >Out", {8, 3}},
      {"SquareRoot In=2 >Out", {std::sqrt(2)}},
      {"Absolute In=-2,3 >Out", {2, 3}},
      {"Exponential In=1.5 >Out m_ExponentialBase=0", {std::exp(1.5)}},
      {"Exponential In=3 >Out m_ExponentialBase=1", {8}},
      {"Length In=3,4 >Out:1", {5}},
      {"Log In=5 >Out m_LogBase=0", {std::log(5)}},
      {"Log In=8 >Out m_LogBase=1", {3}},
      {"Log In=100 >Out m_LogBase=2", {2}},
      {"Modulo A=5.5,-5.5 B=2 >Out", {1.5, -1.5}},
      {"Negate In=1,-2 >Out", {-1, 2}},
      {"Normalize In=3,4 >Out", {0.6, 0.8}},
      {"Posterize In=0.3,0.8 Steps=4 >Out", {0.25, 0.75}},
      {"Reciprocal In=4 >Out", {0.25}},
      {"ReciprocalSquareRoot In=4 >Out", {0.5}},
      {"DDX In:UV >Out:2", {0.25, 0}},
      {"DDY In:UV >Out:2", {0, 0.25}},
      {"DDXY In:UV >Out:2", {0.25, 0.25}},
      {"InverseLerp A=2 B=6 T=3,8 >Out", {0.25, 1.5}},
      {"Lerp A=2 B=6 T=0.25,1.5 >Out", {3, 8}},
      {"Smoothstep Edge1=2 Edge2=6 In=3,8 >Out", {0.15625, 1}},
      {"MatrixDeterminant In:DynamicMatrix=" + matrix + " >Out:1", {-3}},
      {"MatrixSplit In:DynamicMatrix=" + matrix + " >M0 m_Axis=1", {1, 4, 7}},
      {"MatrixSplit In:DynamicMatrix=" + matrix + " >M2 m_Axis=0", {7, 8, 10}},
      {"MatrixSplit In:DynamicMatrix=" + matrix + " >M1 m_Axis=1", {2, 5, 8}},
      {"MatrixSplit In:DynamicMatrix=" + matrix + " >M3 m_Axis=0", {0, 0, 0}},
      {"Clamp In=-1,2,5 Min=0 Max=3 >Out", {0, 2, 3}},
      {"Fraction In=1.25,-1.25 >Out", {0.25, 0.75}},
      {"Maximum A=1,5 B=3 >Out", {3, 5}},
      {"Minimum A=1,5 B=3 >Out", {1, 3}},
      {"OneMinus In=0.25 >Out", {0.75}},
      {"RandomRange Seed:2=0.01,0 Min:1=2 Max:1=3 >Out:1",
       {2 + std::fmod(std::sin(0.129898) * 43758.5453, 1)},
       0.005},
      {"Remap In=0,3 InMinMax:2=-1,1 OutMinMax:2=10,20 >Out", {15, 30}},
      {"Saturate In=-1,0.5,2 >Out", {0, 0.5, 1}},
      {"Ceiling In=1.2,-1.2 >Out", {2, -1}},
      {"Floor In=1.2,-1.2 >Out", {1, -2}},
      {"Round In=1.2,-1.7 >Out", {1, -2}},
      {"Sign In=3,0,-2 >Out", {1, 0, -1}},
      {"Step Edge=2 In=1,2,3 >Out", {0, 1, 1}},
      {"Truncate In=1.7,-1.7 >Out", {1, -1}},
      {"Arccosine In=0.5 >Out", {pi / 3}},
      {"Arcsine In=0.5 >Out", {pi / 6}},
      {"Arctangent In=1 >Out", {pi / 4}},
      {"Arctangent2 A=1 B=-1 >Out", {3 * pi / 4}},
      {"Cosine In=1 >Out", {std::cos(1)}},
      {"Sine In=1 >Out", {std::sin(1)}},
      {"Tangent In=1 >Out", {std::tan(1)}},
      {"DegreesToRadians In=90 >Out", {pi / 2}},
      {"RadiansToDegrees In=1 >Out", {180 / pi}},
      {"HyperbolicCosine In=1 >Out", {std::cosh(1)}},
      {"HyperbolicSine In=1 >Out", {std::sinh(1)}},
      {"HyperbolicTangent In=1 >Out", {std::tanh(1)}},
      {"CrossProduct A:3=1,2,3 B:3=4,5,6 >Out:3", {-3, 6, -3}},
      {"Distance A=1,1 B=4,5 >Out:1", {5}},
      {"DotProduct A=1,2 B=3,4,5 >Out:1", {11}},
      {"Fresnel Normal:3=0,0,2 ViewDir:3=0,4,3 Power:1=2 >Out:1", {0.16}},
      {"FresnelEquation DotVector:1=0.5 F0=0.04,1 >Fresnel", {0.04 + 0.96 / 32, 1}},
      // At Brewster's angle, only half of the light can be reflected.
      {"FresnelEquation DotVector:1=0.6 IORSource=3,4 IORMedium=4 >Fresnel",
       {0.28 * 0.28 / 2, 0},
       2e-4},
      {"FresnelEquation DotVector:1=1 IORSource=1 IORMedium=2 IORMediumK=1 >Fresnel", {2 / 10.0}},
      {"Projection A=1,3 B=2,2 >Out", {2, 2}},
      {"Rejection A=1,3 B=2,2 >Out", {-1, 1}},
      {"Reflection In=1,-2 Normal=0,1 >Out", {1, 2}},
      // Snell's law takes a sine of 0.6 to 0.4.
      {"Refract Incident:3=0.6,-0.8,0 Normal:3=0,1,0 IORSource:1=1 IORMedium:1=1.5 >Refracted:3 "
       "m_RefractMode=1",
       {0.4, -std::sqrt(0.84), 0}},
      {out_of_glass + "Incident:3=0.8,-0.6,0 >Refracted:3 m_RefractMode=0", {0.8, 0.6, 0}},
      {out_of_glass + "Incident:3=0.8,-0.6,0 >Refracted:3 m_RefractMode=1", {1.2, 0, 0}},
      {out_of_glass + "Incident:3=0.8,-0.6,0 >Intensity:1 m_RefractMode=0", {0}},
      {out_of_glass + "Incident:3=0.8,-0.6,0 >Intensity:1 m_RefractMode=1", {1}},
      {out_of_glass + "Incident:3=0,-1,0 >Intensity:1 m_RefractMode=0", {0.04}},
      {"Refract Incident:3=0,-1,0 Normal:3=0,1,0 IORSource:1=1 IORMedium:1=1.5 >Intensity:1 "
       "m_RefractMode=1",
       {0.96}},
      {"RotateAboutAxis In:3=1,0,5 Axis:3=0,0,2 Rotation:1=90 >Out:3 m_Unit=1", {0, 1, 5}},
      {"RotateAboutAxis In:3=0,0,1 Axis:3=0,1,0 Rotation:1=1 >Out:3 m_Unit=0",
       {std::sin(1), 0, std::cos(1)}},
      {"SphereMask Coords=0.3,0.4 Center=0,0 Radius:1=0.4 Hardness:1=0.6 >Out", {0.75}},
      {"NoiseSineWave In=1 MinMax:2=2,2 >Out", {std::sin(1) + 2}},
      {"SawtoothWave In=0.25,0.75 >Out", {0.5, -0.5}},
      {"SquareWave In=0.25,0.75 >Out", {1, -1}},
      {"TriangleWave In=0,0.125,0.5 >Out", {-1, -0.5, 1}},
      {"All In=1,0 >Out:Boolean", {0}},
      {"Any In=1,0 >Out:Boolean", {1}},
      {"And A:Boolean=true B:Boolean=false >Out:Boolean", {0}},
      {"Or A:Boolean=true B:Boolean=false >Out:Boolean", {1}},
      {"Nand A:Boolean=true B:Boolean=false >Out:Boolean", {0}},
      {"Not In:Boolean=false >Out:Boolean", {1}},
      {"Branch Predicate:Boolean=false True=1,2 False=3 >Out", {3, 3}},
      {"IsInfinite In:1=3e38 >Out:Boolean", {0}},
      {.words = "IsInfinite In:1 >Out:Boolean", .expected = {1}, .feed = "Divide A=1 B=0 >Out"},
      {"IsNan In:1=1 >Out:Boolean", {0}},
      {.words = "IsNan In:1 >Out:Boolean", .expected = {1}, .feed = "Divide A=0 B=0 >Out"},
      {"Nand A:Boolean=false B:Boolean=false >Out:Boolean", {1}},
      {"And A:Boolean=true B:Boolean=true >Out:Boolean", {1}},
      {"Branch Predicate:Boolean=true True=1,2 False=3 >Out", {1, 2}},
      {"Preview In=1,2 >Out", {1, 2}},
  };
}

std::vector<NodeCase> comparison_cases() {
  // Of what is less, equal and greater.
  const std::vector<std::vector<double>> truths = {{0, 1, 0}, {1, 0, 1}, {1, 0, 0},
                                                   {1, 1, 0}, {0, 0, 1}, {0, 1, 1}};
  std::vector<NodeCase> cases;
  for (const std::vector<double>& truth : truths) {
    cases.push_back(
        {.words = concat("Comparison A:1 B:1=0.25 >Out:Boolean m_ComparisonType=", cases.size()),
         .expected = truth,
         .feed = "Posterize In:UV Steps:2=4,4 >Out:2"});
  }
  return cases;
}

std::vector<NodeCase> matrix_cases() {
  const std::string construction =
      "MatrixConstruction M0:4=1,2,3,4 M1:4=5,6,7,8 M2:4=9,10,11,12 M3:4=13,14,15,16 ";
  const auto counting = [](int side) {
    std::string words = concat("Matrix", side, " >Out:Matrix", side);
    for (int row = 0; row < side; ++row) {
      words += concat(" m_Row", row, "={");
      for (int at = 0; at < side; ++at)
        words += concat(at > 0 ? "," : "", "\"", "xyzw"[at], "\":", row * side + at);
      words += "}";
    }
    return words;
  };
  return {
      {construction + ">4x4:Matrix4 m_Axis=0", {5, 6, 7, 8}},
      {construction + ">3x3:Matrix3 m_Axis=0", {5, 6, 7}},
      {construction + ">2x2:Matrix2 m_Axis=1", {2, 6}},
      {"MatrixTranspose In:DynamicMatrix=1,2,3,4,5,6,7,8,9 >Out:DynamicMatrix", {2, 5, 8}},
      {counting(2), {2, 3}},
      {counting(3), {3, 4, 5}},
      {counting(4), {4, 5, 6, 7}},
      {.words = "MatrixSplit In:DynamicMatrix >M3 m_Axis=0",
       .expected = {12, 13, 14, 15},
       .feed = counting(4)},
  };
}

/// In gamma space.
std::vector<NodeCase> gradient_cases() {
  const std::string sample = "SampleGradient Gradient:GradientInput Time:1=0.375 >Out:4";
  const auto gradient = [](int mode) {
    return concat(
        "Gradient >Out:Gradient m_SerializableMode=", mode,
        R"( m_SerializableColorKeys=[{"x":0,"y":1,"z":0,"w":0.25},{"x":1,"y":0,"z":0.5,"w":0.75}])"
        R"( m_SerializableAlphaKeys=[{"x":1,"y":0},{"x":0,"y":1}])");
  };
  const std::string perceptual =
      R"(Gradient >Out:Gradient m_SerializableMode=2 m_SerializableAlphaKeys=[{"x":1,"y":0}])"
      R"( m_SerializableColorKeys=[{"x":0,"y":0,"z":0,"w":0},{"x":1,"y":1,"z":1,"w":0.75}])";
  // Oklab's lightness is a cube root.
  const double grey = to_srgb(1 / 8.0);
  return {
      {.words = sample, .expected = {0.25, 0.75, 0.125, 0.625}, .feed = gradient(0)},
      {.words = sample, .expected = {1, 0, 0.5, 0}, .feed = gradient(1)},
      {.words = sample, .expected = {grey, grey, grey, 1}, .feed = perceptual},
      {.words = sample + " m_SGVersion=1",
       .expected = {to_srgb(0.25), to_srgb(0.75), to_srgb(0.125), 0.625},
       .feed = gradient(0)},
  };
}

std::vector<NodeCase> artistic_cases() {
  const std::string uv_x = "Split In:UV >R:1";
  const double root_half = std::sqrt(0.5);
  const double mid = std::pow(0.5, 2.2);
  std::vector<NodeCase> cases = {
      {R"(ChannelMixer In:3=1,2,3 >Out:3 m_ChannelMixer={"outRed":{"x":0,"y":1,"z":0},"outGreen":{"x":1,"y":1,"z":1},"outBlue":{"x":2,"y":0,"z":0}})",
       {2, 6, 2}},
      {"Contrast In:3=1,0,0.5 Contrast:1=2 >Out:3", {2 - mid, -mid, 1 - mid}},
      {"Hue In:3=1,0,0 Offset:1=120 >Out:3 m_HueMode=0", {0, 1, 0}},
      {"Hue In:3=1,0,0 Offset:1=-0.25 >Out:3 m_HueMode=1", {0.5, 0, 1}},
      {"InvertColors In=0.2,0.3,0.4 >Out m_RedChannel=true m_GreenChannel=false m_BlueChannel=true",
       {0.8, 0.3, 0.6}},
      {"InvertColors In=0.2,0.3,0.4,0.1 >Out m_RedChannel=false m_GreenChannel=true "
       "m_BlueChannel=false m_AlphaChannel=true",
       {0.2, 0.7, 0.4, 0.9}},
      {"ReplaceColor In:3=0.5,0,0 From:3=0,0,0 To:3=0,1,0 Range:1=0.4 Fuzziness:1=0.4 >Out:3",
       {0.125, 0.75, 0}},
      {"Saturation In:3=1,0,0 Saturation:1=0.5 >Out:3", {0.60634, 0.10634, 0.10634}},
      {"WhiteBalance In:3=0.5,0.4,0.3 Temperature:1=0.3 Tint:1=0.2 >Out:3",
       {0.60241, 0.37825, 0.25814}},
      {"Dither In=1 ScreenPosition:4=0.3,0.6,0,0 >Out", {1 - 15 / 17.0}},
      {"Dither In=1 ScreenPosition:4=0.6,0.3,0,0 >Out", {1 - 12 / 17.0}},
      {"Dither In=1 ScreenPosition:4=0.8,0.1,0,0 >Out", {1 - 16 / 17.0}},
      {"FadeTransition NoiseValue:1=0.25 FadeValue:1=0.75 FadeContrast:1=2 >Fade:1", {0.75}},
      {"AppendVector A=1,2 B=3 >Out", {1, 2, 3}},
      {"AppendVector A=1,2,3,4 B=5,6 >Out", {1, 2, 3, 5}},
      {"ChannelMask In=1,2,3,4 >Out m_ChannelMask=5", {1, 0, 3, 0}},
      {"ChannelMask In=1,2 >Out m_ChannelMask=-1", {1, 2}},
      {"ColorMask In:3=0.5,0,0 MaskColor:3=0,0,0 Range:1=0.4 Fuzziness:1=0.4 >Out:1", {0.75}},
      {"NormalBlend A:3=0.1,0,0.8 B:3=0.2,0,0.5 >Out:3 m_BlendMode=0", {0.6, 0, 0.8}},
      {"NormalBlend A:3=0.6,0,0.8 B:3=0.6,0,0.8 >Out:3 m_BlendMode=1", {0.96, 0, 0.28}},
      {"NormalBlend A:3=0.1,0,0.8 B:3=0.2,0,0.5 >Out:3", {0.6, 0, 0.8}},
      {.words = "NormalFromHeight In:1 Strength:1=0.75 >Out:3 m_OutputSpace=0",
       .expected = {-0.6, 0, 0.8},
       .feed = uv_x},
      {.words = "NormalFromHeight In:1 Strength:1=0.75 >Out:3 m_OutputSpace=1",
       .expected = {-0.6, 0, -0.8},
       .feed = uv_x},
      {.words = "NormalFromHeight In:1 >Out:3 m_OutputSpace=0",
       .expected = {-root_half, 0, root_half},
       .feed = uv_x},
      {.words = "NormalFromHeight In:1 >Out:3 m_OutputSpace=1",
       .expected = {-root_half, 0, -root_half},
       .feed = uv_x},
      {"NormalUnpack In:4=1,0.5,0,0.8 >Out:3", {0.6, 0, 0.8}},
      {"NormalReconstructZ In:2=0.6,0 >Out:3", {0.6, 0, 0.8}},
      {"NormalStrength In:3=0.6,0,0.8 Strength:1=0.5 >Out:3", {0.3, 0, 0.9}},
      {"NormalUnpack In:4=1,0.5,0,0.8 >Out:3 m_NormalMapSpace=0", {0.6, 0, 0.8}},
      {"NormalUnpack In:4=1,0.5,0,0.8 >Out:3 m_NormalMapSpace=1", {1, 0, -1}},
      {R"(ColorspaceConversion In:3=0.5,1,0 >Out:3 m_Conversion={"from":0,"to":1})",
       {to_linear(0.5), 1, 0}},
      {R"(ColorspaceConversion In:3=0,0.25,0 >Out:3 m_Conversion={"from":1,"to":2})",
       {1 / 3.0, 1, to_srgb(0.25)}},
      {R"(ColorspaceConversion In:3=0.002,0.001,0 >Out:3 m_Conversion={"from":0,"to":2})",
       {1 / 12.0, 1, 0.002}},
      {R"(ColorspaceConversion In:3=0.5,0.5,0.8 >Out:3 m_Conversion={"from":2,"to":0})",
       {0.4, 0.8, 0.8}},
      {"Combine R:1=1 G:1=2 B:1=3 A:1=4 >RGBA:4", {1, 2, 3, 4}},
      {"Combine R:1=1 G:1=2 B:1=3 A:1=4 >RGB:3", {1, 2, 3, 1}},
      {"Combine R:1=1 G:1=2 B:1=3 A:1=4 >RG:2", {1, 2, 0, 1}},
      {"Flip In=1,2 >Out m_RedChannel=false m_GreenChannel=true m_BlueChannel=true "
       "m_AlphaChannel=false",
       {1, -2}},
      {"Split In=1,2,3 >R:1", {1}},
      {"Split In=1,2,3 >G:1", {2}},
      {"Split In=1,2,3 >B:1", {3}},
      {"Split In=1,2,3 >A:1", {0}},
      {R"(Swizzle In=1,2,3 >Out:4 m_SGVersion=1 convertedMask="zzxy")", {3, 3, 1, 2}},
      {"Swizzle In=1,2,3 >Out m_RedChannel=2 m_GreenChannel=0 m_BlueChannel=1 m_AlphaChannel=3",
       {3, 1, 2}},
  };
  // Each mode, for the bases 0.25 and 0.64 under the blends 0.8 and 0.2.
  const std::vector<std::vector<double>> blends = {
      {0.2, -0.25},   {0.25, 0.2},   {0.55, 0.44},      {1.25, 0.8},   {0.3125, 3.2}, {0.65, 0.584},
      {0.7, 0.256},   {1, 0},        {0.8, 0.64},       {0.05, -0.16}, {1.05, 0.84},  {0.85, 0.04},
      {0.3, 0.48},    {0.2, 0.128},  {0.95, 0.84},      {0.4, 0.424},  {0.8, 0.2},    {0.85, 0.712},
      {0.4, 0.50176}, {-0.55, 0.44}, {0.6, 0.2 / 0.72}, {0.8, 0.2}};
  for (size_t mode = 0; mode < blends.size(); ++mode) {
    cases.push_back(
        {concat("Blend Base=0.25,0.64 Blend=0.8,0.2 Opacity:1=0.5 >Out m_BlendMode=", mode),
         {(0.25 + blends[mode][0]) / 2, (0.64 + blends[mode][1]) / 2}});
  }
  // Pin Light, where it takes the base and not the blend.
  cases.push_back(
      {"Blend Base=0.95,0.1 Blend=0.6,0.4 Opacity:1=1 >Out m_BlendMode=16", {0.9, 0.2}});
  return cases;
}

/// The Deterministic hash of the lattice's origin.
double hash_at_origin() {
  constexpr uint32_t seed = 1103515245, mixed = seed * seed;
  return ((mixed ^ mixed >> 5) * 0x27D4EB2DU >> 8) / 16777215.0;
}

std::vector<NodeCase> pattern_cases() {
  const std::string size = " Width:1=0.9 Height:1=0.8 >Out:1",
                    voronoi = "Voronoi UV:UV AngleOffset:1=2 CellDensity:1=3 ";
  return {
      {"Checkerboard UV:UV ColorA:3=0,0,0 ColorB:3=1,1,1 Frequency:2=1.2,1.2 >Out:3",
       {0.18695, 0.57304, 0.71913}},
      // With the sines' arguments rounded to floats, since the hash magnifies their last bits.
      {"Noise UV:UV Scale:1=2 >Out:1", {0.069583, 0.19832, 0.32948, 0.43982}, 0.002},
      {"GradientNoise UV:UV Scale:1=3 >Out:1", {0.52713, 0.42935, 0.54535, 0.3522}},
      {voronoi + ">Out:1", {0.533, 0.221, 0.176, 0.200}, 0.01},
      {voronoi + ">Cells:1", {0.907, 0.907, 1.000, 0.793}, 0.01},
      {"Noise UV:UV Scale:1=2 >Out:1 m_HashType=1", {0.069583, 0.19832, 0.32948, 0.43982}, 0.002},
      {"GradientNoise UV:UV Scale:1=3 >Out:1 m_HashType=1", {0.52713, 0.42935, 0.54535, 0.3522}},
      {voronoi + ">Out:1 m_HashType=1", {0.533, 0.221, 0.176, 0.200}, 0.01},
      {"Noise UV:2=0,0 Scale:1=2 >Out:1 m_HashType=0", {0.875 * hash_at_origin()}},
      // With no angle, each cell's point is the middle of its top edge, whatever the hash.
      {"Voronoi UV:2=0.4,0.3 AngleOffset:1=0 CellDensity:1=2 >Out:1 m_HashType=0", {0.5}},
      // At a corner of its lattice it is a half, whatever the hash.
      {"GradientNoise UV:2=3,-5 Scale:1=2 >Out:1 m_HashType=0", {0.5}},
      {"Ellipse UV:UV" + size, {0.13154, 0.56408, 0.56408, 0.13154}},
      {"Polygon UV:UV Sides:1=5" + size, {0.079764, 0.47216, 0.47216, 0.079764}},
      {"RoundedRectangle UV:UV Radius:1=0.3" + size, {0.22286, 0.60924, 0.60924, 0.22286}},
      {"RoundedPolygon UV:UV Sides:1=5 Roundness:1=0.6" + size, {0, 0.42806, 0.42806, 0}},
      {"Rectangle UV:UV Width:1=0.5 Height:1=1 >Out:1 m_ClampType=0", {0.5, 1, 1, 0.5}},
      {"Rectangle UV:UV Width:1=0.5 Height:1=1 >Out:1", {0.5, 1, 1, 0.5}},
      {"Rectangle UV:UV Width:1=0.6 Height:1=1 >Out:1 m_ClampType=1", {0.2, 1, 1, 0.2}},
      {"Flipbook UV:2=0.5,0.5 Width:1=4 Height:1=2 Tile:1=9.5 >Out:2 m_InvertX=false "
       "m_InvertY=true",
       {0.375, 0.75}},
      {"Flipbook UV:2=0.5,0.5 Width:1=4 Height:1=2 Tile:1=5 >Out:2 m_InvertX=true m_InvertY=false",
       {0.625, 0.75}},
      {"PolarCoordinates UV:2=0.8,0.9 Center:2=0.5,0.5 RadialScale:1=2 LengthScale:1=3 >Out:2",
       {2, std::atan2(3, 4) / 6.28 * 3}},
      {"RadialShear UV:2=0.8,0.9 Center:2=0.5,0.5 Strength:2=4,8 Offset:2=1,0 >Out:2", {2.2, 0.3}},
      {"Rotate UV:2=1,0.5 Center:2=0.5,0.5 Rotation:1=90 >Out:2 m_Unit=1", {0.5, 0}},
      {"Rotate UV:2=1,0 Center:2=0,0 Rotation:1=1 >Out:2 m_Unit=0", {std::cos(1), -std::sin(1)}},
      {"Spherize UV:2=0.8,0.9 Center:2=0.5,0.5 Strength:2=16,32 Offset:2=1,0 >Out:2", {2.1, 1.7}},
      {"TilingAndOffset UV:UV Tiling:2=8,2 Offset:2=1,3 >Out:2", {2, 4.25}},
      {"Twirl UV:2=1,0.5 Center:2=0.5,0.5 Strength:1=2 Offset:2=1,0 >Out:2",
       {1.5 + std::cos(1) / 2, 0.5 + std::sin(1) / 2}},
  };
}

/// In a linear scene at time 2. The quad is twice as large, and stands at z = 1.
std::vector<NodeCase> input_cases() {
  const std::string color = R"(m_Color={"color":{"r":0.5,"g":0,"b":1,"a":0.5},"mode":)";
  std::vector<NodeCase> cases = {
      {"Boolean >Out:Boolean m_Value=true", {1}},
      {"Color >Out:4 m_SGVersion=1 " + color + "0}", {to_linear(0.5), 0, 1, 0.5}},
      {"Color >Out:4 m_SGVersion=1 " + color + "1}", {0.5, 0, 1, 0.5}},
      {"Constant >Out:1 m_constant=0", {pi}},
      {"Constant >Out:1 m_constant=1", {2 * pi}},
      {"Constant >Out:1 m_constant=2", {std::numbers::phi}},
      {"Constant >Out:1 m_constant=3", {std::numbers::e}},
      {"Constant >Out:1 m_constant=4", {std::numbers::sqrt2}},
      {"Integer >Out:1 m_Value=-3", {-3}},
      {R"(Slider >Out:1 m_Value={"x":0.25,"y":0,"z":1})", {0.25}},
      {"Time >Time:1", {2}},
      {"Time >SineTime:1", {std::sin(2)}},
      {"Time >CosineTime:1", {std::cos(2)}},
      {"Time >DeltaTime:1", {1 / 30.0}},
      {"Time >SmoothDelta:1", {1 / 30.0}},
      {"Vector1 X:1=7 >Out:1", {7}},
      {"Vector2 X:1=7 Y:1=8 >Out:2", {7, 8}},
      {"Vector3 X:1=7 Y:1=8 Z:1=9 >Out:3", {7, 8, 9}},
      {"Vector4 X:1=7 Y:1=8 Z:1=9 W:1=6 >Out:4", {7, 8, 9, 6}},
      {"ViewDirection >Out:3 m_Space=2 m_SGVersion=1", {0, 0, -1}},
      {"ViewVector >Out:3 m_Space=2", {0, 0, -2}},
      {R"(Transform In:3=3,0,4 >Out:3 m_Conversion={"from":0,"to":2} m_ConversionType=1 m_SGVersion=1)",
       {0.6, 0, 0.8}},
      {R"(Transform In:3=3,0,4 >Out:3 m_Conversion={"from":2,"to":1} m_ConversionType=1 m_SGVersion=2 m_Normalize=true)",
       {0.6, 0, -0.8}},
      {"InstanceID >Out:1", {0}},
      {"EyeIndex >Out:1", {0}},
      {"IsFrontFace >Out:Boolean", {1}},
      {"ScreenPosition >Out:4 m_ScreenSpaceType=0", {0.125, 0.625, 0, 0}},
      {"ScreenPosition >Out:4 m_ScreenSpaceType=2", {-0.75, 0.25}},
      {"ScreenPosition >Out:4 m_ScreenSpaceType=3", {0.25, 0.25}},
      {"ScreenPosition >Out:4 m_ScreenSpaceType=4", {0.5, 2.5}},
      {"Blackbody Temperature:1=3000 >Out:3",
       {1, (100.04 * std::log(3000) - 623.6) / 255, (194.18 * std::log(3000) - 1448.6) / 255}},
      {"Blackbody Temperature:1=10000 >Out:3", {(56.1 + 148) / 255, (35.2 + 184) / 255, 1}},
      {"Blackbody Temperature:1=500 >Out:3", {0.5, 0, 0}},
      {"Ambient >Color/Sky:ColorRGB", {1, 0, 0}},
      {"Ambient >Equator:ColorRGB", {0, 1, 0}},
      {"Ambient >Ground:ColorRGB", {0, 0, 1}},
      {"BakedGI NormalWS:Normal@2 >Out:3", {1, 0, 0}},
      {"ReflectionProbe ViewDir:ViewDirection@0 Normal:Normal@0 LOD:1=0 >Out:3", {1, 0, 0}},
      {"BakedGI Normal:Normal@2 >Out:3", {1, 0, 0}},
      {"MainLightDirection >Direction:3", {0, 0, 1}},
      {R"(DielectricSpecular >Out:1 m_Material={"type":0,"range":0.5})", {0.041}},
      {R"(DielectricSpecular >Out:1 m_Material={"type":5,"indexOfRefraction":1.5})", {0.04}},
      {R"(DielectricSpecular >Out:1 m_Material={"type":1})", {0.03}},
      {R"(DielectricSpecular >Out:1 m_Material={"type":2})", {0.02}},
      {R"(DielectricSpecular >Out:1 m_Material={"type":3})", {0.018}},
      {R"(DielectricSpecular >Out:1 m_Material={"type":4})", {0.04}},
      {"Camera >Position:3", {0, 0, -1}},
      {"Camera >Direction:3", {0, 0, 1}},
      {"Camera >Orthographic:1", {1}},
      {"Camera >FarPlane:1", {10}},
      {"Camera >NearPlane:1", {0.3}},
      {"Camera >ZBufferSign:1", {1}},
      {"Camera >Width:1", {0.5}},
      {"Camera >Height:1", {0.5}},
      {"Fog Position:Position@0 >Density:1", {0}},
      {"Object >Position:3", {0, 0, 1}},
      {"Object >Scale:3", {2, 2, 2}},
      {"Screen >Width:1", {4}},
      {"Screen >Height:1", {4}},
  };
  const std::vector<std::vector<double>> metals = {
      {0.56, 0.57, 0.58},    {0.972, 0.96, 0.915}, {0.913, 0.921, 0.925}, {1, 0.766, 0.336},
      {0.955, 0.637, 0.538}, {0.55, 0.556, 0.554}, {0.66, 0.609, 0.526},  {0.542, 0.497, 0.449},
      {0.662, 0.655, 0.634}, {0.672, 0.637, 0.585}};
  for (size_t metal = 0; metal < metals.size(); ++metal)
    cases.push_back({concat("MetalReflectance >Out:3 m_Material=", metal), metals[metal]});
  return cases;
}

void stage_inputs(SceneDescription& scene) {
  scene.time = 2;
  scene.color_space = ColorSpace::Linear;
  scene.ambient = Vec3(1, 0, 0);
  scene.ambient_equator = Vec3(0, 1, 0);
  scene.ambient_ground = Vec3(0, 0, 1);
  scene.lights.emplace_back();
  scene.objects[0].transform.position = Vec3(0, 0, 1);
  scene.objects[0].transform.scale = Vec3(2, 2, 2);
}

std::vector<NodeCase> attribute_cases() {
  std::vector<NodeCase> cases = {{"VertexColor >Out:4", {0.25, 0.5, 0.75, 0.125}},
                                 {"SceneColor UV:ScreenPosition >Out:3", {0, 1, 0}}};
  for (int set = 0; set < 8; ++set)
    cases.push_back({concat("UV >Out:4 m_OutputChannel=", set), {1.0 * set, 2, 3, 4}});
  return cases;
}

/// A triangle with the same attributes all over, drawn after the green behind it.
void stage_attributes(SceneDescription& scene) {
  MeshData mesh = {.positions = {{-9, -9, 0}, {0, 9, 0}, {9, -9, 0}}, .submeshes = {{0, 1, 2}}};
  mesh.colors.assign(3, Vec4(0.25F, 0.5F, 0.75F, 0.125F));
  for (size_t set = 0; set < mesh.uvs.size(); ++set) {
    mesh.uvs[set].assign(3, Vec2(static_cast<float>(set), 2));
    mesh.uvs_zw[set].assign(3, Vec2(3, 4));
  }
  scene.objects[0].mesh = std::make_shared<const MeshData>(mesh);
  scene.materials["main"].queue = 3000;
  scene.background = Vec4(0, 1, 0, 1);
}

TextureDescription texture_of(Image image) {
  return {.image = std::make_shared<Image>(std::move(image))};
}

/// A stage on which no two spaces are alike. _Map is (0.2, 0.4, 0.6, 0.8) all over.
void stage_turned(SceneDescription& scene) {
  scene.camera.ortho_size.reset();
  scene.camera.fov = 90;
  scene.camera.transform.rotation = Vec3(0, 0, 180);
  scene.objects[0].transform = {
      .position = Vec3(0, 0, 1), .rotation = Vec3(0, 0, 90), .scale = Vec3(5, 8, 2)};
  scene.fog = {.mode = FogDescription::Mode::Linear, .color = Vec4(0, 1, 0, 1), .end = 4};
  scene.materials["main"].properties["_Map"] = texture_of({1, 1, {51, 102, 153, 204}});
}

using Vector = glm::dvec3;
enum Space : uint8_t { InObject, InView, InWorld, InTangent, InAbsoluteWorld, OnScreen };
enum Kind : uint8_t { AsPoint, AsDirection, AsNormal };

/// Where the turned stage shows that component.
Vector seen_at(int component) { return {1.5 - component, -0.5, 1}; }
Vector to_eye(int component) { return Vector(0, 0, -1) - seen_at(component); }
/// From -1 to 1.
double projected_depth(double ahead) { return (10.3 - 2 * 10 * 0.3 / ahead) / 9.7; }

Vector from_world(Vector v, int space, int kind, int component) {
  const Vector scale = {5, 8, 2};
  const double is_point = kind == AsPoint ? 1 : 0, ahead = v.z + is_point;
  if (space == InObject)
    return Vector(v.y, -v.x, v.z - is_point) * (kind == AsNormal ? scale : 1.0 / scale);
  if (space == InView) return {-v.x, -v.y, -ahead};
  if (space == OnScreen)
    return {0.5 - v.x / ahead / 2, 0.5 - v.y / ahead / 2, projected_depth(ahead)};
  if (space != InTangent) return v;
  v -= is_point * seen_at(component);
  return {v.y, -v.x, -v.z};
}

std::vector<double> by_component(auto vector_at) {
  return {vector_at(0).x, vector_at(1).y, vector_at(2).z};
}

NodeCase transform_case(int from, int to, int kind, const std::string& settings) {
  // Until version 2, tangent space had no origin.
  const auto kind_in = [&](int space) {
    return space == InTangent && !contains(settings, "m_SGVersion=2") ? AsDirection : kind;
  };
  const Vector world = {0.48, 0.6, 0.64}, given = from_world(world, from, kind_in(from), 0);
  const bool follows_pixel = from == InTangent && kind_in(from) == AsPoint;
  return {concat("Transform In:3=", given.x, ",", given.y, ",", given.z,
                 R"( >Out:3 m_Normalize=false m_Conversion={"from":)", from, R"(,"to":)", to, "} ",
                 settings),
          by_component([&](int at) {
            const Vector moved = follows_pixel ? seen_at(at) - seen_at(0) : Vector(0);
            return from_world(world + moved, to, kind_in(to), at);
          })};
}

std::vector<NodeCase> space_cases() {
  std::vector<NodeCase> cases;
  for (int space = InObject; space < OnScreen; ++space) {
    const auto add = [&](std::string_view node, auto vector_at) {
      cases.push_back({concat(node, " >Out:3 m_Space=", space), by_component(vector_at)});
    };
    const auto along = [&](Vector axis) {
      return [=](int at) { return glm::normalize(from_world(axis, space, AsDirection, at)); };
    };
    const auto view_vector = [&](int at) { return from_world(to_eye(at), space, AsDirection, at); };
    const auto view_direction = [&](int at) { return glm::normalize(view_vector(at)); };
    add("Position", [&](int at) { return from_world(seen_at(at), space, AsPoint, at); });
    add("TangentVector", along({0, 1, 0}));
    add("BitangentVector", along({-1, 0, 0}));
    add("NormalVector", along({0, 0, -1}));
    add("ViewVector", view_vector);
    add("ViewDirection m_SGVersion=1", view_direction);
    add("ViewDirection",
        [&](int at) { return space == InObject ? view_direction(at) : view_vector(at); });

    const int next = (space + 1) % OnScreen;
    for (const int kind : {AsPoint, AsDirection, AsNormal})
      cases.push_back(
          transform_case(space, next, kind, concat("m_SGVersion=2 m_ConversionType=", kind)));
    const std::string old_version = concat("m_SGVersion=", space % 2);
    cases.push_back(transform_case(space, next, AsPoint, old_version));
    cases.push_back(transform_case(space, next, AsPoint, old_version + " m_ConversionType=0"));
    cases.push_back(transform_case(space, OnScreen, AsPoint, "m_SGVersion=2 m_ConversionType=0"));
    cases.push_back(transform_case(OnScreen, space, AsPoint, "m_SGVersion=2 m_ConversionType=0"));
  }
  return cases;
}

/// On the turned stage.
std::vector<NodeCase> scene_cases() {
  const auto stored = [](double ahead) { return (projected_depth(ahead) + 1) / 2; };
  const std::string depth = "SceneDepth UV:ScreenPosition >Out:1";
  const std::string behind =
      "SceneDepthDifference SceneUV:ScreenPosition PositionWS:3=0,0,0 >Out:1 m_DepthSamplingMode=";
  const auto matrix = [](int type, int row, std::vector<double> expected) {
    return NodeCase{.words = concat("MatrixSplit In:DynamicMatrix >M", row, " m_Axis=0"),
                    .expected = std::move(expected),
                    .feed = concat("TransformationMatrix >Out:Matrix4 m_MatrixType=", type)};
  };
  const double slope = 10.3 / 9.7, offset = 6 / 9.7;
  return {
      {"Object >WorldBoundsMin:3", {-4, -2.5, 1}},
      {"Object >WorldBoundsMax:3", {4, 2.5, 1}},
      {"Object >BoundsSize:3", {8, 5, 0}},
      {"Object >Scale:3", {5, 8, 2}},
      {"ScreenPosition >Out:4 m_ScreenSpaceType=1", {0.25, 1.25, 2 * projected_depth(2), 2}},
      {"Fog Position:Position@0 >Color:4", {0, 1, 0, 1}},
      {"Fog Position:Position@0 >Density:1", {(2 - 0.3) / 4}},
      {depth, {0.2}},
      {depth + " m_DepthSamplingMode=0", {0.2}},
      {depth + " m_DepthSamplingMode=1", {stored(2)}},
      {depth + " m_DepthSamplingMode=2", {2}},
      {behind + "0", {0.1}},
      {behind + "1", {stored(2) - stored(1)}},
      {behind + "2", {1}},
      {"UniversalSampleBuffer UV:ScreenPosition >Output:3 m_BufferType=0", {0, 0, -1}},
      matrix(0, 2, {0, 0, 2, 1}),
      matrix(1, 2, {0, 0, 0.5, -0.5}),
      matrix(2, 2, {0, 0, -1, -1}),
      matrix(3, 0, {-1, 0, 0, 0}),
      matrix(4, 2, {0, 0, -slope, -offset}),
      matrix(5, 3, {0, 0, -1 / offset, slope / offset}),
      matrix(6, 3, {0, 0, 1, 1}),
      matrix(7, 2, {0, 0, 1 / offset, 1 - slope / offset}),
  };
}

/// On the turned stage, whose map is level.
std::vector<NodeCase> relief_cases() {
  const std::string heights =
      " Heightmap:Texture2DInput HeightmapSampler:SamplerState UVs:2=0.5,0.25 Amplitude:1=50 ";
  const std::string occlusion = "ParallaxOcclusionMapping Steps:1=3 LODThreshold:1=1" + heights;
  const auto eye = [](int at) {
    return glm::normalize(from_world(to_eye(at), InTangent, AsDirection, at));
  };
  const auto one_step = [&](double height) {
    const auto shift = [&](int at) {
      return (height - 0.5) * 0.5 * eye(at)[at] / (eye(at).z + 0.42);
    };
    return std::vector{0.5 + shift(0), 0.25 + shift(1)};
  };
  // The object's x and z scale the eye's direction.
  const auto sunk = [&](int at, double depth) {
    return -depth * eye(at)[at] / (at == 0 ? 5 : 2) / eye(at).z;
  };
  const auto marched = [&](double depth) {
    return std::vector{0.5 + sunk(0, depth), 0.25 + sunk(1, depth)};
  };
  const std::string triplanar =
      "Triplanar Texture:Texture2DInput Sampler:SamplerState Position:3=0,0,0 Tile:1=1 Blend:1=1 "
      ">Out:4 m_TextureType=1 ";
  const std::string in_world = " m_InputSpace=2 m_NormalOutputSpace=2";
  const std::string sample =
      "SampleTexture2D Texture:Texture2DInput Sampler:SamplerState UV:UV m_TextureType=";
  // The map as a normal.
  const double x = 2 * 0.2 * 0.8 - 1, y = 2 * 0.4 - 1, z = std::sqrt(1 - x * x - y * y);
  std::vector<NodeCase> cases = {
      {"ParallaxMapping >ParallaxUVs:2" + heights, one_step(0.4)},
      {occlusion + "LOD:1=0 >ParallaxUVs:2", marched(0.5 * 0.8)},
      {occlusion + "LOD:1=1.75 >ParallaxUVs:2", marched(0.5 * 0.8 * 0.25)},
      {occlusion + "LOD:1=0 >PixelDepthOffset:1", {0.5 * 0.8 / eye(0).z}},
      {occlusion + "LOD:1=0 >ParallaxUVs:2 Tiling:2=3,1 Offset:2=1,2 PrimitiveSize:2=2,4",
       {2.5 + sunk(0, 0.25 * 0.8 * 3 / 2), 2.25 + sunk(1, 0.25 * 0.8 / 4)}},
      {triplanar + "Normal:3=0,0,-1", {y, -x, z, 1}},
      {triplanar + "Normal:3=1,0,0" + in_world, {z, y, x, 1}},
      {triplanar + "Normal:3=0,-1,0" + in_world, {x, -z, y, 1}},
      {sample + "1 >RGBA:4", {x, y, z, 0.8}},
      {sample + "1 >RGBA:4 m_NormalMapSpace=0", {x, y, z, 0.8}},
  };
  for (int channel = 0; channel < 4; ++channel) {
    const double height = 0.2 * (channel + 1);
    cases.push_back({concat(sample, "0 m_MipSamplingMode=0 >", "RGBA"[channel], ":1"), {height}});
    cases.push_back(
        {concat("ParallaxMapping >ParallaxUVs:2 m_Channel=", channel, heights), one_step(height)});
    cases.push_back({concat(occlusion, "LOD:1=0 >ParallaxUVs:2 m_Channel=", channel),
                     marched(0.5 * (1 - height))});
  }
  return cases;
}

/// _Map has two texels a side: black and red, and above them green and blue.
std::vector<NodeCase> texture_cases() {
  const std::string flat = " Texture:Texture2DInput Sampler:SamplerState ";
  const std::vector<double> mean = {0.25, 0.25, 0.25};
  return {
      {"SampleTexture2D UV:2=0.5,0.25 >RGBA:4 m_TextureType=0" + flat, {0.5, 0, 0, 1}, 0.005},
      {"SampleTexture2D UV:2=0.25,0.75 >G:1 m_TextureType=0" + flat, {1}},
      {"SampleTexture2D UV:2=0.25,0.75 >RGBA:4 m_TextureType=1 m_NormalMapSpace=1" + flat,
       {-1, 1, -1}},
      {"SampleTexture2D UV:2=0.75,0.25 DDX:2=1,0 DDY:2=0,1 >RGBA:4 m_TextureType=0 "
       "m_MipSamplingMode=2" +
           flat,
       mean, 0.005},
      {"SampleTexture2DLOD UV:2=0.75,0.25 LOD:1=1 >RGBA:4 m_TextureType=0" + flat, mean, 0.005},
      {"SampleTexture2D UV:2=0.75,0.25 LOD:1=1 >RGBA:4 m_TextureType=0 m_MipSamplingMode=1" + flat,
       mean, 0.005},
      {"SampleTexture2D UV:UV Bias:1=2 >RGBA:4 m_TextureType=0 m_MipSamplingMode=3" + flat, mean,
       0.005},
      {"GatherTexture2D UV:2=0.5,0.5 Offset:2=1,0 >RGBA:4" + flat, {0, 0, 0, 1}},
      {"GatherTexture2D UV:2=0.5,0.5 Offset:2=0,0 >RGBA:4" + flat, {0, 0, 1, 0}},
      {"CalculateLevelOfDetailTexture2D UV:UV >LOD:1 m_Clamp=false" + flat, {-1}},
      {"CalculateLevelOfDetailTexture2D UV:UV >LOD:1 m_Clamp=true" + flat, {0}},
      {"UniversalSampleBuffer UV:4=0.3,0.1,0,0 >Output:4 m_BufferType=2", {1, 0, 0, 1}},
      // Offset is cubed and divided by ten, so this looks a texel to the right.
      {"NormalFromTexture UV:2=0.25,0.25 Offset:1=1.709976 Strength:1=0.75 >Out:3" + flat,
       {-0.6, 0, 0.8},
       0.005},
      {"Triplanar Position:3=0.75,0.25,0.25 Normal:3=0,1,1 Tile:1=1 Blend:1=1 >Out:4 "
       "m_TextureType=0" +
           flat,
       {1, 0, 0},
       0.005},
      {"Triplanar Position:3=0.25,0.75,0.75 Normal:3=1,0,1 Tile:1=1 Blend:1=2 >Out:4 "
       "m_TextureType=0" +
           flat,
       {0, 0.5, 0.5},
       0.005},
  };
}

void stage_textures(SceneDescription& scene) {
  const TextureDescription texels =
      texture_of({2, 2, {0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255, 255, 0, 0, 255}});
  scene.materials["main"].properties["_Map"] = texels;
  scene.globals["_BlitTexture"] = texels;
}

/// _Map is a strip of six squares, two texels a side. Their reds count up in fifths, and only their
/// left halves have green.
std::vector<NodeCase> strip_cases() {
  const std::string cube = " Cube:CubemapInput Sampler:SamplerState LOD:1=0 >Out:4";
  const std::string array =
      "SampleTexture2DArray TextureArray:Texture2DArrayInput Sampler:SamplerState Index:1=4 "
      ">RGBA:4 ";
  const std::string volume =
      "SampleTexture3D Texture:Texture3DInput Sampler:SamplerState UV:3=0.25,0.5,0.25 >Out:4 ";
  const std::string size = "Texture2DProperties Texture:Texture2DInput >";
  const std::string split = "SplitTextureTransform In:Texture2DInput >";
  return {
      {"SampleRawCubemap Dir:3=0,-1,0" + cube, {0.6}},
      {"SampleCubemap ViewDir:3=0.1,1,0 Normal:3=1,0,0" + cube, {0.6}},
      {array + "UV:2=0.25,0.5", {0.8, 1}},
      {array + "UV:2=0.25,0.5 m_MipSamplingMode=0", {0.8, 1}},
      {array + "UV:2=0.25,0.5 LOD:1=1 m_MipSamplingMode=1", {0.8, 0.5}, 0.005},
      {array + "UV:2=0.25,0.5 DDX:2=1,0 DDY:2=0,1 m_MipSamplingMode=2", {0.8, 0.5}, 0.005},
      {array + "UV:UV Bias:1=2 m_MipSamplingMode=3", {0.8, 0.5}, 0.005},
      {volume, {0.2, 1}, 0.005},
      {volume + "m_MipSamplingMode=0", {0.2, 1}, 0.005},
      // A volume has only its first level.
      {volume + "LOD:1=1 m_MipSamplingMode=1", {0.2, 1}, 0.005},
      {size + "Width:1", {12}},
      {size + "Height:1", {2}},
      {size + "TexelWidth:1", {1 / 12.0}},
      {size + "TexelHeight:1", {0.5}},
      {split + "Tiling:2", {2, 3}},
      {split + "Offset:2", {0.5, 0.25}},
      {.words = split + "Tiling:2", .expected = {1, 1}, .feed = split + "TextureOnly:Texture2D"},
  };
}

void stage_strip(SceneDescription& scene) {
  Image strip = {12, 2};
  for (int at = 0; at < 24; ++at) {
    const auto red = static_cast<uint8_t>(at % 12 / 2 * 51),
               green_part = static_cast<uint8_t>(at % 2 == 0 ? 255 : 0);
    strip.pixels.insert(strip.pixels.end(), {red, green_part, 0, 255});
  }
  TextureDescription texture = texture_of(std::move(strip));
  texture.tiling = Vec2(2, 3);
  texture.offset = Vec2(0.5F, 0.25F);
  scene.materials["main"].properties["_Map"] = texture;
}

struct CaseGroup {
  std::vector<NodeCase> cases;
  void (*stage)(SceneDescription&) = nullptr;
};

std::vector<CaseGroup> all_groups() {
  return {{math_cases()},
          {comparison_cases()},
          {matrix_cases()},
          {gradient_cases()},
          {artistic_cases()},
          {pattern_cases()},
          {input_cases(), stage_inputs},
          {attribute_cases(), stage_attributes},
          {space_cases(), stage_turned},
          {scene_cases(), stage_turned},
          {relief_cases(), stage_turned},
          {texture_cases(), stage_textures},
          {strip_cases(), stage_strip}};
}

/// Adds the case's node, and what feeds it.
GraphText::Output add_case(GraphText& graph, const NodeCase& test) {
  std::string shape = "Texture2D";
  for (const char* other : {"Cubemap", "Texture2DArray", "Texture3D"}) {
    if (contains(test.words, concat(":", other, "Input"))) shape = other;
  }
  const bool has_tiling = test.words.starts_with("SplitTexture");
  const GraphText::Output map =
      graph.property(shape, "_Map", concat(R"("useTilingAndOffset": )", has_tiling ? 1 : 0));
  std::map<std::string, GraphText::Output> inputs = {
      {"Texture", map}, {"Heightmap", map}, {"Cube", map}, {"TextureArray", map}};
  if (has_tiling) inputs["In"] = map;
  if (!test.feed.empty()) {
    const size_t port = test.words.find(' ') + 1;
    const GraphText::Output feed = graph.node(test.feed, inputs);
    inputs[test.words.substr(port, test.words.find(':') - port)] = feed;
  }
  return graph.node(test.words, inputs);
}

bool gives_matrix(const NodeCase& test) {
  const std::string output = test.words.substr(test.words.find('>'));
  return contains(output.substr(0, output.find(' ')), "Matrix");
}

TEST_CASE("each node follows its formula") {
  for (const CaseGroup& group : all_groups()) {
    for (const NodeCase& test : group.cases) {
      INFO(test.words, " ", test.feed);
      GraphText graph;
      GraphText::Output value = add_case(graph, test);
      if (gives_matrix(test))
        value = graph.node("MatrixSplit In:DynamicMatrix >M1 m_Axis=0", {{"In", value}});
      graph.show_numbers(value);
      SceneDescription scene = graph_scene(graph);
      if (group.stage != nullptr) group.stage(scene);
      CHECK_NOTHROW(check_numbers(scene, test.expected, test.tolerance));
    }
  }
}

using unity::graph::NodeFormula;

/// A formula with "", with one value of a condition as `key=value`, or with an output's line.
using Parts = std::set<std::pair<const NodeFormula*, std::string>>;

std::vector<std::string> parts_of(const NodeFormula& formula) {
  std::vector<std::string> parts = {""};
  for (const std::string_view condition : formula.conditions) {
    const size_t values_at = condition.find('=') + 1;
    std::istringstream values{std::string(condition.substr(values_at))};
    for (std::string value; values_at > 0 && std::getline(values, value, '|');)
      parts.push_back(concat(condition.substr(0, values_at), value));
  }
  for (const std::string_view line : formula.lines) {
    if (line.starts_with('$')) parts.emplace_back(line);
  }
  return parts;
}

void add_parts_used(const unity::graph::Node& node, Parts& used) {
  unity::graph::DynamicTypes types;
  for (const auto& [id, source] : node.sources) {
    const auto type = declared_type(*source.slot);
    if (type) types.add_input(*node.slot(id), *type);
  }
  for (const NodeFormula* formula : formulas_of(node, types)) {
    for (const std::string& part : parts_of(*formula)) {
      const std::string key = part.substr(0, part.find('='));
      const bool is_used =
          part.starts_with('$')
              ? node.slot(key) != nullptr && node.slot(key)->is_output
              : part.empty() || part == concat(key, "=", setting_of(node, types, key));
      if (is_used) used.emplace(formula, part);
    }
  }
}

TEST_CASE("no node of the table goes untested, nor any of its modes or outputs") {
  const auto& table = unity::graph::node_table();
  // Only a vertex has an id, so its test is with the vertex stage's.
  Parts used = {{table.at("VertexID").data(), ""}};
  for (const CaseGroup& group : all_groups()) {
    for (const NodeCase& test : group.cases) {
      GraphText text;
      add_case(text, test);
      const unity::graph::Graph graph(text.text(), "test.shadergraph");
      for (const unity::graph::Node& node : graph.nodes) {
        if (table.contains(node.kind())) add_parts_used(node, used);
      }
    }
  }
  for (const auto& entry : table) {
    for (const NodeFormula& formula : entry.second) {
      for (const std::string& part : parts_of(formula)) {
        INFO(std::string(entry.first), ", formula ", &formula - entry.second.data(), ": ", part);
        CHECK(used.contains({&formula, part}));
      }
    }
  }
}

}  // namespace
}  // namespace undula::test
