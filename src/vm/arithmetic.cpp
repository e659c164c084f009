// The arithmetic instructions. Most take a cycle or less for each vector, so the loop around them
// matters: it is unrolled, and compiled for each usual choice of which inputs are uniform.
#include "vm/arithmetic.h"

#include <utility>

#include "math/color.h"
#include "math/integers.h"

UNDULA_KERNEL_BEGIN
namespace {

template <class Lanes>
[[gnu::always_inline]] inline Lanes load(const Word* from) {
  if constexpr (std::is_same_v<Lanes, Floats>) {
    return load_floats(from);
  } else {
    return load_words(from);
  }
}

/// `Formula` takes one vector of `Lanes` for each input.
template <class Lanes, class Formula, size_t... input>
struct Loops {
  [[gnu::noinline, gnu::flatten]] static void plain(const Machine& machine,
                                                    const Instruction& instruction,
                                                    uint32_t lanes) {
    const std::array inputs = {machine.operand(instruction.operands[1 + input])...};
    Word* const result = machine.target(instruction.operands[0]);
    size_t lane = 0;
    do {
      store(result + lane,
            Formula()(load<Lanes>(inputs[input].data + (lane & inputs[input].lane_mask))...));
      lane += lane_count;
    } while (lane < lanes);
  }

  /// `uniforms` has a bit for each input.
  template <uint32_t uniforms>
  [[gnu::always_inline]] static void unrolled(const Machine& machine,
                                              const Instruction& instruction, uint32_t lanes) {
    constexpr std::array is_uniform = {(uniforms >> input & 1) != 0 ...};
    const auto& operands = instruction.operands;
    const std::array<const Word*, sizeof...(input)> inputs = {
        is_uniform[input] ? machine.uniform(operands[1 + input])
                          : machine.varying(operands[1 + input])...};
    const std::array<Lanes, sizeof...(input)> held = {is_uniform[input] ? load<Lanes>(inputs[input])
                                                                        : Lanes()...};
    Word* const result = machine.varying(operands[0]);
    size_t lane = 0;
    do {
#pragma GCC unroll 4
      for (size_t part = 0; part < group_lanes; part += lane_count) {
        store(result + lane + part,
              Formula()(
                  (is_uniform[input] ? held[input] : load<Lanes>(inputs[input] + lane + part))...));
      }
      lane += group_lanes;
    } while (lane < lanes);
  }

  template <uint32_t... usual>
  [[gnu::always_inline]] static void one_of(const Machine& machine, const Instruction& instruction,
                                            uint32_t lanes) {
    const uint32_t uniforms = ((instruction.operands[1 + input] / uniform_flag << input) | ...);
    if (lanes == lane_count ||
        !((uniforms == usual && (unrolled<usual>(machine, instruction, lanes), true)) || ...)) {
      plain(machine, instruction, lanes);
    }
  }

