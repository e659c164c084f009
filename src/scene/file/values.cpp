#include "scene/file/values.h"

#include <algorithm>
#include <charconv>

#include "scene/file/texture_entry.h"

namespace undula {
namespace {

constexpr std::string_view color_forms = "three or four numbers, or \"#RRGGBB\"";

std::vector<float> hex_color(const Entry& entry) {
  const std::string& text = entry.text;
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) entry.expected(color_forms);
  std::vector<float> channels(4, 1);
  for (size_t at = 1; at < text.size(); at += 2) {
    unsigned byte = 0;
    const char* const end = text.data() + at + 2;
    if (std::from_chars(&text[at], end, byte, 16).ptr != end) entry.expected(color_forms);
    channels[at / 2] = static_cast<float>(byte) / 255;
  }
  return channels;
}

// The rows of a matrix and the vectors of an array are each filled out to four.
void read_numbers(const Entry& entry, std::vector<float>& numbers) {
  numbers.clear();
  if (entry.kind == Entry::Kind::Text) {
    numbers = hex_color(entry);
  } else if (entry.kind == Entry::Kind::Boolean) {
    numbers = {static_cast<float>(entry.number)};
  } else if (entry.kind != Entry::Kind::List) {
    read(entry, numbers.emplace_back());
  }
  for (const Entry& item : entry.children) {
    std::vector<float> inner;
    read_numbers(item, inner);
    if (item.kind == Entry::Kind::List) inner.resize((inner.size() + 3) / 4 * 4);
    numbers.insert(numbers.end(), inner.begin(), inner.end());
  }
}

/// Whether there is a "#RRGGBB" in it.
bool holds_color(const Entry& entry) {
  return entry.kind == Entry::Kind::Text ? entry.text.starts_with('#')
                                         : std::ranges::any_of(entry.children, holds_color);
}

}  // namespace

void read_color(const Entry& entry, Vec4& color) {
  std::vector<float> channels;
  read_numbers(entry, channels);
  if (channels.size() == 3) channels.push_back(1);
  if (channels.size() != 4) entry.expected(color_forms);
  color = {channels[0], channels[1], channels[2], channels[3]};
}

void read_rgb(const Entry& entry, Vec3& color) {
  Vec4 rgba;
  read_color(entry, rgba);
  color = {rgba.x, rgba.y, rgba.z};
}

void read_transform(TableReader& table, Transform& transform) {
  table.get("position", transform.position);
  table.get("look_at", transform.look_at);
  table.get("parent", transform.parent);
  if (const Entry* rotation = table.take("rotation")) {
    if (transform.look_at) fail(rotation->place, "give 'rotation' or 'look_at', not both");
    read(*rotation, transform.rotation);
  }
}

void read_layers(TableReader& table, std::string_view key, uint32_t& bits) {
  const Entry* const layers = table.take(key);
  if (layers == nullptr) return;
  bits = 0;
  for (const Entry& item : layers->items()) {
    int layer = 0;
    read(item, layer);
    if (layer < 0 || layer > 31) item.expected("a list of numbers from 0 to 31");
    bits |= uint32_t{1} << layer;
  }
}

void read(const Entry& entry, CameraDescription& camera) {
  TableReader table(entry);
  camera.place = entry.place;
  if (entry.find("position") != nullptr || entry.find("parent") != nullptr)
    camera.frames_objects = false;
  read_transform(table, camera.transform);
  // Either key replaces the lens that a Unity scene has given.
  if (entry.find("fov") != nullptr || entry.find("ortho_size") != nullptr) {
    camera.ortho_size.reset();
    camera.projection.reset();
  }
  table.get("fov", camera.fov);
  table.get("ortho_size", camera.ortho_size);
  table.get("near", camera.near_plane);
  table.get("far", camera.far_plane);
  read_layers(table, "layers", camera.layers);
  table.finish();
}

Property read_property(const Entry& entry, const std::filesystem::path& folder,
                       const Property* base) {
  Property property;
  property.place = entry.place;
  if (const Entry* color = entry.find("color")) {
    TableReader table(entry);
    table.take("color");
    table.finish();
    read_animated(*color, std::get<0>(property.value), read_numbers);
    property.is_color = true;
  } else if (entry.kind == Entry::Kind::Table
                 ? !has_keyframes(entry)
                 : entry.kind == Entry::Kind::Text && !holds_color(entry)) {
    const auto* const texture =
        base != nullptr ? std::get_if<TextureDescription>(&base->value) : nullptr;
    property.value =
        read_texture(entry, folder, texture != nullptr ? *texture : TextureDescription());
  } else {
    read_animated(entry, std::get<0>(property.value), read_numbers);
    property.is_color = holds_color(entry);
  }
  return property;
}

Properties read_properties(const Entry& table, const std::filesystem::path& folder) {
  Properties properties;
  for (const Entry& entry : table.fields()) properties[entry.key] = read_property(entry, folder);
  return properties;
}

}  // namespace undula
