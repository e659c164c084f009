#include "compiler/hlsl/parser.h"

namespace undula::compiler {

using Kind = Statement::Kind;

Statement Parser::block() {
  Statement result = {Kind::Block, cursor_.expect("{")};
  while (!cursor_.accept("}")) {
    if (cursor_.at_end()) fail(result.token.location, "this '{' is never closed");
    result.body.push_back(statement());
  }
  return result;
}

Expression Parser::condition() {
  cursor_.expect("(");
  Expression result = expression();
  cursor_.expect(")");
  return result;
}

Statement Parser::statement() {
  const Nesting nesting(depth_, cursor_.peek().location);
  skip_attributes();
  const Token& first = cursor_.peek();
  if (first.is("{")) return block();
  if (first.is("for")) return for_loop();

  Statement result = {Kind::Group, first};
  if (cursor_.accept("if")) {
    result = {Kind::If, first, condition()};
    result.body.push_back(statement());
    if (cursor_.accept("else")) result.body.push_back(statement());
  } else if (cursor_.accept("while")) {
    result = {Kind::Loop, first, condition()};
    result.body.push_back(statement());
  } else if (cursor_.accept("do")) {
    result.kind = Kind::Loop;
    result.body.push_back(statement());
    cursor_.expect("while");
    result.expression = condition();
    cursor_.expect(";");
  } else if (cursor_.accept("switch")) {
    result = {Kind::Switch, first, condition()};
    result.body = block().body;
  } else if (cursor_.accept("case") || cursor_.accept("default")) {
    result = {Kind::Case, first, first.is("case") ? binary(1) : Expression()};
    cursor_.expect(":");
  } else if (cursor_.accept("return")) {
    result = {Kind::Return, first, cursor_.peek().is(";") ? Expression() : expression()};
    cursor_.expect(";");
  } else if (cursor_.accept("break") || cursor_.accept("continue") || cursor_.accept("discard")) {
    result.kind = first.is("break")      ? Kind::Break
                  : first.is("continue") ? Kind::Continue
                                         : Kind::Discard;
    cursor_.expect(";");
  } else {
    result = simple_statement();
  }
  return result;
}

Statement Parser::simple_statement() {
  const Token& first = cursor_.peek();
  if (cursor_.accept(";")) return {Kind::Group, first};
  if (at_declaration()) return declaration(false);
  Statement result = {Kind::Expression, first, expression()};
  cursor_.expect(";");
  return result;
}

// As in Unity's compiler, a loop's variable lives on in the scope around the loop.
Statement Parser::for_loop() {
  Statement loop = {Kind::Loop, cursor_.next()};
  Statement group = {Kind::Group, loop.token};
  cursor_.expect("(");
  group.body.push_back(simple_statement());
  if (!cursor_.peek().is(";")) loop.expression = expression();
  cursor_.expect(";");
  if (!cursor_.peek().is(")")) loop.step = expression();
  cursor_.expect(")");
  loop.body.push_back(statement());
  group.body.push_back(std::move(loop));
  return group;
}

}  // namespace undula::compiler
