#include "undula/renderer.h"

#include "render/frame.h"
#include "scene/built_scene.h"
#include "support/error.h"
#include "support/thread_pool.h"

namespace undula {
namespace {

constexpr int max_threads = 1024;

/// For a frame's binned geometry. Only the pages that are used take memory, and what does not fit
/// is drawn in parts.
constexpr size_t bin_memory = size_t{128} << 20;

const Kernels& find_kernels(std::string_view isa) {
  if (isa.empty()) return *available_kernels().back();
  const auto found = std::ranges::find(available_kernels(), isa, &Kernels::name);
  if (found == available_kernels().end()) {
    fail(Place(), "this CPU cannot run '", isa, "'; choose ", alternatives(instruction_sets()));
  }
  return **found;
}

/// The core counts rows from the bottom.
Surface top_down(std::span<std::byte> bytes, size_t stride, size_t pixel_size,
                 const FrameSettings& frame, SurfaceFormat format) {
  const size_t row_size = pixel_size * frame.width;
  if (stride == 0) stride = row_size;
  if (stride < row_size || bytes.size() < row_size ||
      (bytes.size() - row_size) / stride < frame.height - 1U) {
    fail(Place(), "the buffer is too small for ", frame.height, " rows of ", row_size, " bytes, ",
         stride, " apart");
  }
  return {&bytes[stride * (frame.height - 1)], -static_cast<ptrdiff_t>(stride), format};
}

}  // namespace

struct Renderer::State {
  const Kernels& kernels;
  ThreadPool pool;

  // What is kept from the last scene drawn.
  std::shared_ptr<const BuiltScene> scene;
  uint64_t revision = 0;
  SceneData data;
  std::unique_ptr<std::byte[]> memory;
  uint64_t memory_size = 0;
  std::optional<Frame> frame;

  State(const Kernels& chosen, uint32_t threads) : kernels(chosen), pool(threads) {}

  Frame& frame_for(const std::shared_ptr<BuiltScene>& built) {
    if (scene != built) {
      scene.reset();
      data = built->data();
      const FrameOptions options = {&kernels, pool.workers()};
      const uint64_t size = Frame::least_memory(data, options) + bin_memory;
      if (size > PTRDIFF_MAX) throw std::bad_alloc();
      if (size > memory_size) {
        memory.reset();
        memory_size = 0;
        memory = std::make_unique_for_overwrite<std::byte[]>(size);
        memory_size = size;
      }
      Arena arena({memory.get(), static_cast<size_t>(memory_size)});
      frame.emplace(data, options, arena);
      scene = built;
    } else if (revision != built->revision) {
      std::ranges::copy(built->values, frame->values().begin());
    }
    revision = built->revision;
    return *frame;
  }
};

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const RendererOptions& options) {
  return guarded([&] {
    if (options.threads < 0 || options.threads > max_threads)
      fail(Place(), "threads must be from 1 to ", max_threads);
    return Renderer(std::make_unique<State>(find_kernels(options.isa), options.threads));
  });
}

Result<Image> Renderer::render(const Scene& scene, std::optional<float> time) {
  return guarded([&] {
    Image image = {scene.width(), scene.height(),
                   std::vector<uint8_t>(size_t{4} * scene.width() * scene.height())};
    render(scene, time.value_or(scene.time()), {std::as_writable_bytes(std::span(image.pixels))})
        .value();
    return image;
  });
}

Result<> Renderer::render(const Scene& scene, float time, const PixelBuffer& buffer) {
  return guarded([&] {
    const BuiltScene& built = *scene.built();
    Target target = {
        {0, 0, scene.width(), scene.height()},
        top_down(buffer.bytes, buffer.stride, buffer.format == PixelFormat::Rgb565 ? 2 : 4,
                 built.settings, static_cast<SurfaceFormat>(buffer.format))};
    if (!buffer.depth.empty()) {
      target.depth = top_down(std::as_writable_bytes(buffer.depth), 0, sizeof(float),
                              built.settings, SurfaceFormat::DepthFloat);
    }
    Frame& frame = state_->frame_for(scene.built());
    frame.begin(time);
    frame.draw(target);
    if (const Instruction* loop = frame.endless_loop()) {
      const auto found = built.loops.find(static_cast<uint32_t>(loop - built.code.data()));
      Diagnostic error = found != built.loops.end() ? found->second : Diagnostic();
      error.message = concat("this loop does not end: one vertex or pixel may make ",
                             max_loop_trips, " trips in all");
      throw Error(error);
    }
  });
}

int Renderer::threads() const { return static_cast<int>(state_->pool.workers().count); }
std::string_view Renderer::isa() const { return state_->kernels.name; }

std::vector<std::string_view> instruction_sets() {
  std::vector<std::string_view> names;
  for (const Kernels* kernels : available_kernels()) names.push_back(kernels->name);
  return names;
}

}  // namespace undula
