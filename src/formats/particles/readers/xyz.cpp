// XYZ and extended XYZ: a count, a comment, and a line for each atom.
#include <algorithm>
#include <cmath>
#include <span>

#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/readers.h"
#include "formats/particles/readers/text_rows.h"
#include "formats/particles/readers/text_trajectory.h"
#include "formats/particles/readers/xyz_comment.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

// Words may follow the count, as in "3 atoms".
std::optional<uint64_t> count_in(const Fields& words) {
  if (words.empty() || (words.size() > 1 && field_number(words[1]))) return std::nullopt;
  const double count = parse_number(words[0]).value_or(-1);
  return count >= 0 && count == std::floor(count) ? std::optional(uint64_t(std::min(count, 1e18))) : std::nullopt;
}

// Some programs list the cell's edges below the atoms, as VEC1 to VEC3.
bool is_particle(const Fields& words) {
  int run = 0;
  for (size_t i = 0; i < words.size() && run < 3; i++) run = field_number(words[i]) ? run + 1 : 0;
  return run == 3 && !words[0].starts_with("VEC") && !words[0].starts_with('#');
}

RowLayout plain_layout(const Fields& first_row, bool numbers_are_types) {
  RowLayout layout;
  const bool is_bare = first_row.size() == 3 && is_particle(first_row);
  const bool is_type = numbers_are_types && !first_row.empty() && field_number(first_row[0]);
  if (!is_bare)
    layout.roles.push_back(is_type ? FieldRole{FieldRole::number, "type"} : FieldRole{FieldRole::label, "element"});
  layout.roles.insert(layout.roles.end(), {{FieldRole::x, "x"}, {FieldRole::y, "y"}, {FieldRole::z, "z"}});
  layout.required = layout.roles.size();
  for (size_t i = layout.required; i < first_row.size() && first_row[i].find_first_of("#!") != 0; i++)
    layout.roles.push_back(role_like(first_row[i], concat("column", i + 1)));
  return layout;
}

// A scanner's PTS file has a count, but points where the comment and the symbols would be.
bool is_counted_scan(std::span<const Line> head) {
  if (head.size() < 3 || head[1].number != head[0].number + 1) return false;
  const Fields first = fields_of(head[1].text), second = fields_of(head[2].text);
  const auto is_numeric = [](std::string_view field) { return field_number(field).has_value(); };
  return first.size() == second.size() && std::ranges::all_of(first, is_numeric) && is_numeric(second[0]) &&
         !parse_integer(first[0]) && !parse_integer(second[0]) && first.size() > 3;
}

// Particles come before any count.
bool is_bare_list(const std::filesystem::path& path) {
  LineStream lines(path);
  if (!lines.has_line()) return false;
  const std::vector<Line> head = lines.look_ahead(100);
  for (size_t i = 0; i < head.size(); i++) {
    if (count_in(fields_of(head[i].text)) && head[i].text.find_first_of(",;") == std::string_view::npos)
      return is_counted_scan(std::span(head).subspan(i));
    const auto has_point = [&](size_t line) {
      return std::ranges::any_of(std::string_view(" ,;"),
                                 [&](char c) { return is_particle(fields_of(head[line].text, c)); });
    };
    if (has_point(i) && (i + 1 == head.size() || has_point(i + 1))) return true;
  }
  return false;
}

class XyzTrajectory : public TextTrajectory {
 public:
  XyzTrajectory(const std::filesystem::path& path, MessageSink sink) : TextTrajectory(path, std::move(sink)) {}

 private:
  // Passes titles and separators.
  bool find_count() {
    for (; lines.skip_blank_lines(); lines.advance()) {
      const Fields words = fields_of(lines.line().text);
      if ((promised = count_in(words))) return true;
      if (is_particle(words))
        throw lines.error("expected the number of atoms but found ", quoted_word(lines.line().text),
                          "; does the frame before it have more atoms than it says?");
    }
    return false;
  }

  Found next_frame(ParticleFrame* frame) override {
    if (!find_count()) return Found::end;
    lines.advance();
    if (*promised == 0 && !lines.has_line()) return Found::frame;
    if (!lines.has_line() || (*promised > 0 && lines.line_is_unfinished())) return Found::cut_frame;
    const XyzComment comment = read_xyz_comment(lines);
    lines.advance();

    RowLayout layout{comment.roles, comment.roles.size()};
    if (layout.roles.empty()) {
      const bool has_row = *promised > 0 && lines.skip_blank_lines();
      layout = plain_layout(has_row ? fields_of(lines.line().text) : Fields(), comment.numbers_are_types);
    }
    if (!TextRows(lines, layout, frame, warn).take(*promised)) return Found::cut_frame;
    if (frame != nullptr) {
      frame->cell = comment.cell;
      if (comment.time) frame->moment = concat("t = ", *comment.time);
      standardize_columns(*frame);
    }
    return Found::frame;
  }
};

}  // namespace

std::unique_ptr<Trajectory> open_xyz(const std::filesystem::path& path, MessageSink warn) {
  if (is_bare_list(path)) return open_table(path, TableKind::bare_points, std::move(warn));
  return std::make_unique<XyzTrajectory>(path, std::move(warn));
}

}  // namespace raykiln
