#include "scene/file/tidy_toml.h"

#include <algorithm>

namespace undula {
namespace {

/// No string of a scene has a use for a control character, so only these are taken for escapes.
bool is_escape(std::string_view text) {
  if (text.starts_with("\\\\") || text.starts_with("\\\"")) return true;
  const size_t digits = text.starts_with("\\u") ? 4 : text.starts_with("\\U") ? 8 : 0;
  return digits > 0 && text.substr(2, digits).find_first_not_of("0123456789abcdefABCDEF") ==
                           std::string_view::npos;
}

/// Copies the string that `text` starts with, and gives its length.
size_t copy_string(std::string_view text, std::string& tidy) {
  const bool is_long = text.starts_with(std::string(3, text[0]));
  const std::string_view quotes = text.substr(0, is_long ? 3 : 1);
  size_t at = quotes.size();
  tidy += quotes;
  while (at < text.size() && !text.substr(at).starts_with(quotes)) {
    if (quotes[0] == '"' && text[at] == '\\')
      tidy += is_long || is_escape(text.substr(at)) ? text[at++] : '\\';
    tidy += text.substr(at++, 1);
  }
  if (at >= text.size()) return text.size();
  // A long string may end in one or two quotes of its own.
  const size_t end =
      is_long ? std::min(text.find_first_not_of(quotes[0], at), text.size()) : at + 1;
  tidy += text.substr(at, end - at);
  return end;
}

}  // namespace

std::string tidy_toml(std::string_view text) {
  std::string tidy;
  while (!text.empty()) {
    size_t taken = 1;
    if (text[0] == '"' || text[0] == '\'') {
      taken = copy_string(text, tidy);
    } else if (text[0] == '#') {
      taken = std::min(text.find_first_of("\r\n"), text.size());
    } else if (text.starts_with("\xC2\xA0") || text.starts_with("\r\n")) {
      tidy += text[0] == '\r' ? '\n' : ' ';
      taken = 2;
    } else {
      tidy += text[0] == '\r' ? '\n' : text[0];
    }
    text.remove_prefix(taken);
  }
  return tidy;
}

}  // namespace undula
