#include "unity/graph/node_table.h"

#include <algorithm>

#include "unity/graph/nodes/page.h"

namespace undula::unity::graph {
namespace {

constexpr std::string_view goes_on = "...";
constexpr std::string_view name_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// Without empty ones.
std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    if (!piece.empty()) pieces.push_back(piece);
  }
  return pieces;
}

auto parse_node_table() {
  std::map<std::string_view, std::vector<NodeFormula>> table;
  NodeFormula* formula = nullptr;
  for (std::string_view line : pieces_of(node_table_text, '\n')) {
    if (line.starts_with('#')) continue;
    if (!line.starts_with(' ')) {
      const std::vector<std::string_view> words = pieces_of(line.substr(0, line.find(':')), ' ');
      formula = &table[words[0]].emplace_back(NodeFormula{{words.begin() + 1, words.end()}});
      line.remove_prefix(line.find(':') + 1);
    }
    if (!line.empty()) formula->lines.push_back(line.substr(line.find_first_not_of(' ')));
  }
  return table;
}

bool holds(std::string_view condition, const Node& node, const DynamicTypes& types) {
  if (condition.starts_with('$')) return node.slot(condition.substr(1)) != nullptr;
  const size_t equals = condition.find('=');
  const std::string setting = setting_of(node, types, condition.substr(0, equals));
  return std::ranges::count(pieces_of(condition.substr(equals + 1), '|'), setting) > 0;
}

const NodeFormula& choose_formula(std::string_view name, const Node& node,
                                  const DynamicTypes& types) {
  const auto found = node_table().find(name);
  if (found == node_table().end()) refuse(node, "is not supported (its type is ", node.type, ")");
  std::string_view key;
  for (const NodeFormula& formula : found->second) {
    const auto unmet = std::ranges::find_if(formula.conditions,
                                            [&](auto each) { return !holds(each, node, types); });
    if (unmet == formula.conditions.end()) return formula;
    key = unmet->substr(0, unmet->find('='));
  }
  refuse(node, "is not supported with ", key, " = ", plain_text(setting_of(node, types, key)));
}

std::string option_text(const Node& node, const DynamicTypes& types, std::string_view path) {
  if (path == "type") return ValueType{.width = types.width()}.name();
  if (path == "width") return concat(types.width());
  const Field& option = node[path];
  if (!option.exists()) refuse(node, "lacks its setting ", path);
  if (!option.children.empty())
    return literal(option,
                   {.width = static_cast<int>(std::min<size_t>(option.children.size(), 4))});
  if (!parse_number(option.text)) return identifier(option.text);
  const bool is_whole = option.text.find_first_of(".eE") == std::string::npos;
  return is_whole ? concat(option.whole_or(0)) : literal(option.number_or(0));
}

}  // namespace

const std::map<std::string_view, std::vector<NodeFormula>>& node_table() {
  static const auto table = parse_node_table();
  return table;
}

std::string setting_of(const Node& node, const DynamicTypes& types, std::string_view key) {
  if (key == "matrices") return types.has_matrices() ? "1" : "0";
  if (key == "version") return concat(node["m_SGVersion"].whole_or(0));
  return node[key].exists() ? node[key].text : "none";
}

std::vector<const NodeFormula*> formulas_of(const Node& node, const DynamicTypes& types) {
  std::vector formulas = {&choose_formula(node.kind(), node, types)};
  while (formulas.back()->lines.back().starts_with(goes_on)) {
    const std::string_view next = formulas.back()->lines.back().substr(goes_on.size());
    formulas.push_back(&choose_formula(next, node, types));
  }
  return formulas;
}

std::vector<std::string_view> formula_of(const Node& node, const DynamicTypes& types) {
  std::vector<std::string_view> lines;
  for (const NodeFormula* formula : formulas_of(node, types)) {
    if (!lines.empty()) lines.pop_back();
    lines.insert(lines.end(), formula->lines.begin(), formula->lines.end());
  }
  return lines;
}

std::string fill_in(std::string_view line, const Node& node, const DynamicTypes& types,
                    const std::function<std::string(const Slot&)>& text_of) {
  std::string text;
  for (size_t mark = line.find_first_of("$@"); mark != std::string_view::npos;
       mark = line.find_first_of("$@")) {
    const bool is_port = line[mark] == '$';
    text += line.substr(0, mark);
    line.remove_prefix(mark + 1);
    const std::string_view name =
        line.substr(0, line.find_first_not_of(concat(name_characters, is_port ? "" : ".")));
    line.remove_prefix(name.size());
    const Slot* const slot = is_port ? node.slot(name) : nullptr;
    if (is_port && slot == nullptr) refuse(node, "lacks its port ", name);
    text += is_port ? text_of(*slot) : option_text(node, types, name);
  }
  return text += line;
}

}  // namespace undula::unity::graph
