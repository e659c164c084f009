#pragma once

#include <sstream>

#include "undula/result.h"

namespace undula::cli {

/// Reads --shard's I/N into the `shard` and `shard_count` of a command's options.
void read_shard(const std::string& text, auto& options) {
  std::istringstream stream(text);
  char slash = 0;
  stream >> options.shard >> slash >> options.shard_count;
  if (!stream || slash != '/' || !stream.eof()) throw Error({{}, "--shard takes I/N, such as 2/8"});
}

}  // namespace undula::cli
