// A node's guards are the conditions that every path from it to an output passes under, as the
// chosen side of a Select or one side of a logical And. Branches need no other record.
#include "shader/ir/skips.h"

#include <algorithm>

namespace undula::compiler {
namespace {

/// Sorted. Leaving a guard out is always safe, so a node has only a few.
using Guards = std::vector<NodeId>;
constexpr size_t most_guards = 20;

constexpr size_t least_cost_to_skip = 6;

size_t cost_of(const Node& node) {
  if (node.kind == NodeKind::LoopEnd) return least_cost_to_skip;
  return signature(node.op).cost;
}

bool masks_comparison(const Node& node) { return node.is(Op::AndLess) || node.is(Op::AndNotLess); }

/// Which nodes are known to be all ones or all zeros in each lane.
std::vector<bool> find_conditions(std::span<const Node> nodes) {
  std::vector<bool> conditions(nodes.size());
  for (NodeId id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    const bool is_and = node.is(Op::And) || node.is(Op::AndLess);
    const bool combines = node.is(Op::And) || node.is(Op::AndNot) || node.is(Op::Or);
    conditions[id] = id == Graph::truth || node.is(Op::Less) || node.is(Op::LessEqual) ||
                     node.is(Op::Equal) || node.is(Op::IntLess) || node.is(Op::UintLess) ||
                     node.is(Op::IntEqual) || (is_and && node.immediate == logical) ||
                     (masks_comparison(node) && conditions[node.inputs[0]]) ||
                     (combines && conditions[node.inputs[0]] && conditions[node.inputs[1]]);
  }
  return conditions;
}

Guards with(Guards guards, NodeId condition) {
  const auto at = std::ranges::lower_bound(guards, condition);
  if (condition != Graph::truth && (at == guards.end() || *at != condition)) {
    guards.insert(at, condition);
  }
  return guards;
}

class GuardFinder {
 public:
  GuardFinder(std::span<const Node> nodes, std::span<const NodeId> steps,
              std::span<const Root> roots)
      : nodes_(nodes), steps_(steps), conditions_(find_conditions(nodes)), guards_(nodes.size()) {
    for (const Root& root : roots) need(root.value, with({}, root.needed_if));
    for (auto id = static_cast<NodeId>(nodes.size()); id-- > 0;) {
      if (guards_[id]) pass_on(id, *guards_[id]);
    }
  }

  [[nodiscard]] const Guards& of(NodeId id) const {
    static const Guards none;
    return guards_[id] ? *guards_[id] : none;
  }

 private:
  /// Whether the node is a condition that a lane can have only if it has the first input.
  [[nodiscard]] bool narrows(NodeId id) const {
    const Node& node = nodes_[id];
    return conditions_[id] && (node.is(Op::And) || node.is(Op::AndNot) || masks_comparison(node));
  }

  /// Whether a lane can have `condition` only if it has `other`, as far as a short search shows.
  [[nodiscard]] bool implies(NodeId condition, NodeId other, int depth = 8) const {
    if (condition <= other || depth == 0) return condition == other;
    const Node& node = nodes_[condition];
    return narrows(condition) && (implies(node.inputs[0], other, depth - 1) ||
                                  (node.is(Op::And) && implies(node.inputs[1], other, depth - 1)));
  }

  /// Of two sets of guards, those that hold under either.
  [[nodiscard]] Guards common(const Guards& a, const Guards& b) const {
    if (a == b) return a;
    Guards both;
    for (const auto& [own, others] : {std::pair(&a, &b), std::pair(&b, &a)}) {
      for (const NodeId guard : *own) {
        if (std::ranges::binary_search(*others, guard) ||
            std::ranges::any_of(*others, [&](NodeId other) { return implies(other, guard); }))
          both = with(both, guard);
      }
    }
    return both;
  }

  /// A condition that is computed after a node is of no use to it, but what that implies may be.
  void need(NodeId id, const Guards& guards) {
    Guards usable;
    for (NodeId guard : guards) {
      while (guard > id && narrows(guard)) guard = nodes_[guard].inputs[0];
      if (guard < id) usable = with(usable, guard);
    }
    guards_[id] = guards_[id] ? common(*guards_[id], usable) : usable;
  }

  void need_under(NodeId id, const Guards& guards, NodeId condition) {
    need(id, guards.size() < most_guards ? with(guards, condition) : guards);
  }

  void pass_on(NodeId id, const Guards& guards) {
    const Node& node = nodes_[id];
    if (node.is(Op::Select) || narrows(id)) {
      need(node.inputs[0], guards);
      need_under(node.inputs[1], guards, node.inputs[0]);
      if (node.is(Op::Select)) need(node.inputs[2], guards);
      if (masks_comparison(node)) need_under(node.inputs[2], guards, node.inputs[0]);
      return;
    }
    if (node.kind == NodeKind::LoopEnd) {
      for (NodeId phi = node.inputs[1] - 1; nodes_[phi].kind == NodeKind::Phi; --phi) {
        if (!std::ranges::binary_search(steps_, phi)) continue;
        need(phi, guards);
        need(nodes_[phi].inputs[1], guards);
      }
    }
    for (const NodeId input : node.used()) {
      if (input < id) need(input, guards);
    }
  }

  std::span<const Node> nodes_;
  std::span<const NodeId> steps_;
  std::vector<bool> conditions_;
  std::vector<std::optional<Guards>> guards_;
};

}  // namespace

std::vector<Skip> find_skips(std::span<const Node> nodes, std::span<const NodeId> steps,
                             std::span<const Root> roots) {
  const GuardFinder guards(nodes, steps, roots);
  std::vector<Skip> skips;
  std::vector<Skip> open;
  for (size_t first = 0; first < steps.size(); ++first) {
    while (!open.empty() && open.back().end == first) open.pop_back();
    const size_t limit = open.empty() ? steps.size() : open.back().end;
    std::vector<Skip> starting;
    for (const NodeId condition : guards.of(steps[first])) {
      if (condition >= steps[first] || std::ranges::count(open, condition, &Skip::condition) > 0) {
        continue;
      }
      size_t end = first, cost = 0;
      for (; end < limit && std::ranges::binary_search(guards.of(steps[end]), condition); ++end) {
        cost += cost_of(nodes[steps[end]]);
      }
      if (cost >= least_cost_to_skip) starting.push_back({first, end, condition});
    }
    std::ranges::stable_sort(starting, std::greater(), &Skip::end);
    open.insert(open.end(), starting.begin(), starting.end());
    skips.insert(skips.end(), starting.begin(), starting.end());
  }
  return skips;
}

}  // namespace undula::compiler
