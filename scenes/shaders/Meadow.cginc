// The lie of the land and its haze, for the ground and for what grows on it.
#include "Gallery.cginc"

float3 _Haze;  // One of the scene's globals.

float GroundHeight(float2 place) {
    return 0.45 * sin(0.33 * place.x + 0.21 * place.y + 2.4) + 0.3 * sin(0.42 * place.y - 0.17 * place.x + 3.6);
}

// Patches of drier grass, from 0 to 1.
float Dryness(float2 place) { return 0.5 + 0.5 * sin(0.8 * place.x + 2 * sin(0.6 * place.y)) * sin(0.7 * place.y + 1); }

float HazeAt(float3 world) { return 0.8 * smoothstep(3, 27, distance(world, _WorldSpaceCameraPos)); }
