#include "formats/particles/readers/text_rows.h"

#include <limits>

#include "formats/particles/readers/limits.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

bool stands_for_no_value(std::string_view field) {
  return field.empty() || field == "NA" || field == "N/A" || field == "#N/A" || field == "null" || field == "None";
}

// Programs print what rounds to zero as -0.000, which must make the same scene as 0.000 does.
std::optional<double> number_in_row(std::string_view field) {
  const auto value = field_number(field);
  return value == 0.0 && field.find_first_not_of("-0.,") == std::string_view::npos ? 0.0 : value;
}

}  // namespace

FieldRole role_like(std::string_view sample, std::string name) {
  const auto number = field_number(sample);
  // Not even a double holds an id of 64 bits, but a label does.
  const bool is_long_id = number >= 0x1p53 && (name.starts_with("id") || name.ends_with("id"));
  const bool is_numeric = (number && !is_long_id) || stands_for_no_value(sample);
  return {is_numeric ? FieldRole::number : FieldRole::label, std::move(name)};
}

TextRows::TextRows(LineStream& lines, const RowLayout& layout, ParticleFrame* frame, const MessageSink& warn)
    : lines_(lines), layout_(layout), frame_(frame), warn_(warn) {
  if (frame != nullptr) builder_.emplace(lines.place(), layout.roles, layout.fractions_of);
}

bool TextRows::take(uint64_t count) {
  // A field takes at least a digit and a blank.
  if (count > (lines_.bytes().size_bound() + 1) / std::max<size_t>(2 * layout_.required, 1)) return false;
  if (builder_) builder_->reserve(count);
  take_rows(count, [](std::string_view line) { return is_blank_line(line) ? Verdict::skip : Verdict::row; });
  if (taken_ < count) return false;
  finish();
  return true;
}

bool TextRows::take_while(const std::function<Verdict(std::string_view)>& judge) {
  if (!take_rows(UINT64_MAX, judge)) return false;
  finish();
  return true;
}

bool TextRows::take_rows(uint64_t most, const std::function<Verdict(std::string_view)>& judge) {
  for (; taken_ < most; lines_.advance()) {
    if (!lines_.is_buffered()) parse_batch();
    if (!lines_.has_line()) return !lines_.bytes().is_cut_off();
    Verdict verdict = judge(lines_.line().text);
    for (uint64_t joined = 1; verdict == Verdict::goes_on_in_next_line; joined++) {
      if (joined == particle_limits::row_lines)
        throw lines_.error("a row goes on for more than the limit of ", joined, " lines; is a quotation left open?");
      if (!lines_.next_is_buffered()) parse_batch();
      if (!lines_.join_next()) return false;
      verdict = judge(lines_.line().text);
    }
    const Line line = lines_.line();
    if (verdict == Verdict::stop) break;
    if (verdict == Verdict::skip) continue;
    if (lines_.line_is_unfinished() && !is_whole(line.text)) return false;
    if (builder_) batch_.push_back(line);
    taken_++;
  }
  parse_batch();
  return true;
}

bool TextRows::is_whole(std::string_view row) const {
  Fields fields;
  layout_.split(row, fields);
  if (fields.size() < layout_.required) return false;
  // A cut spoils only the last field. A mistake in another is for the parser to name.
  const size_t last = fields.size() - 1;
  return last >= layout_.roles.size() || !layout_.roles[last].is_coordinate() || field_number(fields[last]);
}

void TextRows::parse_batch() {
  if (batch_.empty()) return;
  if (taken_ * layout_.roles.size() > particle_limits::free_values + lines_.bytes().size_bound())
    throw lines_.error("the rows leave out nearly all of the ", layout_.roles.size(), " columns");
  builder_->append(batch_.size(), [&](size_t row, FrameBuilder::Writer& writer) { parse_row(batch_[row], writer); });
  batch_.clear();
}

void TextRows::parse_row(const Line& line, FrameBuilder::Writer& writer) {
  thread_local Fields reused;
  Fields& fields = reused;
  layout_.split(line.text, fields);
  const size_t count = layout_.roles.size();
  while (fields.size() > count && fields.back().empty()) fields.pop_back();
  if (fields.size() < layout_.required)
    throw input_error(
        lines_.message_at(line.number, "expected a particle but found too few values: ", quoted_word(line.text)));
  if (layout_.refuses_more_fields && fields.size() > count)
    throw input_error(lines_.message_at(line.number, "expected ", count, " values but found ", fields.size(),
                                        "; decimal commas need another separator, such as a semicolon"));
  fields.resize(count);

  for (size_t i = 0; i < count; i++) {
    const FieldRole& role = layout_.roles[i];
    if (role.kind == FieldRole::label) writer.set_label(i, fields[i]);
    if (role.kind == FieldRole::label || role.kind == FieldRole::unused) continue;
    const auto value = number_in_row(fields[i]);
    writer.set_number(i, value.value_or(std::numeric_limits<double>::quiet_NaN()));
    if (value || stands_for_no_value(fields[i])) continue;

    const auto complaint = [&] {
      return lines_.message_at(line.number, "expected a number for ", quoted_word(role.name), " but found ",
                               quoted_word(fields[i]));
    };
    if (role.is_coordinate()) throw input_error(complaint());
    const std::lock_guard lock(oddity_mutex_);
    if (line.number < oddity_line_) oddity_ = complaint();
    oddity_line_ = std::min(oddity_line_, line.number);
  }
}

void TextRows::finish() {
  if (!oddity_.empty()) warn_(oddity_ + "; such values count as missing");
  if (builder_) *frame_ = builder_->finish(warn_);
}

}  // namespace raykiln
