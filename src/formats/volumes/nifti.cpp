// NIfTI 1 and 2, and the Analyze files that they grew from. The library's own reading prints, and holds an image whole,
// so only its headers, their byte orders and its quaternions are used.
#include <nifti2_io.h>

#include <cstring>

#include "formats/input.h"
#include "formats/linked_file.h"
#include "formats/scalars.h"
#include "formats/volumes/dense_file.h"
#include "formats/volumes/readers.h"

namespace raykiln {
namespace {

// A header begins with its size.
template <class Header>
std::optional<std::endian> nifti_byte_order(std::string_view bytes) {
  for (const std::endian order : {std::endian::little, std::endian::big})
    if (bytes.size() >= sizeof(Header) && load<int32_t>(bytes.data(), order) == sizeof(Header)) return order;
  return std::nullopt;
}

// The other file of a pair, with this extension.
std::filesystem::path nifti_partner(const std::filesystem::path& path, const char* extension,
                                    const ReadContext& context) {
  std::filesystem::path name = extension_of(path) == ".gz" ? path.stem() : path.filename();
  const Link link = LinkFinder(path, context).find(path, name.replace_extension(extension).string());
  if (!link.file) throw input_error(path.string(), ": the other file of its pair, ", name.string(), ", ", link.fault);
  return *link.file;
}

SampleType nifti_sample_type(const std::string& name, int datatype) {
  switch (datatype) {
    case NIFTI_TYPE_INT8: return SampleType::int8;
    case NIFTI_TYPE_RGB24:
    case NIFTI_TYPE_RGBA32:
    case NIFTI_TYPE_UINT8: return SampleType::uint8;
    case NIFTI_TYPE_INT16: return SampleType::int16;
    case NIFTI_TYPE_UINT16: return SampleType::uint16;
    case NIFTI_TYPE_INT32: return SampleType::int32;
    case NIFTI_TYPE_UINT32: return SampleType::uint32;
    case NIFTI_TYPE_INT64: return SampleType::int64;
    case NIFTI_TYPE_UINT64: return SampleType::uint64;
    case NIFTI_TYPE_FLOAT32: return SampleType::float32;
    case NIFTI_TYPE_FLOAT64: return SampleType::float64;
    default:
      throw input_error(name, ": its type of sample, ", datatype, " (", nifti_datatype_string(datatype),
                        "), is not read; only real numbers of 8 to 64 bits and RGB are");
  }
}

template <class Row>
Transform from_three_rows(const Row& x, const Row& y, const Row& z) {
  return {{x[0], y[0], z[0]}, {x[1], y[1], z[1]}, {x[2], y[2], z[2]}, {x[3], y[3], z[3]}};
}

// In millimetres. Analyze has other things where NIfTI has its codes and units.
template <class Header>
Transform nifti_from_cells(const Header& h, bool is_analyze) {
  const auto side = [&](int axis) { return std::isnormal(h.pixdim[axis]) ? std::abs(double(h.pixdim[axis])) : 1; };
  Transform from_cells = scaling({side(1), side(2), side(3)});
  if (is_analyze) return from_cells;
  if (const Transform s = from_three_rows(h.srow_x, h.srow_y, h.srow_z); h.sform_code > 0 && s.determinant() != 0) {
    from_cells = s;
  } else if (h.qform_code > 0) {
    const nifti_dmat44 q = nifti_quatern_to_dmat44(h.quatern_b, h.quatern_c, h.quatern_d, h.qoffset_x, h.qoffset_y,
                                                   h.qoffset_z, side(1), side(2), side(3), h.pixdim[0]);
    from_cells = from_three_rows(q.m[0], q.m[1], q.m[2]);
  }
  const int unit = XYZT_TO_SPACE(h.xyzt_units);
  return scaling(Vec3::all(unit == NIFTI_UNITS_METER ? 1e3 : unit == NIFTI_UNITS_MICRON ? 1e-3 : 1)) * from_cells;
}

// The fifth dimension holds the parts of a vector, so three there are a colour. All else past the third makes frames.
template <class Header>
DenseSeries nifti_series(const std::filesystem::path& path, const Header& h, std::endian order, bool is_analyze) {
  const std::string name = path.string();
  if (h.dim[0] < 1 || h.dim[0] > 7) throw input_error(name, ": it has ", h.dim[0], " dimensions, not 1 to 7");
  const auto side = [&](int axis) { return axis > h.dim[0] || (axis > 3 && h.dim[axis] == 0) ? 1 : h.dim[axis]; };
  const Cell size = checked_grid_size(name, side(1), side(2), side(3));
  const uint64_t numbers = h.datatype == NIFTI_TYPE_RGB24 ? 3 : h.datatype == NIFTI_TYPE_RGBA32 ? 4 : 1;
  const bool is_vector = numbers == 1 && side(5) == 3 && side(6) == 1 && side(7) == 1;

  DenseSeries series{{.name = "values", .file = path, .size = size, .channels = is_vector || numbers > 1 ? 3u : 1u}};
  series.grid.from_cells = nifti_from_cells(h, is_analyze);
  series.layout = {nifti_sample_type(name, h.datatype), order, packed_steps(size, numbers)};
  series.frame_step = sample_count(size) * numbers;
  for (int axis = 4; axis <= (is_vector ? 4 : 7); axis++)
    series.frames = checked_frame_count(name, int64_t(series.frames) * checked_frame_count(name, side(axis)));
  if (is_vector) series.layout.channel_step = series.frame_step * series.frames;
  if (numbers > 1) {
    series.layout.scale = 1. / 255;
  } else if (std::isnormal(h.scl_slope)) {
    series.layout.scale = h.scl_slope, series.layout.shift = std::isfinite(h.scl_inter) ? h.scl_inter : 0;
  }
  return series;
}

template <class Header>
std::unique_ptr<VolumeFile> open_with_header(const std::filesystem::path& path, std::string_view bytes, int version,
                                             std::endian order, const ReadContext& context) {
  Header header;
  std::memcpy(&header, bytes.data(), sizeof header);
  if (order != std::endian::native) swap_nifti_header(&header, version);
  const bool is_analyze = NIFTI_VERSION(header) == 0, is_single = !is_analyze && NIFTI_ONEFILE(header);
  DenseSeries series = nifti_series(path, header, order, is_analyze);

  if (!(header.vox_offset >= 0 && double(header.vox_offset) < 0x1p50))
    throw input_error(path.string(), ": its samples are said to begin at byte ", double(header.vox_offset));
  const uint64_t start = std::max<uint64_t>(uint64_t(header.vox_offset), is_single ? sizeof header + 4 : 0);
  const bool is_planar = series.layout.steps[0] < series.grid.channels;
  const uint64_t count = series_bytes(series, series.frame_step * (is_planar ? 3 : 1));
  series.bytes = file_bytes(is_single ? path : nifti_partner(path, ".img", context), start + count).from(start);
  return dense_file(std::move(series));
}

}  // namespace

bool looks_like_nifti(const FileHead& head) {
  if (nifti_byte_order<nifti_2_header>(head.bytes)) return head.bytes[4] == 'n';
  return nifti_byte_order<nifti_1_header>(head.bytes) &&
         (head.bytes[344] == 'n' || extension_within_gzip(head.path) == ".hdr");
}

std::unique_ptr<VolumeFile> open_nifti(const std::filesystem::path& path, const ReadContext& context) {
  const std::filesystem::path file =
      extension_within_gzip(path) == ".img" ? nifti_partner(path, ".hdr", context) : path;
  const std::string bytes = header_bytes(file, sizeof(nifti_2_header));
  if (const auto order = nifti_byte_order<nifti_1_header>(bytes))
    return open_with_header<nifti_1_header>(file, bytes, 1, *order, context);
  if (const auto order = nifti_byte_order<nifti_2_header>(bytes))
    return open_with_header<nifti_2_header>(file, bytes, 2, *order, context);
  throw input_error(file.string(), ": it does not begin with a whole NIfTI header");
}

}  // namespace raykiln
