// What a stem and its leaves must agree on. Their curve lies in XZ, and the object stands it up.
#include "Gallery.cginc"
#include "UndulaPlants.cginc"

float _Grow;  // One of the scene's globals.

float3 Sway(float3 position, float along) {
    return UndulaSwing(position, float3(0, 1, 0), 2.5 * along, CYCLES + 0.2 * ObjectOrigin().x - 0.3 * along);
}
