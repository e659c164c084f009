#include "undula/scene.h"

#include "assets/vectors.h"
#include "scene/build/build_scene.h"
#include "scene/build/value_writer.h"
#include "scene/file/input.h"
#include "support/error.h"

namespace undula {
namespace {

const auto& find_named(const auto& map, std::string_view path) {
  const auto found = map.find(path);
  if (found == map.end())
    fail(Place(), "the scene has no '", path, "'", suggestion(path, keys_of(map)));
  return found->second;
}

}  // namespace

Property::Property(const Mat4& matrix) : Property(floats_of(to_core(matrix))) {}

Result<SceneDescription> read_scene(const std::filesystem::path& path, const LoadOptions& options) {
  return guarded([&] { return describe_input(path, options); });
}

std::vector<Diagnostic> check(const std::filesystem::path& path, const LoadOptions& options) {
  auto warnings = guarded([&] {
    return build_scene(describe_input(path, options), {.checks_everything = true}).warnings;
  });
  return warnings ? *warnings : std::vector{warnings.error()};
}

Scene::Scene(std::shared_ptr<BuiltScene> built) : built_(std::move(built)) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

Result<Scene> Scene::build(const SceneDescription& description) {
  return guarded([&] { return Scene(std::make_shared<BuiltScene>(build_scene(description))); });
}

Result<Scene> Scene::load(const std::filesystem::path& path, const LoadOptions& options) {
  Result<SceneDescription> description = read_scene(path, options);
  return description ? build(*description) : description.error();
}

int Scene::width() const { return built_->settings.width; }
int Scene::height() const { return built_->settings.height; }
float Scene::time() const { return built_->settings.time; }
std::span<const Diagnostic> Scene::warnings() const { return built_->warnings; }

Result<> Scene::set(std::string_view path, const Property& value) {
  return guarded([&] {
    const Handle& handle = find_named(built_->handles, path);
    const auto* const numbers = std::get_if<Numbers>(&value.value);
    if (!handle.is_fixed_because.empty())
      fail(Place(), "cannot set '", path, "': ", handle.is_fixed_because);
    // The fourth of four numbers may be left as it is.
    const size_t count = numbers != nullptr && numbers->keys.empty() ? numbers->value.size() : 0;
    if (count != handle.values.count && !(count == 3 && handle.values.count == 4)) {
      fail(Place(), "'", path, "' takes ", handle.values.count, " plain numbers");
    }
    std::ranges::copy(numbers->value, built_->values.begin() + handle.values.first);
    ++built_->revision;
  });
}

Result<> Scene::set_matrix(std::string_view path, const Mat4& matrix) {
  return guarded([&] {
    Node& node = built_->nodes[find_named(built_->named_nodes, path)];
    const auto is_within = [&](Range range) {
      return range.first - node.values < floats_in<Matrix>;
    };
    if (std::ranges::any_of(built_->tracks, is_within, &Track::target))
      fail(Place(), "cannot set '", path, "': it has keyframes");
    if (node.kind != Node::Kind::Matrix) {
      for (const char* part : {".position", ".rotation", ".look_at", ".scale"}) {
        const auto handle = built_->handles.find(concat(path, part));
        if (handle != built_->handles.end())
          handle->second.is_fixed_because = "a matrix has replaced it";
      }
    }
    node.kind = Node::Kind::Matrix;
    std::ranges::copy(floats_of(to_core(matrix)), built_->values.begin() + node.values);
    ++built_->revision;
  });
}

}  // namespace undula
