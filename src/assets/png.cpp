#include "assets/png.h"

#include <libdeflate.h>

#include <memory>

#include "assets/picture.h"
#include "support/error.h"

namespace undula {
namespace {

// Each byte less the one above it. On rendered pictures that compresses about as well as choosing
// a filter for every row, at a fraction of the time.
template <size_t channels>
std::vector<uint8_t> filter_rows(const Image& image) {
  constexpr uint8_t up_filter = 2;
  const size_t width = image.width;
  const std::vector<uint8_t> zeros(4 * width);
  std::vector<uint8_t> filtered((1 + channels * width) * image.height);
  uint8_t* __restrict out = filtered.data();
  const uint8_t* above = zeros.data();
  for (size_t y = 0; y < static_cast<size_t>(image.height); ++y) {
    const uint8_t* const row = &image.pixels[4 * width * y];
    *out++ = up_filter;
    for (size_t at = 0; at < 4 * width; at += 4) {
      for (size_t channel = 0; channel < channels; ++channel)
        *out++ = row[at + channel] - above[at + channel];
    }
    above = row;
  }
  return filtered;
}

bool is_opaque(const Image& image) {
  uint8_t common = 255;
  for (size_t at = 3; at < image.pixels.size(); at += 4) common &= image.pixels[at];
  return common == 255;
}

}  // namespace

std::vector<PngChunk> png_chunks(std::string_view file) {
  constexpr size_t signature_size = 8;
  constexpr size_t frame_size = 12;  // Length, type and checksum.
  std::vector<PngChunk> chunks;
  for (size_t at = signature_size; at + frame_size <= file.size();) {
    size_t size = 0;
    for (const char byte : file.substr(at, 4)) size = size << 8 | static_cast<uint8_t>(byte);
    if (size > file.size() - at - frame_size) break;
    chunks.push_back({file.substr(at + 4, 4), file.substr(at + 8, size)});
    at += frame_size + size;
  }
  return chunks;
}

std::string big_endian(uint32_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

std::string png_chunk(std::string_view type, std::string_view data) {
  const std::string body = concat(type, data);
  return concat(big_endian(static_cast<uint32_t>(data.size())), body,
                big_endian(libdeflate_crc32(0, body.data(), body.size())));
}

std::string png_start(int width, int height, PngChannels channels) {
  const std::string format = {8, channels == PngChannels::Rgb ? '\2' : '\6', 0, 0, 0};
  return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", big_endian(width) + big_endian(height) + format);
}

std::string png_pixels(const Image& image, PngChannels channels, PngEffort effort) {
  require_valid(image, {});
  const auto rows = channels == PngChannels::Rgb ? filter_rows<3>(image) : filter_rows<4>(image);
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(effort == PngEffort::Fast ? 1 : 9), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string compressed(libdeflate_zlib_compress_bound(compressor.get(), rows.size()), '\0');
  compressed.resize(libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(),
                                             compressed.data(), compressed.size()));
  return compressed;
}

std::string encode_png(const Image& image, std::string_view chunks, PngEffort effort) {
  const PngChannels channels = is_opaque(image) ? PngChannels::Rgb : PngChannels::Rgba;
  return concat(png_start(image.width, image.height, channels), chunks,
                png_chunk("IDAT", png_pixels(image, channels, effort)), png_chunk("IEND", ""));
}

}  // namespace undula
