// Linked into examples/linux-framebuffer, this makes any file a 41x31 BGRA screen, 192 bytes a row.
#include <linux/fb.h>

int __wrap_ioctl(int file, unsigned long request, void* answer) {
  (void)file;
  if (request == FBIOGET_VSCREENINFO) {
    *(struct fb_var_screeninfo*)answer =
        (struct fb_var_screeninfo){.xres = 41, .yres = 31, .bits_per_pixel = 32, .red.offset = 16};
  } else {
    *(struct fb_fix_screeninfo*)answer =
        (struct fb_fix_screeninfo){.smem_len = 31 * 192, .line_length = 192};
  }
  return 0;
}
