#include "UnityGlobalIllumination.cginc"
