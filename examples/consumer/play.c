// Usage: play BAKED_SCENE OUT.ppm
#include <stdio.h>
#include <undula/embedded.h>

static uint64_t scene[1 << 17];
static uint64_t arena[1 << 17];
static uint8_t band_pixels[1 << 16];

static void write_band(void* file, const UndulaBand* band) {
  for (size_t at = 0; at < band->size; at += 4) fwrite((uint8_t*)band->pixels + at, 1, 3, file);
}

int main(int count, char** arguments) {
  FILE* const input = count == 3 ? fopen(arguments[1], "rb") : NULL;
  FILE* const output = input != NULL ? fopen(arguments[2], "wb") : NULL;
  if (output == NULL) return 2;

  const UndulaConfig config = {.scene = scene,
                               .scene_size = fread(scene, 1, sizeof scene, input),
                               .arena = arena,
                               .arena_size = sizeof arena,
                               .band_height = 16,
                               .buffers = {band_pixels},
                               .buffer_size = sizeof band_pixels,
                               .show = write_band,
                               .context = output};
  UndulaPlayer* player = NULL;
  UndulaInfo info;
  UndulaStatus status = undula_open(&config, &player, &info);
  if (status == UNDULA_OK) {
    fprintf(output, "P6 %d %d 255\n", info.width, info.height);
    status = undula_draw(player, 0);
  }
  if (status != UNDULA_OK) fprintf(stderr, "%s\n", undula_status_text(status));
  return status == UNDULA_OK && fclose(output) == 0 ? 0 : 1;
}
