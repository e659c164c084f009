sampler2D _T;
float4 test(float4 v) {
  float2 s, c;
  sincos(v.xy, s, c);
  clip(modf(v.z, s.x) + 1);
  const int table[] = {3, 1, 4, 1, 5};
  bool3 b = v.xyz < 1;
  return tex2D(_T, s) * tex2Dlod(_T, v) + (any(b) ? countbits(v) : asint(v)) +
         refract(normalize(v), c.xyxy, 0.5) * determinant(transpose((float2x2)v)) / table[v.w];
}
