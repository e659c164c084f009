// Parallax occlusion mapping. What includes this first defines the struct PerPixelHeightDisplacementParam,
// and ComputePerPixelHeightDisplacement(offset, level, thatStruct), which gives a height from 0 to 1.
// There is no guard, so that it can be included again under other names.

// Follows the eye's ray down from height 1 until it is under the map's, and closes in with secants.
// Gives its offset in uv, which fades out over the mip level after `fadeLevel`.
float2 ParallaxOcclusionMapping(float level, float fadeLevel, int steps, float3 toEye, PerPixelHeightDisplacementParam map, out float height) {
    float count = clamp(steps, 1, 256);
    float2 reach = -toEye.xy / toEye.z;
    // Each is how far the ray has sunk, and by how much the map is above it there.
    float2 above = float2(0, ComputePerPixelHeightDisplacement(float2(0, 0), level, map) - 1), below = above;
    for (float taken = 1; taken <= count && below.y < 0; ++taken) {
        above = below;
        below.x = taken / count;
        below.y = ComputePerPixelHeightDisplacement(reach * below.x, level, map) - (1 - below.x);
    }
    float2 hit = below;
    UNITY_UNROLL for (int secant = 0; secant < 3; ++secant) {
        if (below.y > above.y) hit.x = lerp(above.x, below.x, above.y / (above.y - below.y));
        hit.y = ComputePerPixelHeightDisplacement(reach * hit.x, level, map) - (1 - hit.x);
        if (hit.y < 0) above = hit; else below = hit;
    }
    height = 1 - hit.x;
    return reach * hit.x * (1 - saturate(level - fadeLevel));
}
