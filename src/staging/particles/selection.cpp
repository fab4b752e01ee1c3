#include "staging/particles/selection.h"

#include "formats/file_pattern.h"
#include "formats/options/values.h"
#include "staging/molecules/groups.h"

namespace raykiln {
namespace {

// The ends of 10..20, 10-20 or 10:20.
std::optional<std::array<std::string_view, 2>> range_from(std::string_view text) {
  if (const size_t dots = text.find(".."); dots != std::string_view::npos)
    return std::array{text.substr(0, dots), text.substr(dots + 2)};
  for (size_t dash = 1; dash < text.size(); dash++)
    if ((text[dash] == '-' || text[dash] == ':') && parse_number(text.substr(0, dash)) &&
        parse_number(text.substr(dash + 1)))
      return std::array{text.substr(0, dash), text.substr(dash + 1)};
  return std::nullopt;
}

// * stands for any letters, and ? for one.
bool matches_wildcards(std::string_view label, std::string_view pattern) {
  size_t at = 0, star = std::string_view::npos, resumed = 0;
  for (size_t i = 0; i < label.size();) {
    if (at < pattern.size() && pattern[at] == '*')
      star = at++, resumed = i;
    else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == label[i]))
      at++, i++;
    else if (star == std::string_view::npos)
      return false;
    else
      at = star + 1, i = ++resumed;
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

// A label that is spelt just so comes first, since old files have atoms such as C1*.
Mask labels_meant_by(const std::string& value, const std::vector<std::string>& labels) {
  const std::optional<std::string> exact = find_label(labels, value);
  const auto range = range_from(value);
  Mask meant;
  for (const std::string& label : labels)
    meant.push_back(uint8_t(exact   ? label == *exact
                            : range ? !in_numeric_order(label, (*range)[0]) && !in_numeric_order((*range)[1], label)
                                    : matches_wildcards(lower_case(label), lower_case(value))));
  return meant;
}

Mask compare_labels(const Comparison& test, const Column& column) {
  Mask kept(column.labels.size(), uint8_t(!test.equal));
  if (test.is_ordering()) {
    const std::string limit = find_label(column.labels, test.values[0]).value_or(test.values[0]);
    for (size_t i = 0; i < kept.size(); i++)
      kept[i] =
          uint8_t(column.labels[i] == limit ? test.equal : in_numeric_order(column.labels[i], limit) == test.less);
  } else {
    for (const std::string& value : test.values) {
      const Mask meant = labels_meant_by(value, column.labels);
      for (size_t i = 0; i < kept.size(); i++)
        if (meant[i] != 0) kept[i] = uint8_t(test.equal);
    }
  }
  return mask_where(column.indices.size(), [&](size_t i) { return kept[column.indices[i]]; });
}

Mask compare_numbers(const Comparison& test, const ParticleFrame& frame) {
  const Numbers numbers(frame, test.column);
  std::vector<Interval> values;
  for (const std::string& text : test.values) {
    const auto ends = (test.is_ordering() || parse_number(text) ? std::nullopt : range_from(text))
                          .value_or(std::array<std::string_view, 2>{text, text});
    const auto lowest = parse_number(ends[0]), highest = parse_number(ends[1]);
    if (!lowest || !highest)
      throw BadValue(concat("the column \"", test.column, "\" holds numbers, and \"", text, "\" is not one"));
    values.push_back({numbers.as_stored(*lowest), numbers.as_stored(*highest)});
  }
  return mask_where(frame.positions.size(), [&](size_t i) {
    const double number = numbers[i], limit = values[0].lowest;
    if (test.is_ordering()) return number == limit ? test.equal : test.less ? number < limit : number > limit;
    return std::ranges::any_of(
               values, [&](Interval value) { return number >= value.lowest && number <= value.highest; }) == test.equal;
  });
}

const Column* labels_of(const Comparison& test, const ParticleFrame& frame) {
  const Column* column = find_column(frame, test.column);
  return column != nullptr && !column->is_numeric() ? column : nullptr;
}

bool is_one_comparison(const Selection& selection, const ParticleFrame& frame) {
  if (selection.kind == Selection::comparison || !selection.test) return selection.test.has_value();
  const Column* column = find_column(frame, selection.test->column);
  return column != nullptr && std::ranges::all_of(selection.test->values, [&](const std::string& value) {
           return column->is_numeric() ? parse_number(value).has_value()
                                       : find_label(column->labels, value).has_value();
         });
}

Mask evaluate(const Selection& selection, Chemistry& chemistry);

Mask evaluate_list(const std::vector<Selection>& parts, bool needs_all, Chemistry& chemistry) {
  Mask mask = evaluate(parts[0], chemistry);
  for (const Selection& part : std::span(parts).subspan(1)) {
    const Mask more = evaluate(part, chemistry);
    for (size_t i = 0; i < mask.size(); i++) mask[i] = needs_all ? mask[i] & more[i] : mask[i] | more[i];
  }
  return mask;
}

Mask evaluate(const Selection& selection, Chemistry& chemistry) {
  const ParticleFrame& frame = chemistry.frame();
  if (is_one_comparison(selection, frame)) {
    const Column* labels = labels_of(*selection.test, frame);
    return labels != nullptr ? compare_labels(*selection.test, *labels) : compare_numbers(*selection.test, frame);
  }
  if (selection.kind == Selection::group) return atoms_in(selection.atoms, chemistry);
  Mask mask = evaluate_list(selection.parts, selection.kind == Selection::all_of, chemistry);
  switch (selection.kind) {
    case Selection::negation: return mask_where(mask.size(), [&](size_t i) { return mask[i] == 0; });
    case Selection::within: return atoms_within(selection.distance, mask, frame);
    case Selection::same_residue: return atoms_with_same(chemistry.residues().of_atoms, mask);
    case Selection::same_molecule: return atoms_with_same(chemistry.molecules().of_atoms, mask);
    default: return mask;
  }
}

// Only what must be there is an error: a list of names to leave out, or to take any of, may serve many files.
void check_labels_of(const Selection& selection, bool is_needed, const ParticleFrame& frame, const MessageSink& warn) {
  if (!is_one_comparison(selection, frame)) {
    for (const Selection& part : selection.parts)
      check_labels_of(part, is_needed && selection.kind != Selection::negation && selection.kind != Selection::any_of,
                      frame, warn);
    return;
  }
  const Comparison& test = *selection.test;
  const Column* column = labels_of(test, frame);
  if (column == nullptr || test.is_ordering()) return;
  for (const std::string& value : test.values) {
    if (std::ranges::count(labels_meant_by(value, column->labels), 1) > 0) continue;
    const std::string message = concat("no particle has the ", test.column, " \"", value, "\"; ",
                                       suggest(value, {column->labels.begin(), column->labels.end()}));
    if (test.equal && is_needed) throw BadValue(message);
    warn(message);
  }
}

}  // namespace

void check_labels(const std::vector<Selection>& selections, const ParticleFrame& frame, const MessageSink& warn) {
  for (const Selection& selection : selections) check_labels_of(selection, true, frame, warn);
}

Mask select_particles(const std::vector<Selection>& selections, Chemistry& chemistry) {
  return selections.empty() || chemistry.frame().positions.empty() ? Mask()
                                                                   : evaluate_list(selections, true, chemistry);
}

bool mentions(const Selection& selection, std::string_view column) {
  return (selection.test && selection.test->column == column) ||
         std::ranges::any_of(selection.parts, [&](const Selection& part) { return mentions(part, column); });
}

}  // namespace raykiln
