#include "support/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include "support/error.h"

namespace undula {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path, const Place& asked_at, uintmax_t size_limit) {
  const auto refuse = [&](const std::string& reason) {
    fail(asked_at, "cannot read '", path.string(), "': ", reason);
  };
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) refuse(error.message());
  if (size > size_limit) refuse(concat("it is over the limit of ", size_limit >> 20, " MB"));

  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
    refuse(std::generic_category().message(errno));
  }
  if (bytes.starts_with("version https://git-lfs")) {
    refuse("it is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  return bytes;
}

std::string read_text_file(const fs::path& path, const Place& asked_at, uintmax_t size_limit) {
  std::string text = read_file(path, asked_at, size_limit);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    fail({path.string()}, "the file is UTF-16; save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

fs::path resolve_path(const fs::path& folder, std::string_view written) {
  std::string portable(written);
  std::ranges::replace(portable, '\\', '/');
  return folder / portable;
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

void require_inside(const fs::path& folder, const fs::path& path) {
  const auto real = [](const fs::path& given) { return fs::weakly_canonical(fs::absolute(given)); };
  if (*real(path).lexically_relative(real(folder)).begin() == "..") {
    fail({}, "will not write '", path.string(), "': it leads out of '", folder.string(), "'");
  }
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  if (path_.has_parent_path()) fs::create_directories(path_.parent_path(), error);
  if (error) fail({}, "cannot make the folder of '", path_.string(), "': ", error.message());
  if (!fs::is_other(path_, error)) {
    temporary_ = path_.parent_path() / concat(".undula-", std::random_device()(), ".tmp");
  }
  file_ = std::fopen((temporary_.empty() ? path_ : temporary_).string().c_str(), "wb");
  if (file_ == nullptr) report_failure();
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) static_cast<void>(std::fclose(file_));
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) report_failure();
}

void OutputFile::commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) report_failure();
  if (temporary_.empty()) return;
  std::error_code error;
  fs::rename(temporary_, path_, error);
  if (error) fail({}, "cannot write '", path_.string(), "': ", error.message());
}

void OutputFile::report_failure() const {
  fail({}, "cannot write '", path_.string(), "': ", std::generic_category().message(errno));
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace undula
