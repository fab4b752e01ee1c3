#include "formats/pbrt/baker.h"

#include "core/reduce.h"
#include "core/threads.h"
#include "formats/file_limits.h"
#include "formats/pbrt/colors.h"

namespace raykiln::pbrt {
namespace {

bool lie_alike(const Field& a, const Field& b) {
  return a.projection == b.projection && a.use.uv_transform == b.use.uv_transform && a.use.wrap_u == b.use.wrap_u &&
         a.use.nearest == b.use.nearest;
}

// Eight bits of sRGB between `low` and `high`, as its sources most likely were.
Texture encoded(const Image& image, double low, double high) {
  Texture texture{image.width, image.height, std::vector<uint8_t>(4 * image.pixel_count(), 255)};
  parallel_for(image.values.size(), bulk_grain, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++)
      texture.rgba[i / 3 * 4 + i % 3] =
          uint8_t(std::lround(255 * linear_to_srgb((image.values[i] - low) / (high - low))));
  });
  return texture;
}

}  // namespace

std::optional<Field> Baker::bake(const std::array<Field, 3>& fields, const Formula& formula) {
  Field result = *std::ranges::find_if(fields, &Field::varies);
  std::array<std::optional<Texels>, 3> sources;
  uint32_t width = 0, height = 0;
  for (size_t i = 0; i < fields.size(); i++) {
    if (!fields[i].varies()) continue;
    if (!lie_alike(fields[i], result)) return std::nullopt;
    const Texture& source = *sources[i].emplace(images_.texels(fields[i].use)).image;
    width = std::max(width, source.width), height = std::max(height, source.height);
  }
  if (baked_texels_ + uint64_t(width) * height > file_limits::texture_texels) return std::nullopt;
  baked_texels_ += uint64_t(width) * height;

  Image image(width, height);
  parallel_for(image.pixel_count(), bulk_grain, [&](size_t begin, size_t end) {
    for (size_t pixel = begin; pixel < end; pixel++) {
      const size_t x = pixel % width, y = pixel / width;
      const auto value = [&](size_t i) {
        if (!sources[i]) return fields[i].use.high;
        const Texture& source = *sources[i]->image;
        return fields[i].at(sources[i]->at(uint32_t(x * source.width / width), uint32_t(y * source.height / height)));
      };
      const Color color = formula(value(0), value(1), value(2));
      image.set_color(pixel, min(max(color, Color::all(-largest_number)), Color::all(largest_number)));
    }
  });
  const auto [low, high] = std::ranges::minmax(image.values);
  if (low == high) return Field::of(low);
  result.use.texture = images_.add(encoded(image, low, high));
  result.use.is_srgb = true;
  result.use.channel = Channel::own;
  result.use.low = Color::all(low);
  result.use.high = Color::all(high);
  return result;
}

Field Baker::at_most_one(const Field& field) {
  constexpr double unnoticed = 1.01;
  if (!field.varies() || field.greatest() <= unnoticed) return field;
  const TexelSummary& texels = images_.summary(field.use);
  if (max_component(max(field.at(texels.least), field.at(texels.greatest))) <= unnoticed) return field;
  return bake({field}, [](Color color, Color, Color) { return as_fraction(color); }).value_or(field);
}

}  // namespace raykiln::pbrt
