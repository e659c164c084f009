// Rotations, and where rays meet shapes.
#ifndef UNITY_GEOMETRICTOOLS_INCLUDED
#define UNITY_GEOMETRICTOOLS_INCLUDED
#include "UndulaSrp/Common.hlsl"

// Rodrigues's formula. The axis has unit length, and the angle is in radians.
float3 Rotate(float3 pivot, float3 position, float3 axis, float angle) {
    float3 offset = position - pivot, along = axis * dot(axis, offset);
    return pivot + along + (offset - along) * cos(angle) + cross(axis, offset) * sin(angle);
}

float3x3 RotationFromAxisAngle(float3 axis, float sine, float cosine) {
    float3 turn = axis * sine, along = axis * (1 - cosine);
    return float3x3(along * axis.x, along * axis.y, along * axis.z) +
           float3x3(cosine, -turn.z, turn.y, turn.z, cosine, -turn.x, -turn.y, turn.x, cosine);
}

// Of a x^2 + b x + c, the lesser first.
bool SolveQuadraticEquation(float a, float b, float c, out float2 roots) {
    float discriminant = b * b - 4 * a * c;
    roots = (float2(-1, 1) * (FastSign(a) * sqrt(discriminant)) - b) / (2 * a);
    return discriminant >= 0;
}

// Each gives how far along the ray it enters and leaves.
bool IntersectRayAABB(float3 start, float3 ray, float3 low, float3 high, float least, float most, out float entry, out float exit) {
    float3 toLow = (low - start) / ray, toHigh = (high - start) / ray, near = min(toLow, toHigh), far = max(toLow, toHigh);
    entry = max(Max3(near.x, near.y, near.z), least);
    exit = min(Min3(far.x, far.y, far.z), most);
    return entry < exit;
}
// The sphere is around the origin.
bool IntersectRaySphere(float3 start, float3 ray, float radius, out float2 crossings) {
    bool meets = SolveQuadraticEquation(dot(ray, ray), 2 * dot(ray, start), dot(start, start) - radius * radius, crossings);
    if (!meets) crossings = 0;
    return meets;
}

// For a ray that starts inside, these give where it leaves.
float IntersectRayAABBSimple(float3 start, float3 ray, float3 low, float3 high) {
    float3 far = ((ray >= 0 ? high : low) - start) / ray;
    return Min3(far.x, far.y, far.z);
}
float IntersectRaySphereSimple(float3 start, float3 ray, float radius) {
    float ahead = -dot(ray, start);
    return abs(ahead + sqrt(ahead * ahead + radius * radius - dot(start, start)));
}

float DistancePointBox(float3 position, float3 low, float3 high) { return distance(position, clamp(position, low, high)); }
bool IntersectSphereAABB(float3 center, float radius, float3 low, float3 high) { return DistancePointBox(center, low, high) < radius; }

float3 IntersectRayPlane(float3 start, float3 ray, float3 onPlane, float3 normal) {
    return start + ray * (dot(normal, onPlane - start) / dot(normal, ray));
}
float DistanceFromPlane(float3 position, float4 plane) { return dot(float4(position, 1), plane); }
float3 ProjectPointOnPlane(float3 position, float3 onPlane, float3 normal) { return position - normal * dot(position - onPlane, normal); }

// Whether all three corners are outside one of the planes, which face inward.
bool CullTriangleFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count) {
    bool isOutside = false;
    for (int at = 0; at < count; ++at)
        isOutside = isOutside || Max3(DistanceFromPlane(a, planes[at]), DistanceFromPlane(b, planes[at]), DistanceFromPlane(c, planes[at])) < margin;
    return isOutside;
}
// The same for each edge, which is numbered as the corner that it faces.
bool3 CullTriangleEdgesFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count) {
    return bool3(CullTriangleFrustum(b, c, c, margin, planes, count), CullTriangleFrustum(a, c, c, margin, planes, count),
                 CullTriangleFrustum(a, b, b, margin, planes, count));
}
bool CullTriangleBackFace(float3 a, float3 b, float3 c, float leastCosine, float3 eye, float winding) {
    return dot(normalize(cross(b - a, c - a)), normalize(eye - a)) * winding < leastCosine;
}

#endif
