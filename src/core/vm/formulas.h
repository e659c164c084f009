// What each arithmetic operation computes: its name, the type of its inputs a, b, c and so on, and
// the result.
#pragma once

#include "core/math/color.h"
#include "core/math/integers.h"
#include "core/vm/bytecode.h"

// clang-format off
#define UNDULA_SHORT_FORMULAS(X) \
  X(Move, Words, a) \
  X(Add, Floats, a + b) \
  X(Subtract, Floats, a - b) \
  X(Multiply, Floats, (a * b)) \
  X(Divide, Floats, a / b) \
  X(Min, Floats, min(a, b)) \
  X(Max, Floats, max(a, b)) \
  X(Saturate, Floats, saturate(a)) \
  X(Floor, Floats, floor(a)) \
  X(Fraction, Floats, fraction(a)) \
  X(Sqrt, Floats, sqrt(a)) \
  X(InverseSqrt, Floats, 1.F / sqrt(a)) \
  X(Hermite, Floats, hermite(saturate(a))) \
  X(MultiplyAdd, Floats, (a * b + c)) \
  X(Lerp, Floats, a + (b - a) * c) \
  X(Dot2, Floats, (a * b + c * d)) \
  X(Dot3, Floats, (a * b + c * d + e * f)) \
  X(Dot3Add, Floats, (a * b + c * d + e * f + g)) \
  X(Dot4, Floats, (a * b + c * d + e * f + g * h)) \
  X(Less, Floats, mask_words(a < b)) \
  X(LessEqual, Floats, mask_words(a <= b)) \
  X(Equal, Floats, mask_words(a == b)) \
  X(Select, Words, choose(a, b, c)) \
  X(And, Words, (a & b)) \
  X(AndNot, Words, a & ~b) \
  X(AndLess, Words, (a & mask_words(as_floats(b) < as_floats(c)))) \
  X(AndNotLess, Words, (a & ~mask_words(as_floats(b) < as_floats(c)))) \
  X(Or, Words, a | b) \
  X(Xor, Words, a ^ b) \
  X(IntAdd, Words, a + b) \
  X(IntSubtract, Words, a - b) \
  X(IntMultiply, Words, (a * b)) \
  X(IntLess, Words, mask_words(less_signed(a, b))) \
  X(UintLess, Words, mask_words(less_unsigned(a, b))) \
  X(IntEqual, Words, mask_words(a == b)) \
  X(ShiftLeft, Words, a << (b & 31U)) \
  X(IntShiftRight, Words, shift_right_signed(a, b & 31U)) \
  X(UintShiftRight, Words, a >> (b & 31U)) \
  X(XorShift, Words, a ^ a >> (b & 31U)) \
  X(IntToFloat, Words, to_floats(a)) \
  X(UintToFloat, Words, uint_to_float(a)) \
  X(FloatToInt, Floats, float_to_int(a))

#define UNDULA_LONG_FORMULAS(X) \
  X(Truncate, Floats, trunc(a)) \
  X(Round, Floats, round(a)) \
  X(Sin, Floats, sin(a)) \
  X(Cos, Floats, cos(a)) \
  X(Exp2, Floats, exp2(a)) \
  X(Log2, Floats, log2(a)) \
  X(Pow, Floats, pow(a, b)) \
  X(Atan2, Floats, atan2(a, b)) \
  X(DecodeSrgb, Floats, decode_srgb(a)) \
  X(IntDivide, Words, divide_signed(a, b)) \
  X(UintDivide, Words, divide_unsigned(a, b)) \
  X(FloatToUint, Floats, float_to_uint(a)) \
  X(CanonicalNan, Floats, select(is_nan(a), Words(0x7FC00000U), as_words(a)))
// clang-format on

UNDULA_KERNEL_BEGIN

template <Op op>
struct Formula;

#define UNDULA_FORMULA(name, Type, formula)                                          \
  template <>                                                                        \
  struct Formula<Op::name> {                                                         \
    using Lanes = Type;                                                              \
    [[gnu::always_inline]] static auto apply(Lanes a, [[maybe_unused]] Lanes b = {}, \
                                             [[maybe_unused]] Lanes c = {},          \
                                             [[maybe_unused]] Lanes d = {},          \
                                             [[maybe_unused]] Lanes e = {},          \
                                             [[maybe_unused]] Lanes f = {},          \
                                             [[maybe_unused]] Lanes g = {},          \
                                             [[maybe_unused]] Lanes h = {}) {        \
      return formula;                                                                \
    }                                                                                \
  };
UNDULA_SHORT_FORMULAS(UNDULA_FORMULA)
UNDULA_LONG_FORMULAS(UNDULA_FORMULA)
#undef UNDULA_FORMULA

#define UNDULA_IS_SHORT(name, ...) static_assert(is_short(Op::name));
#define UNDULA_IS_LONG(name, ...) static_assert(!is_short(Op::name));
UNDULA_SHORT_FORMULAS(UNDULA_IS_SHORT)
UNDULA_LONG_FORMULAS(UNDULA_IS_LONG)

/// Applies a formula to bits, and gives bits.
template <Op op>
[[gnu::always_inline]] inline Words evaluate(auto... inputs) {
  const auto result = [&] {
    if constexpr (std::is_same_v<typename Formula<op>::Lanes, Floats>) {
      return Formula<op>::apply(as_floats(inputs)...);
    } else {
      return Formula<op>::apply(inputs...);
    }
  }();
  if constexpr (std::is_same_v<decltype(result), const Floats>) {
    return as_words(result);
  } else {
    return result;
  }
}

UNDULA_KERNEL_END
