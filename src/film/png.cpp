#include "film/png.h"

#include <zlib.h>

#include <new>
#include <span>

#include "core/integers.h"
#include "core/text.h"
#include "core/threads.h"

namespace raykiln {
namespace {

using Bytes = std::span<const uint8_t>;

std::string big_endian(uint64_t value) { return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)}; }

std::string chunk(const char* type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

// What follows the header. gAMA is for viewers that do not know the sRGB chunk. No version is written, so that
// every release gives the same bytes.
std::string notes() {
  constexpr char perceptual_intent = 0;
  constexpr uint32_t srgb_gamma = 45455;
  return chunk("sRGB", {perceptual_intent}) + chunk("gAMA", big_endian(srgb_gamma)) +
         chunk("tEXt", std::string("Software") + '\0' + "raykiln");
}

// Writes the filter's number, and then each byte less the mean of the one to its left and the one above. That predicts
// a render's noise better than the other filters do, and is cheap.
void filter_row(Bytes row, Bytes above, size_t pixel_size, uint8_t* out) {
  constexpr uint8_t average_filter = 3;
  *out++ = average_filter;
  for (size_t i = 0; i < pixel_size; i++) out[i] = uint8_t(row[i] - above[i] / 2);
  for (size_t i = pixel_size; i < row.size(); i++) out[i] = uint8_t(row[i] - (row[i - pixel_size] + above[i]) / 2);
}

// Deflate blocks that end on a whole byte, so that the next strip's can follow. Looking for nothing but runs is several
// times as fast as the full search, which finds little more in a render.
std::string deflate_strip(Bytes strip, bool is_last) {
  constexpr int without_header = -MAX_WBITS, bytes_of_flush = 16;
  std::string packed(compressBound(strip.size()) + bytes_of_flush, '\0');
  z_stream stream{.next_in = const_cast<Bytef*>(strip.data()),
                  .avail_in = uInt(strip.size()),
                  .next_out = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_out = uInt(packed.size())};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, without_header, 8, Z_RLE) != Z_OK) throw std::bad_alloc();
  deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

struct Strip {
  std::string chunk;
  uLong checksum = 0;  // of the filtered bytes
  size_t size = 0;
};

}  // namespace

std::string encode_png(const std::vector<uint8_t>& bytes, uint32_t width, uint32_t height, uint32_t channels) {
  const size_t pixel_size = bytes.size() / width / height, row_size = width * pixel_size,
               strip_rows = divide_up(size_t(1) << 17, row_size);
  const std::vector<uint8_t> zeros(row_size);
  const auto row = [&](size_t y) { return Bytes(&bytes[y * row_size], row_size); };
  std::vector<Strip> strips(divide_up(height, strip_rows));
  parallel_for(height, strip_rows, [&](size_t begin, size_t end) {
    std::vector<uint8_t> filtered((end - begin) * (row_size + 1));
    for (size_t y = begin; y < end; y++)
      filter_row(row(y), y > 0 ? row(y - 1) : zeros, pixel_size, &filtered[(y - begin) * (row_size + 1)]);
    const char* zlib_header = begin == 0 ? "\x78\x01" : "";
    strips[begin / strip_rows] = {chunk("IDAT", zlib_header + deflate_strip(filtered, end == height)),
                                  adler32_z(1, filtered.data(), filtered.size()), filtered.size()};
  });

  constexpr char grey = 0, rgb = 2, rgba = 6;
  const std::string layout = {char(8 * pixel_size / channels),
                              channels == 4   ? rgba
                              : channels == 3 ? rgb
                                              : grey,
                              0, 0, 0};
  std::string file = concat(png_signature, chunk("IHDR", big_endian(width) + big_endian(height) + layout), notes());
  uLong checksum = 1;
  for (const Strip& strip : strips) {
    file += strip.chunk;
    checksum = adler32_combine(checksum, strip.checksum, z_off_t(strip.size));
  }
  file += chunk("IDAT", big_endian(checksum)) + chunk("IEND", {});
  return file;
}

bool is_our_png(std::string_view file) {
  constexpr size_t header_end = 33;
  return file.starts_with(png_signature) && file.size() > header_end && file.substr(header_end).starts_with(notes());
}

bool is_whole_png(std::string_view file, uint32_t width, uint32_t height) {
  constexpr uint32_t header_size = 13;
  return file.starts_with(
             concat(png_signature, big_endian(header_size), "IHDR", big_endian(width), big_endian(height))) &&
         file.ends_with(chunk("IEND", {}));
}

}  // namespace raykiln
