#include <algorithm>

#include "scene/file/entry.h"

namespace undula {
namespace {

/// What is no TOML value is text, so that a shell need not be given two sets of quotes.
Entry parse_value(std::string_view text) {
  try {
    const Entry document = parse_toml(concat("value = ", text), "");
    if (document.children.size() == 1) return document.children[0];
  } catch (const Error&) {
    if (text.starts_with('[') || text.starts_with('{')) throw;
  }
  return {.kind = Entry::Kind::Text, .text = std::string(text)};
}

void relabel(Entry& entry, const std::string& key, const Place& place) {
  entry.key = key;
  entry.place = place;
  for (Entry& child : entry.children)
    relabel(child, entry.kind == Entry::Kind::List ? key : child.key, place);
}

Entry& find_item(Entry& list, std::string_view step, const Place& place) {
  std::vector<std::string_view> names;
  for (Entry& item : list.children) {
    const Entry* const name = item.find("name");
    if (name != nullptr && name->text == step) return item;
    if (name != nullptr) names.push_back(name->text);
  }
  for (size_t index = 0; index < list.children.size(); ++index) {
    if (step == concat(index)) return list.children[index];
  }
  fail(place, "'", list.key, "' has no item '", step, "'", suggestion(step, names));
}

Entry& descend(Entry& parent, std::string_view step, const Place& place) {
  if (parent.kind == Entry::Kind::List) return find_item(parent, step, place);
  if (parent.kind == Entry::Kind::Text) {
    // A file's name alone is short for a table.
    parent.children = {{Entry::Kind::Text, "file", parent.place, 0, parent.text}};
    parent.kind = Entry::Kind::Table;
  }
  if (parent.kind != Entry::Kind::Table) fail(place, "'", parent.key, "' has no parts");
  const auto found = std::ranges::find(parent.children, step, &Entry::key);
  if (found != parent.children.end()) return *found;
  return parent.children.emplace_back(Entry{.key = std::string(step), .place = place});
}

}  // namespace

Entry& entry_at(Entry& document, std::string_view path, const Place& asked_at) {
  const std::string_view step = path.substr(0, path.find('.'));
  Entry& child = descend(document, step, asked_at);
  return step.size() == path.size() ? child
                                    : entry_at(child, path.substr(step.size() + 1), asked_at);
}

void apply_override(Entry& document, std::string_view assignment) {
  const Place place = {concat("--set ", assignment)};
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) fail(place, "expected PATH=VALUE, such as camera.fov=40");
  Entry& entry = entry_at(document, assignment.substr(0, equals), place);
  const std::string key = entry.key;
  try {
    entry = parse_value(assignment.substr(equals + 1));
  } catch (const Error& error) {
    fail(place, error.diagnostic().message);
  }
  relabel(entry, key, place);
}

}  // namespace undula
