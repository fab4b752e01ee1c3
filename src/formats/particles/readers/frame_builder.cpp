#include "formats/particles/readers/frame_builder.h"

#include <algorithm>
#include <exception>
#include <span>
#include <unordered_set>

#include "core/integers.h"
#include "core/threads.h"
#include "formats/particles/readers/limits.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

template <class Value>
void keep_where_finite(std::vector<Value>& values, const std::vector<Vec3f>& positions) {
  size_t kept = 0;
  for (size_t i = 0; i < values.size(); i++)
    if (is_finite(positions[i])) values[kept++] = values[i];
  values.resize(kept);
}

// A column's `exact_from`. Any large number may be an id or a date, and a time may be small yet have many digits.
double least_exact_size(const FieldRole& role) {
  const std::string name = lower_case(role.name);
  if (role.is_float) return infinity;
  return name == "t" || name == "frame" || name.find("time") != std::string::npos || name.ends_with("step") ? 0
                                                                                                            : 1 << 15;
}

// Extends `exact` to all rows, with the values of their floats.
void catch_up_exact(Column& column) {
  column.exact.insert(column.exact.end(), column.numbers.begin() + std::ssize(column.exact), column.numbers.end());
}

}  // namespace

uint32_t LabelSet::index_of(std::string_view label) {
  if (!labels_.empty() && labels_[latest_] == label) return latest_;
  if (const auto found = indices_.find(label); found != indices_.end()) return latest_ = found->second;
  latest_ = uint32_t(labels_.size());
  indices_.emplace(labels_.emplace_back(label), latest_);
  return latest_;
}

FrameBuilder::FrameBuilder(std::string place, std::vector<FieldRole> roles, std::optional<UnitCell> fractions_of)
    : place_(std::move(place)), roles_(std::move(roles)), fractions_of_(fractions_of) {
  if (roles_.size() > particle_limits::columns)
    throw input_error(place_, ": ", roles_.size(), " columns are more than the limit of ", particle_limits::columns);
  columns_.resize(roles_.size());
  labels_.resize(roles_.size());
  for (size_t i = 0; i < roles_.size(); i++) columns_[i].exact_from = least_exact_size(roles_[i]);
}

void FrameBuilder::check_limits(uint64_t count) const {
  if (count > particle_limits::particles)
    throw input_error(place_, ": ", count, " particles are more than the limit of ", particle_limits::particles);
  if (count * roles_.size() > particle_limits::values)
    throw input_error(place_, ": ", count, " particles with ", roles_.size(), " columns are more than the limit of ",
                      particle_limits::values, " values in a frame");
}

void FrameBuilder::reserve(uint64_t count) {
  check_limits(count);
  positions_.reserve(count);
  for (size_t i = 0; i < roles_.size(); i++) {
    if (roles_[i].kind == FieldRole::number) columns_[i].numbers.reserve(count);
    if (roles_[i].kind == FieldRole::label) columns_[i].indices.reserve(count);
  }
}

Vec3 FrameBuilder::position_of(size_t first, size_t row, const WriteRow& write, Writer& writer) const {
  writer.row_ = first + row;
  write(row, writer);
  const Vec3 given = writer.position_;
  if (!fractions_of_) return given;
  const auto& edges = fractions_of_->edges;
  return fractions_of_->corner + edges[0] * given.x + edges[1] * given.y + edges[2] * given.z;
}

// The median of the first rows, which outliers do not move, where it is far from zero for their spread.
void FrameBuilder::choose_origin(size_t count, const WriteRow& write) {
  constexpr size_t sample_size = 63;
  constexpr double far = 1000;
  Writer writer(*this);
  std::vector<Vec3> sample;
  for (size_t row = 0; row < std::min(count, sample_size); row++)
    if (const Vec3 position = position_of(0, row, write, writer); is_finite(position)) sample.push_back(position);
  if (sample.size() < 2) return;
  Vec3 median, spread;
  for (int axis = 0; axis < 3; axis++) {
    std::ranges::sort(sample, {}, [&](Vec3 position) { return position[axis]; });
    median[axis] = sample[sample.size() / 2][axis];
    spread[axis] = sample[sample.size() * 3 / 4][axis] - sample[sample.size() / 4][axis];
  }
  if (max_component(abs(median)) > far * max_component(spread)) origin_ = median;
  // Degrees of latitude and other large units need more decimals.
  if (max_component(spread) > 0) tolerance_ = std::min(tolerance_, 1e-5 * max_component(spread));
}

