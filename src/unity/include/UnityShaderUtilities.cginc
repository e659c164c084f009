#include "UnityShaderVariables.cginc"
