#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace undula {

/// stb_image takes a Photoshop file's fourth channel for transparency, and removes a white matte
/// from the colours. That spoils them where the channel is a mask or a gloss map. For such a file,
/// this gives the same one with only its three colour channels.
std::optional<std::string> psd_without_mask(std::string_view bytes);

}  // namespace undula
