#include "assets/picture.h"

#include <memory>

#include "math/color.h"
#include "support/error.h"
#include "support/files.h"
#include "vm/texture.h"

// A private copy, so that a program can link its own stb_image beside this library. Without SIMD,
// because JPEG must decode to the same bytes everywhere.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_FAILURE_USERMSG
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#include <stb_image.h>

namespace undula {
namespace {

void require_size(int width, int height, std::string_view what, const Place& place) {
  constexpr int limit = max_texture_size;
  if (width < 1 || height < 1 || width > limit || height > limit) {
    fail(place, what, " is ", width, "x", height, ", but each side must be from 1 to ", limit);
  }
}

}  // namespace

Picture load_picture(const std::filesystem::path& path, const Place& asked_at) {
  return decode_picture(read_file(path, asked_at, INT32_MAX), path.string(), asked_at);
}

Picture decode_picture(std::string_view bytes, const std::string& name, const Place& asked_at) {
  const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  Picture picture;
  auto& [width, height, pixels] = picture.image;
  if (stbi_info_from_memory(data, size, &width, &height, nullptr) != 0) {
    require_size(width, height, concat("'", name, "'"), asked_at);
  }
  const auto keep = [&]<class T>(T* decoded, std::vector<T>& values) {
    if (decoded == nullptr) {
      const char* const reason = stbi_failure_reason();
      fail(asked_at, "cannot read '", name,
           "' as an image: ", reason != nullptr ? reason : "it is damaged");
    }
    const std::unique_ptr<T, void (*)(void*)> owner(decoded, stbi_image_free);
    values.assign(decoded, decoded + size_t{4} * picture.image.width * picture.image.height);
  };
  if (stbi_is_hdr_from_memory(data, size) == 0) {
    keep(stbi_load_from_memory(data, size, &width, &height, nullptr, 4), pixels);
    return picture;
  }
  keep(stbi_loadf_from_memory(data, size, &width, &height, nullptr, 4), picture.radiance);
  for (const float value : picture.radiance) {
    pixels.push_back(static_cast<uint8_t>(scalar::pack_channel(value, pixels.size() % 4 != 3)));
  }
  return picture;
}

void require_valid(const Image& image, const Place& asked_at) {
  require_size(image.width, image.height, "the image", asked_at);
  if (image.pixels.size() != size_t{4} * image.width * image.height) {
    fail(asked_at, "a ", image.width, "x", image.height,
         " image needs four bytes a pixel, but has ", image.pixels.size(), " in all");
  }
}

}  // namespace undula
