// What a scene file says, as plain structs; docs/scenes.md explains each field. Fill them in code,
// or read them from a file and change them, and give them to Scene::build.
//
// Angles are in degrees and colours are sRGB. Each `place` is only for error messages.
#pragma once

#include <map>

#include "undula/assets.h"
#include "undula/hlsl.h"

namespace undula {

/// A value, or keyframes that replace it.
template <class T>
struct Animated {
  T value{};
  std::vector<std::pair<float, T>> keys;  ///< Times must rise.
  std::string ease = "linear";
  bool loop = false;
  bool is_given = false;  ///< Tells a camera at the origin from one that has no position.
  Place place;

  Animated() = default;
  Animated(T constant) : value(std::move(constant)), is_given(true) {}
};

/// Numbers or a texture. A matrix goes row by row, and each vector of an array takes four numbers.
struct Property {
  std::variant<Animated<std::vector<float>>, TextureDescription> value;
  bool is_color = false;  ///< Decoded in linear space, even if no shader declares it a Color.
  Place place;

  Property() = default;
  Property(float number) : Property(std::vector{number}) {}
  Property(Vec2 v) : Property(std::vector{v.x, v.y}) {}
  Property(Vec3 v) : Property(std::vector{v.x, v.y, v.z}) {}
  Property(Vec4 v) : Property(std::vector{v.x, v.y, v.z, v.w}) {}
  Property(const Mat4& matrix);
  Property(std::vector<float> numbers) : value(Animated(std::move(numbers))) {}
  Property(TextureDescription texture) : value(std::move(texture)) {}
};

using Properties = std::map<std::string, Property, std::less<>>;

struct MaterialDescription {
  std::string shader;       ///< A path that ends in .shader, or a built-in shader's name.
  std::string shader_text;  ///< If given, this is the shader, and the path only names it.
  std::vector<std::string> keywords;
  std::optional<int> queue;
  Properties properties;
  Place place;
  std::map<std::string, std::string> tags;   ///< In place of the SubShader's, such as RenderType.
  std::vector<std::string> disabled_passes;  ///< By their LightMode tags.
  /// Keywords that are on or off whatever the list and the properties say, as a script sets them.
  std::map<std::string, bool, std::less<>> keyword_overrides;
  /// With this, or a path that ends in .hlsl, the shader is bare HLSL.
  std::optional<HlslPass> pass;
};

struct Transform {
  Animated<Vec3> position;
  Animated<Vec3> rotation;
  Animated<Vec3> scale = Vec3(1, 1, 1);
  std::optional<Animated<Vec3>> look_at;  ///< Replaces the rotation.
  std::optional<Mat4> matrix;             ///< Replaces all of the above.
  std::string parent;                     ///< An object's name.
};

enum class ShadowCasting { Auto, Deformed, Off };

struct ObjectDescription {
  std::string name;
  std::optional<MeshSource> mesh;  ///< Without one, the object is only a parent.
  /// One for all submeshes, or one for each, where "" leaves it out. Any more draw the last submesh
  /// again. With none, a MeshFile has its own.
  std::vector<std::string> materials;
  Transform transform;
  ShadowCasting shadow = ShadowCasting::Auto;
  bool receive_shadows = true;
  bool is_static = false;  ///< Unity's static batching: vertices arrive in world space.
  Properties properties;
  std::array<int, 3> repeat_count = {1, 1, 1};
  Vec3 repeat_step;
  /// The centre and size that the mesh is given in Unity. For `check`, and for URP's shaders.
  std::optional<std::array<Vec3, 2>> bounds;
  Place place;
  Animated<float> visible = 1;  ///< Zero hides it and its children.
  int id = 0;     ///< For PixelBuffer::ids, up to 2^24. By default, one more than its index.
  int layer = 0;  ///< From 0 to 31.
  int sorting_order = 0;          ///< In queues above 2500, it counts before queue and distance.
  bool is_only_shadow = false;    ///< It casts, and is not seen itself.
  uint32_t rendering_layers = 1;  ///< URP's, a bit for each. See LightDescription.
};

struct CameraDescription {
  Transform transform;
  /// Unless it has a position, a matrix or a parent, it backs away until it sees all objects.
  bool frames_objects = true;
  Animated<float> fov = 60;
  std::optional<Animated<float>> ortho_size;
  Animated<float> near_plane = 0.3F;
  Animated<float> far_plane = 1000;
  std::optional<Mat4> projection;  ///< OpenGL's kind. Replaces fov and ortho_size.
  Place place;
  uint32_t layers = UINT32_MAX;  ///< A bit for each layer of objects that it draws.
};

struct LightDescription {
  enum class Type { Directional, Point, Spot };
  enum class Shadows { None, Hard, Soft };

