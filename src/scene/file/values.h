// The kinds of value that a scene file has: colours, keyframes, textures, shader properties.
#pragma once

#include "scene/file/entry.h"
#include "undula/description.h"

namespace undula {

/// Three or four numbers, or "#RRGGBB" with perhaps "AA".
void read_color(const Entry& entry, Vec4& color);
void read_rgb(const Entry& entry, Vec3& color);

inline bool has_keyframes(const Entry& entry) { return entry.find("keys") != nullptr; }

/// A value, or { keys = [[time, value], ...], ease = "...", loop = true }.
template <class T>
void read_animated(const Entry& entry, Animated<T>& animated,
                   void (*read_value)(const Entry&, T&)) {
  animated.place = entry.place;
  animated.is_given = true;
  if (entry.kind != Entry::Kind::Table) return read_value(entry, animated.value);
  TableReader table(entry);
  const Entry& keys = table.require("keys");
  if (keys.items().empty()) keys.expected("a list of [time, value]");
  for (const Entry& key : keys.items()) {
    if (key.kind != Entry::Kind::List || key.children.size() != 2)
      key.expected("a list of [time, value]");
    auto& [time, value] = animated.keys.emplace_back();
    read(key.children[0], time);
    read_value(key.children[1], value);
  }
  table.get("ease", animated.ease);
  table.get("loop", animated.loop);
  table.finish();
}

template <class T>
void read(const Entry& entry, Animated<T>& animated) {
  read_animated<T>(entry, animated, read);
}

/// The keys that objects, lights and cameras share.
void read_transform(TableReader& table, Transform& transform);
/// A list of layers, if the table has the key.
void read_layers(TableReader& table, std::string_view key, uint32_t& bits);
void read(const Entry& entry, CameraDescription& camera);

/// A texture's keys change those of `base`, if that is one.
Property read_property(const Entry& entry, const std::filesystem::path& folder,
                       const Property* base = nullptr);
Properties read_properties(const Entry& table, const std::filesystem::path& folder);

}  // namespace undula
