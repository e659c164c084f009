#include "core/vm/chain.h"

#include <utility>

#include "core/vm/arithmetic.h"
#include "core/vm/memo.h"
#include "core/vm/threaded_steps.h"
#include "support/assert.h"

UNDULA_KERNEL_BEGIN
namespace {

// ---- Decoding ----

/// Where tail calls are plain calls, as without optimisation, this bounds the stack.
constexpr size_t longest_chain = 96;

/// An instruction's inputs in the order that its step takes them, and the function for that.
struct Choice {
  std::array<Register, max_inputs> inputs{};
  Shape shape;
  StepFunction run = nullptr;  ///< Null if there is none.
};

/// `held` is the register that the step may take from the CPU's, or no_register.
Choice choose_variant(const Instruction& instruction, Register held, bool finds_squares) {
  Choice choice;
  const auto given = instruction.inputs();
  std::ranges::copy(given, choice.inputs.begin());
  const size_t factors = 2 * product_count(instruction.op);
  for (size_t at = 0; at < factors; at += 2) {
    Register& first = choice.inputs[at];
    Register& second = choice.inputs[at + 1];
    if (!is_uniform(first) && (is_uniform(second) || second == held)) std::swap(first, second);
  }
  for (size_t at = 0; at < given.size(); ++at) {
    const Register reg = choice.inputs[at];
    Origin origin = reg == held ? Origin::Held : Origin::Lanes;
    if (finds_squares && at < factors && at % 2 == 1 && reg == choice.inputs[at - 1]) {
      origin = Origin::Again;
    }
    choice.shape = choice.shape.with(at, is_uniform(reg) ? Origin::Uniform : origin);
  }
  choice.run = arithmetic_step(instruction.op, choice.shape);
  return choice;
}

Choice choose_best_variant(const Instruction& instruction, Register held) {
  if (!is_short(instruction.op)) return {};
  Choice choice = choose_variant(instruction, held, true);
  if (choice.run == nullptr) choice = choose_variant(instruction, no_register, true);
  if (choice.run == nullptr) choice = choose_variant(instruction, no_register, false);
  return choice;
}

uint32_t offset_of(Register reg, size_t batch_size) {
  return static_cast<uint32_t>(is_uniform(reg) ? (reg - uniform_flag) * lane_count
                                               : reg * batch_size);
}

void decode_plain(const Instruction& instruction, size_t batch_size, ChainStep& step) {
  static_assert(op_count <= UINT8_MAX);
  step.kind = ChainStep::Plain;
  step.detail = static_cast<uint8_t>(instruction.op);
  step.result = offset_of(instruction.operands[0], batch_size);
  std::ranges::transform(instruction.inputs(), step.inputs.begin(), [&](Register reg) {
    return offset_of(reg, batch_size) | (is_uniform(reg) ? ChainStep::uniform_input : 0);
  });
}

void decode_arithmetic(std::span<const Instruction> code, size_t batch_size, ChainStep* steps) {
  size_t length = 0;
  for (size_t index = 0; index < code.size(); ++index) {
    const Instruction& instruction = code[index];
    ChainStep& step = steps[index];
    // After a skip nothing is held, but then no lane needs what was skipped.
    const bool can_hold = length > 0 && !step.starts_loop;
    const Register held = can_hold ? code[index - 1].operands[0] : no_register;
    if (step.kind == ChainStep::Skip) {
      const bool holds = instruction.operands[0] == held && length < longest_chain;
      step.run = skip_step(holds);
      length = holds ? length + 1 : 0;
      continue;
    }
    const Choice choice = choose_best_variant(instruction, held);
    if (choice.run == nullptr || length == longest_chain) {
      length = 0;
      if (is_arithmetic(instruction.op)) decode_plain(instruction, batch_size, step);
      continue;
    }
    ++length;
    const size_t input_count = instruction.inputs().size();
    step.kind = ChainStep::Threaded;
    step.run = choice.run;
    step.stores = true;
    step.result = offset_of(instruction.operands[0], batch_size);
    for (size_t input = 0; input < input_count; ++input) {
      step.inputs[input] = offset_of(choice.inputs[input], batch_size);
    }
    const bool holds = choice.shape.count(Origin::Held, input_count) > 0;
    if (holds && is_short(code[index - 1].op) &&
        (code[index - 1].immediate & feeds_next_alone) != 0) {
      steps[index - 1].stores = false;
    }
  }
}

/// Hints that do not make a memo stay unchained, and do nothing. Gives where the last memo starts.
uint32_t decode_memos(std::span<const Instruction> code, size_t batch_size, ChainStep* steps) {
  const auto end_of_run = [&](size_t index, auto belongs) {
    while (index < code.size() && belongs(code[index])) ++index;
    return index;
  };
  const auto is_hint = [](Op op) {
    return [op](const Instruction& each) { return each.op == op && !is_uniform(each.operands[0]); };
  };
  uint32_t last_memo = no_index;
  for (size_t first = 0; first < code.size();) {
    const size_t body = end_of_run(first, is_hint(Op::MemoKey));
    const size_t values =
        end_of_run(body, [](const Instruction& each) { return is_arithmetic(each.op); });
    const size_t end = end_of_run(values, is_hint(Op::MemoValue));
    const bool is_memo = first < body && values < end;
    for (size_t index = first; index < end && is_memo; ++index) {
      if (!is_memo_hint(code[index].op)) continue;
      steps[index].kind = index < body ? ChainStep::MemoKey : ChainStep::MemoValue;
      steps[index].result = offset_of(code[index].operands[0], batch_size);
      if (index < body) steps[index].inputs[Memo::rows] = values - index;
    }
    if (is_memo) steps[values].inputs[Memo::rows] = std::exchange(last_memo, first);
    first = std::max(end, first + 1);
  }
  return last_memo;
}

/// A skip joins a chain if all that it skips is in that chain. Then it asks of fewer lanes, and
/// so skips more often. But not before a loop, which the whole batch enters or skips together:
/// lanes that had skipped its condition might never leave it.
void decode_skips(std::span<const Instruction> code, size_t batch_size, ChainStep* steps) {
  size_t chain_end = code.size();
  bool is_before_loop = false;
  for (size_t index = code.size(); index-- > 0;) {
    const Instruction& instruction = code[index];
    ChainStep& step = steps[index];
    if (instruction.op == Op::Repeat) is_before_loop = false;
    const bool can_join = instruction.op == Op::SkipUnless && !is_before_loop &&
                          index + instruction.immediate < chain_end &&
                          !is_uniform(instruction.operands[0]);
    if (can_join) {
      step.kind = ChainStep::Skip;
      step.result = instruction.immediate;
      step.inputs[0] = offset_of(instruction.operands[0], batch_size);
    }
    if (step.kind == ChainStep::Unchained && !is_arithmetic(instruction.op)) chain_end = index;
    if (step.starts_loop) is_before_loop = true;
  }
}

void mark_loops(std::span<const Instruction> code, ChainStep* steps) {
  for (size_t index = 0; index < code.size(); ++index) {
    if (code[index].op == Op::Repeat) steps[index - code[index].immediate].starts_loop = true;
  }
}

// ---- Running ----

[[gnu::noinline]] ChainStep* run_plain(ChainStep* step, const Word* uniforms, Word* slice) {
  const Op op = Op{step->detail};
  std::array<Operand, max_inputs> inputs;
  for (size_t index = 0; index < signature(op).inputs; ++index) {
    const uint32_t offset = step->inputs[index] & ~ChainStep::uniform_input;
    inputs[index] = offset != step->inputs[index] ? Operand::uniform(uniforms + offset)
                                                  : Operand::varying(slice + offset);
  }
  plain_handlers[step->detail](inputs.data(), slice + step->result, chain_lanes);
  return step + 1;
}

inline ChainStep* run_arithmetic(ChainStep* step, const Word* uniforms, Word* slice) {
  return step->kind == ChainStep::Plain ? run_plain(step, uniforms, slice)
                                        : run_threaded(step, uniforms, slice);
}

[[gnu::noinline]] ChainStep* run_memo(ChainStep* first_key, const Word* uniforms, Word* slice) {
  const Memo memo(first_key, slice);
  if (ChainStep* const next = memo.recall()) return next;
  for (ChainStep* step = memo.body(); step->kind != ChainStep::MemoValue;)
    step = run_arithmetic(step, uniforms, slice);
  return memo.remember();
}

[[gnu::always_inline]] inline ChainStep* run_slice(ChainStep* step, const Word* uniforms,
                                                   Word* slice) {
  while (step->kind != ChainStep::Unchained) {
    if (step->kind <= ChainStep::Plain) {
      step = run_arithmetic(step, uniforms, slice);
    } else {
      step = step->kind == ChainStep::MemoKey ? run_memo(step, uniforms, slice) : step + 1;
    }
  }
  return step;
}

}  // namespace

