// A node's guards are the conditions that every path from it to an output passes under, as the
// chosen side of a Select or one side of a logical And. Branches need no other record.
#include "compiler/ir/skips.h"

#include <algorithm>

namespace undula::compiler {
namespace {

/// Sorted. Leaving a guard out is always safe, so a node has only a few.
using Guards = std::vector<NodeId>;
constexpr size_t most_guards = 6;

constexpr size_t least_cost_to_skip = 8;

size_t cost_of(const Node& node) {
  if (node.kind == NodeKind::LoopEnd) return least_cost_to_skip;
  if (node.op >= Op::Sample) return 20;
  return node.op >= Op::Sqrt && node.op <= Op::Atan2 ? 5 : 1;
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
  GuardFinder(std::span<const Node> nodes, std::span<const Root> roots)
      : nodes_(nodes), guards_(nodes.size()) {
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
  void need(NodeId id, const Guards& guards) {
    if (!guards_[id]) {
      guards_[id] = guards;
    } else {
      std::erase_if(*guards_[id],
                    [&](NodeId each) { return !std::ranges::binary_search(guards, each); });
    }
  }

  void need_under(NodeId id, const Guards& guards, NodeId condition) {
    need(id, guards.size() < most_guards && condition < id ? with(guards, condition) : guards);
  }

  void pass_on(NodeId id, const Guards& guards) {
    const Node& node = nodes_[id];
    if (node.is(Op::Select) || (node.is(Op::And) && node.immediate == logical)) {
      need(node.inputs[0], guards);
      need_under(node.inputs[1], guards, node.inputs[0]);
      if (node.is(Op::Select)) need(node.inputs[2], guards);
      return;
    }
    if (node.kind == NodeKind::LoopEnd) {
      // Phis that turn out to be dead only cost their values some guards.
      for (NodeId phi = node.inputs[1] - 1; nodes_[phi].kind == NodeKind::Phi; --phi) {
        need(phi, guards);
        need(nodes_[phi].inputs[1], guards);
      }
    }
    for (const NodeId input : node.used()) {
      if (input < id) need(input, guards);
    }
  }

  std::span<const Node> nodes_;
  std::vector<std::optional<Guards>> guards_;
};

}  // namespace

std::vector<Skip> find_skips(std::span<const Node> nodes, std::span<const NodeId> steps,
                             std::span<const Root> roots) {
  const GuardFinder guards(nodes, roots);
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
