#include "scene/build/nodes.h"

#include "assets/vectors.h"
#include "scene/build/value_writer.h"
#include "support/error.h"

namespace undula {

std::string path_of(std::string_view list, const std::string& name, size_t index) {
  return concat(list, ".", name.empty() ? concat(index) : name);
}

uint32_t add_node(BuiltScene& scene, const std::string& path, const Transform& transform,
                  const Place& place) {
  Node node = {.values = add_block(scene, to_core(transform.matrix.value_or(Mat4())))};
  if (!transform.parent.empty()) {
    const std::string parent_path = "object." + transform.parent;
    const auto parent = scene.named_nodes.find(parent_path);
    if (parent == scene.named_nodes.end())
      fail(place, "there is no object '", transform.parent, "' to be this one's parent");
    node.parent = parent->second;
  }
  if (transform.matrix) {
    node.kind = Node::Kind::Matrix;
  } else {
    if (transform.look_at) node.kind = Node::Kind::LookAt;
    write_value(scene, path + ".position", node.values, offsetof(TransformValues, position),
                transform.position);
    write_value(scene, path + (transform.look_at ? ".look_at" : ".rotation"), node.values,
                offsetof(TransformValues, rotation),
                transform.look_at.value_or(transform.rotation));
    write_value(scene, path + ".scale", node.values, offsetof(TransformValues, scale),
                transform.scale);
  }
  const auto [entry, is_new] = scene.named_nodes.try_emplace(path, push(scene.nodes, node));
  if (!is_new) fail(place, "there is already a '", path, "'; give this one another name");
  return entry->second;
}

std::vector<uint32_t> add_object_nodes(BuiltScene& scene,
                                       std::span<const ObjectDescription> objects) {
  std::map<std::string_view, size_t> by_name;
  for (size_t index = 0; index < objects.size(); ++index) {
    if (!objects[index].name.empty()) by_name.emplace(objects[index].name, index);
  }
  std::vector<uint32_t> nodes(objects.size(), no_index);
  for (size_t index = 0; index < objects.size(); ++index) {
    std::vector<size_t> ancestry;
    for (size_t at = index; nodes[at] == no_index;) {
      ancestry.push_back(at);
      if (ancestry.size() > objects.size())
        fail(objects[at].place, "'", objects[at].name, "' is its own ancestor");
      const auto parent = by_name.find(objects[at].transform.parent);
      if (parent == by_name.end()) break;
      at = parent->second;
    }
    for (auto at = ancestry.rbegin(); at != ancestry.rend(); ++at) {
      const ObjectDescription& object = objects[*at];
      nodes[*at] =
          add_node(scene, path_of("object", object.name, *at), object.transform, object.place);
    }
  }
  return nodes;
}

}  // namespace undula