void decode_chains(std::span<const Instruction> code, size_t batch_size, DecodedProgram& decoded) {
  UNDULA_ASSERT(batch_size % chain_lanes == 0);
  ChainStep* const steps = decoded.steps;
  std::fill_n(steps, code.size() + 1, ChainStep{no_step()});
  mark_loops(code, steps);
  decoded.last_memo = decode_memos(code, batch_size, steps);
  decode_skips(code, batch_size, steps);
  decode_arithmetic(code, batch_size, steps);
}

void forget_memos(DecodedProgram& decoded) {
  for (uint32_t first_key = decoded.last_memo; first_key != no_index;) {
    first_key = Memo::forget(decoded.steps + first_key);
  }
}

ChainStep* run_chain(ChainStep* first, const Word* uniforms, Word* lanes, size_t count) {
  ChainStep* end = first;
  for (Word* slice = lanes; slice < lanes + count; slice += chain_lanes)
    end = run_slice(first, uniforms, slice);
  return end;
}

bool repeat_chain(ChainStep* first, const Word* uniforms, Word* slice, LoopRegisters loop,
                  uint32_t most) {
  // A loop mostly starts by asking what its Repeat has just answered.
  if (first->kind == ChainStep::Skip && slice + first->inputs[0] == loop.is_active) ++first;
  for (uint32_t trip = 0; trip < most; ++trip) {
    run_slice(first, uniforms, slice);
    Words in_any = 0U;
#pragma GCC unroll 8
    for (size_t lane = 0; lane < chain_lanes; lane += lane_count) {
      const Words is_active = load_words(loop.is_active + lane);
      store(loop.trips + lane, load_words(loop.trips + lane) + (is_active >> 31));
      in_any = in_any | is_active;
    }
    if (sign_bits(in_any) == 0) return false;
  }
  return true;
}

UNDULA_KERNEL_END
