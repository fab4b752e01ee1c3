#include "formats/stl/stl.h"

#include "formats/input.h"
#include "formats/local_origin.h"
#include "formats/model.h"
#include "formats/scalars.h"
#include "formats/text/text_encoding.h"
#include "formats/text/word_reader.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

// A binary file is a comment, a count, and for each facet a normal, three corners and two spare bytes.
constexpr size_t comment_size = 80, header_size = 84, facet_size = 50, vector_size = 12;

bool is_keyword(std::string_view word, std::string_view keyword) { return lower_case(word) == keyword; }

bool fits_its_count(std::string_view start, uint64_t file_size) {
  return start.size() >= header_size && file_size == header_size + facet_size * load<uint32_t>(&start[comment_size]);
}

// Binary files may begin with "solid" too. But their size fits their count, and if they are cut off, the count
// still has a zero byte, which no text of single bytes has.
bool is_ascii(const fs::path& path, std::string_view file) {
  if (fits_its_count(file, file.size())) return false;
  const std::string head = narrowed(std::string(file.substr(0, 1 << 16)));
  if (head.size() >= header_size && head.find('\0', comment_size) < header_size + vector_size) return false;
  return is_keyword(WordReader(path, head).word_on_any_line().substr(0, 5), "solid");
}

std::vector<Vec3f> binary_corners(const fs::path& path, std::string_view file) {
  if (file.size() < header_size) throw input_error(path.string(), ": the file is cut off, or is not an STL file");
  const size_t count = load<uint32_t>(&file[comment_size]), held = (file.size() - header_size) / facet_size;
  if (count > held) refuse_unmarked_wide_text(path.string(), file);
  if (count > held)
    throw input_error(path.string(), ": the file is cut off: its header promises ", count, " triangles but it holds ",
                      held);
  std::vector<Vec3f> corners(3 * count);
  for (size_t i = 0; i < corners.size(); i++) {
    const char* bytes = &file[header_size + i / 3 * facet_size + (1 + i % 3) * vector_size];
    corners[i] = {load<float>(bytes), load<float>(bytes + 4), load<float>(bytes + 8)};
    if (!is_finite(corners[i])) throw input_error(path.string(), ": a corner of triangle ", i / 3, " is not finite");
  }
  return corners;
}

void read_facet(WordReader& text, std::vector<Vec3>& corners) {
  const auto expect = [&](std::string_view keyword) {
    const std::string_view word = text.word_on_any_line();
    if (!is_keyword(word, keyword)) throw text.unexpected(word, quoted_word(keyword));
  };
  // The normal is often wrong or absent, and the winding says the same.
  constexpr int words_of_normal = 4;
  for (int skipped = 0;; skipped++) {
    const std::string_view word = text.word_on_any_line();
    if (is_keyword(word, "outer")) break;
    if (skipped == words_of_normal) throw text.unexpected(word, "\"outer loop\"");
  }
  expect("loop");
  for (int corner = 0; corner < 3; corner++) {
    expect("vertex");
    corners.emplace_back();
    for (int axis = 0; axis < 3; axis++) corners.back()[axis] = to_coordinate(text, text.word_on_any_line());
  }
  expect("endloop");
  expect("endfacet");
}

std::vector<Vec3> ascii_corners(WordReader text) {
  std::vector<Vec3> corners;
  for (bool closed = false;;) {
    const std::string word = lower_case(text.word_on_any_line());
    if (word.empty() && closed) return corners;
    closed = word.starts_with("endsolid") || word == "end";
    if (word == "facet")
      read_facet(text, corners);
    else if (closed || word.starts_with("solid") || word == "color")
      text.next_line();
    else
      throw text.unexpected(word, "\"facet\" or \"endsolid\"");
  }
}

}  // namespace

bool looks_like_stl(const FileHead& head) {
  std::error_code no_size;
  if (fits_its_count(head.bytes, fs::file_size(head.path, no_size))) return true;
  return lower_case(head.first_row()).starts_with("solid") &&
         std::ranges::any_of(head.rows,
                             [](const FileHead::Row& row) { return lower_case(trim(row.text)).starts_with("facet"); });
}

Scene read_stl(const fs::path& path, const ReadContext& /*context*/) {
  std::string file = read_input(path);
  Mesh mesh;
  Vec3 origin;
  if (is_ascii(path, file)) {
    const std::vector<Vec3> corners = ascii_corners({path, narrowed(std::move(file))});
    origin = local_origin(corners);
    mesh.positions = relative_to(origin, corners);
  } else {
    mesh.positions = binary_corners(path, file);
  }
  if (mesh.positions.empty()) throw input_error(path.string(), ": the file has no triangles");
  mesh.triangles.reserve(mesh.positions.size() / 3);
  for (uint32_t i = 0; i < mesh.positions.size(); i += 3) mesh.triangles.push_back({i, i + 1, i + 2});
  return scene_of(std::move(mesh), UpAxis::z, origin);
}

}  // namespace raykiln
