// Mitsuba's .vol: a header of 48 bytes, and then samples at the centres of the cells of a box.
#include "formats/scalars.h"
#include "formats/volumes/dense_samples.h"
#include "formats/volumes/readers.h"

namespace raykiln {
namespace {

constexpr size_t vol_header_bytes = 48;

// Mitsuba 3 has only the first of these encodings.
DenseLayout vol_layout(const std::string& name, int32_t encoding) {
  switch (encoding) {
    case 1: return {SampleType::float32, std::endian::little};
    case 2: return {SampleType::float16, std::endian::little};
    case 3: return {.type = SampleType::uint8, .scale = 1. / 255};
    default: throw input_error(name, ": its encoding is ", encoding, ", and only 1, 2 and 3 are read");
  }
}

// Mitsuba 3 ignores the box unless it is told otherwise, so some writers leave it empty.
Box vol_bounds(const char* numbers) {
  const auto point = [&](size_t at) {
    return Vec3{load<float>(numbers + at), load<float>(numbers + at + 4), load<float>(numbers + at + 8)};
  };
  const Box box{point(0), point(12)};
  return is_finite(box.size()) && min_component(box.size()) > 0 ? box : Box{{}, Vec3::all(1)};
}

}  // namespace

bool looks_like_mitsuba_volume(const FileHead& head) { return head.bytes.starts_with("VOL\3"); }

VolumeFrame read_mitsuba_volume(const std::filesystem::path& path, const ReadContext& /*context*/) {
  const std::string name = path.string(), header = header_bytes(path, vol_header_bytes);
  if (!header.starts_with("VOL\3"))
    throw input_error(name, ": it does not begin as a Mitsuba volume of version 3 does");
  if (header.size() < vol_header_bytes) throw input_error(name, ": it is cut off within its header");
  const auto word = [&](size_t index) { return load<int32_t>(&header[4 * index]); };

  const Cell size = checked_grid_size(name, word(2), word(3), word(4));
  const int32_t channels = word(5);
  if (channels != 1 && channels != 3) throw input_error(name, ": it has ", channels, " channels, not 1 or 3");
  DenseLayout layout = vol_layout(name, word(1));
  layout.steps = packed_steps(size, channels);
  const StoredBytes bytes = file_bytes(path, vol_header_bytes + sample_count(size) * channels * size_of(layout.type));

  const Box box = vol_bounds(&header[24]);
  const Vec3 cell{box.size().x / size.x, box.size().y / size.y, box.size().z / size.z};
  return {.grids = {surveyed({.name = channels == 1 ? "density" : "color",
                              .file = path,
                              .size = size,
                              .channels = uint32_t(channels),
                              .from_cells = translation(box.lower + cell / 2.0) * scaling(cell),
                              .edge = GridEdge::clamped,
                              .samples = dense_samples(bytes.from(vol_header_bytes), layout)})}};
}

}  // namespace raykiln
