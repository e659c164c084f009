#include "compiler/lower/lowerer.h"
#include "compiler/lower/operators.h"
#include "compiler/lower/selection.h"
#include "compiler/text/literal.h"

namespace undula::compiler {

using Kind = Expression::Kind;

void Lowerer::spend(size_t steps) {
  steps_ += steps;
  if (steps_ > max_compile_steps || graph_.size() > max_nodes) {
    builder_.fail("with its calls inlined, the shader passes the limit of ", max_nodes,
                  " operations");
  }
}

Value Lowerer::evaluate(const Expression& expression) {
  const Token& token = expression.token;
  const Nesting nesting(depth_, token.location);
  builder_.move_to(token.location);
  spend(4);
  switch (expression.kind) {
    case Kind::Literal: return evaluate_literal(token);
    case Kind::Name: return read(find_variable(token));
    case Kind::Assign: return assign(expression);
    case Kind::Postfix: return increment(expression);
    case Kind::Call: return call(expression);
    case Kind::Method: return call_method(expression);
    case Kind::Index: return evaluate_index(expression);
    case Kind::List: builder_.fail("a list in braces can only give a variable its value");
    default: break;
  }
  if (token.is("++") || token.is("--")) return increment(expression);

  const std::vector<Value> operands = evaluate_all(expression.operands);
  builder_.move_to(token.location);
  switch (expression.kind) {
    case Kind::Prefix: return apply_unary(builder_, token.text, operands[0]);
    case Kind::Binary: return apply_binary(builder_, token.text, operands[0], operands[1]);
    case Kind::Conditional:
      return apply_conditional(builder_, operands[0], operands[1], operands[2]);
    case Kind::Cast: return cast(builder_, operands[0], named_type(token));
    case Kind::Construct: return construct(builder_, operands, named_type(token));
    case Kind::Member: {
      const Selection member = select_member(builder_, operands[0].type, token.text);
      return {member.type, member.of(operands[0].parts)};
    }
    default: return operands.back();
  }
}

Value Lowerer::evaluate_as(const Expression& expression, const Type& type) {
  const std::vector<Value> pieces = evaluate_all({&expression, 1});
  builder_.move_to(expression.token.location);
  return expression.kind == Kind::List ? construct(builder_, pieces, type)
                                       : convert(builder_, pieces[0], type);
}

// Lists in braces are flattened.
std::vector<Value> Lowerer::evaluate_all(std::span<const Expression> expressions) {
  std::vector<Value> values;
  values.reserve(expressions.size());
  for (const Expression& expression : expressions) {
    if (expression.kind != Kind::List) {
      values.push_back(evaluate(expression));
      spend(values.back().parts.size() / 16);
      continue;
    }
    for (Value& piece : evaluate_all(expression.operands)) values.push_back(std::move(piece));
  }
  return values;
}

NodeId Lowerer::evaluate_condition(const Expression& expression) {
  return evaluate_as(expression, Type::scalar(Component::Bool)).parts[0];
}

Value Lowerer::evaluate_literal(const Token& token) {
  if (token.kind == TokenKind::Name) {
    return {Type::scalar(Component::Bool), {token.is("true") ? Graph::truth : Graph::zero}};
  }
  const Literal literal = parse_literal(token);
  constexpr std::array components = {Component::Int, Component::Uint, Component::Float};
  const Word bits = std::visit([](auto number) { return std::bit_cast<Word>(number); }, literal);
  Value value = {Type::scalar(components[literal.index()]), {graph_.bits(bits)}};
  // A literal takes on the precision of whatever it meets.
  if (value.type.component == Component::Float) value.type.coarseness = 2;
  return value;
}

NodeId Lowerer::index_into(const Type& type, const Expression& expression) {
  const Expression& written = expression.operands[1];
  const NodeId index = evaluate_as(written, Type::scalar(Component::Int)).parts[0];
  builder_.move_to(expression.token.location);
  if (!type.is_numeric() && type.kind != Type::Kind::Array)
    builder_.fail(type.name(), " cannot be indexed");
  if (written.kind == Kind::Literal && graph_.constant(index) >= type.length()) {
    builder_.fail("the index ", written.token.text, " is past the end of ", type.name());
  }
  if (!graph_.constant(index)) spend(type.size());
  return index;
}

Value Lowerer::evaluate_index(const Expression& expression) {
  const Value whole = evaluate(expression.operands[0]);
  const NodeId index = index_into(whole.type, expression);
  if (const auto constant = graph_.constant(index)) {
    const Selection element = select_element(whole.type, *constant);
    return {element.type, element.of(whole.parts)};
  }
  Value result = {whole.type.element(), {}};
  const NodeId last = graph_.bits(static_cast<Word>(whole.type.length() - 1));
  const NodeId bounded = graph_.select(graph_.operation(Op::UintLess, {index, last}), index, last);
  for (size_t part = 0; part < result.type.size(); ++part) {
    std::vector<NodeId> candidates;
    for (size_t at = part; at < whole.parts.size(); at += result.type.size())
      candidates.push_back(whole.parts[at]);
    const auto looked_up = uniforms_.look_up(builder_, candidates, bounded);
    NodeId chosen = looked_up.value_or(candidates.back());
    for (Word at = 0; !looked_up && at + 1 < candidates.size(); ++at) {
      chosen = graph_.select(graph_.operation(Op::IntEqual, {index, graph_.bits(at)}),
                             candidates[at], chosen);
    }
    result.parts.push_back(chosen);
  }
  return result;
}

}  // namespace undula::compiler
