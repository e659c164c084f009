// Every intrinsic, on awkward numbers. A pixel has one choice of three operands, and shows a hash of
// all 32 bits of every result. To find the operation that differs, narrow _Rows.
Shader "Cross/Operations" {
  SubShader {
    Pass {
      CGPROGRAM
      #pragma vertex vert_img
      #pragma fragment frag
      #include "UnityCG.cginc"

      float _Numbers[24];
      float _Zero;
      float2 _Rows;

      uint mix_in(uint hash, uint bits, int row) {
        if (row < _Rows.x || row >= _Rows.y) return hash;
        hash = (hash ^ bits) * 16777619u;
        return hash ^ hash >> 15;
      }

      float number(int index) {
        // Made here, so that each CPU gives the NaN its own sign.
        return index < 3 ? float3(_Zero, 1, -1)[index] / _Zero : _Numbers[index];
      }

      uint of_floats(float a, float b, float c) {
        float3 u = float3(a, b, c), v = float3(c, 0.75, b);
        float3x3 m = float3x3(u, v, float3(b, 2, a));
        float whole, sine, cosine;
        float raw = asfloat(asuint(c) | 0x7F800000);  // Often a signalling NaN.
        sincos(a, sine, cosine);
        float results[84] = {
          a + b, a - b, a * b, a / b, a * b + c, mad(a, b, c), a % b, fmod(a, b), -a, abs(a),
          sign(a), min(a, b), max(a, b), min(a, 0), max(a, 0), min(1, a), clamp(a, b, c), saturate(a),
          floor(a), ceil(a), round(a), trunc(a), frac(a), modf(a, whole) + whole, sqrt(a), rsqrt(a),
          rcp(a), sin(a), cos(a), tan(a), sine * cosine, asin(a), acos(a), atan(a), atan2(a, b),
          sinh(a), cosh(a), tanh(a), exp(a), exp2(a), log(a), log2(a), log10(a), pow(a, b),
          pow(a, 2) + pow(abs(a), ceil(abs(b))), ldexp(a, b), degrees(a), radians(a), lerp(a, b, c), step(a, b),
          smoothstep(a, b, c), dot(u, v), dot(u.xy, v.xy), dot(u.xyzx, v.zyxz), cross(u, v).y,
          length(u), distance(u, v), normalize(u).x, reflect(u, v).y, refract(u, v, c).z,
          faceforward(u, v, u).x, lit(a, b, c).z, mul(m, u).y, mul(u, transpose(m)).x,
          determinant(m), ddx(a), ddy(b), fwidth(c), ddx_fine(a), ddy_coarse(c),
          frac(sin(a * 12.9898 + b * 78.233) * 43758.5), frac(sin(_Time.y * c) * 43758.5),
          GammaToLinearSpace(u).x, LinearToGammaSpace(u).y, 1 / (a * 0), 1 / min(a * 0, b * 0),
          1 / floor(-a * 0), _SinTime.w * a, _CosTime.x + b, a < b ? c : a,
          saturate(raw), max(raw, b), floor(raw), (int)raw
        };
        uint hash = 0;
        for (int row = 0; row < 84; ++row) hash = mix_in(hash, asuint(results[row]), row);
        return hash;
      }

      uint of_integers(float a, float b) {
        int i = a, j = b;
        uint p = a, q = asuint(b);
        uint results[24] = {
          i, p, i + j, i * j, i / j, i % j, q / p, q % p, i << j, i >> j, q >> p, abs(i), min(i, j),
          max(p, q), asuint((float)asint(a)), asuint((float)q), countbits(q), reversebits(q),
          firstbitlow(q), firstbithigh(q), f32tof16(a), asuint(f16tof32(q >> 13)),
          (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a >= b) + 32 * (a > b),
          isnan(a) + 2 * isinf(a) + 4 * isfinite(a) + 8 * any(float2(a, b)) + 16 * all(float2(a, b))
        };
        uint hash = 0;
        for (int row = 0; row < 24; ++row) hash = mix_in(hash, results[row], 84 + row);
        return hash;
      }

      float4 frag(v2f_img i) : SV_Target {
        int choice = (int)i.pos.y * 144 + (int)i.pos.x;
        float a = number(choice % 24), b = number(choice / 24 % 24), c = number(choice / 576);
        uint bits = of_floats(a, b, c) ^ of_integers(a, b);
        return float4(uint3(bits, bits >> 8, bits >> 16) & 255, 255) / 255;
      }
      ENDCG
    }
  }
}
