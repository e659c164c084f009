#pragma once

#include "compiler/binding.h"
#include "compiler/shaderlab/shader.h"
#include "scene/build/texture_store.h"
#include "undula/description.h"

namespace undula {

/// The values and textures of one level: an object's own, a material's, or the globals.
class PropertyScope {
 public:
  /// `name` starts the names of its handles. What it lacks is looked for in `outer`.
  PropertyScope(BuiltScene& scene, TextureStore& textures, std::string name,
                const PropertyScope* outer)
      : scene_(scene), textures_(textures), name_(std::move(name)), outer_(outer) {}

  /// `shader`, if there is one, says what kind each of its properties is.
  void set_all(const Properties& properties, const compiler::Shader* shader);
  /// Gives the shader's defaults to the properties that this scope lacks.
  void set_defaults(const compiler::Shader& shader);

  /// What a pass's binding refers to, if anything has that name.
  [[nodiscard]] std::optional<Range> bind(const compiler::Binding& binding) const;

  /// For render state, which is fixed from then on.
  [[nodiscard]] std::optional<float> take_constant(std::string_view name) const;

 private:
  struct Slot {
    Range range;  ///< Values, or a sampler's index.
    bool is_texture = false;
    bool is_animated = false;
    Place place;
  };

  void set(const std::string& name, const Property& property,
           const compiler::ShaderProperty* declared);
  void set_numbers(const std::string& name, const Property& property,
                   const compiler::ShaderProperty* declared);
  void set_texture(const std::string& name, const Property& property,
                   const compiler::ShaderProperty* declared);
  [[nodiscard]] std::pair<const PropertyScope*, const Slot*> find(std::string_view name) const;

  BuiltScene& scene_;
  TextureStore& textures_;
  std::string name_;
  const PropertyScope* outer_;
  std::map<std::string, Slot, std::less<>> slots_;
};

}  // namespace undula
