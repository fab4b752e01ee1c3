// CSV and bare lists of points: a row for each particle, and perhaps a column that tells frames apart.
#include <algorithm>

#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/table_layout.h"
#include "formats/particles/readers/text_trajectory.h"

namespace raykiln {
namespace {

class TableTrajectory : public TextTrajectory {
 public:
  TableTrajectory(const std::filesystem::path& path, TableKind kind, MessageSink sink)
      : TextTrajectory(path, std::move(sink)), kind_(kind) {}

 private:
  // A field whose quotation is not closed keeps its opening mark.
  bool has_open_quotation(std::string_view line) {
    if (line.find('"') == std::string_view::npos || std::ranges::count(line, '"') % 2 == 0) return false;
    table_.rows.split(line, fields_);
    return std::ranges::any_of(fields_, [](std::string_view field) { return field.starts_with('"'); });
  }

  TextRows::Verdict judge(std::string_view line, std::optional<double>& frame_number) {
    if (!table_.is_row(line)) return TextRows::Verdict::skip;
    if (has_open_quotation(line)) return TextRows::Verdict::goes_on_in_next_line;
    if (!table_.frame_field) return TextRows::Verdict::row;
    table_.rows.split(line, fields_);
    if (fields_.size() < std::max(table_.rows.required, *table_.frame_field + 1)) return TextRows::Verdict::row;
    const auto number = field_number(fields_[*table_.frame_field]);
    if (!frame_number) frame_number = number;
    return number < frame_number || number > frame_number ? TextRows::Verdict::stop : TextRows::Verdict::row;
  }

  Found next_frame(ParticleFrame* frame) override {
    if (!lines.skip_blank_lines()) return Found::end;
    if (at_first_frame()) table_ = find_table_layout(lines, kind_);
    while (lines.has_line() && lines.line().number < table_.first_line) lines.advance();
    std::optional<double> frame_number;
    if (!TextRows(lines, table_.rows, frame, warn).take_while([&](std::string_view line) {
          return judge(line, frame_number);
        }))
      return Found::cut_frame;
    if (frame != nullptr) {
      if (table_.frame_field) frame->frame_column = table_.rows.roles[*table_.frame_field].name;
      standardize_columns(*frame);
    }
    return Found::frame;
  }

  TableKind kind_;
  TableLayout table_;
  Fields fields_;
};

}  // namespace

std::unique_ptr<Trajectory> open_table(const std::filesystem::path& path, TableKind kind, MessageSink warn) {
  return std::make_unique<TableTrajectory>(path, kind, std::move(warn));
}

std::unique_ptr<Trajectory> open_csv(const std::filesystem::path& path, MessageSink warn) {
  return open_table(path, TableKind::csv, std::move(warn));
}

}  // namespace raykiln
