#pragma once

#include "shader/ir/graph.h"

namespace undula::compiler {

/// Turns sums of products and other usual runs into single instructions. The nodes that they absorb
/// become dead.
void fuse(std::vector<Node>& nodes, std::span<const NodeId> roots);

}  // namespace undula::compiler
