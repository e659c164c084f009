#include "scene/build/property_scope.h"

#include "scene/build/value_writer.h"

namespace undula {

using compiler::ShaderProperty;
using Kind = ShaderProperty::Kind;

void PropertyScope::set_all(const Properties& properties, const compiler::Shader* shader) {
  for (const auto& [name, property] : properties)
    set(name, property, shader != nullptr ? shader->property(name) : nullptr);
}

void PropertyScope::set_defaults(const compiler::Shader& shader) {
  for (const ShaderProperty& declared : shader.properties) {
    if (slots_.contains(declared.name.text)) continue;
    set(std::string(declared.name.text),
        declared.kind == Kind::Texture ? Property(TextureDescription()) : Property(declared.value),
        &declared);
  }
}

void PropertyScope::set(const std::string& name, const Property& property,
                        const ShaderProperty* declared) {
  const bool is_texture = std::holds_alternative<TextureDescription>(property.value);
  if (declared != nullptr && is_texture != (declared->kind == Kind::Texture)) {
    fail(property.place, "'", name, "' takes ",
         is_texture ? "numbers, not a texture" : "a texture, not numbers");
  }
  is_texture ? set_texture(name, property, declared) : set_numbers(name, property, declared);
}

void PropertyScope::set_numbers(const std::string& name, const Property& property,
                                const ShaderProperty* declared) {
  const auto& numbers = std::get<Numbers>(property.value);
  const size_t count = (numbers.keys.empty() ? numbers.value : numbers.keys[0].second).size();
  const std::optional<Kind> kind =
      declared != nullptr ? std::optional(declared->kind) : std::nullopt;
  const auto require = [&](size_t least, size_t most, std::string_view what) {
    if (count < least || count > most)
      fail(property.place, "'", name, "' takes ", what, ", not ", count);
  };
  require(1, compiler::max_components, "from 1 to 65536 numbers");
  if (kind == Kind::Float) require(1, 1, "one number");
  if (kind == Kind::Color) require(3, 4, "three or four numbers");
  if (kind == Kind::Vector) require(2, 4, "two to four numbers");

  std::vector<float> room(kind == Kind::Vector ? 4 : count);
  if (count == 3 && kind != Kind::Vector) room.push_back(1);
  const Range range = append(scene_.values, room);
  write_numbers(scene_, concat(name_, ".", name), range, numbers);
  slots_[name] = {range, false, !numbers.keys.empty(), property.place};
}

// Unity sets three vectors beside each texture. Those that are given by name stay.
void PropertyScope::set_texture(const std::string& name, const Property& property,
                                const ShaderProperty* declared) {
  const auto& description = std::get<TextureDescription>(property.value);
  const uint32_t sampler =
      declared != nullptr
          ? textures_.add(description, declared->default_texture, declared->shape, property.place)
          : textures_.add(description, "", compiler::TextureShape::Flat, property.place);
  slots_[name] = {{sampler, 1}, true, false, property.place};

  const Texture& texture = scene_.textures[scene_.samplers[sampler].texture];
  const auto width = static_cast<float>(texture.width), height = static_cast<float>(texture.height);
  const auto add = [&](std::string_view suffix, Vec4 value) {
    if (!slots_.contains(concat(name, suffix))) set_numbers(concat(name, suffix), value, nullptr);
  };
  add("_ST",
      {description.tiling.x, description.tiling.y, description.offset.x, description.offset.y});
  add("_TexelSize", {1 / width, 1 / height, width, height});
  add("_HDR", {1, 1, 0, 0});
}

std::pair<const PropertyScope*, const PropertyScope::Slot*> PropertyScope::find(
    std::string_view name) const {
  if (const auto found = slots_.find(name); found != slots_.end()) return {this, &found->second};
  return outer_ != nullptr ? outer_->find(name) : std::pair<const PropertyScope*, const Slot*>();
}

std::optional<Range> PropertyScope::bind(const compiler::Binding& binding) const {
  const Slot* const slot = find(binding.name).second;
  if (slot == nullptr) return std::nullopt;
  if (slot->is_texture != (binding.kind == compiler::Binding::Kind::Texture)) {
    fail(binding.location, "'", binding.name, "' is given ",
         slot->is_texture ? "a texture" : "numbers", ", which does not fit this declaration");
  }
  return slot->range;
}

std::optional<float> PropertyScope::take_constant(std::string_view name) const {
  const auto [scope, slot] = find(name);
  if (slot == nullptr || slot->is_texture) return std::nullopt;
  if (slot->is_animated)
    fail(slot->place, "render state reads '", name, "', so it cannot have keyframes");
  scene_.handles[concat(scope->name_, ".", name)].is_fixed_because = "render state reads it";
  return scene_.values[slot->range.first];
}

}  // namespace undula
