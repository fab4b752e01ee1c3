#include "staging/particles/selection.h"

#include "core/reduce.h"
#include "formats/file_pattern.h"
#include "formats/options/values.h"

namespace raykiln {
namespace {

bool passes(const Comparison& test, double number, const std::vector<double>& values) {
  if (test.is_ordering()) return number == values[0] ? test.equal : test.less ? number < values[0] : number > values[0];
  return (std::find(values.begin(), values.end(), number) != values.end()) == test.equal;
}

bool passes(const Comparison& test, const std::string& label, const std::vector<std::string>& values) {
  const bool is_listed = std::find(values.begin(), values.end(), label) != values.end();
  if (is_listed || !test.is_ordering()) return is_listed == test.equal;
  return in_numeric_order(label, values[0]) == test.less;
}

template <class Passes>
void narrow(Mask& mask, const Passes& keeps) {
  parallel_for(mask.size(), bulk_grain, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) mask[i] &= uint8_t(keeps(i));
  });
}

void narrow_by_labels(Mask& mask, const Comparison& test, const Column& column) {
  std::vector<std::string> values = test.values;
  for (std::string& value : values) value = find_label(column.labels, value).value_or(value);
  Mask kept;
  for (const std::string& label : column.labels) kept.push_back(uint8_t(passes(test, label, values)));
  narrow(mask, [&](size_t i) { return kept[column.indices[i]]; });
}

void narrow_by_numbers(Mask& mask, const Comparison& test, const Numbers& numbers) {
  std::vector<double> values;
  for (const std::string& text : test.values) {
    const auto value = parse_number(text);
    if (!value) throw BadValue(concat("the column \"", test.column, "\" holds numbers, and \"", text, "\" is not one"));
    values.push_back(numbers.as_stored(*value));
  }
  narrow(mask, [&](size_t i) { return passes(test, numbers[i], values); });
}

const Column* labels_of(const Comparison& test, const ParticleFrame& frame) {
  const Column* column = find_column(frame, test.column);
  return column != nullptr && !column->is_numeric() ? column : nullptr;
}

}  // namespace

void check_labels(const std::vector<Comparison>& comparisons, const ParticleFrame& frame, const MessageSink& warn) {
  for (const Comparison& test : comparisons) {
    const Column* column = labels_of(test, frame);
    if (column == nullptr || test.is_ordering()) continue;
    for (const std::string& value : test.values) {
      if (find_label(column->labels, value)) continue;
      const std::string message = concat("no particle has the ", test.column, " \"", value, "\"; ",
                                         suggest(value, {column->labels.begin(), column->labels.end()}));
      if (test.equal) throw BadValue(message);
      warn(message);
    }
  }
}

Mask select_particles(const std::vector<Comparison>& comparisons, const ParticleFrame& frame) {
  if (comparisons.empty() || frame.positions.empty()) return {};
  Mask mask(frame.positions.size(), 1);
  for (const Comparison& test : comparisons) {
    if (const Column* column = labels_of(test, frame))
      narrow_by_labels(mask, test, *column);
    else
      narrow_by_numbers(mask, test, Numbers(frame, test.column));
  }
  return mask;
}

}  // namespace raykiln
