#include "scene/file/material_entry.h"

#include "scene/file/values.h"
#include "support/files.h"

namespace undula {

MaterialDescription read_material(const Entry& entry, const std::filesystem::path& folder,
                                  const LoadOptions& /*options*/) {
  TableReader table(entry);
  const Entry& shader = table.require("shader");
  MaterialDescription material = {.place = shader.place};
  read(shader, material.shader);
  if (extension_of(material.shader) == ".shader")
    material.shader = resolve_path(folder, material.shader).string();
  table.get("keywords", material.keywords);
  table.get("queue", material.queue);
  for (const Entry* property : table.rest())
    material.properties[property->key] = read_property(*property, folder);
  return material;
}

}  // namespace undula
