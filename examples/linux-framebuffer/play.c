// Usage: play BAKED_FILE FRAMEBUFFER [SECONDS]
// Plays a baked scene in the middle of a Linux framebuffer such as /dev/fb0, without end by
// default.
#include <err.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "undula/embedded.h"

enum { band_rows = 64, spare_arena = 1 << 20, ticks_per_second = 1000000, frames_per_second = 60 };

/// Time starts again after this, so that it stays fine.
static const uint64_t period = (uint64_t)3600 * ticks_per_second;

typedef struct Screen {
  uint8_t* corner;  ///< The top left pixel to draw.
  size_t stride, pixel_size;
  int32_t width, height;
  uint32_t format;
} Screen;

static uint32_t format_of(const struct fb_var_screeninfo* mode) {
  if (mode->bits_per_pixel == 32 && mode->red.offset == 0) return UNDULA_RGBA8;
  if (mode->bits_per_pixel == 32 && mode->red.offset == 16) return UNDULA_BGRA8;
  if (mode->bits_per_pixel == 16 && mode->red.offset == 11) return UNDULA_RGB565;
  errx(2, "the framebuffer's pixels are not RGBA8, BGRA8 or RGB565");
}

static Screen open_screen(const char* path) {
  struct fb_var_screeninfo mode;
  struct fb_fix_screeninfo memory;
  const int file = open(path, O_RDWR);
  if (file < 0 || ioctl(file, FBIOGET_VSCREENINFO, &mode) != 0 ||
      ioctl(file, FBIOGET_FSCREENINFO, &memory) != 0)
    err(2, "%s", path);
  uint8_t* const pixels = mmap(NULL, memory.smem_len, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (pixels == MAP_FAILED) err(2, "%s", path);
  const size_t stride = memory.line_length, pixel_size = mode.bits_per_pixel / 8;
  return (Screen){pixels + mode.yoffset * stride + mode.xoffset * pixel_size,
                  stride,
                  pixel_size,
                  (int32_t)mode.xres,
                  (int32_t)mode.yres,
                  format_of(&mode)};
}

static void show(void* context, const UndulaBand* band) {
  const Screen* const screen = context;
  const size_t row_size = band->size / band->height;
  for (int32_t row = 0; row < band->height; ++row) {
    memcpy(screen->corner + (band->y + row) * screen->stride + band->x * screen->pixel_size,
           (const uint8_t*)band->pixels + row * row_size, row_size);
  }
}

static const void* map_scene(const char* path, size_t* size) {
  struct stat status;
  const int file = open(path, O_RDONLY);
  if (file < 0 || fstat(file, &status) != 0) err(2, "%s", path);
  *size = status.st_size;
  const void* const bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, file, 0);
  if (bytes == MAP_FAILED) err(2, "%s", path);
  return bytes;
}

static uint64_t ticks(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * ticks_per_second + now.tv_nsec / 1000;
}

static void require(UndulaStatus status) {
  if (status != UNDULA_OK) errx(2, "%s", undula_status_text(status));
}

int main(int count, char** arguments) {
  unsigned seconds = 0;
  if (count < 3 || count > 4 || (count == 4 && sscanf(arguments[3], "%u", &seconds) != 1))
    errx(2, "usage: play BAKED_FILE FRAMEBUFFER [SECONDS]");
  Screen screen = open_screen(arguments[2]);
  UndulaConfig config = {.format = screen.format,
                         .dither = true,
                         .band_height = band_rows,
                         .show = show,
                         .context = &screen};
  config.scene = map_scene(arguments[1], &config.scene_size);

  // The first call, with no arena, gives the sizes.
  UndulaPlayer* player;
  UndulaInfo info;
  if (undula_open(&config, &player, &info) == UNDULA_BAD_SCENE)
    errx(2, "%s is refused: %s", arguments[1], info.problem);
  if (info.width > screen.width || info.height > screen.height)
    errx(2, "the scene is too large; bake it with --size %dx%d", screen.width, screen.height);
  screen.corner += (screen.height - info.height) / 2 * screen.stride +
                   (screen.width - info.width) / 2 * screen.pixel_size;
  config.arena_size = info.least_arena + spare_arena;
  config.arena = malloc(config.arena_size);
  config.buffer_size = info.band_size;
  config.buffers[0] = malloc(config.buffer_size);
  require(undula_open(&config, &player, NULL));

  const uint64_t start = ticks(), frame_ticks = ticks_per_second / frames_per_second;
  uint64_t elapsed = 0;
  do {
    require(undula_draw(player, info.time + undula_seconds(elapsed, ticks_per_second, period)));
    const uint64_t spent = ticks() - start - elapsed;
    if (spent < frame_ticks) usleep(frame_ticks - spent);
    elapsed = ticks() - start;
  } while (count == 3 || elapsed < (uint64_t)seconds * ticks_per_second);
  free(config.buffers[0]);
  free(config.arena);
  return 0;
}
