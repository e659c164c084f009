#include "scene/assembly/skybox.h"

#include "core/frame/frame.h"
#include "core/frame/pose.h"
#include "formats/meshes/sheet.h"
#include "formats/textures/cube.h"
#include "formats/textures/mip_chain.h"
#include "formats/textures/texel_plane.h"
#include "scene/assembly/nodes.h"
#include "scene/assembly/sky_harmonics.h"
#include "scene/assembly/sky_sphere.h"
#include "scene/assembly/value_writer.h"

namespace undula {
namespace {

/// Faces inward.
MeshData flat_face(const CubeFace& face) {
  MeshData mesh;
  add_sheet(mesh, 1, 1, [&](float u, float v) {
    const Float3 place = face.forward + face.right * (2 * u - 1) + face.up * (2 * v - 1);
    return SurfacePoint{place, -normalize(place), {u, v}};
  });
  return mesh;
}

/// One level of floats, which are not clamped.
struct FloatCube {
  Texture shape;
  std::vector<Word> texels;

  explicit FloatCube(uint32_t size)
      : shape{.width = size,
              .height = size,
              .layers = 6,
              .format = TexelFormat::RgbaFloat,
              .is_cube = 1} {
    shape.lay_out_levels();
    texels.resize(size_t{shape.plane_size()} * shape.planes());
  }
};

/// As the sky is at time zero. Nothing in it is negative, or more than a half float holds.
FloatCube draw_faces(const BuiltScene& scene, Range sky, uint32_t face_size) {
  const uint32_t ambient = scene.cameras.front().ambient;
  const auto size = static_cast<int32_t>(face_size);

  // A frame of one pass: the sky alone, through a camera of its own, over the ambient colour.
  BuiltScene own = {.values = scene.values, .nodes = scene.nodes};
  play_tracks(scene.data(), 0, own.values);
  for (const Drawable& drawable : sky.of(std::span(scene.drawables)))
    own.drawables.push_back({push(own.objects, scene.objects[drawable.object]), drawable.material});
  const Camera camera = {.node = add_fixed_node(own, {}, no_index),
                         .settings = add_block(own, CameraSettings{.fov = 90}),
                         .ambient = ambient,
                         .width = size,
                         .height = size,
                         .sky = {0, sky.count}};
  const Pass pass = {
      .color = {.format = AttachmentFormat::Float, .store = StoreAction::ToPicture},
      .width = size,
      .height = size,
      .background = add_block(own, with_w(read_values<Float3>(own.values, ambient), 1)),
      .drawables = {0, sky.count}};
  SceneData data = scene.data();
  data.values = own.values;
  data.nodes = own.nodes;
  data.objects = own.objects;
  data.drawables = own.drawables;
  data.shadows = {};
  data.cameras = {&camera, 1};
  data.passes = {&pass, 1};

  constexpr size_t bin_memory = 1 << 20;
  std::vector<std::byte> memory(Frame::least_memory(data, {}) + bin_memory);
  Arena arena(memory);
  Frame frame(data, {}, arena);
  FloatCube cube(face_size);
  for (uint32_t index = 0; index < 6; ++index) {
    const CubeFace& face = cube_faces[index];
    std::ranges::copy(floats_of(from_axes(face.right, face.up, face.forward)),
                      &frame.values()[own.nodes[camera.node].values]);
    frame.begin(0);
    constexpr ptrdiff_t word = sizeof(Word);
    frame.draw({{0, 0, size, size},
                {.pixels = TexelPlane(cube.shape, 0, index, cube.texels).at(0, 0),
                 .stride = word * (size + 2),
                 .format = SurfaceFormat::FloatTexels,
                 .plane_stride = word * static_cast<ptrdiff_t>(cube.shape.plane_size())}});
    if (const Instruction* loop = frame.endless_loop())
      fail(scene.loops.at(static_cast<uint32_t>(loop - scene.code.data())).place,
           "this loop does not end");
  }
  constexpr float greatest_half = 65504;
  for (Word& texel : cube.texels)
    texel = scalar::as_words(scalar::clamp_from_zero(scalar::as_floats(texel), greatest_half));
  return cube;
}

}  // namespace

std::vector<Part> make_sky(BuiltScene& scene, const std::optional<SkyboxDescription>& skybox,
                           Materials& materials, MeshStore& meshes) {
  if (!skybox) return {};
  const uint32_t whole = materials.for_skybox(*skybox);
  const uint32_t node = add_fixed_node(scene, {}, no_index);
  std::vector<Part> parts;
  const auto add = [&](MeshData mesh, uint32_t material) {
    parts.push_back(
        add_part(scene, {node, meshes.add(std::move(mesh)).first_submesh}, material, "skybox"));
  };
  if (materials.instances()[whole].colors.passes.size() != 6) {
    add(sky_sphere(), whole);
    return parts;
  }
  // Unity draws each of six passes on one face: front, back, left (+X), right, up, down.
  for (const size_t face : {4, 5, 0, 1, 2, 3})
    add(flat_face(cube_faces[face]), materials.for_one_pass(whole, parts.size()));
  return parts;
}

pipelines::DrawSet plan_sky_light(std::span<const Part> sky, const Materials& materials) {
  pipelines::DrawSet set;
  for (const Part& part : sky) {
    set[part.material] = materials.instances()[part.material].colors;
    for (pipelines::PlannedPass& pass : set[part.material].passes) {
      std::ranges::replace_if(
          pass.variant.defines,
          [](const std::string& each) { return each.starts_with("_SUNDISK_"); }, "_SUNDISK_NONE");
    }
  }
  return set;
}

void measure_ambient(BuiltScene& scene, Range sky, float intensity, Range harmonics) {
  constexpr uint32_t size = 32;
  const bool is_linear = scene.settings.linear != 0;
  FloatCube cube = draw_faces(scene, sky, size);
  // Harmonics hold linear light in either colour space, and the intensity scales sRGB colours.
  const float scale = scalar::decode_srgb(intensity);
  const auto light_of = [&](float texel) {
    return scale * (is_linear ? texel : scalar::decode_srgb(texel));
  };
  write_values(scene.values, harmonics.first, harmonics_of(cube.shape, cube.texels, light_of));
}

void draw_reflection(BuiltScene& scene, Range sky, uint32_t texture) {
  // With no sky there is only the ambient colour to reflect, which one texel holds.
  const uint8_t levels = sky.count > 0 ? 8 : 1;
  FloatCube drawn = draw_faces(scene, sky, 1U << (levels - 1));
  Texture cube = drawn.shape;
  cube.levels = levels;
  // Bytes are smaller and quicker to filter, so only a sky that is brighter than white gets halves.
  const bool is_bright =
      std::ranges::any_of(drawn.texels, [](Word texel) { return scalar::as_floats(texel) > 1; });
  const TexelFormat bytes = scene.settings.linear != 0 ? TexelFormat::Srgba8 : TexelFormat::Rgba8;
  cube.format = is_bright ? TexelFormat::RgbaHalf : bytes;
  scene.textures[texture] = cube = reserve_texture(cube, scene.texels, {});
  for (uint32_t face = 0; face < cube.layers; ++face) {
    TexelPlane(cube, 0, face, scene.texels)
        .write_colors(TexelPlane(drawn.shape, 0, face, drawn.texels).read_colors());
  }
  finish_texture(cube, scene.texels);
  if (levels > 1) blur_for_roughness(cube, scene.texels);
}

}  // namespace undula
