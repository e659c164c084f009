#include "vm/chain.h"

#include <utility>

#include "vm/formulas.h"

UNDULA_KERNEL_BEGIN
namespace {

using Run = const ChainStep* (*)(const ChainStep* step, const Word* base, Word* lanes, Words, Words,
                                 Words, Words, Words, Words, Words, Words);

/// In place of an input's number: all come from memory.
constexpr size_t none_held = 3;

/// Where tail calls are plain calls, as without optimisation, this bounds the stack.
constexpr size_t longest_chain = 96;

const ChainStep* end_chain(const ChainStep* step, const Word* /*base*/, Word* /*lanes*/, Words,
                           Words, Words, Words, Words, Words, Words, Words) {
  return step;
}

/// `uniforms` has a bit for each input that is uniform.
template <Op op, size_t held, uint32_t uniforms, size_t... input>
[[gnu::flatten]] const ChainStep* run_step(const ChainStep* step, const Word* base, Word* lanes,
                                           Words a, Words b, Words c, Words d, Words e, Words f,
                                           Words g, Words h) {
  constexpr std::array is_uniform = {(uniforms >> input & 1) != 0 ...};
  const std::array<const Word*, sizeof...(input)> data = {(is_uniform[input] ? base : lanes) +
                                                          step->inputs[input]...};
  const auto compute = [&](size_t vector, Words last) {
    return evaluate<op>(
        (input == held && held != none_held
             ? last
             : load_words(data[input] + (is_uniform[input] ? 0 : vector * lane_count)))...);
  };
  a = compute(0, a), b = compute(1, b), c = compute(2, c), d = compute(3, d);
  e = compute(4, e), f = compute(5, f), g = compute(6, g), h = compute(7, h);
  if (step->stores) {
    const auto write = [to = lanes + step->result](size_t vector, Words value) {
      store(to + vector * lane_count, value);
    };
    write(0, a), write(1, b), write(2, c), write(3, d), write(4, e), write(5, f), write(6, g),
        write(7, h);
  }
  return reinterpret_cast<Run>(step[1].run)(step + 1, base, lanes, a, b, c, d, e, f, g, h);
}

/// Up to three inputs may be uniform in any way. In a sum of products either none is, or each first
/// factor and the addend are: the compiler orders them so.
constexpr uint32_t uniforms_of(size_t inputs, size_t choice) {
  if (inputs <= 3 || choice == 0) return static_cast<uint32_t>(choice);
  return choice == 1 ? 0b01010101 & ((1U << inputs) - 1) : ~0U;
}

constexpr size_t choices = 7;
using Variants = std::array<Run, (none_held + 1) * choices>;

template <Op op, size_t variant, size_t... input>
constexpr Run variant_of(std::index_sequence<input...>) {
  constexpr size_t inputs = sizeof...(input), held = variant / choices;
  constexpr uint32_t uniforms = uniforms_of(inputs, variant % choices);
  constexpr bool can_hold =
      held == none_held || (held < (inputs > 3 ? 2 : inputs) && (uniforms >> held & 1) == 0);
  if constexpr (has_chains && can_hold && uniforms < (1U << inputs) - 1)
    return run_step<op, held, uniforms, input...>;
  return nullptr;
}

template <Op op, size_t... variant>
constexpr Variants variants_of(std::index_sequence<variant...>) {
  return {variant_of<op, variant>(std::make_index_sequence<signature(op).inputs>())...};
}

constexpr auto all_variants = [] {
  std::array<Variants, static_cast<size_t>(Op::Constant)> table{};
#define UNDULA_VARIANTS(name, ...)       \
  table[static_cast<size_t>(Op::name)] = \
      variants_of<Op::name>(std::make_index_sequence<Variants().size()>());
  UNDULA_SHORT_FORMULAS(UNDULA_VARIANTS)
  return table;
}();

/// Null if there is none.
Run find_variant(const Instruction& instruction, size_t held) {
  if (!is_short(instruction.op)) return nullptr;
  const size_t inputs = signature(instruction.op).inputs;
  uint32_t uniforms = 0;
  for (size_t input = 0; input < inputs; ++input)
    uniforms |= instruction.operands[1 + input] / uniform_flag << input;
  const size_t choice = inputs <= 3 ? uniforms : uniforms & 1;
  if (choice >= choices || uniforms_of(inputs, choice) != uniforms) return nullptr;
  return all_variants[static_cast<size_t>(instruction.op)][held * choices + choice];
}

}  // namespace

void decode_chains(const Machine& machine, std::span<const Instruction> code, ChainStep* steps) {
  const auto offset_of = [&](Register reg) {
    return static_cast<int32_t>(machine.target(reg) - machine.varying(0));
  };
  std::fill_n(steps, code.size() + 1, ChainStep{reinterpret_cast<void (*)()>(end_chain)});
  for (size_t index = 0; index < code.size(); ++index) {
    const Instruction& instruction = code[index];
    const bool holds = index > 0 && steps[index - 1].is_chained &&
                       (instruction.immediate & takes_last_result) != 0;
    const Run run =
        find_variant(instruction, holds ? instruction.immediate & held_input_bits : none_held);
    if (run == nullptr || index % longest_chain == longest_chain - 1) continue;
    steps[index] = {
        reinterpret_cast<void (*)()>(run), offset_of(instruction.operands[0]), {}, true, true};
    for (size_t input = 0; input < signature(instruction.op).inputs; ++input)
      steps[index].inputs[input] = offset_of(instruction.operands[1 + input]);
    if (holds && (code[index - 1].immediate & feeds_next_alone) != 0)
      steps[index - 1].stores = false;
  }
}

const ChainStep* run_chain(const Machine& machine, const ChainStep* first, size_t lane) {
  Word* const base = machine.varying(0);
  return reinterpret_cast<Run>(first->run)(first, base, base + lane, 0U, 0U, 0U, 0U, 0U, 0U, 0U,
                                           0U);
}

UNDULA_KERNEL_END
