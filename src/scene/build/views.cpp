#include "scene/build/views.h"

#include <numeric>

#include "assets/vectors.h"
#include "render/animation.h"
#include "scene/build/nodes.h"
#include "scene/build/value_writer.h"
#include "support/error.h"

namespace undula {
namespace {

/// At time zero, so that the camera holds still whichever frame is drawn.
Box resting_bounds(const BuiltScene& scene) {
  std::vector<float> values = scene.values;
  std::vector<Matrix> poses(scene.nodes.size());
  play_tracks(scene.data(), 0, values);
  pose_nodes(scene.nodes, values, poses);
  Box bounds;
  for (const Object& object : scene.objects) {
    bounds.add(transform_box(translation(object.offset) * poses[object.node],
                             scene.meshes[object.mesh].bounds));
  }
  return bounds.empty() ? Box{{}, {}} : bounds;
}

CameraDescription frame_objects(CameraDescription camera, const Box& bounds, float aspect) {
  Transform& transform = camera.transform;
  const bool is_turned = to_core(transform.rotation.value) != Float3{};
  const Float3 forward =
      euler_rotation(is_turned ? to_core(transform.rotation.value) : Float3{20, 0, 0}).z_axis();
  const Float3 target = transform.look_at ? to_core(transform.look_at->value) : bounds.center();
  const float radius =
      std::max(length(bounds.size()) / 2 + length(target - bounds.center()), 1e-3F);
  const float half_fov = camera.fov.value / 2;
  const float tangent = sin_degrees(half_fov) / cos_degrees(half_fov) * std::min(aspect, 1.F);
  const float distance = radius * length({1, tangent, 0}) / tangent;
  transform.position = to_api(target - forward * distance);
  if (!is_turned && !transform.look_at) transform.look_at = to_api(target);
  camera.near_plane.value = std::min(camera.near_plane.value, (distance - radius) / 2);
  camera.far_plane.value = std::max(camera.far_plane.value, 2 * (distance + radius));
  return camera;
}

void require_valid(const CameraDescription& camera) {
  require_between(camera.fov, "fov", 0, 180);
  if (camera.ortho_size) require_between(*camera.ortho_size, "ortho_size", 0);
  if (!camera.ortho_size) require_between(camera.near_plane, "near", 0);
  require_between(camera.far_plane, "far",
                  camera.near_plane.keys.empty() ? camera.near_plane.value : 0);
}

bool is_transparent(const Animated<Vec4>& background) {
  if (background.keys.empty()) return background.value.w < 1;
  return std::ranges::any_of(background.keys, [](const auto& key) { return key.second.w < 1; });
}

}  // namespace

void add_views(BuiltScene& scene, const SceneDescription& description) {
  require_valid(description.camera);
  const float aspect =
      static_cast<float>(description.width) / static_cast<float>(description.height);
  const bool frames = description.camera.frames_objects && !description.camera.transform.matrix;
  const CameraDescription camera =
      frames ? frame_objects(description.camera, resting_bounds(scene), aspect)
             : description.camera;

  const View view = {
      .node = add_node(scene, "camera", camera.transform, camera.place),
      .values = add_block(
          scene, CameraSettings{.uses_projection = camera.projection ? 1.F : 0.F,
                                .projection = to_core(camera.projection.value_or(Mat4()))}),
      .background = add_block(scene, Float4()),
      .ambient = add_block(scene, Float3()),
      .objects = {0, static_cast<uint32_t>(scene.objects.size())},
      .samples = static_cast<uint32_t>(description.samples),
      .is_transparent = is_transparent(description.background) ? 1U : 0U};
  const auto write = [&](const std::string& name, size_t offset, const auto& value) {
    write_value(scene, name, view.values, offset, value);
  };
  write("camera.fov", offsetof(CameraSettings, fov), camera.fov);
  write("camera.ortho_size", offsetof(CameraSettings, ortho_size), camera.ortho_size.value_or(0.F));
  write("camera.near", offsetof(CameraSettings, near_plane), camera.near_plane);
  write("camera.far", offsetof(CameraSettings, far_plane), camera.far_plane);
  write_value(scene, "render.background", view.background, 0, description.background);
  write_value(scene, "render.ambient", view.ambient, 0, description.ambient);
  if (camera.projection) {
    scene.handles["camera.projection"] = {
        {view.values + static_cast<uint32_t>(offsetof(CameraSettings, projection) / sizeof(float)),
         floats_in<Matrix>}};
  }
  scene.views.push_back(view);
}

}  // namespace undula
