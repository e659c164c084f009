#include "scene/assembly/materials.h"

#include "pipelines/material_editor.h"
#include "pipelines/subshaders.h"
#include "scene/assembly/value_writer.h"
#include "unity/graph/default_textures.h"

namespace undula {
namespace {

using compiler::Shader;

/// Passes are compiled once, so a [Toggle] or a [KeywordEnum] cannot change its keyword in time.
void require_steady_keywords(const Shader& shader, const MaterialDescription& material) {
  const std::vector<std::string_view> declared = pipelines::declared_keywords(shader);
  for (const auto& [name, property] : material.properties) {
    const auto* const numbers = std::get_if<Numbers>(&property.value);
    if (numbers == nullptr) continue;
    std::set<std::vector<std::string>> outcomes;
    for (const auto& key : numbers->keys) {
      MaterialDescription trial = {.properties = {{name, key.second}}};
      pipelines::apply_inspector(shader, trial);
      std::erase_if(trial.keywords, [&](const std::string& each) {
        return std::ranges::count(declared, each) == 0;
      });
      outcomes.insert(trial.keywords);
    }
    if (outcomes.size() > 1)
      fail(property.place, "'", name, "' chooses a keyword, so it cannot have keyframes");
  }
}

/// Uniforms are known only by compiling, which a pass that is not drawn here may not survive.
bool is_named_in(const Shader& shader, std::string_view name) {
  for (const compiler::SubShader& subshader : shader.subshaders) {
    for (const compiler::ShaderPass& pass : subshader.passes) {
      if (!pass.program) continue;
      for (const compiler::Tokens& part : pass.program->parts) {
        if (std::ranges::count(part, name, &compiler::Token::text) > 0) return true;
      }
    }
  }
  return false;
}

}  // namespace

Materials::Materials(const SceneDescription& description, pipelines::ShaderLibrary& library,
                     pipelines::Pipeline& pipeline, BuiltScene& scene, bool always_casts)
    : description_(description),
      library_(library),
      pipeline_(pipeline),
      scene_(scene),
      needs_casters_(always_casts || !scene.shadows.empty()) {
  PropertyScope& globals = scopes_.emplace_back(scene, "globals", nullptr);
  globals.set_all(description.globals, nullptr);
  std::set<int> orders;
  for (const ObjectDescription& object : description.objects) orders.insert(object.sorting_order);
  sorting_orders_.assign(orders.begin(), orders.end());
  // All are loaded before any is planned, so that one can be another's FallBack.
  for (const auto& [name, material] : description.materials) load(name, material);
}

const Materials::Loaded& Materials::load(const std::string& name, MaterialDescription material) {
  if (const auto found = loaded_.find(name); found != loaded_.end()) return found->second;
  const Shader& shader = library_.shader_of(material);
  std::vector<std::string_view> named = keys_of(material.keyword_overrides);
  append(named, material.keywords);
  for (const std::string_view keyword : named) {
    const std::vector<std::string_view> declared = pipelines::usable_keywords(shader, library_);
    if (std::ranges::count(declared, keyword) > 0) continue;
    fail(material.place, "no multi_compile or shader_feature line of the shader has the keyword '",
         keyword, "'", suggestion(keyword, declared));
  }
  if (material.queue && static_cast<uint32_t>(*material.queue) > pipelines::max_queue) {
    fail(material.place, "a queue is from 0 to ", pipelines::max_queue);
  }
  require_steady_keywords(shader, material);
  unity::graph::add_default_textures(shader, description_.include_folders, material.properties,
                                     omissions_);
  pipelines::apply_inspector(shader, material);
  for (const auto& [keyword, is_on] : material.keyword_overrides) {
    std::erase(material.keywords, keyword);
    if (is_on) material.keywords.push_back(keyword);
  }
  PropertyScope& scope = scopes_.emplace_back(scene_, "material." + name, &scopes_.front());
  scope.set_all(material.properties, &shader);
  scope.set_defaults(shader);
  for (const std::string_view property : pipelines::keyword_properties(shader))
    scope.fix(property, "it chooses a keyword");
  return loaded_.emplace(name, Loaded{std::move(material), shader, scope}).first->second;
}

void Materials::reload(const std::string& name) {
  loaded_.erase(name);
  std::erase_if(shared_instances_,
                [&](const auto& each) { return std::get<std::string>(each.first) == name; });
  load(name, description_.materials.at(name));
}

const Materials::Loaded& Materials::find(const std::string& name, const Place& asked_at) const {
  if (!description_.materials.contains(name)) {
    fail(asked_at, "there is no [material.", name, "]",
         suggestion(name, keys_of(description_.materials)));
  }
  return loaded_.at(name);
}

uint32_t Materials::for_object(const ObjectDescription& object, const std::string& path,
                               const std::string& material, const Box& bounds) {
  const Loaded& loaded = find(material, object.place);
  const std::tuple likeness = {material,
                               object.shadow,
                               object.receive_shadows,
                               object.is_only_shadow,
                               object.sorting_order,
                               object.layer,
                               object.rendering_layers};
  const auto shared = shared_instances_.find(likeness);
  if (object.properties.empty() && shared != shared_instances_.end()) return shared->second;
  MaterialInstance& instance = begin_instance(loaded, material);
  const compiler::SubShader& subshader = pipelines::choose_subshader(loaded.shader, library_);
  instance.allows_batching = instance.request.tag("disablebatching", subshader) != "true";
  instance.request.receives_shadows = object.receive_shadows;
  instance.request.casting = object.shadow;
  instance.request.layer = object.layer;
  instance.request.rendering_layers = object.rendering_layers;
  instance.request.bounds = bounds;
  instance.is_only_shadow = object.is_only_shadow;
  // Each sorting order has a whole range of queues to itself.
  if (instance.request.queue > pipelines::last_opaque_queue) {
    const auto rank =
        std::ranges::lower_bound(sorting_orders_, object.sorting_order) - sorting_orders_.begin();
    instance.request.queue += rank * pipelines::max_queue;
  }
  instance.colors = pipeline_.plan_colors(instance.request);
  if (needs_casters_) instance.shadow = pipeline_.plan_shadow(instance.request);
  // Bounds are one object's, and in its own space.
  instance.reads_bounds =
      pipeline_.reads_bounds(instance.colors) || pipeline_.reads_bounds(instance.shadow);
  if (instance.reads_bounds) {
    instance.allows_batching = false;
  } else if (object.properties.empty()) {
    shared_instances_.emplace(likeness, instances_.size() - 1);
  }
  return finish_instance(loaded, path, object.properties);
}

uint32_t Materials::for_blit(const BlitDescription& blit, const std::string& path) {
  const Loaded& loaded = blit.material.empty() ? load("(copy)", {.shader = "Hidden/Copy"})
                                               : find(blit.material, blit.place);
  MaterialInstance& instance =
      begin_instance(loaded, blit.material.empty() ? "(copy)" : blit.material);
  instance.is_blit = true;
  instance.colors = pipeline_.plan_blit(instance.request, blit);
  const uint32_t index = finish_instance(loaded, path, blit.properties);
  Property source = TextureDescription{.target = blit.source, .wrap = Wrap::Clamp};
  source.place = blit.place;
  for (const char* name : {"_MainTex", "_BlitTexture", "_SourceTex"}) {
    if (!blit.properties.contains(name)) scopes_.back().set_all({{name, source}}, nullptr);
  }
  return index;
}

uint32_t Materials::for_backdrop(std::string_view source, const std::string& path,
                                 const Place& place) {
  const Loaded& loaded = load("(backdrop)", {.shader = "Hidden/Backdrop"});
  MaterialInstance& instance = begin_instance(loaded, "(backdrop)");
  instance.request.receives_shadows = false;
  instance.request.casting = ShadowCasting::Off;
  instance.colors = pipeline_.plan_colors(instance.request);
  Property picture = TextureDescription{.target = std::string(source), .filter = Filter::Point};
  picture.place = place;
  return finish_instance(loaded, path, {{"_MainTex", picture}});
}

uint32_t Materials::for_skybox(const SkyboxDescription& skybox) {
  const Loaded& loaded = find(skybox.material, skybox.place);
  MaterialInstance& instance = begin_instance(loaded, skybox.material);
  instance.request.is_sky = true;
  instance.request.receives_shadows = false;
  instance.request.casting = ShadowCasting::Off;
  instance.colors = pipeline_.plan_colors(instance.request);
  if (std::ranges::any_of(instance.colors.passes, &pipelines::PlannedPass::is_grab))
    fail(skybox.place, "a skybox's shader cannot have a GrabPass");
  return finish_instance(loaded, "skybox", {});
}

uint32_t Materials::for_one_pass(uint32_t whole, size_t pass) {
  MaterialInstance& instance = instances_.emplace_back(instances_[whole]);
  instance.request.only_pass = pass;
  instance.colors = pipeline_.plan_colors(instance.request);
  return static_cast<uint32_t>(instances_.size() - 1);
}

MaterialInstance& Materials::begin_instance(const Loaded& loaded, const std::string& name) {
  const MaterialDescription& material = loaded.description;
  const uint32_t queue =
      material.queue ? *material.queue
                     : pipelines::queue_of(pipelines::choose_subshader(loaded.shader, library_));
  const pipelines::Keywords keywords(material.keywords.begin(), material.keywords.end());
  pipelines::MaterialRequest request = {&loaded.shader, keywords, queue};
  for (const auto& [key, value] : material.tags) request.tags[lower_case(key)] = lower_case(value);
  for (const std::string& mode : material.disabled_passes)
    request.disabled_light_modes.insert(lower_case(mode));
  return instances_.emplace_back(MaterialInstance{"material." + name, std::move(request)});
}

uint32_t Materials::finish_instance(const Loaded& loaded, const std::string& path,
                                    const Properties& own) {
  MaterialInstance& instance = instances_.back();
  require_known(loaded.description.properties, instance);
  require_known(own, instance);
  PropertyScope& scope = scopes_.emplace_back(scene_, path + ".properties", &loaded.scope);
  scope.set_all(own, &loaded.shader);
  instance.scope = &scope;
  instance.material_properties = &loaded.description.properties;
  instance.own_properties = own;
  return static_cast<uint32_t>(instances_.size() - 1);
}

// Like a script, a scene may also set a uniform that is not among the Properties.
void Materials::require_known(const Properties& properties, const MaterialInstance& instance) {
  const Shader& shader = *instance.request.shader;
  std::vector<std::string_view> names = {"keywords", "queue", "tags", "disabled_passes"};
  for (const compiler::ShaderProperty& each : shader.properties) names.push_back(each.name.text);
  const auto is_known = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  const auto add_uniforms = [&](std::span<const pipelines::PlannedPass> plan) {
    for (const pipelines::PlannedPass& planned : plan) {
      if (!planned.is_grab()) append(names, library_.compile(planned.variant).uniform_names);
    }
  };
  for (const auto& [name, property] : properties) {
    if (!is_known(name)) add_uniforms(instance.colors.passes);
    if (!is_known(name)) add_uniforms(instance.shadow.passes);
    // It may be for a pass that is not drawn here: another blit's, or a further light's.
    if (name.starts_with('_') && !is_known(name) && is_named_in(shader, name)) continue;
    if (!is_known(name))
      fail(property.place, "the shader has no property '", name, "'", suggestion(name, names));
  }
}

}  // namespace undula
