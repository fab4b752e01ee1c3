// The text dumps of LAMMPS: a few "ITEM:" sections, then a line for each atom.
#include <algorithm>
#include <array>

#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/readers.h"
#include "formats/particles/readers/text_rows.h"
#include "formats/particles/readers/text_trajectory.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

using BoxLines = std::array<std::array<double, 4>, 3>;

// Each line has an edge, and one coordinate of the corner.
UnitCell general_box(const BoxLines& box) {
  UnitCell cell{.corner = {box[0][3], box[1][3], box[2][3]}};
  for (int i = 0; i < 3; i++) cell.edges[i] = {box[i][0], box[i][1], box[i][2]};
  return cell;
}

// Each line has the bounds of the box around the tilted cell, and a tilt.
UnitCell bounded_box(const BoxLines& box) {
  const double xy = box[0][2], xz = box[1][2], yz = box[2][2];
  const Vec3 lower{box[0][0] - std::min({0.0, xy, xz, xy + xz}), box[1][0] - std::min(0.0, yz), box[2][0]};
  const Vec3 upper{box[0][1] - std::max({0.0, xy, xz, xy + xz}), box[1][1] - std::max(0.0, yz), box[2][1]};
  const Vec3 size = upper - lower;
  return {lower, {Vec3{size.x, 0, 0}, Vec3{xy, size.y, 0}, Vec3{xz, yz, size.z}}};
}

std::vector<FieldRole> roles_of(const std::vector<std::string>& names, const Fields& first_row) {
  const bool has_type = std::ranges::count(names, "type") > 0;
  std::vector<FieldRole> roles;
  for (const std::string& name : names) {
    const std::string_view sample = roles.size() < first_row.size() ? first_row[roles.size()] : "";
    if (name == "element" || name == "typelabel")
      roles.push_back({FieldRole::label, name == "typelabel" && !has_type ? "type" : name});
    else
      roles.push_back(role_like(sample, name));
  }
  return roles;
}

class LammpsTrajectory : public TextTrajectory {
 public:
  LammpsTrajectory(const std::filesystem::path& path, MessageSink sink) : TextTrajectory(path, std::move(sink)) {}

 private:
  bool has_whole_line() { return lines.skip_blank_lines() && !lines.line_is_unfinished(); }

  bool read_count() {
    if (!has_whole_line()) return false;
    const int64_t count = parse_integer(lines.line().text).value_or(-1);
    if (count < 0) throw lines.error("expected the number of atoms but found ", quoted_word(lines.line().text));
    promised = count;
    return true;
  }

  std::optional<UnitCell> read_box(bool is_general) {
    BoxLines box{};
    for (auto& numbers : box) {
      if (!has_whole_line()) return std::nullopt;
      const Fields fields = fields_of(lines.line().text);
      for (size_t i = 0; i < std::clamp<size_t>(fields.size(), is_general ? 4 : 2, 4); i++) {
        numbers[i] = field_number(i < fields.size() ? fields[i] : "").value_or(infinity);
        if (!std::isfinite(numbers[i]))
          throw lines.error("expected the bounds of the box but found ", quoted_word(lines.line().text));
      }
      lines.advance();
    }
    return is_general ? general_box(box) : bounded_box(box);
  }

  // Wrapped coordinates come first, since they lie in the box. The others stay as columns.
  void choose_coordinates(RowLayout& layout, const std::optional<UnitCell>& cell) const {
    UnitCell basis{{}, {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}};
    int found = 0, scaled = 0;
    for (int axis = 0; axis < 3; axis++) {
      auto role = layout.roles.end();
      for (const char* style : {"", "s", "u", "su"})
        if (role == layout.roles.end())
          role = std::ranges::find(layout.roles, "xyz"[axis] + std::string(style), &FieldRole::name);
      if (role == layout.roles.end() && axis == 2) continue;
      if (role == layout.roles.end())
        throw lines.error("the dump has no positions: it needs the columns x y z, xs ys zs, xu yu zu or xsu ysu zsu");
      role->kind = FieldRole::Kind(axis);
      found++;
      if (role->name.find('s') == std::string::npos) continue;
      if (!cell) throw lines.error("scaled coordinates need \"ITEM: BOX BOUNDS\"");
      basis.corner[axis] = cell->corner[axis];
      basis.edges[axis] = cell->edges[axis];
      scaled++;
    }
    if (scaled == 0) return;
    const bool is_tilted = cell->edges[1].x != 0 || cell->edges[2].x != 0 || cell->edges[2].y != 0;
    if (scaled < found && is_tilted) throw lines.error("in a tilted box, all coordinates must be scaled or none");
    layout.fractions_of = basis;
  }

  Found read_atoms(std::vector<std::string> names, const std::optional<UnitCell>& cell, ParticleFrame* frame) {
    if (!promised) throw lines.error("\"ITEM: NUMBER OF ATOMS\" is missing before the atoms");
    // Old versions did not name the columns of "dump atom".
    if (names.empty()) names = {"id", "type", "xs", "ys", "zs"};
    const bool has_row = *promised > 0 && lines.skip_blank_lines();
    if (*promised > 0 && !has_row) return Found::cut_frame;
    RowLayout layout{roles_of(names, has_row ? fields_of(lines.line().text) : Fields()), names.size()};
    choose_coordinates(layout, cell);
    if (!TextRows(lines, layout, frame, warn).take(*promised)) return Found::cut_frame;
    if (frame != nullptr) {
      frame->cell = cell, frame->moment = moment_;
      frame->is_unwrapped = std::ranges::find(layout.roles, FieldRole::x, &FieldRole::kind)->name.ends_with('u');
      standardize_columns(*frame);
    }
    return Found::frame;
  }

  Found next_frame(ParticleFrame* frame) override {
    std::optional<UnitCell> cell;
    bool has_begun = false;
    moment_.clear();
    while (lines.skip_blank_lines()) {
      const std::string text = lower_case(lines.line().text);
      const Fields words = fields_of(text);
      const bool is_item = words.size() > 1 && words[0] == "item:";
      if (lines.line_is_unfinished() && !(is_item && words[1] == "atoms" && promised == 0U)) return Found::cut_frame;
      if (!is_item && !has_begun && !at_first_frame() && words.size() > 1 && field_number(words.back()))
        throw lines.error("expected \"ITEM:\" but found ", quoted_word(lines.line().text),
                          "; does the frame before it have more atoms than it says?");
      if (is_item && words[1] == "number" && words.back() != "atoms")
        throw lines.error("this is a dump of ", quoted_word(words.back()), ", not of atoms");
      lines.advance();
      if (!is_item) continue;
      has_begun = true;
      if (words[1] == "number" && !read_count()) return Found::cut_frame;
      if (words[1].starts_with("time") && moment_.empty() && has_whole_line())
        moment_ = concat(words[1] == "time" ? "t = " : "step ",
                         parse_number(trim(lines.line().text)) ? trim(lines.line().text) : "?");
      if (words[1] == "box") cell = read_box(std::ranges::count(words, "abc") > 0);
      if (words[1] == "atoms") return read_atoms({words.begin() + 2, words.end()}, cell, frame);
    }
    return has_begun ? Found::cut_frame : Found::end;
  }

  std::string moment_;
};

}  // namespace

std::unique_ptr<Trajectory> open_lammps(const std::filesystem::path& path, MessageSink warn) {
  return std::make_unique<LammpsTrajectory>(path, std::move(warn));
}

}  // namespace raykiln
