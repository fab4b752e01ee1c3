#include "formats/particles/reader_support.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <iomanip>

#include "support/catch.h"

namespace raykiln::test {

std::unique_ptr<Trajectory> ParticleFile::open(std::string_view content) {
  warnings.clear();
  const auto path = folder_.write(name_, content);
  return format_of(path, nullptr).open_particles(path, [this](const std::string& text) { warnings.push_back(text); });
}

std::vector<ParticleFrame> ParticleFile::frames(std::string_view content) {
  std::vector<ParticleFrame> all;
  for (const auto trajectory = open(content); auto frame = trajectory->read(all.size());)
    all.push_back(std::move(*frame));
  const auto when_read = warnings;
  CHECK(open(content)->frame_count() == all.size());
  warnings = when_read;
  return all;
}

std::string ParticleFile::error(std::string_view content) {
  return error_message(ExitCode::input, [&] { frames(content); });
}

Floats numbers(const ParticleFrame& frame, std::string_view column) {
  const auto found = std::ranges::find(frame.columns, column, &Column::name);
  return found == frame.columns.end() ? Floats() : found->numbers;
}

Labels labels(const ParticleFrame& frame, std::string_view column) {
  Labels each;
  if (const auto found = std::ranges::find(frame.columns, column, &Column::name); found != frame.columns.end())
    for (const uint32_t index : found->indices) each.push_back(found->labels.at(index));
  return each;
}

bool has_positions(const ParticleFrame& frame, const std::vector<Vec3>& expected) {
  return std::ranges::equal(frame.positions, expected,
                            [&](Vec3f a, Vec3 b) { return length(frame.origin + a.as<double>() - b) < 1e-4; });
}

std::string describe(const std::vector<ParticleFrame>& frames) {
  const auto text_of = [](Vec3 v) { return concat('(', v.x, ' ', v.y, ' ', v.z, ')'); };
  std::string text;
  for (const ParticleFrame& frame : frames) {
    for (const Vec3f position : frame.positions) text += text_of(frame.origin + position.as<double>());
    for (const Column& column : frame.columns) {
      text += "\n" + column.name;
      for (const float number : column.numbers) text += concat(' ', number);
      for (const std::string& label : labels(frame, column.name)) text += " '" + label + "'";
    }
    if (frame.cell) text += "\ncell " + text_of(frame.cell->corner);
    for (int i = 0; frame.cell && i < 3; i++) text += text_of(frame.cell->edges[i]);
    text += "\n\n";
  }
  return text;
}

std::string gzipped(std::string_view bytes) {
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string repeated(std::string_view text, size_t times) {
  std::string all;
  for (size_t i = 0; i < times; i++) all += text;
  return all;
}

std::string pdb_atom(std::string_view record, std::string_view name, std::string_view residue, Vec3 position,
                     std::string_view element) {
  std::string line =
      concat(std::left, std::setw(6), record, "    7 ", name, ' ', std::right, std::setw(3), residue, " A  12    ");
  for (int axis = 0; axis < 3; axis++) line += concat(std::fixed, std::setprecision(3), std::setw(8), position[axis]);
  return line + "  0.50 20.00" + (element.empty() ? "" : concat(std::setw(12), element)) + "\n";
}

}  // namespace raykiln::test
