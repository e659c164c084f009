// An instruction costs a store and a load for each lane whatever it does, so fewer is faster. A
// fused one adds and rounds in the same order as its parts.
#include "shader/ir/fuse.h"

#include "shader/ir/schedule.h"

namespace undula::compiler {
namespace {

class Fuser {
 public:
  Fuser(std::vector<Node>& nodes, std::span<const NodeId> roots)
      : nodes_(nodes), uses_(count_uses(nodes, roots)) {}

  void run() {
    for (NodeId id = 0; id < nodes_.size(); ++id) {
      if (nodes_[id].kind == NodeKind::LoopBegin) loop_starts_.push_back(id);
      if (nodes_[id].kind == NodeKind::LoopEnd) loop_starts_.pop_back();
      Node& node = nodes_[id];
      if (node.kind == NodeKind::Exit && uses_[id] == 0) free_counter(node);
      if (uses_[id] == 0) continue;
      if (needs_quads(node.op)) last_in_quads_ = id;
      if (node.is(Op::Add)) fuse_sum(node);
      if (node.is(Op::Xor)) fuse_shift(node);
      if (node.is(Op::And) || node.is(Op::AndNot)) fuse_comparison(node);
    }
  }

 private:
  /// Work must not move from a prologue to the lanes, or into a loop.
  [[nodiscard]] bool can_absorb(const Node& sum, NodeId id, Op op) const {
    return nodes_[id].is(op) && uses_[id] == 1 && nodes_[id].rate == sum.rate &&
           id >= loop_starts_.back();
  }

  void become(Node& sum, Op op, std::span<const NodeId> first, std::span<const NodeId> second) {
    Node fused = {.rate = sum.rate, .op = op};
    for (const NodeId input : first) fused.inputs[fused.input_count++] = input;
    for (const NodeId input : second) fused.inputs[fused.input_count++] = input;
    // The interpreter has its fastest loops for products whose uniform factor comes first.
    for (size_t at = 0; op != Op::Lerp && at + 1 < fused.input_count; at += 2) {
      if (nodes_[fused.inputs[at]].rate == Rate::Lane)
        std::swap(fused.inputs[at], fused.inputs[at + 1]);
    }
    sum = fused;
  }

  void fuse_sum(Node& sum) {
    const std::array<NodeId, 2> terms = {sum.inputs[0], sum.inputs[1]};
    for (const auto pattern : {&Fuser::fuse_dot, &Fuser::fuse_lerp, &Fuser::fuse_remainder}) {
      if ((this->*pattern)(sum, terms[0], terms[1]) || (this->*pattern)(sum, terms[1], terms[0])) {
        return;
      }
    }
  }

  bool fuse_dot(Node& sum, NodeId start, NodeId product) {
    if (!can_absorb(sum, product, Op::Multiply)) return false;
    for (const auto& [shorter, longer] :
         {std::pair(Op::Multiply, Op::Dot2), std::pair(Op::Dot2, Op::Dot3),
          std::pair(Op::Dot3, Op::Dot4)}) {
      if (!can_absorb(sum, start, shorter)) continue;
      become(sum, longer, nodes_[start].used(), nodes_[product].used());
      return true;
    }
    return false;
  }

  bool fuse_lerp(Node& sum, NodeId from, NodeId product) {
    if (!can_absorb(sum, product, Op::Multiply)) return false;
    for (size_t side = 0; side < 2; ++side) {
      const NodeId difference = nodes_[product].inputs[side];
      if (!can_absorb(sum, difference, Op::Subtract) || nodes_[difference].inputs[1] != from)
        continue;
      become(sum, Op::Lerp,
             std::array{from, nodes_[difference].inputs[0], nodes_[product].inputs[1 - side]}, {});
      return true;
    }
    return false;
  }

  bool fuse_remainder(Node& sum, NodeId products, NodeId addend) {
    const bool is_dot = can_absorb(sum, products, Op::Dot3);
    if (!is_dot && !can_absorb(sum, products, Op::Multiply)) return false;
    become(sum, is_dot ? Op::Dot3Add : Op::MultiplyAdd, nodes_[products].used(), {&addend, 1});
    return true;
  }

  void fuse_shift(Node& node) {
    const NodeId value = node.inputs[0], shifted = node.inputs[1];
    if (!can_absorb(node, shifted, Op::UintShiftRight) || nodes_[shifted].inputs[0] != value)
      return;
    node = nodes_[shifted];
    node.op = Op::XorShift;
  }

  /// A comparison that narrows a mask, as each `if`, `break` and `clip` makes.
  void fuse_comparison(Node& node) {
    const NodeId mask = node.inputs[0], narrowing = node.inputs[1];
    if (can_absorb(node, narrowing, Op::Less)) return become_narrowing(node, mask, narrowing);
    if (!node.is(Op::AndNot) || !can_absorb(node, narrowing, Op::Or)) return;

    // mask & ~(first | second) is (mask & ~first) & ~second.
    Node& either = nodes_[narrowing];
    const NodeId first = either.inputs[0], second = either.inputs[1];
    if (mask > narrowing || !can_absorb(node, first, Op::Less) ||
        !can_absorb(node, second, Op::Less))
      return;
    either.op = Op::AndNot;
    become_narrowing(either, mask, first);
    become_narrowing(node, narrowing, second);
  }

  void become_narrowing(Node& node, NodeId mask, NodeId less) {
    node = {.rate = node.rate,
            .op = node.is(Op::And) ? Op::AndLess : Op::AndNotLess,
            .input_count = 3,
            .inputs = {mask, nodes_[less].inputs[0], nodes_[less].inputs[1]},
            .immediate = node.immediate};
  }

  /// A lane that has left a loop keeps its values, at the cost of a Select for each. A counter that
  /// nothing reads afterwards may run on, unless a neighbouring lane could see that.
  void free_counter(const Node& unused_exit) {
    const NodeId phi = unused_exit.inputs[0], end = unused_exit.inputs[1];
    const Node& next = nodes_[nodes_[phi].inputs[1]];
    const bool only_keeps =
        next.is(Op::Select) && next.inputs[0] == nodes_[end].inputs[0] && next.inputs[2] == phi;
    if (only_keeps && nodes_[next.inputs[1]].is(Op::IntAdd) && last_in_quads_ < phi)
      nodes_[phi].inputs[1] = next.inputs[1];
  }

  std::vector<Node>& nodes_;
  NodeId last_in_quads_ = 0;
  std::vector<uint32_t> uses_;
  std::vector<NodeId> loop_starts_ = {0};
};

}  // namespace

void fuse(std::vector<Node>& nodes, std::span<const NodeId> roots) { Fuser(nodes, roots).run(); }

}  // namespace undula::compiler
