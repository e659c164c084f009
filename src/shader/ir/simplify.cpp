// Constant folding and exact identities. x + 0 and x * 0 are not among them: think of -0 and NaN.
#include <algorithm>

#include "core/vm/machine.h"
#include "shader/ir/graph.h"

namespace undula::compiler {

// The interpreter itself does the folding, so that the two cannot disagree.
std::optional<Word> Graph::fold(const Node& node) const {
  if (!is_arithmetic(node.op)) return std::nullopt;
  std::array<Word, 1 + max_inputs> registers{};
  Instruction instruction = {node.op};
  for (Register index = 1; index <= node.input_count; ++index) {
    const auto value = constant(node.inputs[index - 1]);
    if (!value) return std::nullopt;
    registers[index] = *value;
    instruction.operands[index] = index;
  }
  scalar::Machine(nullptr, registers.data(), 1).execute({&instruction, 1}, 1);
  // Which NaN arithmetic makes depends on the CPU that compiles.
  const bool gives_float = has_any_trait(node.op, GivesFloat);
  return gives_float && scalar::is_nan(scalar::as_floats(registers[0])) ? 0x7FC00000 : registers[0];
}

// These apply even when not optimising: control flow relies on them to find dead code.
std::optional<NodeId> Graph::simplify_logic(const Node& node) {
  const NodeId a = node.inputs[0], b = node.inputs[1], c = node.inputs[2];
  const auto negated = [&](NodeId id) {
    return nodes_[id].is(Op::AndNot) && nodes_[id].inputs[0] == truth
               ? std::optional(nodes_[id].inputs[1])
               : std::nullopt;
  };
  switch (node.op) {
    case Op::Select:
      if (a == truth || b == c) return b;
      if (a == zero) return c;
      if (b == truth) return either(a, c);
      if (b == zero) return but_not(c, a);
      break;
    case Op::And:
      if (a == zero || a == b) return a;
      if (a == truth) return b;
      break;
    case Op::Or:
      if (a == truth || a == b) return a;
      if (a == zero) return b;
      if (negated(b) == a) return truth;
      for (const auto& [with, without] : {std::pair(a, b), std::pair(b, a)}) {
        const Node &taken = nodes_[with], &left = nodes_[without];
        if (taken.is(Op::And) && left.is(Op::AndNot) &&
            std::ranges::is_permutation(taken.used(), left.used()))
          return left.inputs[0];
      }
      break;
    case Op::AndNot:
      if (a == zero || b == zero) return a;
      if (b == truth || a == b) return zero;
      if (const auto inner = negated(b)) return operation(Op::And, {a, *inner});
      break;
    default: break;
  }
  return std::nullopt;
}

std::optional<NodeId> Graph::simplify_arithmetic(const Node& node) {
  const NodeId a = node.inputs[0], b = node.inputs[1];
  const auto is_one = [&](NodeId id) { return constant(id) == std::bit_cast<Word>(1.F); };
  switch (node.op) {
    case Op::Add:
      // None of these gives -0.
      if (a == zero &&
          (nodes_[b].is(Op::Floor) || nodes_[b].is(Op::Saturate) || nodes_[b].is(Op::IntToFloat)))
        return b;
      break;
    case Op::UintToFloat: {
      const Node& input = nodes_[a];
      const bool is_shifted =
          input.is(Op::UintShiftRight) && constant(input.inputs[1]).value_or(0) % 32 != 0;
      const auto is_small = [&](NodeId id) { return constant(id).value_or(~0U) <= INT32_MAX; };
      if (is_shifted || (input.is(Op::And) && std::ranges::any_of(input.used(), is_small)))
        return operation(Op::IntToFloat, {a});
      break;
    }
    case Op::Multiply:
      if (is_one(a) || is_one(b)) return is_one(a) ? b : a;
      break;
    case Op::Divide:
      if (const auto divisor = constant(b)) {
        const Word exponent = *divisor >> 23 & 0xFF;
        const bool is_power_of_two = (*divisor & 0x7FFFFF) == 0 && exponent > 0 && exponent < 254;
        if (is_power_of_two) {
          return operation(Op::Multiply, {a, number(1 / std::bit_cast<float>(*divisor))});
        }
      }
      break;
    case Op::Subtract:
    case Op::IntSubtract:
      if (b == zero) return a;
      break;
    case Op::Less:  // With denormals, a difference is zero only between equals.
      if (b == zero && nodes_[a].is(Op::Subtract))
        return operation(Op::Less, {nodes_[a].inputs[0], nodes_[a].inputs[1]});
      break;
    case Op::IntAdd:
      if (a == zero) return b;
      break;
    case Op::IntMultiply:
      if (constant(a) == 1U || constant(b) == 1U) return constant(a) == 1U ? b : a;
      break;
    case Op::Saturate:
      if (nodes_[a].is(Op::Saturate)) return a;
      break;
    default: break;
  }
  return std::nullopt;
}

}  // namespace undula::compiler
