// Each pass is the graph's two stages as functions, between two files of
// pipelines/graph/include/UndulaGraph: one with what nodes call, and one with the entry functions.
#include "unity/graph/shader_graph.h"

#include "support/files.h"
#include "support/load_cache.h"
#include "unity/graph/stage_writer.h"
#include "unity/graph/target_state.h"

namespace undula::unity::graph {
namespace {

namespace fs = std::filesystem;

struct BlockUse {
  std::string_view name;
  int width;
};

struct GraphPass {
  std::string_view light_mode;   ///< Empty for none.
  std::string_view shader_pass;  ///< What SHADERPASS is, which custom functions test.
  std::string_view fragment;
  std::string commands;
  std::string_view pragmas;
  std::vector<BlockUse> blocks;
};

constexpr std::string_view urp_light_pragmas =
    R"(#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
#pragma multi_compile _ _ADDITIONAL_LIGHTS _ADDITIONAL_LIGHTS_VERTEX
#pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
#pragma multi_compile _ _LIGHT_LAYERS
#pragma multi_compile_fog
)";

/// Only the blocks that the target shows as active count.
std::vector<GraphPass> passes_of(const Target& target, const TargetState& state) {
  using enum Target::Material;
  const bool any = target.allows_overrides;
  std::vector<BlockUse> cutout;
  if (any || target.clips) cutout = {{"Alpha", 1}, {"AlphaClipThreshold", 1}};
  std::vector<BlockUse> colors = cutout;
  if (cutout.empty() && (target.is_transparent || target.material == Fullscreen))
    colors.push_back({"Alpha", 1});
  colors.push_back({"BaseColor", 3});
  if (target.material == Fullscreen)
    return {{"", "DRAWPROCEDURAL", "GraphFullscreen", state.color, "", colors}};
  if (target.material == Sprite) {
    colors.push_back({"SpriteColor", 4});
    return {{"UniversalForward", "SPRITEFORWARD", "GraphSprite", state.color, "", colors}};
  }
  std::vector<BlockUse> shape = cutout;
  if (target.material == Lit) {
    const BlockUse normal = {
        std::array{"NormalTS", "NormalOS", "NormalWS"}[static_cast<size_t>(target.normal_space)],
        3};
    shape.push_back(normal);
    colors.insert(colors.end(), {normal, {"Emission", 3}, {"Smoothness", 1}, {"Occlusion", 1}});
    if (any || target.is_specular) colors.push_back({"Specular", 3});
    if (any || !target.is_specular) colors.push_back({"Metallic", 1});
    if (target.has_coat) colors.insert(colors.end(), {{"CoatMask", 1}, {"CoatSmoothness", 1}});
  }

  std::vector<GraphPass> passes;
  if (target.material == Unlit) {
    passes.push_back(
        {target.is_built_in ? "ForwardBase" : "", "UNLIT", "GraphUnlit", state.color,
         target.keeps_light_keywords ? urp_light_pragmas : "#pragma multi_compile_fog\n", colors});
  } else if (target.is_built_in) {
    passes.push_back({"ForwardBase", "FORWARD", "GraphLit", state.color,
                      "#pragma multi_compile_fwdbase\n#pragma multi_compile_fog\n", colors});
    passes.push_back({"ForwardAdd", "FORWARD", "GraphLit", state.added_light,
                      "#pragma multi_compile_fwdadd_fullshadows\n#pragma multi_compile_fog\n",
                      colors});
  } else {
    passes.push_back(
        {"UniversalForward", "FORWARD", "GraphLit", state.color, urp_light_pragmas, colors});
  }
  if (!target.is_built_in)
    passes.push_back({"DepthNormals", "DEPTHNORMALS", "GraphNormals", "", "", shape});
  if (any || target.casts_shadows)
    passes.push_back({"ShadowCaster", "SHADOWCASTER", "GraphCaster", "ColorMask 0", "", cutout});
  return passes;
}

class ShaderWriter {
 public:
  ShaderWriter(const Graph& graph, std::span<const fs::path> projects)
      : graph_(graph), files_(graph.path, projects) {}

  Code write() {
    const std::vector<Target> targets = targets_of(graph_);
    blocks_ = blocks_of(graph_);
    for (const Object* property : graph_.properties) declarations_.add_property(*property);
    for (const Object* keyword : graph_.keywords) declarations_.add_keyword(*keyword, true);

    // Writing the stages finds what has to be declared ahead of them.
    const Code vertex = vertex_stage();
    std::vector<SubShader> subshaders;
    for (const Target& target : targets) {
      SubShader& subshader =
          subshaders.emplace_back(SubShader{target, state_of(target, declarations_)});
      for (const GraphPass& pass : passes_of(target, subshader.state))
        subshader.passes.emplace_back(pass, fragment_stage(pass));
    }

    const std::string& folder = graph_.settings["m_Path"].text;
    append({});
    shader_.line("Shader \"", plain_text(folder.empty() ? "Shader Graphs" : folder), "/",
                 plain_text(fs::path(graph_.path).stem().string()), "\" {\nProperties {");
    append(declarations_.properties);
    shader_.line("}");
    for (const SubShader& subshader : subshaders) {
      shader_.line("SubShader {\nTags { ", subshader.state.tags, "}");
      for (const auto& [pass, fragment] : subshader.passes)
        write_pass(subshader, pass, vertex, fragment);
      shader_.line("}");
    }
    shader_.line("}");
    return std::move(shader_);
  }

