#include "scene/file/entry.h"

#include <algorithm>

namespace undula {

const Entry* Entry::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Entry::key);
  return kind != Kind::Table || found == children.end() ? nullptr : &*found;
}

void Entry::expected(std::string_view what) const { fail(place, "'", key, "' must be ", what); }

const std::vector<Entry>& Entry::items() const {
  if (kind == Kind::Table) expected(concat("a list; for tables, write [[", key, "]]"));
  if (kind != Kind::List) expected("a list");
  return children;
}

const std::vector<Entry>& Entry::fields() const {
  if (kind != Kind::Table) expected("a table");
  return children;
}

void read(const Entry& entry, bool& value) {
  if (entry.kind != Entry::Kind::Boolean) entry.expected("true or false");
  value = entry.number != 0;
}

void read(const Entry& entry, int& value) {
  const bool fits = entry.kind == Entry::Kind::Number && entry.number > -2e9 && entry.number < 2e9;
  if (!fits || static_cast<int>(entry.number) != entry.number) entry.expected("a whole number");
  value = static_cast<int>(entry.number);
}

void read(const Entry& entry, float& value) {
  const bool fits =
      entry.kind == Entry::Kind::Number && entry.number > -3.4e38 && entry.number < 3.4e38;
  if (!fits) entry.expected("a finite number");
  value = static_cast<float>(entry.number);
}

void read(const Entry& entry, std::string& value) {
  if (entry.kind != Entry::Kind::Text) entry.expected("text, in quotes");
  value = entry.text;
}

void read(const Entry& entry, Vec2& value) {
  std::array<float, 2> numbers{};
  read(entry, numbers);
  value = {numbers[0], numbers[1]};
}

void read(const Entry& entry, Vec3& value) {
  std::array<float, 3> numbers{};
  read(entry, numbers);
  value = {numbers[0], numbers[1], numbers[2]};
}

size_t read_choice(const Entry& entry, const std::vector<std::string_view>& names) {
  const auto found = std::ranges::find(names, entry.text);
  if (found == names.end()) entry.expected(alternatives(names));
  return found - names.begin();
}

TableReader::TableReader(const Entry& table) : table_(table) { static_cast<void>(table.fields()); }

const Entry* TableReader::take(std::string_view key) {
  known_.push_back(key);
  return table_.find(key);
}

const Entry& TableReader::require(std::string_view key) {
  if (const Entry* entry = take(key)) return *entry;
  for (const Entry* other : rest()) {
    const std::string hint = suggestion(other->key, {key});
    if (!hint.empty()) fail(other->place, "unknown key '", other->key, "'", hint);
  }
  fail(table_.place, "'", table_.key, "' needs the key '", key, "'");
}

std::vector<const Entry*> TableReader::rest() const {
  std::vector<const Entry*> entries;
  for (const Entry& entry : table_.children) {
    if (std::ranges::count(known_, entry.key) == 0) entries.push_back(&entry);
  }
  return entries;
}

void TableReader::finish() const {
  for (const Entry* entry : rest()) {
    const std::string hint = suggestion(entry->key, known_);
    fail(entry->place, "unknown key '", entry->key, "'",
         hint.empty() ? "; here it can be " + alternatives(known_) : hint);
  }
}

}  // namespace undula
