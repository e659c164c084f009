// The formulas of Shader Graph's nodes, which the files in nodes/ hold. nodes/math.nodes starts
// with their syntax.
#pragma once

#include <functional>

#include "unity/graph/values.h"

namespace undula::unity::graph {

struct NodeFormula {
  std::vector<std::string_view> conditions;
  std::vector<std::string_view> lines;
};

/// By the kind of node. Of one kind's formulas, the first whose conditions hold is used.
const std::map<std::string_view, std::vector<NodeFormula>>& node_table();

/// What a condition on that key compares.
std::string setting_of(const Node& node, const DynamicTypes& types, std::string_view key);

/// The node's own, and then each that the one before goes on with.
std::vector<const NodeFormula*> formulas_of(const Node& node, const DynamicTypes& types);

/// Their lines. Fails if the table lacks the node, or its settings.
std::vector<std::string_view> formula_of(const Node& node, const DynamicTypes& types);

/// The line, with HLSL for each `$Port` and `@option`.
std::string fill_in(std::string_view line, const Node& node, const DynamicTypes& types,
                    const std::function<std::string(const Slot&)>& text_of);

}  // namespace undula::unity::graph
