#include "scene/build/texture_store.h"

#include "assets/mip_chain.h"
#include "support/error.h"

namespace undula {
namespace {

Picture default_picture(std::string_view name) {
  static const std::map<std::string_view, std::vector<uint8_t>> colors = {
      {"white", {255, 255, 255, 255}},
      {"black", {0, 0, 0, 0}},
      {"red", {255, 0, 0, 0}},
      {"bump", {128, 128, 255, 255}}};
  const auto found = colors.find(name);
  return {{1, 1, found != colors.end() ? found->second : std::vector<uint8_t>(4, 128)}};
}

}  // namespace

uint32_t TextureStore::add(const TextureDescription& texture, std::string_view default_name,
                           compiler::TextureShape shape, const Place& asked_at) {
  const bool is_default = texture.file.empty() && !texture.image;
  if (!is_default && shape != compiler::TextureShape::Flat)
    fail(asked_at, "only 2D textures are supported");
  const std::string name =
      is_default ? lower_case(default_name) : texture.file.lexically_normal().string();
  const MipOptions options = {texture.mipmaps, scene_.settings.linear != 0,
                              texture.srgb && !(is_default && name == "bump")};

  const auto [entry, is_new] = loaded_.try_emplace(
      {concat(is_default ? ":" : "", name), texture.image.get(), options.mipmaps, options.srgb});
  if (is_new) {
    if (texture.image) require_valid(*texture.image, asked_at);
    const Picture picture = texture.image ? Picture{*texture.image}
                            : is_default  ? default_picture(name)
                                          : load_picture(texture.file, asked_at);
    entry->second = push(scene_.textures, append_texture({&picture, 1}, options, scene_.texels));
  }
  const auto wrap = static_cast<WrapMode>(texture.wrap);
  return push(scene_.samplers,
              {entry->second, wrap, wrap, static_cast<FilterMode>(texture.filter)});
}

}  // namespace undula
