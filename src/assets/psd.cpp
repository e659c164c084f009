// The file is a header of 26 bytes, three sections that each start with their length, and then the
// merged picture: a compression method, and the channels one after another.
#include "assets/psd.h"

#include <cstdint>

namespace undula {

std::optional<std::string> psd_without_mask(std::string_view bytes) {
  const auto number = [&](uint64_t at, size_t size) {
    uint64_t value = 0;
    for (; size > 0 && at < bytes.size(); --size)
      value = value << 8 | static_cast<uint8_t>(bytes[at++]);
    return value;
  };
  const auto section_after = [&](uint64_t at) { return at + 4 + number(at, 4); };
  const uint64_t channels = number(12, 2), height = number(14, 4);
  if (!bytes.starts_with("8BPS") || channels < 4) return std::nullopt;

  // A negative count of layers says that the fourth channel is transparency after all.
  const uint64_t layers = section_after(section_after(26)), merged = section_after(layers);
  if (number(layers, 4) > 0 && number(layers + 4, 4) > 0 && number(layers + 8, 1) >= 0x80)
    return std::nullopt;
  // With run lengths, a table gives the size of each row of each channel.
  const uint64_t table_per_channel = number(merged, 2) == 1 ? 2 * height : 0;
  if (merged + 2 + channels * table_per_channel > bytes.size()) return std::nullopt;

  std::string colors(bytes);
  colors.replace(12, 2, {'\0', '\3'});
  colors.erase(merged + 2 + 3 * table_per_channel, (channels - 3) * table_per_channel);
  return colors;
}

}  // namespace undula
