#pragma once
#include "UnityCG.cginc"
#include "UnityLightingCommon.cginc"