 private:
  struct SubShader {
    const Target& target;
    TargetState state;
    std::vector<std::pair<GraphPass, Code>> passes;  ///< Each with its fragment stage.
  };

  Code vertex_stage() {
    StageWriter stage(graph_, files_, declarations_, {});
    for (const char* name : {"Position", "Normal", "Tangent"}) {
      const auto block = blocks_.vertex.find(name);
      if (block != blocks_.vertex.end())
        stage.assign(concat("OUT.", name), block->second, {.width = 3});
    }
    for (size_t index = 0; index < blocks_.interpolators.size(); ++index)
      stage.assign(concat("OUT.custom[", index, "]"),
                   blocks_.vertex.at(blocks_.interpolators[index]), {.width = 4});
    note_textures(stage.code());
    return stage.code();
  }

  Code fragment_stage(const GraphPass& pass) {
    StageWriter stage(graph_, files_, declarations_, blocks_.interpolators);
    for (const auto& [name, width] : pass.blocks) {
      const auto block = blocks_.fragment.find(name);
      if (block != blocks_.fragment.end())
        stage.assign(concat("OUT.", name), block->second, {.width = width});
    }
    const bool is_blit = pass.fragment == "GraphFullscreen";
    if (stage.code().has("_BlitTexture") || (is_blit && stage.code().has("SAMPLE_SCENE_COLOR")))
      declarations_.add_blit_source();
    note_textures(stage.code());
    return stage.code();
  }

  /// Every pass has all the custom functions, which may name a texture that a node has asked for.
  void note_textures(const Code& stage) {
    if (stage.has("SAMPLE_SCENE_DEPTH")) required_.insert("REQUIRE_DEPTH_TEXTURE");
    if (stage.has("SAMPLE_SCENE_NORMAL")) required_.insert("REQUIRE_NORMAL_TEXTURE");
    if (stage.has("SAMPLE_SCENE_COLOR")) required_.insert("REQUIRE_OPAQUE_TEXTURE");
  }

  void write_pass(const SubShader& subshader, const GraphPass& pass, const Code& vertex,
                  const Code& fragment) {
    const bool is_fullscreen = subshader.target.material == Target::Material::Fullscreen;
    shader_.line("\nPass {");
    if (!pass.light_mode.empty())
      shader_.line(R"(Tags { "LightMode" = ")", pass.light_mode, "\" }");
    shader_.line(subshader.state.cull, " ", pass.commands, "\nHLSLPROGRAM\n#pragma target 4.5");
    shader_.line("#pragma vertex ", is_fullscreen ? "GraphFullscreenVertex" : "GraphMeshVertex",
                 "\n#pragma fragment ", pass.fragment);
    shader_.text += concat(pass.pragmas, subshader.state.keywords);
    append(declarations_.pragmas);
    shader_.line("#define SHADERPASS SHADERPASS_", pass.shader_pass);
    if (!blocks_.interpolators.empty())
      shader_.line("#define GRAPH_INTERPOLATORS ", blocks_.interpolators.size());
    for (const std::string_view macro : required_) shader_.line("#define ", macro);
    const std::string_view files = is_fullscreen                  ? "Fullscreen"
                                   : subshader.target.is_built_in ? "BuiltIn"
                                                                  : "Urp";
    shader_.line("#include \"UndulaGraph/", files, ".hlsl\"\n");
    append(declarations_.variables);
    append(declarations_.functions);
    shader_.line("\nvoid GraphVertexStage(GraphInputs IN, inout GraphVertex OUT) {");
    append(vertex);
    shader_.line("}\n\nvoid GraphFragmentStage(GraphInputs IN, inout GraphSurface OUT) {");
    append(fragment);
    shader_.line("}\n\n#include \"UndulaGraph/", files, "Passes.hlsl\"\nENDHLSL\n}");
  }

  void append(const Code& code) {
    shader_.append(code);
    shader_.stand_for({graph_.path}, "the graph's shader, which `undula generate` prints");
  }

  const Graph& graph_;
  GraphFiles files_;
  Blocks blocks_;
  Declarations declarations_;
  std::set<std::string_view> required_;  ///< Macros that declare the camera's textures.
  Code shader_;
};

}  // namespace

compiler::SourceFile generate_shader(std::string text, const fs::path& path,
                                     std::span<const fs::path> projects) {
  const Graph graph(std::move(text), path.lexically_normal().string());
  Code code = ShaderWriter(graph, projects).write();
  if (code.text.size() > compiler::max_source_size)
    fail({graph.path}, "the graph's shader is over ", compiler::max_source_size >> 20, " MiB");
  return {.path = graph.path, .text = std::move(code.text), .origins = std::move(code.origins)};
}

compiler::SourceFile load_shader(const fs::path& path, std::span<const fs::path> projects,
                                 const Place& asked_at) {
  std::string key = path.string();
  for (const fs::path& project : projects) key += concat("\n", project.string());
  const auto generate = [&] {
    return generate_shader(read_text_file(path, asked_at, max_graph_size), path, projects);
  };
  return *cached(key, generate,
                 [](const compiler::SourceFile& file) { return 2 * file.text.size(); });
}

}  // namespace undula::unity::graph
