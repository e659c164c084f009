// Sprites and particles read the same few texels over and over. So once a worker has sampled some
// mip levels often enough, it works out what makes that quicker, and keeps it until the end of the
// frame.
#pragma once

#include <algorithm>
#include <array>

#include "core/math/word.h"

namespace undula {

/// It keeps one kind of thing.
class LevelCache {
 public:
  static constexpr size_t most_entries = 16;

  struct Found {
    Word* words = nullptr;  ///< Null if nothing is kept.
    bool is_new = false;    ///< Then the caller must fill them.
  };

  LevelCache() = default;
  /// Making an entry takes about as long as it saves so many samples for each of its texels.
  LevelCache(std::span<Word> memory, size_t samples_for_each_texel)
      : memory_(memory), samples_for_each_texel_(samples_for_each_texel) {}

  void clear() {
    entries_ = {};
    used_ = 0;
  }

  /// Counts the samples that are about to be taken of these texels, whose entry takes `words`.
  Found find(std::span<const Word> texels, size_t words, size_t samples) {
    Entry* entry = std::ranges::find_if(entries_, [texels](const Entry& each) {
      return each.texels.data() == texels.data() && each.texels.size() == texels.size();
    });
    if (entry == entries_.end()) {
      entry = std::ranges::min_element(entries_, {}, &Entry::samples);
      if (entry->words != nullptr) return {};
      *entry = {texels};
    }
    if (entry->words != nullptr) return {entry->words};
    entry->samples += samples;
    if (entry->samples < samples_for_each_texel_ * texels.size() || used_ + words > memory_.size())
      return {};
    *entry = {texels, SIZE_MAX, &memory_[used_]};
    used_ += words;
    return {entry->words, true};
  }

 private:
  struct Entry {
    std::span<const Word> texels;
    size_t samples = 0;
    Word* words = nullptr;
  };

  std::span<Word> memory_;
  size_t samples_for_each_texel_ = 0;
  std::array<Entry, most_entries> entries_;
  size_t used_ = 0;
};

/// Decoding sRGB is half the work of a sample, so small levels are kept decoded.
struct LinearLevel {
  /// A texel takes a word for each channel: its own value and its right neighbour's, as a pair.
  static constexpr size_t texel_words = 4;
  /// A 256x256 level and its border. Larger ones would crowd the CPU's cache.
  static constexpr size_t most_texels = 258 * 258;
  static constexpr size_t samples_for_each_texel = 3;
};

}  // namespace undula