void FrameBuilder::adopt_labels(const Writer& writer, size_t begin, size_t end) {
  for (size_t i = 0; i < roles_.size(); i++) {
    if (roles_[i].kind != FieldRole::label) continue;
    std::vector<uint32_t> adopted;
    for (const std::string& label : writer.labels_[i].labels()) adopted.push_back(labels_[i].index_of(label));
    for (uint32_t& index : std::span(columns_[i].indices).subspan(begin, end - begin)) index = adopted[index];
  }
}

void FrameBuilder::adopt_details(const Writer& writer) {
  for (const auto& [field, row, value] : writer.long_numbers_) {
    Column& column = columns_[field];
    if (row >= column.exact.size()) catch_up_exact(column);
    column.exact[row] = value;
  }
  if (!writer.remainders_.empty()) remainders_.resize(positions_.size());
  for (const auto& [row, remainder] : writer.remainders_) remainders_[row] = remainder;
}

void FrameBuilder::append(size_t count, const WriteRow& write) {
  const size_t first = positions_.size();
  check_limits(first + count);
  positions_.resize(first + count);
  for (size_t i = 0; i < roles_.size(); i++) {
    if (roles_[i].kind == FieldRole::number) columns_[i].numbers.resize(first + count);
    if (roles_[i].kind == FieldRole::label) columns_[i].indices.resize(first + count);
  }
  if (first == 0) choose_origin(count, write);

  constexpr size_t grain = 2048;
  std::vector<std::optional<Writer>> writers(divide_up(count, grain));
  std::vector<std::exception_ptr> failures(writers.size());
  parallel_for(count, grain, [&](size_t begin, size_t end) {
    try {
      Writer writer(*this);
      for (size_t row = begin; row < end; row++) {
        const Vec3 position = position_of(first, row, write, writer) - origin_;
        positions_[first + row] = position.as<float>();
        const Vec3f remainder{remainder_of(position.x, tolerance_), remainder_of(position.y, tolerance_),
                              remainder_of(position.z, tolerance_)};
        if (remainder != Vec3f{}) writer.remainders_.emplace_back(first + row, remainder);
      }
      writers[begin / grain].emplace(std::move(writer));
    } catch (const Error&) {
      failures[begin / grain] = std::current_exception();
    }
  });
  for (size_t block = 0; block < writers.size(); block++) {
    if (failures[block]) std::rethrow_exception(failures[block]);
    adopt_labels(*writers[block], first + block * grain, first + std::min(count, (block + 1) * grain));
    adopt_details(*writers[block]);
  }
}

ParticleFrame FrameBuilder::finish(const MessageSink& warn) {
  if (!remainders_.empty()) remainders_.resize(positions_.size());
  ParticleFrame frame{.origin = origin_,
                      .positions = std::move(positions_),
                      .remainders = std::move(remainders_),
                      .tolerance = tolerance_};
  std::unordered_set<std::string> names;
  std::string not_utf8;
  const auto printable = [&](const std::string& text) {
    std::string shown = printable_utf8(text);
    if (shown != text && not_utf8.empty() && valid_utf8(text) != text) not_utf8 = shown;
    return shown;
  };
  for (size_t i = 0; i < roles_.size(); i++) {
    if (roles_[i].kind != FieldRole::number && roles_[i].kind != FieldRole::label) continue;
    Column& column = frame.columns.emplace_back(std::move(columns_[i]));
    if (!column.exact.empty()) catch_up_exact(column);
    column.name = lower_case(printable(roles_[i].name));
    while (!names.insert(column.name).second) column.name += concat("_", i + 1);
    for (const std::string& label : labels_[i].labels()) column.labels.push_back(printable(label));
  }
  if (!not_utf8.empty()) warn(concat(place_, ": the label \"", not_utf8, "\" is not UTF-8; save the file as UTF-8"));

  const auto lost = std::ranges::count_if(frame.positions, [](Vec3f position) { return !is_finite(position); });
  if (lost == 0) return frame;
  warn(concat(place_, ": ", lost, " of the frame's ", frame.positions.size(),
              " particles are left out, because their positions are missing or not finite"));
  for (Column& column : frame.columns) {
    keep_where_finite(column.numbers, frame.positions);
    keep_where_finite(column.indices, frame.positions);
    keep_where_finite(column.exact, frame.positions);
  }
  keep_where_finite(frame.remainders, frame.positions);
  std::erase_if(frame.positions, [](Vec3f position) { return !is_finite(position); });
  return frame;
}

}  // namespace raykiln
