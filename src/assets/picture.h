#pragma once

#include "undula/image.h"

namespace undula {

/// A decoded image file. An HDR one has `radiance` too: RGBA floats in the same order.
struct Picture {
  Image image;
  std::vector<float> radiance;
};

Picture load_picture(const std::filesystem::path& path, const Place& asked_at);

/// `name` is for errors.
Picture decode_picture(std::string_view bytes, const std::string& name, const Place& asked_at);

/// Fails unless the image has as many pixels as its size says, and no more than a texture may.
void require_valid(const Image& image, const Place& asked_at);

}  // namespace undula
