#include <unordered_map>

#include "compiler/hlsl/parser.h"

namespace undula::compiler {
namespace {

using Kind = Statement::Kind;

/// Applies a qualifier, or gives false if the word is none.
bool qualify(std::string_view word, Qualifiers& qualifiers) {
  static const std::unordered_set<std::string_view> without_effect = {
      "inline", "extern", "precise", "volatile", "shared", "linear", "row_major", "column_major"};
  if (word == "static") {
    qualifiers.is_static = true;
  } else if (word == "const") {
    qualifiers.is_const = true;
  } else if (word == "uniform") {
    qualifiers.is_uniform = true;
  } else if (word == "in" || word == "out" || word == "inout") {
    qualifiers.is_input = word != "out";
    qualifiers.is_output |= word != "in";
  } else if (word == "nointerpolation") {
    qualifiers.interpolation = Interpolation::Flat;
  } else if (word == "noperspective") {
    qualifiers.interpolation = Interpolation::Linear;
  } else if (word == "centroid") {
    qualifiers.interpolation = Interpolation::Centroid;
  } else {
    return without_effect.contains(word);
  }
  return true;
}

/// The feature that a type belongs to, if it is one that Undula does not have.
std::string_view missing_feature(std::string_view type) {
  if (type.ends_with("Buffer") || type.starts_with("RWTexture")) return "compute buffers";
  if (type.ends_with("Stream") || type == "triangle" || type == "point") return "geometry stages";
  if (type.ends_with("putPatch")) return "tessellation stages";
  if (type.starts_with("double")) return "doubles";
  if (type == "class" || type == "interface" || type == "namespace")
    return "classes and namespaces";
  return "";
}

}  // namespace

TranslationUnit Parser::translation_unit() {
  TranslationUnit unit;
  while (!cursor_.at_end()) global(unit);
  return unit;
}

void Parser::global(TranslationUnit& unit) {
  const Nesting nesting(depth_, cursor_.peek().location);
  skip_attributes();
  if (cursor_.accept(";")) return;
  if (cursor_.accept("cbuffer") || cursor_.accept("tbuffer")) {
    declarator({});
    cursor_.expect("{");
    while (!cursor_.accept("}")) global(unit);
    return;
  }
  Declarator start = {qualifiers()};
  if (cursor_.peek().is("struct") || cursor_.peek().is("typedef")) {
    return unit.globals.push_back(declaration());
  }
  start.type = type_name();
  if (cursor_.peek(1).is("(")) return unit.functions.push_back(function(start));
  declarators(start, unit.globals.emplace_back(Statement{Kind::Variables, start.type}));
}

void Parser::skip_attributes() {
  while (cursor_.peek().is("[")) cursor_.skip_brackets("[", "]");
}

bool Parser::is_type(const Token& token) const {
  return token.kind == TokenKind::Name &&
         (type_names_.contains(token.text) || built_in_type(token.text));
}

// Two names in a row can be nothing else, even if the first is a misspelt type.
bool Parser::at_declaration() const {
  return cursor_.peek().kind == TokenKind::Name && cursor_.peek(1).kind == TokenKind::Name;
}

Qualifiers Parser::qualifiers() {
  Qualifiers result;
  bool said_in = false;
  while (qualify(cursor_.peek().text, result)) said_in |= cursor_.next().is("in");
  result.is_input |= said_in;
  return result;
}

Token Parser::type_name() {
  if (cursor_.peek().is("unsigned") && cursor_.peek(1).is("int")) {
    cursor_.next();
    Token name = cursor_.next();
    name.text = "uint";
    return name;
  }
  const Token& name = cursor_.expect(TokenKind::Name, "a type");
  if (!is_type(name)) {
    const std::string_view feature = missing_feature(name.text);
    if (!feature.empty()) fail(name.location, feature, " are not supported ('", name.text, "')");
    fail(name.location, "unknown type '", name.text, "'",
         suggestion(name.text, {type_names_.begin(), type_names_.end()}));
  }
  // Every texture is read as float4, whatever its element type says.
  if (name.text.starts_with("Texture") && cursor_.peek().is("<")) cursor_.skip_brackets("<", ">");
  return name;
}

Statement Parser::struct_definition() {
  cursor_.expect("struct");
  Statement result = {Kind::Struct, cursor_.expect(TokenKind::Name, "the struct's name")};
  cursor_.expect("{");
  while (!cursor_.accept("}")) {
    if (cursor_.accept(";")) continue;
    const Declarator start = {qualifiers(), type_name()};
    if (cursor_.peek(1).is("("))
      fail(cursor_.peek().location, "member functions are not supported");
    declarators(start, result);
  }
  type_names_.insert(result.token.text);
  return result;
}

Statement Parser::declaration() {
  Statement group = {Kind::Group, cursor_.peek()};
  Statement list = {cursor_.accept("typedef") ? Kind::Typedef : Kind::Variables, group.token};
  Declarator start = {qualifiers()};
  if (cursor_.peek().is("struct") && cursor_.peek(2).is("{")) {
    start.type = group.body.emplace_back(struct_definition()).token;
    if (cursor_.accept(";")) return group;
  } else {
    cursor_.accept("struct");
    start.type = type_name();
  }
  declarators(start, list);
  if (list.kind == Kind::Typedef) {
    for (const Declarator& each : list.declarators) type_names_.insert(each.name.text);
  }
  group.body.push_back(std::move(list));
  return group;
}

void Parser::declarators(const Declarator& start, Statement& statement) {
  do {
    statement.declarators.push_back(declarator(start));
  } while (cursor_.accept(","));
  cursor_.expect(";");
}

Declarator Parser::declarator(Declarator start) {
  start.name = cursor_.expect(TokenKind::Name, "a name");
  while (cursor_.accept("[")) {
    start.dimensions.push_back(cursor_.peek().is("]") ? Expression() : assignment());
    cursor_.expect("]");
  }
  annotations(start);
  if (cursor_.accept("=")) start.initializer = initializer();
  return start;
}

void Parser::annotations(Declarator& declared) {
  while (cursor_.accept(":")) {
    const Token& name = cursor_.expect(TokenKind::Name, "a semantic");
    if (name.is("register") || name.is("packoffset")) {
      cursor_.skip_brackets("(", ")");
    } else {
      declared.semantic = name;
    }
  }
}

Function Parser::function(const Declarator& start) {
  Function result = {start};
  result.result.name = cursor_.expect(TokenKind::Name, "a function's name");
  cursor_.expect("(");
  if (cursor_.peek().is("void") && cursor_.peek(1).is(")")) cursor_.next();
  while (!cursor_.accept(")")) {
    if (!result.parameters.empty()) cursor_.expect(",");
    result.parameters.push_back(declarator({qualifiers(), type_name()}));
  }
  annotations(result.result);
  if (!cursor_.accept(";")) result.body = block();
  return result;
}

}  // namespace undula::compiler
