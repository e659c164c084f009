// Names the components and the settings that Unity would draw a scene with, and Undula does not.
#include <algorithm>

#include "unity/scene/scene_import.h"

namespace undula::unity {
namespace {

void list_components(const GameObject& object, Omissions& omissions) {
  for (const Item* component : object.components) {
    std::string_view kind = undrawn_kind(component->type);
    const std::string_view script = component->fields["m_Script"]["guid"].text;
    // The elements of a user interface are scripts too, and go with their canvas.
    if (component->type == ClassId::Script && !object.is_in_canvas && script != urp_camera_script &&
        script != urp_light_script && script != urp_volume_script)
      kind = "scripts";
    if (component->is_from_model() &&
        (component->type == ClassId::Camera || component->type == ClassId::Light))
      kind = "the cameras and lights within models";
    // Models come with an animator that has nothing to play.
    for (const char* key : {"m_Controller", "m_Animation"}) {
      if (component->fields[key].exists() && !AssetReference(component->fields[key]).is_set())
        kind = "";
    }
    if (!kind.empty()) omissions.not_drawn(component->fields.place, kind, object.name);
  }
}

void list_settings(const GameObject& object, const SceneImport& import) {
  const Item* const renderer = object.renderer();
  if (renderer != nullptr &&
      std::get<Item::Renderer>(renderer->data).casting == Item::Renderer::Casting::TwoSided)
    import.omissions.not_drawn(object.item->fields.place,
                               "two-sided shadows, but as the shader culls", object.name);
}

/// Which lights reach an object is not known here, but a floor is mostly reached by all.
void list_surplus_lights(const SceneImport& import) {
  const SceneDescription& scene = import.scene;
  const bool is_urp = scene.pipeline == RenderPipeline::Urp;
  if (is_urp && scene.urp.additional_lights != UrpSettings::AdditionalLights::PerPixel) return;
  // The main light is always drawn. URP does not count it, and the built-in pipeline does.
  const bool has_main = std::ranges::count(scene.lights, LightDescription::Type::Directional,
                                           &LightDescription::type) > 0;
  const int main = has_main ? 1 : 0;
  const int limit = import.project.pixel_lights;
  if (std::ssize(scene.lights) <= (is_urp ? limit + main : std::max(limit, main))) return;
  for (const LightDescription& light : scene.lights)
    import.omissions.not_drawn(light.place, "the limit on an object's pixel lights", light.name);
}

}  // namespace

void list_undrawn(const SceneImport& import) {
  for (const GameObject& object : import.hierarchy.objects()) {
    if (!object.is_active) continue;
    list_components(object, import.omissions);
    list_settings(object, import);
  }
  list_surplus_lights(import);
  for (const ProjectSettings::Unapplied& setting : import.project.unapplied)
    import.omissions.not_drawn(setting.place, setting.kind, setting.owner);
}

}  // namespace undula::unity
