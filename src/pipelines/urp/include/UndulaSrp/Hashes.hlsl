// The hashes of Shader Graph's noise nodes. Each name counts its inputs and its outputs.
#ifndef UNITY_HASHES_INCLUDED
#define UNITY_HASHES_INCLUDED

// These work in integers, and so are exact on every GPU.
void Hash_Tchou_2_1_uint(uint2 v, out uint hash) {
    uint y = v.y ^ 1103515245u, x = (v.x + y) * y;
    hash = (x ^ x >> 5) * 0x27D4EB2Du;
}
void Hash_Tchou_2_2_uint(uint2 v, out uint2 hash) {
    Hash_Tchou_2_1_uint(v, hash.x);
    hash.y = v.y ^ 1103515245u ^ hash.x << 3;
}
void Hash_Tchou_2_1_float(float2 v, out float hash) {
    uint bits;
    Hash_Tchou_2_1_uint((int2)round(v), bits);
    hash = (bits >> 8) / 16777215.0;
}
void Hash_Tchou_2_2_float(float2 v, out float2 hash) {
    uint2 bits;
    Hash_Tchou_2_2_uint((int2)round(v), bits);
    hash = (bits >> 8) / 16777215.0;
}

void Hash_LegacySine_2_1_float(float2 v, out float hash) { hash = frac(sin(dot(v, float2(12.9898, 78.233))) * 43758.5453); }
void Hash_LegacySine_2_2_float(float2 v, out float2 hash) { hash = frac(sin(mul(v, float2x2(15.27, 47.63, 99.41, 89.98))) * 46839.32); }
void Hash_LegacyMod_2_1_float(float2 v, out float hash) {
    v %= 289;
    float x = (34 * v.x + 1) * v.x % 289 + v.y;
    hash = frac((34 * x + 1) * x % 289 / 41) * 2 - 1;
}

#define Hash_Tchou_2_1_half Hash_Tchou_2_1_float
#define Hash_Tchou_2_2_half Hash_Tchou_2_2_float
#define Hash_LegacySine_2_1_half Hash_LegacySine_2_1_float
#define Hash_LegacySine_2_2_half Hash_LegacySine_2_2_float
#define Hash_LegacyMod_2_1_half Hash_LegacyMod_2_1_float

#endif
