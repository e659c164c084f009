#include "render/camera.h"

#include "math/color.h"

namespace undula {
namespace {

Matrix projection_of(const CameraSettings& camera, float aspect) {
  if (camera.uses_projection != 0) return camera.projection;
  if (camera.ortho_size == 0) {
    return perspective(camera.fov, aspect, camera.near_plane, camera.far_plane);
  }
  const float half_width = camera.ortho_size * aspect;
  return orthographic({{-half_width, -camera.ortho_size, -camera.far_plane},
                       {half_width, camera.ortho_size, -camera.near_plane}});
}

Float4 at_four_speeds(float (*wave)(float), float time) {
  return {wave(time / 8), wave(time / 4), wave(time / 2), wave(time)};
}

}  // namespace

Float3 working_color(Float3 color, bool linear) {
  if (!linear) return color;
  return {scalar::decode_srgb(color.x), scalar::decode_srgb(color.y), scalar::decode_srgb(color.z)};
}

ViewValues camera_values(const CameraSettings& camera, const Matrix& pose, int32_t width,
                         int32_t height, float time, bool linear) {
  const auto w = static_cast<float>(width), h = static_cast<float>(height);
  const Matrix view = view_from(pose);
  const Matrix projection = projection_of(camera, w / h);
  const bool is_orthographic = projection.rows[3].xyz() == Float3{};
  const float near_plane = camera.near_plane, far_plane = camera.far_plane;
  const float ratio = far_plane / near_plane;

  ViewValues values;
  values.camera_projection = projection;
  values.inverse_camera_projection = inverse(projection);
  // Unlike the view matrix, these look down +Z.
  values.world_to_camera = scaling({1, 1, -1}) * view;
  values.camera_to_world = inverse(values.world_to_camera);
  values.camera_position = with_w(pose.origin(), 1);
  values.projection_params = {1, near_plane, far_plane, 1 / far_plane};
  values.screen_params = {w, h, 1 + 1 / w, 1 + 1 / h};
  values.depth_params = {1 - ratio, ratio, (1 - ratio) / far_plane, 1 / near_plane};
  values.ortho_params = {1 / projection.rows[0].x, 1 / projection.rows[1].y, 0,
                         is_orthographic ? 1.F : 0.F};
  values.time = {time / 20, time, time * 2, time * 3};
  values.sin_time = at_four_speeds(scalar::sin, time);
  values.cos_time = at_four_speeds(scalar::cos, time);
  values.ambient = with_w(working_color(camera.ambient, linear), 1);
  return seen_through(values, view, projection);
}

ViewValues seen_through(const ViewValues& camera, const Matrix& view, const Matrix& projection) {
  ViewValues values = camera;
  values.view = view;
  values.inverse_view = inverse(view);
  values.projection = projection;
  values.view_projection = projection * view;
  return values;
}

std::array<Word, 2> clear_colors(Float4 background, bool is_transparent) {
  const float opacity = is_transparent ? scalar::saturate(background.w) : 1;
  const auto over = [&](float behind) {
    const Float3 color = background.xyz() * opacity + Float3{1, 1, 1} * (behind * (1 - opacity));
    return scalar::pack_color({color.x, color.y, color.z, background.w}, false);
  };
  return {over(0), over(1)};
}

}  // namespace undula
