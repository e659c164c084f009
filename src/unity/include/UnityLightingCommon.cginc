#pragma once

float4 _LightColor0;
float4 _SpecColor;
