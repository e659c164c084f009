#pragma once

#include "tests/harness/drawing.h"
#include "undula/embedded.h"

namespace undula::test {

/// Small, but with something in every array of a baked file.
std::filesystem::path everything_file();

std::string baked_bytes(const SceneDescription& description, int cluster_vertices = 48);

/// A player, its memory, and a display that its bands land on.
class Device {
 public:
  explicit Device(std::string baked_file, const UndulaConfig& wanted = {});

  /// The arena is the least and this much more. It starts at an odd address.
  UndulaStatus open(ptrdiff_t spare = 0);
  [[nodiscard]] std::vector<uint8_t> draw(float time);

  std::string file;
  UndulaConfig config;
  UndulaInfo info = {};
  UndulaPlayer* player = nullptr;
  std::vector<uint8_t> display;
  std::vector<UndulaBand> shown;

 private:
  std::vector<std::byte> arena_;
  std::array<std::vector<uint8_t>, 2> buffers_;
};

}  // namespace undula::test
