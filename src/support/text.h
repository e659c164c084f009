#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace undula {

/// The shortest text that reads back as the same number.
std::string number_text(float number);
std::string number_text(double number);

/// Joins strings and numbers.
std::string concat(const auto&... parts) {
  std::string text;
  const auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_floating_point_v<Part>) {
      text += number_text(part);
    } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

/// The whole text as a decimal number, in any locale.
std::optional<double> parse_number(std::string_view text);

// These change ASCII letters only.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
bool same_letters(std::string_view a, std::string_view b);

constexpr bool is_utf8_continuation(char byte) { return (byte & 0xC0) == 0x80; }

/// "; did you mean 'name'?" for the nearest of the names, or nothing if none is near.
std::string suggestion(std::string_view wrong, const std::vector<std::string_view>& names);

/// "a, b or c"
std::string alternatives(const std::vector<std::string_view>& names);

template <class Map>
std::vector<std::string_view> keys_of(const Map& map) {
  std::vector<std::string_view> keys;
  keys.reserve(std::size(map));
  for (const auto& [key, value] : map) keys.emplace_back(key);
  return keys;
}

}  // namespace undula
