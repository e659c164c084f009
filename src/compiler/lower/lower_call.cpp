#include <algorithm>

#include "compiler/lower/lowerer.h"
#include "compiler/lower/operators.h"

namespace undula::compiler {

Value Lowerer::call(const Expression& expression) {
  std::vector<Value> arguments = evaluate_all(expression.operands);
  return call_named(expression.token, std::move(arguments), expression.operands);
}

// texture.Name(sampler, ...) is the prelude's undula_Name(texture, ...).
Value Lowerer::call_method(const Expression& expression) {
  std::vector<Value> arguments = evaluate_all(expression.operands);
  builder_.move_to(expression.token.location);
  const std::string name = concat("undula_", expression.token.text);
  if (arguments[0].type.kind != Type::Kind::Texture || !functions_.contains(name)) {
    builder_.fail(arguments[0].type.name(), " has no method '", expression.token.text,
                  "' in Undula");
  }
  std::span<const Expression> written = expression.operands;
  if (arguments.size() > 1 && arguments[1].type.kind == Type::Kind::Sampler) {
    arguments[1] = uniforms_.combine(builder_, arguments[0], arguments[1]);
    arguments.erase(arguments.begin());
    written = written.subspan(1);
  }
  return call_named({.text = name, .location = expression.token.location}, std::move(arguments),
                    written);
}

// A function with an intrinsic's name wins only where it fits the arguments' shapes exactly.
Value Lowerer::call_named(const Token& callee, std::vector<Value> arguments,
                          std::span<const Expression> written) {
  const std::string_view name = callee.text;
  const Match overload = choose_overload(name, arguments);
  builder_.move_to(callee.location);
  const auto intrinsic = intrinsics().find(name);
  if (overload.cost >= least_reshaping_cost) {
    if (intrinsic != intrinsics().end() &&
        intrinsic->second.inputs + intrinsic->second.outputs == arguments.size()) {
      return call_intrinsic(intrinsic->second, std::move(arguments), written);
    }
    if (name == "clip" && arguments.size() == 1) {
      const Value below =
          apply_binary(builder_, "<", arguments[0], zeros(Type::scalar(Component::Float)));
      for (const NodeId part : below.parts) discard_if(part);
      return {};
    }
  }
  if (overload.function == nullptr) fail_call(name, arguments);
  return call_function(definition_of(*overload.function), std::move(arguments), written);
}

void Lowerer::write_back(std::span<const Expression> written, size_t index, const Value& value) {
  if (index < written.size()) write(find_destination(written[index]), value);
}

Value Lowerer::call_intrinsic(const Intrinsic& intrinsic, std::vector<Value> arguments,
                              std::span<const Expression> written) {
  arguments.resize(intrinsic.inputs);
  Value result = intrinsic.lower(builder_, arguments);
  for (size_t index = intrinsic.inputs; index < arguments.size(); ++index) {
    write_back(written, index, arguments[index]);
  }
  return result;
}

Value Lowerer::call_function(const Function& function, std::vector<Value> arguments,
                             std::span<const Expression> written) {
  const Location site = builder_.location();
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const Declarator& parameter = function.parameters[index];
    if (index == arguments.size()) {
      arguments.push_back(initial_value(parameter));
      continue;
    }
    const Type type = resolve_type(parameter);
    builder_.move_to(written[index].token.location);
    arguments[index] =
        parameter.qualifiers.is_input ? convert(builder_, arguments[index], type) : zeros(type);
  }
  builder_.move_to(site);
  Value result = invoke(function, arguments);
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (function.parameters[index].qualifiers.is_output)
      write_back(written, index, arguments[index]);
  }
  return result;
}

Value Lowerer::invoke(const Function& function, std::vector<Value>& arguments) {
  if (std::ranges::count(calls_, &function, &Call::function) > 0) {
    builder_.fail("'", function.name().text, "' calls itself, which a shader cannot do");
  }
  const size_t outer_slots = path_.slots.size();
  const size_t first_local = locals_.size();
  const Variable result = allocate("", zeros(named_type(function.result.type)), false);
  const Variable returned = allocate("", zeros(Type::scalar(Component::Bool)), false);
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Declarator& parameter = function.parameters[index];
    locals_.push_back(
        allocate(parameter.name.text, arguments[index], parameter.qualifiers.is_const));
  }
  spend(path_.slots.size() / 64);

  Call call = {&function, first_local, result, returned.first_slot, Join(path_)};
  const bool was_dead = path_.is_dead();
  calls_.push_back(&call);
  run(*function.body);
  calls_.pop_back();
  if (result.type.size() > 0 && call.returns.arrivals() == 0 && !path_.is_dead() && !was_dead) {
    fail(function.name().location, "'", function.name().text, "' must return a value");
  }
  call.returns.arrive(path_);
  path_ = call.returns.merge(graph_, true);

  for (size_t index = 0; index < arguments.size(); ++index)
    arguments[index] = read(locals_[first_local + index]);
  Value value = read(result);
  locals_.resize(first_local);
  path_.slots.resize(outer_slots);
  return value;
}

}  // namespace undula::compiler
