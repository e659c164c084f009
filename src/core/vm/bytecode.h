// Bytecode for the batch interpreter.
//
// A register holds one word for each lane of a batch, so a float4 takes four. There are no
// branches within a batch: a condition is a word of all ones or all zeros, both sides of an `if`
// are computed, and Select keeps one. Jumps only skip what no lane needs, or repeat a loop.
#pragma once

#include <array>

#include "core/math/word.h"

namespace undula {

/// Facts about an operation, which can be combined.
enum OpTrait : uint8_t {
  // An operation with either of these two is arithmetic: each lane's result depends on that lane's
  // inputs and on nothing else.
  Short = 1 << 0,  ///< Only a few of the CPU's operations, so it can be part of a chain.
  Long = 1 << 1,
  GivesFloat = 1 << 2,  ///< It can make a NaN, whose bits depend on the CPU.
  InLanes = 1 << 3,     ///< It never moves to a prologue, even if its inputs are uniform.
  InQuads = 1 << 4,     ///< A lane reads its neighbours, so lanes must come in quads.
  // The top half of the immediate chooses one of the draw's bindings, which is of this kind.
  BindsValues = 1 << 5,
  BindsSampler = 1 << 6,
  BindsShadowMap = 1 << 7,
};

// Name, number, results, inputs, rough cost, traits. Baked files hold the numbers, so a number is
// never given to another operation; 55 is taken by version 1 files. A fused operation rounds after
// each step, just as its parts would.
#define UNDULA_OPERATIONS(X)                                                                 \
  X(Move, 0, 1, 1, 1, Short)                                                                 \
  X(Add, 1, 1, 2, 1, Short | GivesFloat)                                                     \
  X(Subtract, 2, 1, 2, 1, Short | GivesFloat)                                                \
  X(Multiply, 3, 1, 2, 1, Short | GivesFloat)                                                \
  X(Divide, 4, 1, 2, 1, Short | GivesFloat)                                                  \
  X(Min, 5, 1, 2, 1, Short | GivesFloat)                                                     \
  X(Max, 6, 1, 2, 1, Short | GivesFloat)                                                     \
  X(Saturate, 7, 1, 1, 1, Short | GivesFloat)                                                \
  X(Floor, 8, 1, 1, 1, Short | GivesFloat)                                                   \
  X(Fraction, 9, 1, 1, 1, Short | GivesFloat)                                                \
  X(Truncate, 10, 1, 1, 1, Long | GivesFloat)                                                \
  X(Round, 11, 1, 1, 1, Long | GivesFloat)                                                   \
  X(Sqrt, 12, 1, 1, 5, Short | GivesFloat)                                                   \
  X(InverseSqrt, 13, 1, 1, 5, Short | GivesFloat)                                            \
  X(Sin, 14, 1, 1, 5, Long | GivesFloat)                                                     \
  X(Cos, 15, 1, 1, 5, Long | GivesFloat)                                                     \
  X(Exp2, 16, 1, 1, 5, Long | GivesFloat)                                                    \
  X(Log2, 17, 1, 1, 5, Long | GivesFloat)                                                    \
  X(Pow, 18, 1, 2, 5, Long | GivesFloat)                                                     \
  X(Atan2, 19, 1, 2, 5, Long | GivesFloat)                                                   \
  X(Hermite, 20, 1, 1, 1, Short | GivesFloat) /* smoothstep(0, 1, a) */                      \
  X(DecodeSrgb, 21, 1, 1, 1, Long | GivesFloat)                                              \
  X(MultiplyAdd, 22, 1, 3, 1, Short | GivesFloat) /* a * b + c */                            \
  X(Lerp, 23, 1, 3, 1, Short | GivesFloat)        /* a + (b - a) * c */                      \
  X(Dot2, 24, 1, 4, 1, Short | GivesFloat)        /* a * b + c * d */                        \
  X(Dot3, 25, 1, 6, 1, Short | GivesFloat)                                                   \
  X(Dot3Add, 26, 1, 7, 1, Short | GivesFloat)                                                \
  X(Dot4, 27, 1, 8, 1, Short | GivesFloat)                                                   \
  X(Less, 28, 1, 2, 1, Short)                                                                \
  X(LessEqual, 29, 1, 2, 1, Short)                                                           \
  X(Equal, 30, 1, 2, 1, Short)                                                               \
  X(Select, 31, 1, 3, 1, Short) /* a ? b : c */                                              \
  X(And, 32, 1, 2, 1, Short)                                                                 \
  X(AndNot, 33, 1, 2, 1, Short) /* a & ~b */                                                 \
  X(Or, 34, 1, 2, 1, Short)                                                                  \
  X(Xor, 35, 1, 2, 1, Short)                                                                 \
  X(IntAdd, 36, 1, 2, 1, Short)                                                              \
  X(IntSubtract, 37, 1, 2, 1, Short)                                                         \
  X(IntMultiply, 38, 1, 2, 1, Short)                                                         \
  X(IntDivide, 39, 1, 2, 1, Long)                                                            \
  X(UintDivide, 40, 1, 2, 1, Long)                                                           \
  X(IntLess, 41, 1, 2, 1, Short)                                                             \
  X(UintLess, 42, 1, 2, 1, Short)                                                            \
  X(IntEqual, 43, 1, 2, 1, Short)                                                            \
  X(ShiftLeft, 44, 1, 2, 1, Short) /* counts are taken modulo 32 */                          \
  X(IntShiftRight, 45, 1, 2, 1, Short)                                                       \
  X(UintShiftRight, 46, 1, 2, 1, Short)                                                      \
  X(XorShift, 47, 1, 2, 1, Short) /* a ^ a >> b, a step of most integer hashes */            \
  X(IntToFloat, 48, 1, 1, 1, Short)                                                          \
  X(UintToFloat, 49, 1, 1, 1, Short)                                                         \
  X(FloatToInt, 50, 1, 1, 1, Short)                                                          \
  X(FloatToUint, 51, 1, 1, 1, Long)                                                          \
  X(CanonicalNan, 52, 1, 1, 1, Long) /* CPUs disagree on a NaN's bits */                     \
  X(Constant, 53, 1, 0, 1, 0)        /* the immediate */                                     \
  X(ViewValue, 54, 1, 0, 1, 0)       /* the immediate counts floats into the block */        \
  X(ObjectValue, 56, 1, 0, 1, 0)                                                             \
  X(Property, 57, 1, 0, 1, BindsValues)     /* the immediate's low half counts floats */     \
  X(PropertyAt, 58, 1, 1, 1, BindsValues)   /* the same, a components further on */          \
  X(TextureSize, 59, 1, 0, 1, BindsSampler) /* 3 sizes, levels, wrap, filter, mip bias */    \
  X(Ddx, 60, 1, 1, 1, InLanes | InQuads)                                                     \
  X(Ddy, 61, 1, 1, 1, InLanes | InQuads)                                                     \
  X(Sample, 62, 4, 2, 20, BindsSampler | InLanes | InQuads) /* u, v */                       \
  X(SampleLevel, 63, 4, 4, 20, BindsSampler | InLanes)      /* u, v, layer, level */         \
  X(Shadow, 64, 1, 3, 20, BindsShadowMap | InLanes) /* the share of light at u, v, depth */  \
  X(SkipUnless, 65, 0, 1, 20, InLanes)              /* jumps ahead if no lane of a is set */ \
  X(Repeat, 66, 1, 1, 20, InLanes) /* counts a trip; jumps back if any of a is set */        \
  X(MemoKey, 67, 0, 1, 1, InLanes) /* see is_memo_hint() */                                  \
  X(MemoValue, 68, 0, 1, 1, InLanes)                                                         \
  X(AndLess, 69, 1, 3, 1, Short)    /* a & (b < c) */                                        \
  X(AndNotLess, 70, 1, 3, 1, Short) /* a & ~(b < c) */

enum class Op : uint16_t {
#define UNDULA_NUMBER(name, number, ...) name = number,
  UNDULA_OPERATIONS(UNDULA_NUMBER)
#undef UNDULA_NUMBER
};

/// One more than the highest number.
inline constexpr size_t op_count = 71;

struct Signature {
  uint8_t results = 0;
  uint8_t inputs = 0;
  uint8_t cost = 0;  ///< In additions. Zero if no operation has the number.
  uint8_t traits = 0;
};

inline constexpr auto signatures = [] {
  std::array<Signature, op_count> table{};
#define UNDULA_SIGNATURE(name, number, ...) table[number] = {__VA_ARGS__};
  UNDULA_OPERATIONS(UNDULA_SIGNATURE)
#undef UNDULA_SIGNATURE
  return table;
}();

constexpr Signature signature(Op op) { return signatures[static_cast<size_t>(op)]; }

constexpr bool exists(Op op) {
  return static_cast<size_t>(op) < op_count && signature(op).cost != 0;
}
constexpr bool has_any_trait(Op op, int traits) { return (signature(op).traits & traits) != 0; }
constexpr bool is_arithmetic(Op op) { return has_any_trait(op, Short | Long); }
constexpr bool is_short(Op op) { return has_any_trait(op, Short); }
constexpr bool needs_quads(Op op) { return has_any_trait(op, InQuads); }
constexpr bool has_binding(Op op) {
  return has_any_trait(op, BindsValues | BindsSampler | BindsShadowMap);
}

/// A memo is some MemoKey, then arithmetic, then some MemoValue. They do nothing, but promise that
/// the arithmetic reads only the keys and uniforms, and that only the values are read after it.
constexpr bool is_memo_hint(Op op) { return op == Op::MemoKey || op == Op::MemoValue; }

/// A hint in a short instruction's immediate: only the next instruction reads its result. The
/// immediate's other bits mean nothing.
inline constexpr Word feeds_next_alone = 8;

/// With the top bit set, a register is uniform: the same in all lanes, and written by a prologue.
using Register = uint16_t;
inline constexpr Register uniform_flag = 0x8000;
inline constexpr Register no_register = 0xFFFF;

constexpr bool is_uniform(Register reg) { return (reg & uniform_flag) != 0; }

inline constexpr uint32_t max_inputs = 8;

/// The most trips that one vertex or pixel may make, in all its loops together.
inline constexpr uint32_t max_loop_trips = 1U << 18;

struct Instruction {
  Op op = Op::Move;
  /// The results, then the inputs. A sample's unused channels are no_register.
  std::array<Register, 1 + max_inputs> operands{};
  Word immediate = 0;

  [[nodiscard]] constexpr std::span<const Register> results() const {
    return std::span(operands).first(signature(op).results);
  }
  [[nodiscard]] constexpr std::span<const Register> inputs() const {
    return std::span(operands).subspan(signature(op).results, signature(op).inputs);
  }
};

// The halves of an immediate, where the operation has a binding.
constexpr uint32_t binding_of(Word immediate) { return immediate >> 16; }
constexpr uint32_t component_of(Word immediate) { return immediate & 0xFFFF; }

/// Ties a register to something outside the program: an attribute, a varying, an output.
struct Port {
  uint16_t slot = 0;
  Register reg = no_register;
};

struct Program {
  Range material_code;  ///< Runs when the material or the view changes.
  Range object_code;    ///< Runs when the object changes.
  Range lane_code;      ///< Runs for each batch.
  Range inputs;         ///< Ports that the caller fills before each batch.
  Range outputs;        ///< Ports that it reads afterwards.
  uint16_t uniform_count = 0;
  uint16_t register_count = 0;
};

}  // namespace undula
