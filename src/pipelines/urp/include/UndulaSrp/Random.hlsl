// Part of Common.hlsl: hashes and noise.
#ifndef UNITY_RANDOM_INCLUDED
#define UNITY_RANDOM_INCLUDED

// Schechter and Bridson, 2008. From 0 to 1.
float Hash(uint x) {
    x = (x ^ 2747636419u) * 2654435769u;
    x = (x ^ x >> 16) * 2654435769u;
    return (x ^ x >> 16) * 2654435769u / 4294967296.0;
}

// One round of Bob Jenkins's one-at-a-time hash.
uint JenkinsHash(uint x) {
    x *= 1025u;
    x = (x ^ x >> 6) * 9u;
    return (x ^ x >> 11) * 32769u;
}
uint JenkinsHash(uint2 v) { return JenkinsHash(v.x ^ JenkinsHash(v.y)); }
uint JenkinsHash(uint3 v) { return JenkinsHash(v.x ^ JenkinsHash(v.yz)); }
uint JenkinsHash(uint4 v) { return JenkinsHash(v.x ^ JenkinsHash(v.yzw)); }

// From 0 up to 1, by the low 23 bits.
float ConstructFloat(uint bits) { return (bits & 0x7FFFFFu) / 8388608.0; }
#define GenerateHashedRandomFloat(seed) ConstructFloat(JenkinsHash(seed))

// Jimenez, 2014.
float InterleavedGradientNoise(float2 pixel, int frame) {
    pixel += frame * float2(2.083, 4.867);
    return frac(52.9829189 * frac(dot(pixel, float2(0.06711056, 0.00583715))));
}

// Marsaglia, 2003.
uint XorShift(inout uint state) {
    state ^= state << 13;
    state ^= state >> 17;
    return state ^= state << 5;
}

#endif
