#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "undula/result.h"

namespace undula {

/// RGBA8 with straight alpha. Rows run from the top down, with no gaps.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> pixels;

  bool operator==(const Image&) const = default;
};

/// Reads PNG, JPEG, TGA, BMP, PSD, GIF, HDR, PIC or PNM, up to 16384 pixels a side.
Result<Image> load_image(const std::filesystem::path& path);

/// The path holds its old contents or the whole picture, never a part. Missing folders are made.
Result<> save_png(const Image& image, const std::filesystem::path& path);

}  // namespace undula
