// MRC and CCP4 maps. Words of the header are numbered from 1, as in their specifications.
#include <cstring>
#include <gemmi/ccp4.hpp>

#include "formats/volumes/dense_file.h"
#include "formats/volumes/readers.h"
#include "scene/up_axis.h"

namespace raykiln {
namespace {

constexpr size_t mrc_header_bytes = 1024;
using MapHeader = gemmi::Ccp4Base;

bool has_map_stamp(std::string_view header) { return header.size() >= 212 && header.substr(208, 3) == "MAP"; }

// Many writers leave the machine stamp out or get it wrong, so the number of the first axis tells the byte order.
MapHeader map_header(const std::string& bytes) {
  MapHeader header;
  header.ccp4_header.resize(mrc_header_bytes / 4);
  std::memcpy(header.ccp4_header.data(), bytes.data(), mrc_header_bytes);
  const int32_t axis = header.header_i32(17);
  header.same_byte_order = axis != 0 ? axis > 0 && axis <= 3 : (bytes[212] != 0x11) == gemmi::is_little_endian();
  return header;
}

// The standard's bytes have a sign. Those of older programs have none, which IMOD's flags or the greatest value show.
bool has_unsigned_bytes(const MapHeader& header) {
  constexpr int32_t imod_stamp = 1146047817;
  return header.header_i32(39) == imod_stamp ? (header.header_i32(40) & 1) == 0 : header.header_float(21) > 127;
}

SampleType map_sample_type(const std::string& name, const MapHeader& header) {
  switch (const int32_t mode = header.header_i32(4)) {
    case 0: return has_unsigned_bytes(header) ? SampleType::uint8 : SampleType::int8;
    case 1: return SampleType::int16;
    case 2: return SampleType::float32;
    case 6: return SampleType::uint16;
    case 12: return SampleType::float16;
    default: throw input_error(name, ": its mode is ", mode, ", and only maps of modes 0, 1, 2, 6 and 12 are read");
  }
}

// The axes of the cell along which columns, rows and sections run.
std::array<int, 3> map_axes(const std::string& name, const MapHeader& header) {
  constexpr std::array usual{0, 1, 2}, numbers{1, 2, 3};
  const std::array<int, 3> axes = header.header_3i32(17);
  if (axes == std::array{0, 0, 0}) return usual;
  if (!std::ranges::is_permutation(axes, numbers))
    throw input_error(name, ": its order of axes is ", axes[0], ", ", axes[1], ", ", axes[2],
                      ", and must be 1, 2 and 3 in some order");
  return {axes[0] - 1, axes[1] - 1, axes[2] - 1};
}

// Where the header gives no cell, samples are one unit apart.
Transform map_from_cells(const std::string& name, const MapHeader& header, Cell size, bool may_have_origin) {
  const std::array<int, 3> axes = map_axes(name, header);
  Vec3 spacing, angles;
  for (int i = 0; i < 3; i++) {
    const int axis = axes[i], intervals = header.header_i32(8 + axis);
    const double side = header.header_float(11 + axis), angle = header.header_float(14 + axis);
    spacing[axis] = side == 0 ? 1 : side / (intervals > 0 ? intervals : size[i]);
    angles[axis] = angle == 0 ? 90 : angle;
    if (!(spacing[axis] > 0 && angles[axis] > 0 && angles[axis] < 180))
      throw input_error(name, ": its cell has a side of ", side, " and an angle of ", angle, " degrees");
  }
  const gemmi::Mat33 cell = gemmi::UnitCell(1, 1, 1, angles.x, angles.y, angles.z).orth.mat;
  const auto step = [&](int axis) { return Vec3{cell[0][axis], cell[1][axis], cell[2][axis]} * spacing[axis]; };
  Transform from_cells{step(axes[0]), step(axes[1]), step(axes[2]), {}};

  // Microscopists place a map by its origin, and crystallographers by its first indices.
  const Vec3 origin{header.header_float(50), header.header_float(51), header.header_float(52)};
  const Cell start{header.header_i32(5), header.header_i32(6), header.header_i32(7)};
  const bool has_origin = may_have_origin && is_finite(origin) && origin != Vec3{};
  from_cells.origin = has_origin ? origin : from_cells.vector(start.as<double>());
  return from_cells;
}

// Space groups from 401 on mark a stack of volumes.
int32_t sections_of_frame(const MapHeader& header) {
  const int32_t sections = header.header_i32(3), intervals = header.header_i32(10), group = header.header_i32(23);
  return group > 400 && group <= 630 && intervals > 0 && sections % intervals == 0 ? intervals : sections;
}

}  // namespace

bool looks_like_mrc(const FileHead& head) {
  return has_map_stamp(head.bytes) && head.bytes.find('\0') < 16;  // the words of a text have no zeros
}

std::unique_ptr<VolumeFile> open_mrc(const std::filesystem::path& path, const ReadContext& /*context*/) {
  const std::string name = path.string(), bytes = header_bytes(path, mrc_header_bytes);
  if (bytes.size() < mrc_header_bytes) throw input_error(name, ": it is cut off within the header of an MRC map");
  const MapHeader header = map_header(bytes);

  const bool is_little = header.same_byte_order == gemmi::is_little_endian();
  const SampleType type = map_sample_type(name, header);
  const Cell size = checked_grid_size(name, header.header_i32(1), header.header_i32(2), sections_of_frame(header));
  DenseSeries series{{.name = "density", .file = path, .size = size}, GridSubject::map};
  series.grid.from_cells = map_from_cells(name, header, size, has_map_stamp(bytes));
  series.layout = {type, is_little ? std::endian::little : std::endian::big, packed_steps(size)};
  series.frames = checked_frame_count(name, header.header_i32(3) / size.z);
  series.frame_step = sample_count(size);
  const int32_t extension = header.header_i32(24);
  if (extension < 0) throw input_error(name, ": its extended header has a negative length");
  const uint64_t start = mrc_header_bytes + extension;
  series.bytes = file_bytes(path, start + series_bytes(series, sample_count(size))).from(start);
  return dense_file(std::move(series));
}

}  // namespace raykiln
