#include "cli/command.h"
#include "cli/scene_options.h"

namespace undula::cli {
namespace {

class Render final : public Command {
 public:
  std::vector<Option> options() override {
    std::vector<Option> options = {{"input", &input_, "A scene (.toml) or a shader (.shader)"},
                                   {"-o,--output", &output_, "The PNG file to write", true}};
    scene_options_.declare(options);
    declare(renderer_options_, options);
    return options;
  }

  Exit run() override {
    Renderer renderer = Renderer::create(renderer_options_).value();
    const Scene scene = Scene::load(input_, scene_options_.get()).value();
    print(scene.warnings());
    save_png(renderer.render(scene).value(), output_).value();
    return Exit::Fine;
  }

 private:
  std::string input_;
  std::string output_;
  SceneOptions scene_options_;
  RendererOptions renderer_options_;
};

const Listed<Render> listed("render", "Draw a scene, or a shader on the preview stage");

}  // namespace
}  // namespace undula::cli
