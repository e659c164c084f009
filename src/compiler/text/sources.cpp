#include "compiler/text/sources.h"

#include <algorithm>

#include "support/files.h"

namespace undula::compiler {

namespace fs = std::filesystem;

const Source& Sources::add(SourceFile file) {
  file.number = sources_.size();
  Source& source = sources_.emplace_back(Source{std::move(file), {}});
  source.tokens = lex(source.file);
  return source;
}

const Source& Sources::load(const fs::path& path, const Place& asked_at) {
  const fs::path normal = path.lexically_normal();
  const Source*& source = by_path_[normal];
  if (source == nullptr) {
    source = &add({normal.string(), read_text_file(path, asked_at, max_source_size)});
  }
  return *source;
}

const Source* Sources::find_built_in(std::string_view name) {
  const auto found = std::ranges::find_if(
      built_ins_, [&](const BuiltInFile& each) { return same_letters(each.name, name); });
  if (found == built_ins_.end()) return nullptr;
  const Source*& source = by_built_in_name_[found->name];
  if (source == nullptr) {
    source = &add({concat("<built-in>/", found->name), std::string(found->text), true});
  }
  return source;
}

const Source& Sources::include(std::string_view written, Location directive) {
  if (const Source* built_in = find_built_in(written)) return *built_in;

  std::vector<fs::path> folders = {fs::path(directive.file->path).parent_path()};
  folders.insert(folders.end(), include_folders_.begin(), include_folders_.end());
  for (const fs::path& folder : folders) {
    std::error_code missing;
    const fs::path path = resolve_path(folder, written);
    const fs::path real_path = fs::canonical(path, missing);
    if (missing) continue;
    // Errors quote source lines, so a shader must not be able to name just any file.
    static const std::vector<std::string_view> extensions = {".cginc", ".hlsl",   ".hlsli",  ".cg",
                                                             ".fxh",   ".shader", ".compute"};
    if (std::ranges::count(extensions, extension_of(real_path)) == 0) {
      fail(directive, "'", written, "' is not shader code: an included file's name ends in ",
           alternatives(extensions));
    }
    return load(path, diagnose(directive, "").place);
  }
  fail(directive, "cannot find the include '", written, "'; name its folder with -I");
}

std::vector<fs::path> Sources::paths() const {
  std::vector<fs::path> paths;
  for (const auto& [path, source] : by_path_) paths.push_back(path);
  return paths;
}

}  // namespace undula::compiler
