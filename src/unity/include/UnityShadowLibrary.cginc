#include "AutoLight.cginc"
