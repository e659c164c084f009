// Arithmetic, with the last result held in the CPU's registers.
//
// A short formula takes less time than storing its result and loading it again. The compiler
// marks the instructions that take the result before them, and those whose result goes nowhere
// else.
#include <utility>

#include "vm/arithmetic.h"
#include "vm/formulas.h"

UNDULA_KERNEL_BEGIN
namespace {

using Held = std::array<Words, chain_lanes / lane_count>;

struct Registers {
  const Word* uniforms;
  Word* lanes;
  size_t stride;

  [[nodiscard]] const Word* uniform(size_t reg) const {
    return uniforms + lane_count * (reg - uniform_flag);
  }
  [[nodiscard]] Word* varying(size_t reg) const { return lanes + stride * reg; }
};

template <Op op, size_t held_input, class Inputs = std::make_index_sequence<signature(op).inputs>>
struct Step;

template <Op op, size_t held_input, size_t... input>
struct Step<op, held_input, std::index_sequence<input...>> {
  static constexpr size_t count = sizeof...(input);
  using Operands = const Register*;

  /// `uniforms` has a bit for each input that is uniform.
  template <uint32_t uniforms>
  [[gnu::always_inline]] static bool run_if(uint32_t actual, Held& held, const Registers& registers,
                                            Operands operands) {
    if constexpr ((uniforms >> held_input & 1) == 0 && uniforms >> count == 0) {
      if (actual != uniforms) return false;
      constexpr std::array is_uniform = {(uniforms >> input & 1) != 0 ...};
      const std::array<const Word*, count> data = {is_uniform[input]
                                                       ? registers.uniform(operands[input])
                                                       : registers.varying(operands[input])...};
#pragma GCC unroll 16
      for (size_t vector = 0; vector < held.size(); ++vector) {
        held[vector] = evaluate<op>(
            (input == held_input
                 ? held[vector]
                 : load_words(data[input] + (is_uniform[input] ? 0 : vector * lane_count)))...);
      }
      return true;
    }
    return false;
  }

  template <uint32_t... choices>
  [[gnu::always_inline]] static bool run_one_of(Held& held, const Registers& registers,
                                                Operands operands) {
    const uint32_t actual =
        ((input == held_input ? 0 : operands[input] / uniform_flag << input) | ...);
    return (run_if<choices>(actual, held, registers, operands) || ...);
  }

  /// False if there is no loop for these operands. The compiler puts a uniform factor first.
  [[gnu::always_inline]] static bool run(Held& held, const Registers& registers,
                                         Operands operands) {
    if constexpr (held_input >= count || (count > 3 && held_input > 1)) {
      return false;
    } else if constexpr (count <= 3) {
      return run_one_of<0, 1, 2, 3, 4, 5, 6>(held, registers, operands);
    } else {
      return run_one_of<0, 0b01010101 & ((1U << count) - 1) & ~(1U << held_input)>(held, registers,
                                                                                   operands);
    }
  }
};

[[gnu::always_inline]] inline void write(const Held& held, Word* to) {
#pragma GCC unroll 16
  for (size_t vector = 0; vector < held.size(); ++vector)
    store(to + vector * lane_count, held[vector]);
}

[[gnu::always_inline]] inline void read(Held& held, const Word* from, size_t step) {
#pragma GCC unroll 16
  for (size_t vector = 0; vector < held.size(); ++vector)
    held[vector] = load_words(from + vector * step);
}

constexpr uint32_t variant(Op op, uint32_t held_input) {
  return static_cast<uint32_t>(op) * 4 + held_input;
}

}  // namespace

#define UNDULA_VARIANT(name, held_input)                                            \
  case variant(Op::name, held_input):                                               \
    is_done = Step<Op::name, held_input>::run(held, registers, &next->operands[1]); \
    break;
#define UNDULA_VARIANTS(name, ...) \
  UNDULA_VARIANT(name, 0) UNDULA_VARIANT(name, 1) UNDULA_VARIANT(name, 2)

[[gnu::flatten]] size_t run_chain(const Machine& machine, std::span<const Instruction> code) {
  const Instruction* next = code.data();
  if constexpr (has_chains) {
    const Registers registers = {machine.uniform(uniform_flag), machine.varying(0),
                                 static_cast<size_t>(machine.varying(1) - machine.varying(0))};
    Held held;
    read(held, registers.lanes, 0);
    for (const Instruction* const end = next + code.size(); next != end && is_short(next->op);
         ++next) {
      const Word hints = next->immediate;
      const Register held_register = next->operands[1 + (hints & held_input_bits)];
      if ((hints & takes_last_result) == 0) {
        if ((held_register & uniform_flag) != 0) [[unlikely]] {
          read(held, registers.uniform(held_register), 0);
        } else {
          read(held, registers.varying(held_register), lane_count);
        }
      }
      bool is_done = false;
      switch (variant(next->op, hints & held_input_bits)) {
        UNDULA_SHORT_FORMULAS(UNDULA_VARIANTS)
        default: break;
      }
      if (!is_done) [[unlikely]] {
        if ((held_register & uniform_flag) == 0) write(held, registers.varying(held_register));
        arithmetic_handlers[static_cast<size_t>(next->op)](machine, *next, chain_lanes);
        read(held, registers.varying(next->operands[0]), lane_count);
      } else if ((hints & feeds_next_alone) == 0) {
        write(held, registers.varying(next->operands[0]));
      }
    }
  }
  return next - code.data();
}

UNDULA_KERNEL_END
