// Comes before every program: the intrinsics that have fixed signatures.

#define UNDULA 1
#define SHADER_API_GLCORE 1
#define SHADER_API_DESKTOP 1
#define SHADER_TARGET 50
#define UNITY_VERSION 201940

float3 cross(float3 a, float3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }
float4 dst(float4 a, float4 b) { return float4(1, a.y * b.y, a.z, b.w); }
float4 lit(float nDotL, float nDotH, float shine) {
    return float4(1, max(nDotL, 0), nDotL < 0 || nDotH < 0 ? 0 : pow(nDotH, shine), 1);
}

// The mip level for two steps that are measured in texels.
float undula_level(float3 dx, float3 dy) { return 0.5 * log2(max(dot(dx, dx), dot(dy, dy))); }

float4 tex2D(sampler2D s, float2 uv) { return undula_sample(s, uv); }
float4 tex2Dlod(sampler2D s, float4 at) { return undula_sample_level(s, float4(at.xy, 0, at.w)); }
float4 tex2Dproj(sampler2D s, float4 at) { return tex2D(s, at.xy / at.w); }
float4 tex2Dproj(sampler2D s, float3 at) { return tex2D(s, at.xy / at.z); }

float undula_level(sampler2D s, float2 dx, float2 dy) {
    float2 size = undula_texture_size(s).xy;
    return undula_level(float3(dx * size, 0), float3(dy * size, 0));
}
float4 tex2Dgrad(sampler2D s, float2 uv, float2 dx, float2 dy) {
    return tex2Dlod(s, float4(uv, 0, undula_level(s, dx, dy)));
}
float4 tex2D(sampler2D s, float2 uv, float2 dx, float2 dy) { return tex2Dgrad(s, uv, dx, dy); }
float4 tex2Dbias(sampler2D s, float4 at) {
    return tex2Dlod(s, float4(at.xyz, undula_level(s, ddx(at.xy), ddy(at.xy)) + at.w));
}
