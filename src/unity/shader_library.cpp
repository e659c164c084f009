#include "unity/shader_library.h"

#include "unity/built_in_files.h"

namespace undula::unity {
namespace {

using compiler::ShaderProperty;

compiler::Token entry_name(const compiler::ShaderProgram& program, std::string_view stage) {
  const compiler::Command* const pragma = program.pragma(stage);
  if (pragma == nullptr || pragma->arguments.empty()) {
    fail(program.start.location, "this program needs `#pragma ", stage, " NAME`");
  }
  return pragma->arguments[0];
}

/// How many of a property's components are sRGB.
uint32_t srgb_components(const ShaderProperty& property) {
  const bool is_gamma = property.attribute("Gamma") != nullptr;
  if (property.kind == ShaderProperty::Kind::Color) {
    return is_gamma || property.attribute("HDR") == nullptr ? 3 : 0;
  }
  return is_gamma ? 3 : 0;
}

}  // namespace

ShaderLibrary::ShaderLibrary(LibraryOptions options)
    : options_(std::move(options)), sources_(built_in_files(), options_.include_folders) {}

const Shader& ShaderLibrary::shader_of(const compiler::Source& source) {
  auto found = shaders_.find(&source);
  if (found == shaders_.end()) {
    found = shaders_.emplace(&source, parse_shader(source)).first;
    in_order_.push_back(&found->second);
  }
  return found->second;
}

const Shader& ShaderLibrary::load(const std::filesystem::path& path, const Place& asked_at) {
  return shader_of(sources_.load(path, asked_at));
}

const Shader& ShaderLibrary::parse(const std::filesystem::path& path, std::string text) {
  return shader_of(sources_.add({path.string(), std::move(text)}));
}

const Shader* ShaderLibrary::find(std::string_view name) {
  for (const Shader* shader : in_order_) {
    if (shader->name.unquoted() == name) return shader;
  }
  constexpr std::string_view legacy = "Legacy Shaders/";
  if (name.starts_with(legacy)) name.remove_prefix(legacy.size());
  const compiler::Source* const source = sources_.find_built_in(concat(name, ".shader"));
  return source == nullptr ? nullptr : &shader_of(*source);
}

const compiler::CompiledPass& ShaderLibrary::compile(const Variant& variant) {
  if (const auto found = compiled_.find(variant); found != compiled_.end()) return found->second;

  const compiler::ShaderProgram& program = *variant.pass->program;
  compiler::PassSource source = {.parts = {sources_.find_built_in("UndulaPrelude.cginc")->tokens},
                                 .vertex = entry_name(program, "vertex"),
                                 .fragment = entry_name(program, "fragment"),
                                 .defines = variant.defines,
                                 .use = variant.use,
                                 .optimizes = options_.optimizes,
                                 .checks_everything = options_.checks_everything};
  if (program.start.is("CGPROGRAM")) {
    source.parts.emplace_back(sources_.find_built_in("UnityShaderVariables.cginc")->tokens);
  }
  source.parts.insert(source.parts.end(), program.parts.begin(), program.parts.end());
  if (options_.linear) {
    for (const ShaderProperty& property : variant.shader->properties) {
      source.srgb_properties.emplace(property.name.text, srgb_components(property));
    }
  } else {
    source.defines.emplace_back("UNITY_COLORSPACE_GAMMA");
  }
  return compiled_.emplace(variant, compile_pass(source, sources_)).first->second;
}

compiler::Warnings ShaderLibrary::warnings() const {
  compiler::Warnings all;
  for (const auto& [variant, pass] : compiled_)
    all.insert(pass.warnings.begin(), pass.warnings.end());
  return all;
}

}  // namespace undula::unity
