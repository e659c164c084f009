#include <algorithm>
#include <chrono>
#include <iostream>

#include "cli/command.h"
#include "cli/scene_options.h"

namespace undula::cli {
namespace {

double milliseconds_of(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

class Bench final : public Command {
 public:
  std::vector<Option> options() override {
    std::vector<Option> options = {{"scene", &input_, "A scene (.toml) or a shader (.shader)"},
                                   {"--frames", &frames_, "How many to time, after the first"},
                                   {"--json", &as_json_, "Print JSON"}};
    scene_options_.declare(options);
    declare(renderer_options_, options);
    return options;
  }

  Exit run() override {
    if (frames_ < 1) throw Error({{}, "--frames must be at least 1"});
    Renderer renderer = Renderer::create(renderer_options_).value();
    std::optional<Scene> scene;
    const double load =
        milliseconds_of([&] { scene = Scene::load(input_, scene_options_.get()).value(); });
    std::vector<std::byte> pixels(size_t{4} * scene->width() * scene->height());
    const auto time_frame = [&](int index) {
      const float time = scene->time() + static_cast<float>(index) / 30;
      return milliseconds_of([&] { renderer.render(*scene, time, {pixels}).value(); });
    };
    const double first = time_frame(0);
    std::vector<double> times;
    for (int index = 1; index <= frames_; ++index) times.push_back(time_frame(index));
    std::ranges::sort(times);
    const double median = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;

    if (as_json_) {
      std::cout << R"({"frame_ms": )" << median << R"(, "fastest_ms": )" << times.front()
                << R"(, "first_frame_ms": )" << first << R"(, "load_ms": )" << load
                << R"(, "threads": )" << renderer.threads() << R"(, "isa": ")" << renderer.isa()
                << "\"}\n";
    } else {
      std::cout << median << " ms a frame (median of " << frames_ << "), on " << renderer.threads()
                << " threads with " << renderer.isa() << "\nloading took " << load
                << " ms, and the first frame " << first << " ms\n";
    }
    return Exit::Fine;
  }

 private:
  std::string input_;
  int frames_ = 30;
  bool as_json_ = false;
  SceneOptions scene_options_;
  RendererOptions renderer_options_;
};

const Listed<Bench> listed("bench", "Time a scene's frames");

}  // namespace
}  // namespace undula::cli
