// The body of a PLY file, one row at a time, whatever its encoding.
#pragma once

#include <span>

#include "formats/ply/ply_header.h"

namespace raykiln {

// A copy remembers its place in the file.
class PlyRows {
 public:
  PlyRows(const std::filesystem::path& path, const PlyHeader& header, const WordReader& body)
      : path_(path.string()), text_(body), bytes_(body.unread()), byte_order_(header.byte_order) {}

  // Reads each row of the element that comes next in the file, and calls `use` while it is the current one.
  template <class Use>
  void read(const PlyElement& element, const Use& use) {
    if (element.properties.empty()) return;
    element_ = &element;
    starts_.assign(element.properties.size() + 1, 0);
    for (row_ = 0; row_ < element.count; row_++) {
      read_row();
      use();
    }
  }

  // Of the current row, by the property's place in its element.
  double value(size_t property) const { return values_[starts_[property]]; }
  std::span<const double> list(size_t property) const {
    return std::span(values_).subspan(starts_[property], starts_[property + 1] - starts_[property]);
  }

  template <class... Parts>
  Error error(const Parts&... parts) const {
    const std::string message = concat(element_->name, " ", row_, ": ", parts...);
    return byte_order_ ? input_error(path_, ": ", message) : text_.error(message);
  }

 private:
  void read_row();
  double read_value(ScalarType type);

  std::string path_;
  WordReader text_;
  std::string_view bytes_;
  std::optional<std::endian> byte_order_;
  const PlyElement* element_ = nullptr;
  size_t row_ = 0;
  std::vector<double> values_;
  std::vector<size_t> starts_;  // of each property in values_, and the end of the last
};

}  // namespace raykiln
