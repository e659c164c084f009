static float a[5] = {1, 2, 3, 4, 5};
int g(inout float2 p, int n = 2) {
  for (int i = 0; i < n; i++) { if (p.x > i) continue; p = p.yx * 2 + 1; if (p.y > 4) return i; }
  switch (n) { case 1: p++; case 2: break; default: return 7; }
  return -1;
}
float4 test(float4 v) {
  int k = 0;
  do { a[k] += g(v.zw, v.x); } while (++k < v.y);
  while (k < 3) { if (a[k++] > 9) discard; v.x = lerp(v.x, sin(v.y), 0.5); }
  for (int j = 0; j < 3; ++j) v[j] -= a[v.z] > 2 && g(v.xy) ? exp(v.w) : j;
  return v + k;
}
