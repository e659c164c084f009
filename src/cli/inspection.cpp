#include "cli/inspection.h"

#include <algorithm>
#include <iostream>
#include <sstream>

namespace undula::cli {
namespace {

constexpr std::array view_names = {"",      "normals",  "tangents",  "uv",
                                   "depth", "overdraw", "wireframe", "shadow-map"};
constexpr const char* view_list = "normals, tangents, uv, depth, overdraw, wireframe or shadow-map";

std::string tuple_text(const auto& numbers) {
  std::ostringstream text;
  for (const auto number : numbers) text << (text.tellp() == 0 ? "(" : ", ") << number;
  return text.str() + ")";
}

void print(const Fragment& fragment) {
  constexpr std::array fates = {"drawn", "discarded", "failed the stencil test",
                                "failed the depth test"};
  std::cout << fragment.object << ": " << fragment.pass << "\n  "
            << (fragment.faces_front ? "front" : "back") << " face at depth " << fragment.depth
            << ", samples covered: " << fragment.covered_samples << '\n';
  for (const auto& [semantic, values] : fragment.varyings)
    std::cout << "  " << semantic << " = " << tuple_text(values) << '\n';
  if (const auto& color = fragment.output) {
    std::cout << "  output = " << tuple_text(std::array{color->x, color->y, color->z, color->w})
              << '\n';
  }
  std::cout << "  " << fates[static_cast<size_t>(fragment.fate)] << "; the pixel is now "
            << tuple_text(fragment.color_after) << '\n';
}

}  // namespace

void Inspection::declare(std::vector<Option>& options) {
  options.insert(
      options.end(),
      {{"--view", &view_, std::string("Show ") + view_list},
       {"--gizmos", &gizmos_, "Draw tangents, binormals and normals on the deformed surface"},
       {"--probe", &probe_, "X,Y from the top left: list each fragment that reaches the pixel"}});
}

std::optional<Inspector> Inspection::inspector(const std::string& input, const LoadOptions& load,
                                               const RendererOptions& renderer) const {
  if (view_.empty() && !gizmos_) return std::nullopt;
  const auto* const name = std::ranges::find(view_names, view_);
  if (name == view_names.end()) throw Error({{}, std::string("--view takes ") + view_list});
  return Inspector::create(read_scene(input, load).value(),
                           {static_cast<Display>(name - view_names.begin()), gizmos_, renderer})
      .value();
}

void Inspection::print_probe(const std::string& input, const LoadOptions& load,
                             const RendererOptions& renderer) const {
  std::istringstream text(probe_);
  int x = 0, y = 0;
  char comma = 0;
  if (!(text >> x >> comma >> y) || comma != ',' || !text.eof())
    throw Error({{}, "--probe takes X,Y, such as 320,180"});
  const SceneDescription description = read_scene(input, load).value();
  const std::vector<Fragment> fragments =
      Inspector::create(description, {.renderer = renderer})->probe(description.time, x, y).value();
  if (fragments.empty()) std::cout << "no triangle covers this pixel\n";
  for (const Fragment& fragment : fragments) print(fragment);
  std::cout.flush();
}

}  // namespace undula::cli
