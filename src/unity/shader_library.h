#pragma once

#include <tuple>

#include "compiler/pass_compiler.h"
#include "compiler/shaderlab/shader.h"

namespace undula::unity {

using compiler::Shader;
using compiler::ShaderPass;

struct LibraryOptions {
  std::vector<std::filesystem::path> include_folders;
  bool linear = false;
  bool optimizes = true;
  bool checks_everything = false;
};

/// One way to compile a pass.
struct Variant {
  const Shader* shader;  ///< The material's, whose properties the pass reads.
  const ShaderPass* pass;
  std::vector<std::string> defines;
  compiler::FragmentUse use = compiler::FragmentUse::Color;

  auto operator<=>(const Variant&) const = default;
};

/// Parses each shader and compiles each variant once.
class ShaderLibrary {
 public:
  explicit ShaderLibrary(LibraryOptions options);

  const Shader& load(const std::filesystem::path& path, const Place& asked_at);
  /// Includes are looked for beside `path`, which need not exist.
  const Shader& parse(const std::filesystem::path& path, std::string text);

  /// A shader that has been loaded, or a built-in one, by the name that it gives itself.
  const Shader* find(std::string_view name);

  const compiler::CompiledPass& compile(const Variant& variant);

  /// Of all that has been compiled, each once.
  [[nodiscard]] compiler::Warnings warnings() const;
  [[nodiscard]] const compiler::Sources& sources() const { return sources_; }

 private:
  const Shader& shader_of(const compiler::Source& source);

  LibraryOptions options_;
  compiler::Sources sources_;
  std::map<const compiler::Source*, Shader> shaders_;
  std::vector<const Shader*> in_order_;
  std::map<Variant, compiler::CompiledPass> compiled_;
};

}  // namespace undula::unity
