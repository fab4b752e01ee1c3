#include "support/images.h"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_PNM
#define STBI_ONLY_JPEG
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

#include <fstream>

#include "core/text.h"

namespace raykiln {

std::ostream& operator<<(std::ostream& stream, Vec3 vector) {
  return stream << "(" << vector.x << ", " << vector.y << ", " << vector.z << ")";
}

}  // namespace raykiln

namespace raykiln::test {
namespace {

double largest_magnitude(Color color) { return is_finite(color) ? max_component(abs(color)) : infinity; }

Image block_means(const Image& image, uint32_t columns, uint32_t rows) {
  if (columns == 0 || rows == 0 || image.width % columns != 0 || image.height % rows != 0)
    throw std::runtime_error(concat(image.width, "x", image.height, " is not ", columns, "x", rows, " whole blocks"));
  const uint32_t width = image.width / columns, height = image.height / rows;
  Image blocks(columns, rows);
  for (uint32_t i = 0; i < columns * rows; i++)
    blocks.set_color(i, mean_color(image, {i % columns * width, i / columns * height, width, height}));
  return blocks;
}

}  // namespace

Image read_pfm(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string magic;
  uint32_t width = 0, height = 0;
  double byte_order = 0;
  (file >> magic >> width >> height >> byte_order).ignore();
  Image image(width, height);
  for (size_t y = height; y-- > 0;)
    file.read(reinterpret_cast<char*>(&image.values[y * width * 3]), std::streamsize(sizeof(float) * width * 3));
  if (!file || magic != "PF" || byte_order >= 0)
    throw std::runtime_error(path.string() + " is not a whole little-endian colour PFM");
  return image;
}

Image decode_bytes(std::string_view file) {
  int width = 0, height = 0, channels = 0;
  stbi_uc* bytes = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), int(file.size()), &width,
                                         &height, &channels, 0);
  if (bytes == nullptr) throw std::runtime_error(concat("not an image: ", stbi_failure_reason()));
  Image image(width, height, channels);
  std::copy_n(bytes, image.values.size(), image.values.begin());
  stbi_image_free(bytes);
  return image;
}

Color mean_color(const Image& image) { return mean_color(image, {0, 0, image.width, image.height}); }

Color mean_color(const Image& image, Region region) {
  Color sum;
  for (uint32_t y = 0; y < region.height; y++)
    for (uint32_t x = 0; x < region.width; x++) sum += image.color(region.left + x, region.top + y);
  return sum / (double(region.width) * region.height);
}

double largest_difference(const Image& image, Color color) {
  double largest = 0;
  for (size_t i = 0; i < image.pixel_count(); i++)
    largest = std::max(largest, largest_magnitude(image.color(i) - color));
  return largest;
}

double largest_difference(const Image& image, const Image& other) {
  if (image.width != other.width || image.height != other.height) return infinity;
  double largest = 0;
  for (size_t i = 0; i < image.pixel_count(); i++)
    largest = std::max(largest, largest_magnitude(image.color(i) - other.color(i)));
  return largest;
}

double relative_error(Color color, Color wanted) {
  Color error;
  for (int c = 0; c < 3; c++) error[c] = color[c] == wanted[c] ? 0 : color[c] / wanted[c] - 1;
  return largest_magnitude(error);
}

std::ostream& operator<<(std::ostream& stream, BlockComparison comparison) {
  return stream << "mean off by " << 100 * comparison.mean_error << " %; worst block at " << comparison.worst_block
                << " of its limit";
}

BlockComparison compare_blocks(const Image& image, const Image& reference) {
  constexpr uint32_t block_side = 4;
  constexpr double block_limit = 0.06, dark_floor = 0.005;
  const uint32_t columns = reference.width / block_side, rows = reference.height / block_side;
  const Image got = block_means(image, columns, rows), wanted = block_means(reference, columns, rows);
  const double floor = dark_floor * mean(mean_color(wanted));
  BlockComparison comparison{relative_error(mean_color(got), mean_color(wanted)), 0};
  for (size_t i = 0; i < got.values.size(); i++)
    comparison.worst_block = std::max(
        comparison.worst_block, std::abs(got.values[i] - wanted.values[i]) / (block_limit * wanted.values[i] + floor));
  return comparison;
}

double relative_difference(const Image& a, const Image& b) {
  if (a.width != b.width || a.values.size() != b.values.size()) throw std::runtime_error("the pictures differ in size");
  double difference = 0, total = 0;
  for (size_t i = 0; i < a.values.size(); i++) difference += std::abs(a.values[i] - b.values[i]), total += b.values[i];
  return difference / total;
}

}  // namespace raykiln::test
