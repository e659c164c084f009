// Most large textures are PNGs of 8-bit RGB or RGBA, not interlaced. Those are read here, several
// times faster than by stb_image, and within the memory of the picture itself.
#include <bit>
#include <cstring>

#include "formats/pictures/codecs.h"
#include "formats/pictures/png.h"
#include "formats/pictures/zlib_stream.h"

namespace undula {
namespace {

/// A pixel's red, blue, green and alpha, with room for differences.
using Channels = int16_t __attribute__((vector_size(8)));

/// An RGB pixel's alpha is then the next one's red, which nothing uses.
Channels load_pixel(const uint8_t* from) {
  uint32_t rgba;
  std::memcpy(&rgba, from, sizeof rgba);
  // __builtin_convertvector would do, but GCC makes it a byte at a time.
  return std::bit_cast<Channels>((rgba & 0x00FF00FF) | uint64_t{rgba & 0xFF00FF00} << 24);
}

uint32_t packed(Channels channels) {
  const auto spread = std::bit_cast<uint64_t>(channels);
  return static_cast<uint32_t>(spread | spread >> 24);
}

/// Of the three neighbours, the one that is nearest to left + above - corner, with ties going to
/// left and then to above. Solved for the lower and the higher of those two, it needs no distances.
Channels paeth(Channels left, Channels above, Channels corner) {
  const Channels lower = left < above ? left : above;
  const Channels higher = left > above ? left : above;
  const Channels turn = 3 * corner - above - left;
  return turn > lower ? (higher > turn ? corner : lower) : higher;
}

/// A stored row is the number of a filter, then each pixel less what that filter predicts for it.
/// `above` and `row` are RGBA. False for a filter that does not exist.
template <size_t channels>
bool unfilter(const uint8_t* stored, const uint8_t* above_row, uint8_t* row, size_t width) {
  const auto add = [&](auto predict) {
    constexpr uint32_t missing_alpha = channels == 3 ? 0xFF000000 : 0;
    Channels left = {}, corner = {};
    for (size_t x = 0; x < width; ++x) {
      const Channels above = load_pixel(above_row + 4 * x);
      left = (load_pixel(stored + 1 + channels * x) + predict(left, above, corner)) & 255;
      corner = above;
      const uint32_t pixel = packed(left) | missing_alpha;
      std::memcpy(row + 4 * x, &pixel, sizeof pixel);
    }
    return true;
  };
  switch (stored[0]) {
    case 0: return add([](Channels, Channels, Channels) { return Channels{}; });
    case 1: return add([](Channels left, Channels, Channels) { return left; });
    case 2: return add([](Channels, Channels above, Channels) { return above; });
    case 3: return add([](Channels left, Channels above, Channels) { return (left + above) >> 1; });
    case 4:
      return add([](Channels left, Channels above, Channels corner) {
        return paeth(left, above, corner);
      });
    default: return false;
  }
}

}  // namespace

std::optional<Picture> decode_plain_png(const PictureFile& file) {
  using namespace std::string_view_literals;
  const std::vector<PngChunk> chunks = png_chunks(file.bytes);
  const auto has = [&](std::string_view type) {
    return std::ranges::count(chunks, type, &PngChunk::type) > 0;
  };
  if (chunks.empty() || chunks[0].type != "IHDR" || chunks[0].data.size() != 13)
    return std::nullopt;
  const PictureFile header = {chunks[0].data, file.name, file.asked_at};
  const size_t width = header.big_endian(0, 4), height = header.big_endian(4, 4);
  file.require_size(static_cast<int64_t>(width), static_cast<int64_t>(height));
  if (!has("IEND")) file.refuse_as_cut();

  // The bits of a sample, the kind of colour, and the methods of packing, filters and interlacing.
  const std::string_view format = header.part(8, 5);
  const size_t channels = format == "\x8\6\0\0\0"sv ? 4 : 3;
  if (channels == 3 && (format != "\x8\2\0\0\0"sv || has("tRNS"))) return std::nullopt;

  std::vector<uint8_t> stream;
  stream.reserve(file.bytes.size());
  for (const PngChunk& chunk : chunks) {
    if (chunk.type == "IDAT") stream.insert(stream.end(), chunk.data.begin(), chunk.data.end());
  }
  // The stored rows go at the end of the picture's memory. With a byte a row for the filters, no
  // pixel is then written over a byte that is still to be read.
  const size_t stored_size = 1 + channels * width;
  Picture picture(static_cast<int>(width), static_cast<int>(height), Precision::Byte, height + 1);
  uint8_t* stored = picture.at<uint8_t>(0, 0) + picture.bytes() + height - stored_size * height;
  const Inflated inflated = inflate_stream(stream, {stored, stored_size * height});
  if (inflated == Inflated::TooMuch) return std::nullopt;  // Some programs add bytes.
  if (inflated != Inflated::Exactly) file.refuse("its pixels are damaged");

  const std::vector<uint8_t> zeros(4 * width);
  for (int y = 0; y < picture.height(); ++y, stored += stored_size) {
    const uint8_t* const above = y > 0 ? picture.at<uint8_t>(0, y - 1) : zeros.data();
    const auto unfilter_row = channels == 3 ? unfilter<3> : unfilter<4>;
    if (!unfilter_row(stored, above, picture.at<uint8_t>(0, y), width))
      file.refuse("its pixels are damaged");
  }
  return picture;
}

}  // namespace undula
