// Noise, bricks and checks work out much from the cell that a pixel lies in, and neighbouring
// pixels mostly lie in the same one. So where all lanes of a slice have the same keys, a memo's
// values are looked up in a small table, and its arithmetic is skipped.
//
// The table lies in the steps: each key and each value has its register in `result`, and a column
// of the table in `inputs`. A key's last input is how many steps on the values begin, and the first
// key's `detail` has a bit for each row that is filled. The first value's last input is the index
// of the memo before.
#pragma once

#include "core/vm/chain.h"

UNDULA_KERNEL_BEGIN

/// A memo, as one slice meets it.
class Memo {
 public:
  static constexpr size_t rows = max_inputs - 1;

  // Slices go from left to right, so the last lane stands for this one and foretells the next.
  Memo(ChainStep* first_key, Word* slice)
      : first_key_(first_key),
        body_(first_key),
        values_(first_key + first_key->inputs[rows]),
        slice_(slice) {
    Words differences = 0U;
    Word hash = 0;
    for (; body_->kind == ChainStep::MemoKey; ++body_) {
      const Word key = last_lane(*body_);
#pragma GCC unroll 8
      for (size_t lane = 0; lane < chain_lanes; lane += lane_count) {
        differences = differences | (load_words(slice + body_->result + lane) ^ key);
      }
      constexpr Word golden_ratio = 0x9E3779B9;
      hash = (hash ^ key ^ key >> 16) * golden_ratio;
    }
    has_one_key_ = all(differences == 0U);
    row_ = uint64_t{hash} * rows >> 32;
  }

  /// Empties a memo's table, and gives the index of the memo before it.
  static uint32_t forget(ChainStep* first_key) {
    first_key->detail = 0;
    return first_key[first_key->inputs[rows]].inputs[rows];
  }

  [[nodiscard]] ChainStep* body() const { return body_; }

  /// Fills the values' registers and gives the step after them. If it cannot, it gives null: then
  /// the body must run, and remember() be called.
  [[nodiscard]] ChainStep* recall() const {
    bool is_known = has_one_key_ && (first_key_->detail >> row_ & 1) != 0;
    for (ChainStep* key = first_key_; key != body_; ++key) {
      is_known &= key->inputs[row_] == last_lane(*key);
      key->inputs[row_] = last_lane(*key);
    }
    if (!is_known) return nullptr;
    ChainStep* value = values_;
    for (; value->kind == ChainStep::MemoValue; ++value) {
      const Words known = value->inputs[row_];
      Word* const lanes = slice_ + value->result;
#pragma GCC unroll 8
      for (size_t lane = 0; lane < chain_lanes; lane += lane_count) store(lanes + lane, known);
    }
    return value;
  }

  /// Gives the step after the values.
  [[nodiscard]] ChainStep* remember() const {
    first_key_->detail |= 1U << row_;
    ChainStep* value = values_;
    for (; value->kind == ChainStep::MemoValue; ++value) value->inputs[row_] = last_lane(*value);
    return value;
  }

 private:
  [[nodiscard]] Word last_lane(const ChainStep& step) const {
    return slice_[step.result + chain_lanes - 1];
  }

  ChainStep* first_key_;
  ChainStep* body_;
  ChainStep* values_;
  Word* slice_;
  size_t row_;
  bool has_one_key_;
};

UNDULA_KERNEL_END
