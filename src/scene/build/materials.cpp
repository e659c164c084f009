#include "scene/build/materials.h"

#include "scene/build/lights.h"
#include "support/files.h"
#include "unity/subshaders.h"

namespace undula {

using compiler::Shader;

MaterialBuilder::MaterialBuilder(const SceneDescription& description, unity::ShaderLibrary& library,
                                 BuiltScene& scene, bool always_casts)
    : description_(description),
      library_(library),
      scene_(scene),
      textures_(scene),
      needs_casters_(always_casts ||
                     std::ranges::any_of(
                         scene.lights, [](const Light& light) { return light.shadow_size != 0; })),
      main_light_(main_light(scene)),
      globals_(new_scope("globals", nullptr)) {
  scopes_.front().set_all(description.globals, nullptr);
  // All are loaded before any is planned, so that one can be another's FallBack.
  for (const auto& [name, material] : description.materials) load(name, material.place);
}

PropertyScope& MaterialBuilder::new_scope(std::string name, const PropertyScope* outer) {
  return scopes_.emplace_back(scene_, textures_, std::move(name), outer);
}

const Shader& MaterialBuilder::find_shader(const MaterialDescription& material) {
  if (!material.shader_text.empty()) {
    return library_.parse(material.shader.empty() ? "shader" : material.shader,
                          material.shader_text);
  }
  if (extension_of(material.shader) == ".shader")
    return library_.load(material.shader, material.place);
  const Shader* const shader = library_.find(material.shader);
  if (shader == nullptr) {
    fail(material.place, "there is no built-in shader '", material.shader,
         "'; a file's name ends in .shader");
  }
  return *shader;
}

const MaterialBuilder::Loaded& MaterialBuilder::load(const std::string& name,
                                                     const Place& asked_at) {
  if (const auto found = loaded_.find(name); found != loaded_.end()) return found->second;
  const auto described = description_.materials.find(name);
  if (described == description_.materials.end()) {
    fail(asked_at, "there is no [material.", name, "]",
         suggestion(name, keys_of(description_.materials)));
  }
  const MaterialDescription& material = described->second;
  const Shader& shader = find_shader(material);
  const std::vector<std::string_view> declared = unity::declared_keywords(shader);
  for (const std::string& keyword : material.keywords) {
    if (std::ranges::count(declared, keyword) > 0) continue;
    fail(material.place, "no multi_compile or shader_feature line of the shader has the keyword '",
         keyword, "'", suggestion(keyword, declared));
  }
  if (material.queue && static_cast<uint32_t>(*material.queue) > unity::max_queue) {
    fail(material.place, "a queue is from 0 to ", unity::max_queue);
  }
  PropertyScope& scope = new_scope("material." + name, &globals_);
  scope.set_all(material.properties, &shader);
  scope.set_defaults(shader);
  return loaded_.emplace(name, Loaded{material, shader, scope}).first->second;
}

uint32_t MaterialBuilder::material_for(const ObjectDescription& object,
                                       const std::string& object_name,
                                       const std::string& material) {
  const Loaded& loaded = load(material, object.place);
  const ShadowCasting casting = needs_casters_ ? object.shadow : ShadowCasting::Off;
  const std::tuple key = {material, casting, object.receive_shadows};
  const bool is_shared = object.properties.empty();
  if (is_shared && built_.contains(key)) return built_[key];

  const MaterialDescription& description = loaded.description;
  const uint32_t queue = description.queue
                             ? *description.queue
                             : unity::queue_of(unity::choose_subshader(loaded.shader, library_));
  const std::vector<unity::PlannedPass> plan =
      unity::plan_passes({&loaded.shader,
                          {description.keywords.begin(), description.keywords.end()},
                          queue,
                          scene_.lights,
                          main_light_,
                          object.receive_shadows,
                          casting},
                         library_);
  require_known(description.properties, loaded.shader, plan);
  require_known(object.properties, loaded.shader, plan);

  PropertyScope& scope = new_scope(object_name + ".properties", &loaded.scope);
  scope.set_all(object.properties, &loaded.shader);
  std::vector<MaterialPass> passes;
  for (const unity::PlannedPass& planned : plan) {
    passes.push_back(link(planned, scope));
    scene_.pass_labels.push_back(material);
  }
  const uint32_t index = push(scene_.materials, {2 * queue, append(scene_.passes, passes)});
  if (is_shared) built_[key] = index;
  return index;
}

// Like a script, a scene may also set a uniform that is not among the Properties.
void MaterialBuilder::require_known(const Properties& properties, const Shader& shader,
                                    std::span<const unity::PlannedPass> plan) {
  for (const auto& [name, property] : properties) {
    if (shader.property(name) != nullptr) continue;
    std::vector<std::string_view> names = {"keywords", "queue"};
    for (const compiler::ShaderProperty& each : shader.properties) names.push_back(each.name.text);
    for (const unity::PlannedPass& planned : plan) {
      for (const std::string& uniform : library_.compile(planned.variant).uniform_names)
        names.push_back(uniform);
    }
    if (std::ranges::count(names, name) == 0) {
      fail(property.place, "the shader has no property '", name, "'", suggestion(name, names));
    }
  }
}

MaterialPass MaterialBuilder::link(const unity::PlannedPass& planned, const PropertyScope& scope) {
  const compiler::CompiledPass& compiled = library_.compile(planned.variant);
  std::vector<Range> bindings;
  for (const compiler::Binding& binding : compiled.bindings)
    bindings.push_back(bind(binding, scope, *planned.owner));
  const RenderState state = resolve_state(planned.variant.pass->state, [&](std::string_view name) {
    return scope.take_constant(name);
  });
  return {.role = planned.role,
          .pipeline = add_pipeline(compiled),
          .light = planned.light,
          .bindings = append(scene_.bindings, bindings),
          .state = planned.is_derived ? RenderState{.cull = state.cull} : state};
}

// What nobody sets is zero, or a grey texture, as in Unity.
Range MaterialBuilder::bind(const compiler::Binding& binding, const PropertyScope& scope,
                            const Shader& owner) {
  if (!binding.sampler.empty())
    fail(binding.location, "texture and sampler objects are not supported");
  if (const auto range = scope.bind(binding)) return *range;
  const PropertyScope*& defaults = defaults_[&owner];
  if (defaults == nullptr) {
    PropertyScope& made = new_scope(concat("shader.", owner.name.unquoted()), nullptr);
    made.set_defaults(owner);
    defaults = &made;
  }
  if (const auto range = defaults->bind(binding)) return *range;
  if (binding.kind == compiler::Binding::Kind::Values)
    return append(scene_.values, binding.defaults);
  return {textures_.add({}, "gray", binding.shape, {}), 1};
}

uint32_t MaterialBuilder::add_pipeline(const compiler::CompiledPass& compiled) {
  const auto [entry, is_new] = pipelines_.try_emplace(&compiled);
  if (!is_new) return entry->second;
  const uint32_t first_instruction = append(scene_.code, compiled.bytecode.code).first;
  const uint32_t first_port = append(scene_.ports, compiled.bytecode.ports).first;
  Pipeline pipeline = compiled.pipeline;
  for (Program* program : {&pipeline.vertex, &pipeline.fragment}) {
    for (Range* code : {&program->material_code, &program->object_code, &program->lane_code})
      code->first += first_instruction;
    for (Range* ports : {&program->inputs, &program->outputs}) ports->first += first_port;
  }
  for (const auto& [instruction, location] : compiled.bytecode.loops) {
    scene_.loops[first_instruction + instruction] = diagnose(location, "");
  }
  scene_.varying_names.push_back(compiled.varyings);
  return entry->second = push(scene_.pipelines, pipeline);
}

}  // namespace undula
