// Small files of grids that a test writes, and questions about what is read from them.
#pragma once

#include <functional>

#include "formats/file_format.h"
#include "formats/model_support.h"
#include "formats/particles/reader_support.h"
#include "support/catch.h"

namespace raykiln::test {

// Files in a folder of their own, whose formats are found as the program finds them.
struct GridFiles {
  std::unique_ptr<VolumeFile> open(const std::string& name, std::string_view content) {
    const std::filesystem::path path = folder.write(name, content);
    const FileFormat& format = format_of(path, nullptr);
    REQUIRE(format.open_volume != nullptr);
    return format.open_volume(path, {[this](const std::string& warning) { warnings.push_back(warning); }});
  }
  VolumeFrame read(const std::string& name, std::string_view content) { return open(name, content)->read(0).value(); }
  SharedGrid grid(const std::string& name, std::string_view content) { return read(name, content).grids.at(0); }

  void check_refusal(const std::string& name, std::string_view content, const std::string& cause) {
    const std::string message = error_message(ExitCode::input, [&] { read(name, content); });
    CAPTURE(message, cause);
    CHECK(contains(message, cause));
  }

  TempFolder folder;
  std::vector<std::string> warnings;
};

inline std::vector<float> values_in(const VolumeGrid& grid, CellRange range, uint32_t channel = 0) {
  std::vector<float> values(range.count());
  grid.read(range, channel, values);
  return values;
}

inline std::vector<float> all_values(const VolumeGrid& grid, uint32_t channel = 0) {
  return values_in(grid, {{}, grid.size}, channel);
}

// Of the sample nearest to a point in the file's coordinates.
inline float value_near(const VolumeGrid& grid, Vec3 point, uint32_t channel = 0) {
  const Vec3 at = inverse(grid.from_cells).point(point);
  const Cell cell = Vec3{std::round(at.x), std::round(at.y), std::round(at.z)}.as<int32_t>();
  return values_in(grid, {cell, Cell::all(1)}, channel)[0];
}

inline bool is_placed(const VolumeGrid& grid, const Transform& wanted) {
  const Transform& found = grid.from_cells;
  return is_near(found.x, wanted.x) && is_near(found.y, wanted.y) && is_near(found.z, wanted.z) &&
         is_near(found.origin, wanted.origin);
}

inline std::vector<float> counted(size_t count, float first = 1, float step = 1) {
  std::vector<float> values(count);
  for (size_t i = 0; i < count; i++) values[i] = first + float(i) * step;
  return values;
}

template <class T>
std::string stored_as(const std::vector<float>& values, std::endian order = std::endian::little) {
  std::string bytes;
  for (const float value : values) bytes += bytes_of({T(value)}, order);
  return bytes;
}

// Overwrites bytes of a header.
template <class T>
void put(std::string& bytes, size_t offset, std::initializer_list<T> values, std::endian order = std::endian::little) {
  bytes.replace(offset, values.size() * sizeof(T), bytes_of(values, order));
}

}  // namespace raykiln::test
