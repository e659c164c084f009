#pragma once

#include <unordered_set>

#include "compiler/hlsl/ast.h"
#include "compiler/text/cursor.h"

namespace undula::compiler {

/// Recursive descent over preprocessed tokens. It stops at the first error.
class Parser {
 public:
  Parser(Tokens tokens, Location end) : cursor_(tokens, end) {}

  TranslationUnit translation_unit();

 private:
  // parse_declaration.cpp
  void global(TranslationUnit& unit);
  [[nodiscard]] bool is_type(const Token& token) const;
  [[nodiscard]] bool at_declaration() const;
  Qualifiers qualifiers();
  Token type_name();
  Statement struct_definition();
  Statement declaration();
  void declarators(const Declarator& start, Statement& statement);
  Declarator declarator(Declarator start);
  void annotations(Declarator& declared);
  Function function(const Declarator& start);
  void skip_attributes();

  // parse_statement.cpp
  Statement statement();
  Statement block();
  Statement simple_statement();
  Statement for_loop();
  Expression condition();

  // parse_expression.cpp
  Expression expression();
  Expression initializer();
  Expression assignment();
  Expression binary(int least_precedence);
  Expression unary();
  Expression postfix(Expression operand);
  Expression primary();
  void arguments(Expression& call);

  Cursor cursor_;
  std::unordered_set<std::string_view> type_names_;
  size_t depth_ = 0;
};

}  // namespace undula::compiler
