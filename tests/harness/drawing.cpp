#include "tests/harness/drawing.h"

#include "support/text.h"

namespace undula::test {

std::string fragment_shader(std::string_view body, std::string_view globals,
                            std::string_view state) {
  return concat("Shader \"Test\" { SubShader { Pass { ", state, R"(
CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#include "UnityCG.cginc"
struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };
v2f vert(appdata_base v) { v2f o = {UnityObjectToClipPos(v.vertex), v.texcoord.xy}; return o; }
)",
                globals, "\nfloat4 frag(v2f i) : SV_Target {\n", body, "\n}\nENDCG\n} } }\n");
}

SceneDescription quad_scene(std::string shader_text, int size) {
  SceneDescription scene = {.width = size, .height = size};
  scene.camera.frames_objects = false;
  scene.camera.transform.position = Vec3(0, 0, -1);
  scene.camera.ortho_size = 0.5F;
  scene.camera.far_plane = 10;
  scene.materials["main"] = {.shader = "test.shader", .shader_text = std::move(shader_text)};
  scene.objects.push_back({.name = "quad", .mesh = Primitive{"quad"}, .materials = {"main"}});
  return scene;
}

Image draw(const SceneDescription& description, const RendererOptions& options) {
  return Renderer::create(options).value().render(Scene::build(description).value()).value();
}

Rgba pixel(const Image& image, int x, int y) {
  const uint8_t* const bytes = &image.pixels.at(size_t{4} * (y * image.width + x));
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

std::string error_of(const SceneDescription& description) {
  try {
    draw(description);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace undula::test
