#pragma once

#include "tests/harness/folder.h"

namespace undula::test {

struct Outcome {
  int status;
  std::string output;
  std::string errors;
};

/// Runs a shell command in the folder. In it, `undula` is the program that was built.
Outcome run(const TemporaryFolder& folder, const std::string& command);

std::filesystem::path source_folder();

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace undula::test
