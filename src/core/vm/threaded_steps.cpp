// The steps hand eight vectors on as arguments, and those must stay in the CPU's registers. Clang
// needs an option for that, which cmake/core.cmake gives to this file alone.
#include "core/vm/threaded_steps.h"

#include <utility>

#include "core/vm/formulas.h"

// Windows's own convention passes vectors through memory.
#if defined(_WIN64) && defined(__x86_64__)
#define UNDULA_STEP __attribute__((sysv_abi))
#else
#define UNDULA_STEP
#endif

UNDULA_KERNEL_BEGIN
namespace {

/// The eight vectors are the last step's result.
using Run = ChainStep*(UNDULA_STEP*)(ChainStep* step, const Word* uniforms, Word* lanes, Words,
                                     Words, Words, Words, Words, Words, Words, Words);

Run function_of(const ChainStep& step) { return reinterpret_cast<Run>(step.run); }

UNDULA_STEP ChainStep* stop(ChainStep* step, const Word* /*uniforms*/, Word* /*lanes*/, Words,
                            Words, Words, Words, Words, Words, Words, Words) {
  return step;
}

UNDULA_STEP ChainStep* skip_unless_held(ChainStep* step, const Word* uniforms, Word* lanes, Words a,
                                        Words b, Words c, Words d, Words e, Words f, Words g,
                                        Words h) {
  if (sign_bits(((a | b) | (c | d)) | ((e | f) | (g | h))) == 0) return step + 1 + step->result;
  return function_of(step[1])(step + 1, uniforms, lanes, a, b, c, d, e, f, g, h);
}

UNDULA_STEP ChainStep* skip_unless_stored(ChainStep* step, const Word* /*uniforms*/, Word* lanes,
                                          Words, Words, Words, Words, Words, Words, Words, Words) {
  Words in_any = 0U;
#pragma GCC unroll 8
  for (size_t lane = 0; lane < chain_lanes; lane += lane_count) {
    in_any = in_any | load_words(lanes + step->inputs[0] + lane);
  }
  return sign_bits(in_any) != 0 ? step + 1 : step + 1 + step->result;
}

template <Op op, Shape shape, size_t... input>
[[gnu::flatten]] UNDULA_STEP ChainStep* run_step(ChainStep* step, const Word* uniforms, Word* lanes,
                                                 Words a, Words b, Words c, Words d, Words e,
                                                 Words f, Words g, Words h) {
  const std::array<const Word*, sizeof...(input)> registers = {
      (shape[input] == Origin::Uniform ? uniforms : lanes) + step->inputs[input]...};
  const auto compute = [&](size_t vector, Words held) UNDULA_INLINE_LAMBDA {
    const auto read = [&](size_t wanted) UNDULA_INLINE_LAMBDA {
      const size_t from = shape[wanted] == Origin::Again ? wanted - 1 : wanted;
      if (shape[from] == Origin::Held) return held;
      const size_t lane = shape[from] == Origin::Uniform ? 0 : vector * lane_count;
      return load_words(registers[from] + lane);
    };
    return evaluate<op>(read(input)...);
  };
  a = compute(0, a);
  b = compute(1, b);
  c = compute(2, c);
  d = compute(3, d);
  e = compute(4, e);
  f = compute(5, f);
  g = compute(6, g);
  h = compute(7, h);
  if (step->stores) {
    const auto write = [to = lanes + step->result](size_t vector, Words value)
                           UNDULA_INLINE_LAMBDA { store(to + vector * lane_count, value); };
    write(0, a);
    write(1, b);
    write(2, c);
    write(3, d);
    write(4, e);
    write(5, f);
    write(6, g);
    write(7, h);
  }
  return function_of(step[1])(step + 1, uniforms, lanes, a, b, c, d, e, f, g, h);
}

struct Variant {
  uint16_t shape_bits;
  Run run;
};

template <Op op>
constexpr ShapeList shapes_of = has_chains ? usual_shapes(op) : ShapeList();

template <Op op, Shape shape, size_t... input>
constexpr Variant make_variant(std::index_sequence<input...> /*inputs*/) {
  return {shape.bits, run_step<op, shape, input...>};
}

template <Op op, size_t... index>
constexpr std::array<Variant, sizeof...(index)> make_variants(std::index_sequence<index...>) {
  using Inputs = std::make_index_sequence<signature(op).inputs>;
  return {make_variant<op, shapes_of<op>.shapes[index]>(Inputs())...};
}

template <Op op>
constexpr auto variants_of = make_variants<op>(std::make_index_sequence<shapes_of<op>.count>());

constexpr auto all_variants = [] {
  std::array<std::span<const Variant>, op_count> table{};
#define UNDULA_VARIANTS(name, ...) table[static_cast<size_t>(Op::name)] = variants_of<Op::name>;
  UNDULA_SHORT_FORMULAS(UNDULA_VARIANTS)
  return table;
}();

}  // namespace

StepFunction arithmetic_step(Op op, Shape shape) {
  for (const Variant& variant : all_variants[static_cast<size_t>(op)]) {
    if (variant.shape_bits == shape.bits) return reinterpret_cast<StepFunction>(variant.run);
  }
  return nullptr;
}

StepFunction skip_step(bool holds_condition) {
  return reinterpret_cast<StepFunction>(holds_condition ? skip_unless_held : skip_unless_stored);
}

StepFunction no_step() { return reinterpret_cast<StepFunction>(stop); }

ChainStep* run_threaded(ChainStep* step, const Word* uniforms, Word* slice) {
  return function_of(*step)(step, uniforms, slice, 0U, 0U, 0U, 0U, 0U, 0U, 0U, 0U);
}

UNDULA_KERNEL_END
