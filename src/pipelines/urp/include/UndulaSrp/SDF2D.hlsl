// Signed distances to flat shapes around the origin. They are negative inside.
#pragma once

float CircleSDF(float2 place, float radius) { return length(place) - radius; }
float RectangleSDF(float2 place, float2 halfSize) {
    float2 beyond = abs(place) - halfSize;
    return length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0);
}
