#ifndef ONCE
#define ONCE
#define CAT(a, b) a##b
#define TEXT(a) #a
#define CALL(f, ...) f(__VA_ARGS__) \
  CALL
#define HAS defined(CAT)
#include TEXT(self.cginc)
#elif HAS && (1 << 3) / -2 % 5 ? ~0x1F : 0
CALL(CAT, x, CAT(1, .5f)) /* a */ // b
#undef CAT
#else
#pragma once
#endif
