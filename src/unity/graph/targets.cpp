#include "unity/graph/targets.h"

#include <algorithm>
#include <array>
#include <optional>

namespace undula::unity::graph {
namespace {

using Material = Target::Material;

constexpr int master_threshold_slot = 8, first_master_vertex_slot = 9;

/// Fails unless the setting is one of an enum's `count` values.
int choice_of(const Object& object, std::string_view key, int count, int otherwise = 0) {
  const int value = object[key].whole_or(otherwise);
  if (value < 0 || value >= count)
    fail(object.place, "a graph with ", key, " = ", value, " is not supported");
  return value;
}

/// What master nodes and targets have in common. `lit` is the one that has the lighting's settings.
Target read_surface(const Object& surface, const Object& lit, Material material) {
  enum DepthWrite : uint8_t { Auto, On, Off };
  Target target = {.place = surface.place, .material = material};
  const bool is_sprite = material == Material::Sprite;
  target.is_transparent = is_sprite || surface["m_SurfaceType"].flag_or(false);
  target.blend = static_cast<Target::Blend>(choice_of(surface, "m_AlphaMode", 4));
  target.cull = is_sprite || surface["m_TwoSided"].flag_or(false)
                    ? 0
                    : choice_of(surface, "m_RenderFace", 3, target.cull);
  target.z_test = choice_of(surface, "m_ZTestMode", 9, target.z_test);
  const int depth_write = choice_of(surface, "m_ZWriteControl", 3);
  target.writes_depth = depth_write == Auto ? !target.is_transparent : depth_write == On;
  target.clips = surface["m_AlphaClip"].flag_or(false);
  target.casts_shadows = material <= Material::Lit && surface["m_CastShadows"].flag_or(true);
  target.receives_shadows = surface["m_ReceiveShadows"].flag_or(true);
  target.allows_overrides =
      material <= Material::Lit && surface["m_AllowMaterialOverride"].flag_or(false);
  target.tints = !surface["m_DisableTint"].flag_or(false);
  target.keeps_light_keywords = lit["m_KeepLightingVariants"].flag_or(false);
  if (material != Material::Lit) return target;

  target.is_specular = !lit["m_WorkflowMode"].flag_or(lit["m_Model"].flag_or(true));
  target.has_coat = lit["m_ClearCoat"].flag_or(false);
  target.normal_space = static_cast<Target::NormalSpace>(choice_of(lit, "m_NormalDropOffSpace", 3));
  // Before it was a setting of its own, it was what Premultiply meant.
  const Field& preserves = lit["m_BlendModePreserveSpecular"];
  const bool weighs_by_alpha =
      target.blend == Target::Blend::Alpha || target.blend == Target::Blend::Additive;
  target.keeps_highlights = preserves.exists() ? preserves.flag_or(false) && weighs_by_alpha
                                               : target.blend == Target::Blend::Premultiply;
  return target;
}

/// By the class of a sub-target or a master node.
std::optional<Material> material_of(std::string_view type) {
  static const std::map<std::string_view, Material> materials = {
      {"UniversalLitSubTarget", Material::Lit},
      {"UniversalUnlitSubTarget", Material::Unlit},
      {"UniversalSpriteLitSubTarget", Material::Sprite},
      {"UniversalSpriteCustomLitSubTarget", Material::Sprite},
      {"UniversalSpriteUnlitSubTarget", Material::Sprite},
      {"UniversalFullscreenSubTarget", Material::Fullscreen},
      {"BuiltInLitSubTarget", Material::Lit},
      {"BuiltInUnlitSubTarget", Material::Unlit},
      {"PBRMasterNode", Material::Lit},
      {"UnlitMasterNode", Material::Unlit},
      {"SpriteLitMasterNode", Material::Sprite},
      {"SpriteUnlitMasterNode", Material::Sprite}};
  const auto found = materials.find(type);
  return found != materials.end() ? std::optional(found->second) : std::nullopt;
}

Target master_target(const Node& master) {
  if (master.kind() == "SubGraphOutput")
    fail({master.place.file}, "a sub-graph cannot be drawn by itself");
  const std::optional<Material> material = material_of(master.type);
  if (!material) refuse(master, "is not supported: a master node must be PBR, Unlit or Sprite");
  Target target = read_surface(master, master, *material);
  const Slot* const threshold = master.slot(master_threshold_slot);
  target.clips = threshold != nullptr && (master.sources.contains(threshold->id) ||
                                          (*threshold)["m_Value"].number_or(0) > 0);
  return target;
}

void add_master_blocks(const Node& master, Blocks& blocks) {
  constexpr std::array by_id = {"BaseColor",          "Normal",     "Metallic",  "Specular",
                                "Emission",           "Smoothness", "Occlusion", "Alpha",
                                "AlphaClipThreshold", "Position",   "Normal",    "Tangent"};
  constexpr std::array normals = {"NormalTS", "NormalOS", "NormalWS"};
  for (const Slot& slot : master.slots) {
    if (static_cast<size_t>(slot.id) >= by_id.size()) continue;
    std::string name = by_id[static_cast<size_t>(slot.id)];
    if (slot.id == 0 && material_of(master.type) == Material::Sprite) name = "SpriteColor";
    if (slot.id == 1)
      name = normals[static_cast<size_t>(choice_of(master, "m_NormalDropOffSpace", 3))];
    (slot.id >= first_master_vertex_slot ? blocks.vertex : blocks.fragment)[name] = {&master,
                                                                                     &slot};
  }
}

}  // namespace

std::vector<Target> targets_of(const Graph& graph) {
  if (graph.output != nullptr) return {master_target(*graph.output)};
  std::vector<Target> targets;
  std::string refused;
  for (const Field& reference : graph.settings["m_ActiveTargets"].children) {
    const Object* const object = graph.find(reference["m_Id"].text);
    if (object == nullptr) continue;
    const Object* const sub_target = graph.find((*object)["m_ActiveSubTarget.m_Id"].text);
    const std::optional<Material> material =
        material_of(sub_target != nullptr ? sub_target->type : "");
    if (!material) {
      refused +=
          concat(refused.empty() ? "" : " and ",
                 object->type == "HDTarget" ? "HDRP"
                                            : (sub_target != nullptr ? sub_target : object)->type);
      continue;
    }
    Target& target = targets.emplace_back(read_surface(*object, *sub_target, *material));
    target.is_built_in = object->type == "BuiltInTarget";
    for (const Field& each : (*object)["m_Datas"].children) {
      const Object* const data = graph.find(each["m_Id"].text);
      if (data != nullptr && data->type == "FullscreenData") target.fullscreen = &data->fields;
    }
  }
  if (targets.empty()) {
    fail({graph.path},
         refused.empty() ? "the graph has no target"
                         : concat("a graph for ", refused, " is not supported"),
         "; it needs Universal (Lit, Unlit, Sprite or Fullscreen) or Built-In (Lit or Unlit)");
  }
  std::ranges::stable_sort(targets, {}, &Target::is_built_in);
  const auto are_alike = [](const Target& a, const Target& b) {
    return a.is_built_in == b.is_built_in;
  };
  targets.erase(std::unique(targets.begin(), targets.end(), are_alike), targets.end());
  return targets;
}

Blocks blocks_of(const Graph& graph) {
  Blocks blocks;
  if (graph.output != nullptr) add_master_blocks(*graph.output, blocks);
  for (const Node& node : graph.nodes) {
    if (node.kind() != "Block" || node.slots.empty()) continue;
    // Such as SurfaceDescription.Alpha. A custom interpolator's ends with # and its width.
    const std::string& descriptor = node["m_SerializedDescriptor"].text;
    const size_t start = descriptor.find('.') + 1;
    const std::string name = descriptor.substr(start, descriptor.find('#', start) - start);
    const bool is_vertex = descriptor.starts_with("Vertex");
    (is_vertex ? blocks.vertex : blocks.fragment)[name] = {&node, node.slots.data()};
    if (is_vertex && name != "Position" && name != "Normal" && name != "Tangent")
      blocks.interpolators.push_back(name);
  }
  return blocks;
}

}  // namespace undula::unity::graph
