#pragma once

#include <string>
#include <string_view>

namespace undula {

/// Makes valid TOML of what people type: comments in any encoding, no-break spaces, lone carriage
/// returns, and Windows paths in double quotes, where "maps\new.png" holds no line break. Lines
/// keep their numbers.
std::string tidy_toml(std::string_view text);

}  // namespace undula
