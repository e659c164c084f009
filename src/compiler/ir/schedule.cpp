#include "compiler/ir/schedule.h"

namespace undula::compiler {
namespace {

/// For each node that can move, the one user that it moves to. None crosses the edge of a loop.
std::vector<NodeId> find_users(std::span<const Node> nodes, const std::vector<uint32_t>& uses) {
  std::vector<NodeId> users(nodes.size(), no_index);
  NodeId stretch_start = 0;
  for (NodeId id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    if (node.kind == NodeKind::LoopBegin || node.kind == NodeKind::LoopEnd) stretch_start = id;
    if (uses[id] == 0 || node.kind != NodeKind::Operation || !is_arithmetic(node.op)) continue;
    for (const NodeId input : node.used()) {
      const Node& used = nodes[input];
      if (input > stretch_start && uses[input] == 1 && used.kind == NodeKind::Operation &&
          used.rate == Rate::Lane && is_arithmetic(used.op)) {
        users[input] = id;
      }
    }
  }
  return users;
}

}  // namespace

std::vector<uint32_t> count_uses(std::span<const Node> nodes, std::span<const NodeId> roots) {
  const std::vector<bool> live = find_live(nodes, roots);
  std::vector<uint32_t> uses(nodes.size());
  for (const NodeId root : roots) ++uses[root];
  for (NodeId id = 0; id < nodes.size(); ++id) {
    for (const NodeId input : live[id] ? nodes[id].used() : std::span<const NodeId>())
      ++uses[input];
  }
  return uses;
}

Schedule schedule(std::vector<Node>& nodes, std::span<const NodeId> roots, bool sinks) {
  std::vector<NodeId> users =
      find_users(nodes, sinks ? count_uses(nodes, roots) : std::vector<uint32_t>(nodes.size()));
  Schedule order = {std::vector<NodeId>(nodes.size(), no_index), {}};
  std::vector<NodeId> pending;
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (users[id] == no_index) pending.push_back(id);
    while (!pending.empty()) {
      // A node's movers keep their order, in which a condition comes before what it guards.
      NodeId first_mover = no_index;
      for (const NodeId input : nodes[pending.back()].used()) {
        if (users[input] == pending.back()) first_mover = std::min(first_mover, input);
      }
      if (first_mover != no_index) {
        users[first_mover] = no_index;
        pending.push_back(first_mover);
        continue;
      }
      order.new_ids[pending.back()] = static_cast<NodeId>(order.old_ids.size());
      order.old_ids.push_back(pending.back());
      pending.pop_back();
    }
  }

  std::vector<Node> moved;
  moved.reserve(nodes.size());
  for (const NodeId old_id : order.old_ids) {
    Node& node = moved.emplace_back(nodes[old_id]);
    for (NodeId& input : std::span(node.inputs).first(node.input_count))
      input = order.new_ids[input];
    if (node.kind == NodeKind::Phi) node.immediate = order.new_ids[node.immediate];
  }
  nodes = std::move(moved);
  return order;
}

}  // namespace undula::compiler
