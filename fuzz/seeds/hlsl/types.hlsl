typedef float2 Pair[2];
struct S { Pair p; int n; float sum() { n++; return p[0].x + p[n].y; } };
cbuffer B { float3x3 _M; float4 _A[6]; };
float h(float3 x) { return length(x); }
float h(uint2 x) { return x.x >> x.y ^ ~x.y % 3u; }
float4 test(float4 v) {
  S s[2] = (S[2])0;
  S t = {v, 1};
  s[v.x] = t;
  float2x2 m = v;
  m[v.y].x = 1;
  return float4(mul(_M, v.xyz).xy, s[1].sum(), h(v.xyz)) + _A[v.z] * h((uint2)v) + m._11_22.xyxy;
}