  // The compiler puts the uniform factor of a product first.
  [[gnu::flatten]] static void fastest(const Machine& machine, const Instruction& instruction,
                                       uint32_t lanes) {
    constexpr size_t count = sizeof...(input);
    constexpr uint32_t factors = 0b01010101 & ((1U << count) - 1);
    if constexpr (count == 1) {
      one_of<0>(machine, instruction, lanes);
    } else if constexpr (count == 2) {
      one_of<0, 1, 2>(machine, instruction, lanes);
    } else if constexpr (count == 3) {
      one_of<0, 1, 2, 3, 4, 5, 6>(machine, instruction, lanes);
    } else {
      one_of<0, factors>(machine, instruction, lanes);
    }
  }
};

template <class Lanes, class Formula, size_t... input>
Loops<Lanes, Formula, input...> loops_for(Formula, std::index_sequence<input...>);

// The inputs of an operation are a, b, c and so on, of the given type.
#define UNDULA_HANDLER(loop, name, Lanes, formula)                                         \
  {                                                                                        \
    const auto function = [](Lanes a, [[maybe_unused]] Lanes b = {},                       \
                             [[maybe_unused]] Lanes c = {}, [[maybe_unused]] Lanes d = {}, \
                             [[maybe_unused]] Lanes e = {}, [[maybe_unused]] Lanes f = {}, \
                             [[maybe_unused]] Lanes g = {},                                \
                             [[maybe_unused]] Lanes h = {}) { return formula; };           \
    handlers[static_cast<size_t>(Op::name)] = decltype(loops_for<Lanes>(                   \
        function, std::make_index_sequence<signature(Op::name).inputs>()))::loop;          \
  }
#define UNDULA_PLAIN(...) UNDULA_HANDLER(plain, __VA_ARGS__)
#define UNDULA_UNROLLED(...) UNDULA_HANDLER(fastest, __VA_ARGS__)

constexpr auto make_handlers() {
  std::array<Handler, static_cast<size_t>(Op::Constant)> handlers{};
  UNDULA_PLAIN(Move, Words, a);
  UNDULA_UNROLLED(Add, Floats, a + b);
  UNDULA_UNROLLED(Subtract, Floats, a - b);
  UNDULA_UNROLLED(Multiply, Floats, (a * b));
  UNDULA_PLAIN(Divide, Floats, a / b);
  UNDULA_UNROLLED(Min, Floats, min(a, b));
  UNDULA_UNROLLED(Max, Floats, max(a, b));
  UNDULA_UNROLLED(Saturate, Floats, saturate(a));
  UNDULA_UNROLLED(Floor, Floats, floor(a));
  UNDULA_UNROLLED(Fraction, Floats, a - floor(a));
  UNDULA_PLAIN(Truncate, Floats, trunc(a));
  UNDULA_PLAIN(Round, Floats, round(a));
  UNDULA_PLAIN(Sqrt, Floats, sqrt(a));
  UNDULA_PLAIN(InverseSqrt, Floats, 1.F / sqrt(a));
  UNDULA_PLAIN(Sin, Floats, sin(a));
  UNDULA_PLAIN(Cos, Floats, cos(a));
  UNDULA_PLAIN(Exp2, Floats, exp2(a));
  UNDULA_PLAIN(Log2, Floats, log2(a));
  UNDULA_PLAIN(Pow, Floats, pow(a, b));
  UNDULA_PLAIN(Atan2, Floats, atan2(a, b));
  UNDULA_UNROLLED(Hermite, Floats, hermite(saturate(a)));
  UNDULA_PLAIN(DecodeSrgb, Floats, decode_srgb(a));
  UNDULA_UNROLLED(MultiplyAdd, Floats, (a * b + c));
  UNDULA_UNROLLED(Lerp, Floats, a + (b - a) * c);
  UNDULA_UNROLLED(Dot2, Floats, (a * b + c * d));
  UNDULA_UNROLLED(Dot3, Floats, (a * b + c * d + e * f));
  UNDULA_UNROLLED(Dot3Add, Floats, (a * b + c * d + e * f + g));
  UNDULA_UNROLLED(Dot4, Floats, (a * b + c * d + e * f + g * h));
  UNDULA_UNROLLED(Less, Floats, mask_words(a < b));
  UNDULA_UNROLLED(LessEqual, Floats, mask_words(a <= b));
  UNDULA_UNROLLED(Equal, Floats, mask_words(a == b));
  UNDULA_UNROLLED(Select, Words, (a & b) | (~a & c));
  UNDULA_UNROLLED(And, Words, (a & b));
  UNDULA_UNROLLED(AndNot, Words, a & ~b);
  UNDULA_UNROLLED(Or, Words, a | b);
  UNDULA_UNROLLED(Xor, Words, a ^ b);
  UNDULA_UNROLLED(IntAdd, Words, a + b);
  UNDULA_UNROLLED(IntSubtract, Words, a - b);
  UNDULA_UNROLLED(IntMultiply, Words, (a * b));
  UNDULA_PLAIN(IntDivide, Words, divide_signed(a, b));
  UNDULA_PLAIN(UintDivide, Words, divide_unsigned(a, b));
  UNDULA_UNROLLED(IntLess, Words, mask_words(less_signed(a, b)));
  UNDULA_UNROLLED(UintLess, Words, mask_words(less_unsigned(a, b)));
  UNDULA_UNROLLED(IntEqual, Words, mask_words(a == b));
  UNDULA_UNROLLED(ShiftLeft, Words, a << (b & 31U));
  UNDULA_UNROLLED(IntShiftRight, Words, shift_right_signed(a, b & 31U));
  UNDULA_UNROLLED(UintShiftRight, Words, a >> (b & 31U));
  UNDULA_UNROLLED(IntToFloat, Words, to_floats(a));
  UNDULA_UNROLLED(UintToFloat, Words, uint_to_float(a));
  UNDULA_UNROLLED(FloatToInt, Floats, float_to_int(a));
  UNDULA_PLAIN(FloatToUint, Floats, float_to_uint(a));
  UNDULA_PLAIN(CanonicalNan, Floats, select(is_nan(a), Words(0x7FC00000U), as_words(a)));
  return handlers;
}

}  // namespace

constexpr std::array<Handler, static_cast<size_t>(Op::Constant)> arithmetic_handlers =
    make_handlers();

UNDULA_KERNEL_END
