#include "compiler/lower/flow.h"

#include <algorithm>

namespace undula::compiler {

void Join::arrive(Path& path) {
  if (path.is_dead()) return;
  const auto first = path.slots.begin();
  arrivals_.push_back({path.mask, {first, first + std::ssize(start_.slots)}});
  path.mask = Graph::zero;
}

NodeId Join::overlay(Graph& graph, size_t slot) const {
  NodeId value = start_.slots[slot];
  for (const Path& path : arrivals_) {
    if (path.slots[slot] != start_.slots[slot])
      value = graph.select(path.mask, path.slots[slot], value);
  }
  return value;
}

std::vector<NodeId> Join::overlay(Graph& graph) const {
  std::vector<NodeId> slots(start_.slots.size());
  for (size_t slot = 0; slot < slots.size(); ++slot) slots[slot] = overlay(graph, slot);
  return slots;
}

Path Join::merge(Graph& graph, bool is_complete) const {
  if (arrivals_.empty()) return {Graph::zero, start_.slots};
  Path merged = arrivals_.front();
  for (size_t slot = 0; slot < merged.slots.size() && arrivals_.size() > 1; ++slot) {
    const auto agrees = [&](const Path& path) { return path.slots[slot] == merged.slots[slot]; };
    if (!std::ranges::all_of(arrivals_, agrees)) merged.slots[slot] = overlay(graph, slot);
  }
  for (const Path& path : arrivals_)
    merged.mask = is_complete ? start_.mask : graph.either(merged.mask, path.mask);
  return merged;
}

}  // namespace undula::compiler