  std::string name;
  Type type = Type::Directional;
  Transform transform;
  Animated<Vec3> color = Vec3(1, 1, 1);
  Animated<float> intensity = 1;
  Animated<float> range = 10;
  Animated<float> spot_angle = 30;
  Shadows shadows = Shadows::None;
  int shadow_resolution = 2048;
  Animated<float> shadow_distance = 150;
  Animated<float> shadow_strength = 1;
  Place place;
  /// Lights the sky, and is URP's main light, even if another directional light is brighter.
  bool is_sun = false;
  std::optional<Animated<float>> inner_spot_angle;  ///< Where URP's cone starts to fade.
  /// A bit for each layer of objects that it lights, and that cast its shadows.
  uint32_t layers = UINT32_MAX;
  /// Under URP, it lights the objects that are in one of these rendering layers,
  uint32_t rendering_layers = UINT32_MAX;
  /// and its shadows are cast by those in one of these.
  uint32_t shadow_rendering_layers = UINT32_MAX;
};

struct FogDescription {
  enum class Mode { Linear, Exponential, ExponentialSquared };

  Mode mode = Mode::ExponentialSquared;
  Animated<Vec4> color = Vec4(0.5F, 0.5F, 0.5F, 1);
  Animated<float> density = 0.01F;
  Animated<float> start = 0;
  Animated<float> end = 300;
};

struct SkyboxDescription {
  std::string material;
  Place place;
  bool is_visible = true;  ///< If not, it only gives ambient light and reflections.
};

/// What is kept of a colour after each blend. Only Rgba8 is clamped.
enum class TargetFormat { Rgba8, Half, Float };

/// A texture that each frame draws: through a camera, as a mirror, or else by blits.
struct TargetDescription {
  std::optional<std::array<int, 2>> size;
  float scale = 1;  ///< Of the frame's size, if it has no size of its own.
  int samples = 1;
  std::optional<CameraDescription> camera;
  std::string mirror;  ///< A flat object. The texture is what the scene's camera sees in it.
  std::optional<Animated<Vec4>> background;
  bool shows_skybox = true;
  std::optional<std::vector<std::string>> objects;  ///< Only these, with their children.
  std::vector<std::string> hidden;                  ///< Not these, nor their children.
  Place place;
  TargetFormat format = TargetFormat::Rgba8;
};

/// Unity's Graphics.Blit. The target "screen" is the camera's picture.
struct BlitDescription {
  std::string name;
  std::string material;  ///< Without one, a copy.
  /// By number or by name. By default all of them, in order.
  std::variant<std::monostate, int, std::string> pass;
  std::string source = "screen";  ///< The shader's _MainTex.
  std::string target = "screen";
  Properties properties;
  Place place;
};

enum class ColorSpace { Gamma, Linear };

enum class AmbientMode { Color, Gradient, Sky };

enum class RenderPipeline { BuiltIn, Urp };

/// What URP's pipeline asset says; see docs/urp.md.
struct UrpSettings {
  enum class AdditionalLights { Off, PerPixel, PerVertex, ForwardPlus };

  std::array<int, 2> unity_version = {2022, 3};
  AdditionalLights additional_lights = AdditionalLights::PerPixel;
  bool main_light_shadows = true;
  bool additional_light_shadows = true;
  bool soft_shadows = true;
  int shadow_cascades = 1;
  bool depth_texture = true;
  bool opaque_texture = true;
  /// By name. They do not run, so each gives a warning.
  std::vector<std::pair<std::string, Place>> renderer_features;
};

/// Whose conventions shaders see. Direct3D's are those of Unity's editors on Windows and macOS.
enum class Platform { OpenGl, Direct3d };

struct SceneDescription {
  int width = 640;
  int height = 360;
  float time = 0;
  int samples = 1;
  ColorSpace color_space = ColorSpace::Gamma;
  Animated<Vec4> background = Vec4(0, 0, 0, 1);
  Animated<Vec3> ambient = Vec3(0.2F, 0.2F, 0.2F);  ///< In a gradient, the colour from above.
  AmbientMode ambient_mode = AmbientMode::Color;
  Animated<Vec3> ambient_equator = Vec3(0.114F, 0.125F, 0.133F);
  Animated<Vec3> ambient_ground = Vec3(0.047F, 0.043F, 0.035F);
  float ambient_intensity = 1;             ///< Of the light from the sky.
  std::optional<RenderPipeline> pipeline;  ///< By default, the one that the shaders are for.
  UrpSettings urp;
  /// Whether a light's intensity multiplies its decoded colour. Under URP it always does.
  bool linear_intensity = false;
  CameraDescription camera;
  std::vector<LightDescription> lights;
  Properties globals;
  std::map<std::string, MaterialDescription, std::less<>> materials;
  std::vector<ObjectDescription> objects;
  std::optional<SkyboxDescription> skybox;
  std::optional<FogDescription> fog;
  std::map<std::string, TargetDescription, std::less<>> targets;
  std::vector<BlitDescription> blits;
  std::vector<std::filesystem::path> include_folders;
  std::vector<std::filesystem::path> inputs;  ///< The files that this was read from, if any.
  Place place;
  bool hdr = false;  ///< The camera's picture, its grabs and the blits to it are in `hdr_format`.
  TargetFormat hdr_format = TargetFormat::Half;
  bool draws_ids_and_normals = false;  ///< In a pass of their own, for a PixelBuffer to take.
  bool compact_vertices = false;       ///< Attributes are rounded to 16 bits.
  /// Cameras that draw over the first one's picture, in order, each with depths of its own.
  std::vector<CameraDescription> overlays;
  std::vector<Diagnostic> warnings;  ///< Of reading it: what it is drawn without.
  Platform platform = Platform::OpenGl;
};

}  // namespace undula
