#include <numeric>

#include "compiler/lower/lowerer.h"
#include "compiler/lower/operators.h"
#include "compiler/lower/selection.h"

namespace undula::compiler {

using Kind = Expression::Kind;

Value Lowerer::assign(const Expression& expression) {
  const Token& op = expression.token;
  const Expression& source = expression.operands[1];
  const std::vector<Value> pieces = evaluate_all({&source, 1});
  const Destination destination = find_destination(expression.operands[0]);
  builder_.move_to(op.location);
  Value value =
      source.kind == Kind::List ? construct(builder_, pieces, destination.type) : pieces[0];
  if (!op.is("=")) {
    value = apply_binary(builder_, op.text.substr(0, op.text.size() - 1), read(destination), value);
  }
  return write(destination, value);
}

Value Lowerer::increment(const Expression& expression) {
  const Destination destination = find_destination(expression.operands[0]);
  builder_.move_to(expression.token.location);
  const Value before = read(destination);
  const Value one = {Type::scalar(Component::Int), {graph_.bits(1)}};
  const Value after =
      write(destination, apply_binary(builder_, expression.token.text.substr(1), before, one));
  return expression.kind == Kind::Postfix ? before : after;
}

Lowerer::Destination Lowerer::find_destination(const Expression& expression) {
  const Token& token = expression.token;
  builder_.move_to(token.location);
  if (expression.kind == Kind::Name) {
    const Variable& variable = find_variable(token);
    if (variable.is_const) builder_.fail("'", token.text, "' is const");
    std::vector<uint32_t> slots(variable.type.size());
    std::iota(slots.begin(), slots.end(), variable.first_slot);
    return {variable.type, {{Graph::truth, std::move(slots)}}};
  }
  if (expression.kind != Kind::Member && expression.kind != Kind::Index) {
    builder_.fail("this cannot be assigned to");
  }

  const Destination whole = find_destination(expression.operands[0]);
  Destination result;
  const auto add = [&](const Selection& selection, NodeId condition) {
    result.type = selection.type;
    for (const auto& [outer, slots] : whole.alternatives) {
      result.alternatives.push_back({graph_.both(outer, condition), selection.of(slots)});
    }
  };
  if (expression.kind == Kind::Member) {
    builder_.move_to(token.location);
    add(select_member(builder_, whole.type, token.text), Graph::truth);
    return result;
  }
  // An index out of range matches nothing, so the write is dropped.
  const NodeId index = index_into(whole.type, expression);
  if (const auto constant = graph_.constant(index)) {
    add(select_element(whole.type, *constant),
        *constant < whole.type.length() ? Graph::truth : Graph::zero);
    return result;
  }
  for (Word at = 0; at < whole.type.length(); ++at) {
    add(select_element(whole.type, at), graph_.operation(Op::IntEqual, {index, graph_.bits(at)}));
  }
  return result;
}

Value Lowerer::read(const Destination& destination) {
  Value value = {destination.type, {}};
  for (const uint32_t slot : destination.alternatives.back().slots)
    value.parts.push_back(path_.slots[slot]);
  for (const auto& [condition, slots] :
       std::span(destination.alternatives).first(destination.alternatives.size() - 1)) {
    for (size_t part = 0; part < slots.size(); ++part) {
      value.parts[part] = graph_.select(condition, path_.slots[slots[part]], value.parts[part]);
    }
  }
  return value;
}

Value Lowerer::write(const Destination& destination, const Value& value) {
  Value converted = convert(builder_, value, destination.type);
  for (const auto& [condition, slots] : destination.alternatives) {
    for (size_t part = 0; part < slots.size(); ++part) {
      NodeId& slot = path_.slots[slots[part]];
      slot = graph_.select(condition, converted.parts[part], slot);
    }
  }
  return converted;
}

}  // namespace undula::compiler
