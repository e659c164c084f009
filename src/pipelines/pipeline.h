// A render pipeline decides what a frame draws: its passes, which of a shader's passes draw in
// each, and what the engine's variables hold. It answers with plain plans, and scene/assembly links
// those into the arrays that the core runs.
#pragma once

#include "core/frame/scene_data.h"
#include "pipelines/keywords.h"
#include "pipelines/shader_library.h"
#include "undula/description.h"

namespace undula::pipelines {

/// An object's. Skies and blits have none.
using Layer = std::optional<int>;

struct SceneLight {
  LightType type = LightType::Directional;
  LightSettings settings;  ///< As the scene starts.
  uint32_t values = 0;     ///< Where its LightValues are.
  uint32_t shadow = no_index;
  Shadow shadow_map;  ///< If it has a shadow.
  bool is_sun = false;
  uint32_t settings_at = 0;  ///< Where its LightSettings are.
  Range inner_spot_angle;    ///< Empty if the scene gives none.
  uint32_t layers = UINT32_MAX;
  uint32_t rendering_layers = UINT32_MAX;
  uint32_t shadow_rendering_layers = UINT32_MAX;

  [[nodiscard]] bool has_shadow() const { return shadow != no_index; }
  [[nodiscard]] bool reaches(Layer layer) const { return !layer || (layers >> *layer & 1) != 0; }
};

struct SceneFog {
  FogDescription::Mode mode;
  Range color;   ///< Among the values, in the working colour space.
  Range params;  ///< See Formula::Kind::FogParams.
};

/// What there is besides the camera's one colour. Each range is among the values, or else empty.
struct SceneAmbient {
  AmbientMode mode = AmbientMode::Color;
  Range equator;  ///< In the working colour space.
  Range ground;
  Range harmonics;  ///< The sky's Harmonics.
};

/// What all of a scene's materials are drawn in.
struct Environment {
  std::vector<SceneLight> lights;
  SceneAmbient ambient;
  std::optional<SceneFog> fog;
  std::string macros;  ///< The pipeline's own directives, which every program starts with.
};

/// A material, as one object, blit or sky uses it.
struct MaterialRequest {
  const Shader* shader = nullptr;
  Keywords keywords;
  uint32_t queue = 0;
  bool receives_shadows = true;
  ShadowCasting casting = ShadowCasting::Auto;
  bool is_sky = false;
  std::optional<size_t> only_pass;  ///< Of those that would be drawn: one face of a six-sided sky.
  // The material's own, in lower case.
  std::map<std::string, std::string, std::less<>> tags;
  Keywords disabled_light_modes;
  Layer layer;
  uint32_t rendering_layers = 1;
  Box bounds;  ///< Of the object's mesh.

  /// The material's own value for a tag, or else the SubShader's. All is in lower case.
  [[nodiscard]] std::string tag(std::string_view key, const compiler::SubShader& subshader) const {
    const auto own = tags.find(key);
    return own != tags.end() && !own->second.empty() ? own->second : subshader.tags.value(key);
  }
  [[nodiscard]] bool enables(const ShaderPass& pass) const {
    return !disabled_light_modes.contains(pass.tags.value("lightmode"));
  }
};

/// What is kept of the render state that a pass's ShaderLab gives.
enum class StateRule { All, CullOnly, AtFarPlane, Unblended };

/// One of a shader's passes, as it is to be compiled and bound.
struct PlannedPass {
  Variant variant;                ///< A grab's is not to be compiled.
  const Shader* owner = nullptr;  ///< The material's shader, or one that it borrows the pass from.
  uint32_t light = no_index;      ///< The one that the engine's variables describe.
  bool adds_light = false;        ///< It only adds that light to what is drawn.
  bool is_shadowed = false;       ///< By that light.
  StateRule state_rule = StateRule::All;
  std::string label;
  Layer layer;
  Box bounds;

  [[nodiscard]] bool is_grab() const { return variant.pass->kind == ShaderPass::Kind::Grab; }
  /// The texture that a grab fills.
  [[nodiscard]] std::string_view grab_name() const {
    return variant.pass->name.empty() ? "_GrabTexture" : variant.pass->name;
  }
};

/// How a pass of the frame draws one material. With no passes, it leaves the material out.
struct MaterialPlan {
  uint32_t rank = 0;
  DepthOrder order = DepthOrder::NearFirst;
  std::vector<PlannedPass> passes;
};

/// A plan for each of a request's materials, by its index there.
using DrawSet = std::map<uint32_t, MaterialPlan>;

struct PassPlan {
  Pass pass;  ///< All but its drawables.
  size_t draw_set = 0;
  std::optional<Float4> background;  ///< In place of the camera's.
};

/// The passes that make one picture, in order. The last holds it: in its colours, if it has any,
/// and else in its depths. Where that is stored is left for the caller to say.
struct PicturePlan {
  std::vector<DrawSet> draw_sets;
  std::vector<PassPlan> passes;
};

struct CameraRequest {
  Pass picture;  ///< The camera, and the size, colour format, samples and background that it wants.
  std::map<uint32_t, const MaterialRequest*> materials;  ///< Of all that it shows.
};

/// A texture that the engine works out itself, with one value in all four channels.
struct TextureTable {
  Texture shape;
  Sampler sampler;
  float (*value_at)(int32_t x, int32_t y, uint32_t layer);
};

/// A cube of the sky, blurred level by level.
struct SkyReflection {};

using EngineTexture = std::variant<std::monostate, const TextureTable*, SkyReflection>;

class Pipeline {
 public:
  virtual ~Pipeline() = default;

  virtual MaterialPlan plan_colors(const MaterialRequest& material) = 0;
  virtual MaterialPlan plan_shadow(const MaterialRequest& material) = 0;
  virtual MaterialPlan plan_blit(const MaterialRequest& material, const BlitDescription& blit) = 0;
  /// Whether the plan is told the bounds in its request, and so suits no other mesh.
  virtual bool reads_bounds(const MaterialPlan& /*plan*/) { return false; }

  virtual PicturePlan plan_camera(const CameraRequest& request) = 0;
  /// If a shader's texture of this name is one that a camera draws beside its picture, such as its
  /// depths, the name to plan it by. Else empty.
  [[nodiscard]] virtual std::string_view camera_texture(std::string_view name) const = 0;
  virtual PicturePlan plan_camera_texture(std::string_view name, const CameraRequest& request) = 0;

  // What the engine gives to a variable that no material or global sets.

  /// A run of the scene's values, or else a constant.
  using EngineValues = std::variant<std::monostate, Range, Float4>;
  [[nodiscard]] virtual EngineValues find_values(std::string_view name,
                                                 const PlannedPass& pass) const = 0;
  [[nodiscard]] virtual EngineTexture find_texture(std::string_view name,
                                                   const PlannedPass& pass) const = 0;
  /// The index of a shadow, or no_index if everything is lit.
  [[nodiscard]] virtual uint32_t find_shadow(std::string_view name,
                                             const PlannedPass& pass) const = 0;
};

}  // namespace undula::pipelines
