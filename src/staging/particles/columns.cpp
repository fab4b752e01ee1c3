#include "staging/particles/columns.h"

#include <iomanip>
#include <set>

#include "core/reduce.h"
#include "formats/options/values.h"

namespace raykiln {
namespace {

constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};

struct KeySet {
  std::set<uint64_t> keys;
  // Spares nearly every search of the set.
  std::array<std::optional<uint64_t>, 61> recent;

  void add(uint64_t key) {
    std::optional<uint64_t>& slot = recent[key % recent.size()];
    if (slot != key) keys.insert(key), slot = key;
  }
  void extend(const KeySet& other) { keys.insert(other.keys.begin(), other.keys.end()); }
};

}  // namespace

std::vector<std::string_view> column_names(const ParticleFrame& frame) {
  std::vector<std::string_view> names(axis_names.begin(), axis_names.end());
  for (const Column& column : frame.columns) names.push_back(column.name);
  return names;
}

bool has_numbers(const ParticleFrame& frame, std::string_view name) {
  const Column* column = find_column(frame, name);
  return column != nullptr && column->is_numeric();
}

Numbers::Numbers(const ParticleFrame& frame, std::string_view name) : frame_(frame), column_(find_column(frame, name)) {
  for (int axis = 0; axis < 3; axis++)
    if (name == axis_names[axis]) axis_ = axis, offset_ = frame.origin[axis];
  has_details_ = axis_ >= 0 ? !frame.remainders.empty() : column_ != nullptr && !column_->exact.empty();
  if (axis_ >= 0) return;
  if (column_ == nullptr)
    throw BadValue(concat("there is no column \"", name, "\"; ", suggest(name, column_names(frame))));
  if (!column_->is_numeric()) throw BadValue(concat("the column \"", name, "\" holds labels, not numbers"));
}

Numbers Numbers::rounded() const {
  Numbers copy = *this;
  copy.has_details_ = false;
  return copy;
}

double Numbers::as_stored(double number) const {
  if (axis_ < 0) return std::abs(number) >= column_->exact_from ? number : float(number);
  const double position = number - offset_;
  return offset_ + (double(float(position)) + (has_details_ ? remainder_of(position, frame_.tolerance) : 0));
}

double Numbers::as_written(double stored) const {
  const bool is_plain_float = !has_details_ && offset_ == 0 && std::abs(stored) < 1 << 15;
  // From the seven digits of a float, up to the fewest that give the number back.
  for (int digits = 7; digits < 17; digits++) {
    const double shorter = parse_number(concat(std::setprecision(digits), stored)).value_or(stored);
    if (is_plain_float || as_stored(shorter) == stored) return shorter;
  }
  return stored;
}

Interval Numbers::range(const Mask& mask) const {
  return parallel_reduce(frame_.positions.size(), Interval{}, [&](Interval& part, size_t i) {
    const double number = (*this)[i];
    if (is_shown(mask, i) && std::isfinite(number)) part.extend({number, number});
  });
}

Categories::Categories(const Column& column) : column_(column) {
  const KeySet found =
      parallel_reduce(column.numbers.size(), KeySet{}, [&](KeySet& part, size_t i) { part.add(key_of(i)); });
  keys_.assign(found.keys.begin(), found.keys.end());
  for (const uint64_t key : keys_) {
    const auto number = std::bit_cast<double>(key);
    number_names_.push_back(concat(std::setprecision(std::abs(number) >= column.exact_from ? 16 : 7), number));
  }
}

std::optional<std::string> find_label(const std::vector<std::string>& labels, std::string_view typed) {
  auto found = std::find(labels.begin(), labels.end(), typed);
  if (found == labels.end())
    found = std::find_if(labels.begin(), labels.end(),
                         [&](const std::string& label) { return lower_case(label) == lower_case(typed); });
  return found == labels.end() ? std::nullopt : std::optional(*found);
}

}  // namespace raykiln
