#include "UnityStandardBRDF.cginc"
