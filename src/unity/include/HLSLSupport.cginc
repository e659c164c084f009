// Unity's portability macros. There is one platform here, and it is like OpenGL.
#pragma once

#define CBUFFER_START(name)
#define CBUFFER_END
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_LOOP
#define UNITY_UNROLL
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_NEAR_CLIP_VALUE (-1.0)
#define UNITY_PROJ_COORD(at) at
