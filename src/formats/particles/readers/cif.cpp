// mmCIF, whose table of atoms is streamed, and the CIF of small crystal structures. gemmi parses all but that table.
#include <algorithm>

#include "formats/particles/atom_names.h"
#include "formats/particles/readers/cif_crystal.h"
#include "formats/particles/readers/cif_head.h"
#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/readers.h"
#include "formats/particles/readers/text_rows.h"
#include "formats/particles/readers/text_trajectory.h"

namespace raykiln {
namespace {

// Some writers leave out the symbols.
void find_elements(ParticleFrame& frame) {
  const Column* stated = find_column(frame, "element");
  if (stated == nullptr) return add_elements_from_names(frame);
  assign_elements(frame, elements_of_symbols(stated->labels));
}

class CifTrajectory : public TextTrajectory {
 public:
  CifTrajectory(const std::filesystem::path& path, MessageSink sink) : TextTrajectory(path, std::move(sink)) {}

 private:
  // Rows may wrap. Counting the values of each line is slow, so it is done only if some of the first ones do.
  bool rows_wrap() {
    for (const Line& line : lines.look_ahead(1000)) {
      if (ends_cif_loop(line.text)) break;
      table_->layout.split(line.text, values_);
      if (!values_.empty() && values_.size() < table_->layout.required) return true;
    }
    return false;
  }

  TextRows::Verdict judge(std::string_view line, std::optional<std::string>& model) {
    line = without_blanks(line);
    if (line.empty()) return TextRows::Verdict::skip;
    after_comment_ = line.starts_with('#');
    if (after_comment_) return TextRows::Verdict::skip;
    if (ends_cif_loop(line)) return TextRows::Verdict::stop;
    std::string_view number = line.substr(line.find_last_of(" \t") + 1);
    // The model's number is nearly always last, so a line that ends in the same one needs no splitting.
    if (!rows_wrap_ && (!table_->model || (*table_->model + 1 == table_->layout.required && number == model)))
      return TextRows::Verdict::row;
    table_->layout.split(line, values_);
    if (values_.size() < table_->layout.required) return TextRows::Verdict::goes_on_in_next_line;
    number = table_->model ? values_[*table_->model] : "";
    if (!model) model = number;
    return number == model ? TextRows::Verdict::row : TextRows::Verdict::stop;
  }

  Found next_crystal(ParticleFrame* frame) {
    if (next_number() == crystals_.size()) return Found::end;
    if (frame != nullptr) *frame = read_cif_crystal(crystals_[next_number()], lines.bytes().path(), warn);
    return Found::frame;
  }

  Found next_frame(ParticleFrame* frame) override {
    if (at_first_frame()) {
      CifHead head = read_cif_head(lines);
      table_ = std::move(head.atoms);
      if (!table_ && lines.bytes().is_cut_off()) return Found::cut_frame;
      if (table_)
        entry_ = read_cif_entry(head.crystal, lines.bytes().path()), rows_wrap_ = rows_wrap();
      else
        crystals_ = find_cif_crystals(head.crystal, lines.bytes().path());
    }
    if (!table_) return next_crystal(frame);
    if (!lines.has_line() || ends_cif_loop(lines.line().text)) return Found::end;

    TextRows rows(lines, table_->layout, frame, warn);
    std::optional<std::string> model;
    if (!rows.take_while([&](std::string_view line) { return judge(line, model); }) ||
        (ends_early(rows.taken()) && !after_comment_))
      return Found::cut_frame;
    if (frame != nullptr) {
      frame->cell = entry_.cell, frame->space_group = entry_.space_group, frame->stretches = entry_.stretches;
      frame->is_in_angstroms = true;
      find_elements(*frame);
    }
    return Found::frame;
  }

  std::optional<CifAtomTable> table_;
  CifEntry entry_;
  std::vector<CifBlock> crystals_;  // of a file without that table
  bool rows_wrap_ = false;
  bool after_comment_ = false;  // writers close the table with one
  Fields values_;
};

}  // namespace

std::unique_ptr<Trajectory> open_cif(const std::filesystem::path& path, MessageSink warn) {
  return std::make_unique<CifTrajectory>(path, std::move(warn));
}

}  // namespace raykiln
