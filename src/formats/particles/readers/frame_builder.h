// Gathers a file's rows into a frame, many at a time and on all cores.
#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/error.h"
#include "formats/particles/trajectory.h"

namespace raykiln {

// What one field of a row holds.
struct FieldRole {
  enum Kind { x, y, z, number, label, unused };

  Kind kind = unused;
  std::string name;
  bool is_float = false;  // in the file itself, so that it has no further digits

  bool is_coordinate() const { return kind <= z; }
};

// Numbers the labels of a column in the order of their first use.
class LabelSet {
 public:
  uint32_t index_of(std::string_view label);
  const std::vector<std::string>& labels() const { return labels_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  std::unordered_map<std::string, uint32_t, Hash, std::equal_to<>> indices_;
  std::vector<std::string> labels_;
  uint32_t latest_ = 0;
};

class FrameBuilder {
 public:
  // Takes the values of one row after another, by the field's place among the roles.
  class Writer {
   public:
    void set_number(size_t field, double value) {
      const FieldRole& role = builder_.roles_[field];
      if (role.is_coordinate()) position_[role.kind] = value;
      if (role.kind != FieldRole::number) return;
      Column& column = builder_.columns_[field];
      column.numbers[row_] = float(value);
      if (std::abs(value) >= column.exact_from && float(value) != value) long_numbers_.push_back({field, row_, value});
    }
    void set_label(size_t field, std::string_view label) {
      builder_.columns_[field].indices[row_] = labels_[field].index_of(label);
    }

   private:
    friend FrameBuilder;
    explicit Writer(FrameBuilder& builder) : builder_(builder), labels_(builder.roles_.size()) {}

    struct LongNumber {
      size_t field, row;
      double value;
    };

    FrameBuilder& builder_;
    std::vector<LongNumber> long_numbers_;
    std::vector<std::pair<size_t, Vec3f>> remainders_;  // by row
    std::vector<LabelSet> labels_;
    size_t row_ = 0;
    Vec3 position_;
  };
  using WriteRow = std::function<void(size_t row, Writer&)>;

  // `place` starts error messages. With `fractions_of`, coordinates run from 0 to 1 along that cell's edges.
  FrameBuilder(std::string place, std::vector<FieldRole> roles, std::optional<UnitCell> fractions_of = {});

  // Both throw past the limits.
  void reserve(uint64_t count);
  // Calls `write` for rows 0 to count - 1, in any order and for some twice. Of its errors, the first row's is thrown.
  void append(size_t count, const WriteRow& write);

  // Leaves out, with a warning, the particles whose positions are not finite.
  ParticleFrame finish(const MessageSink& warn);

 private:
  void check_limits(uint64_t count) const;
  Vec3 position_of(size_t first, size_t row, const WriteRow& write, Writer& writer) const;
  void choose_origin(size_t count, const WriteRow& write);
  void adopt_labels(const Writer& writer, size_t begin, size_t end);
  void adopt_details(const Writer& writer);

  std::string place_;
  std::vector<FieldRole> roles_;
  std::optional<UnitCell> fractions_of_;
  Vec3 origin_;
  double tolerance_ = 5e-5;  // which floats meet up to 1024 units from the origin
  std::vector<Vec3f> positions_, remainders_;
  std::vector<Column> columns_;  // one to a role, as are the labels
  std::vector<LabelSet> labels_;
};

}  // namespace raykiln
