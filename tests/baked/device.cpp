#include "tests/baked/device.h"

#include <algorithm>
#include <stdexcept>

#include "tests/harness/program.h"
#include "undula/bake.h"

namespace undula::test {

std::filesystem::path everything_file() { return source_folder() / "tests/baked/everything.toml"; }

std::string baked_bytes(const SceneDescription& description, int cluster_vertices) {
  return bake(description, {cluster_vertices}).value().bytes;
}

Device::Device(std::string baked_file, const UndulaConfig& wanted)
    : file(std::move(baked_file)), config(wanted) {
  config.context = this;
  config.show = [](void* context, const UndulaBand* band) {
    Device& device = *static_cast<Device*>(context);
    const size_t row_size = band->size / band->height, pixel_size = row_size / band->width;
    for (int row = 0; row < band->height; ++row) {
      std::copy_n(static_cast<uint8_t*>(band->pixels) + row * row_size, row_size,
                  &device.display.at(((band->y + row) * device.info.width + band->x) * pixel_size));
    }
    device.shown.push_back(*band);
  };
  config.scene = file.data();
  config.scene_size = file.size();
  undula_open(&config, &player, &info);
}

UndulaStatus Device::open(ptrdiff_t spare) {
  arena_ = std::vector(1 + info.least_arena + spare, std::byte{0xCD});
  config.arena = arena_.data() + 1;
  config.arena_size = arena_.size() - 1;
  buffers_.fill(std::vector<uint8_t>(info.band_size));
  config.buffers[0] = buffers_[0].data();
  config.buffers[1] = buffers_[1].data();
  config.buffer_size = info.band_size;
  display.assign(size_t{config.format < UNDULA_RGB565 ? 4U : 2U} * info.width * info.height, 0);
  return undula_open(&config, &player, &info);
}

std::vector<uint8_t> Device::draw(float time) {
  const UndulaStatus status = undula_draw(player, time);
  if (status != UNDULA_OK) throw std::runtime_error(undula_status_text(status));
  return display;
}

}  // namespace undula::test
