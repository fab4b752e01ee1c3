#include "formats/ply/ply_rows.h"

namespace raykiln {

double PlyRows::read_value(ScalarType type) {
  if (!byte_order_) return text_.to_number(text_.word_on_any_line());
  return with_type(type, [&]<class T>(T) {
    if (bytes_.size() < sizeof(T)) throw error("the file is cut off");
    const T value = load<T>(bytes_.data(), *byte_order_);
    bytes_.remove_prefix(sizeof(T));
    return double(value);
  });
}

void PlyRows::read_row() {
  values_.clear();
  size_t done = 0;
  for (const PlyProperty& property : element_->properties) {
    const double length = property.length_type ? read_value(*property.length_type) : 1;
    if (!(length >= 0 && length <= double(bytes_.size() + 1)))
      throw error("the file is cut off or damaged: it cannot hold a list of ", length, " values");
    for (auto left = size_t(length); left > 0; left--) values_.push_back(read_value(property.type));
    starts_[++done] = values_.size();
  }
}

}  // namespace raykiln
