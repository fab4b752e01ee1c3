// The fields of an NRRD header. Teem is not used for it, since it opens whatever files a header names, and takes their
// pattern for a format of printf.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"

namespace raykiln {

// Fields go by their names in lower case, as in "space origin". All of it throws input errors.
class NrrdHeader {
 public:
  explicit NrrdHeader(const std::filesystem::path& path);

  // With the blank line that ends it.
  size_t size() const { return size_; }

  // Empty if the field is not there.
  std::string_view text(std::string_view field) const;
  // In lower case.
  std::string required(std::string_view field) const;
  // 0 if the field is not there.
  int64_t integer(std::string_view field) const;
  // Words, quotations and vectors, in lower case and without their marks. If there is no field, all are empty.
  std::vector<std::string> items(std::string_view field, size_t count) const;
  // Likewise. What is missing is NaN.
  std::vector<double> numbers(std::string_view field, size_t count) const;
  // The parts of a vector among the items.
  std::vector<double> parts(std::string_view field, std::string_view item) const;

  template <class... Parts>
  Error error(const Parts&... parts) const {
    return input_error(name_, ": ", parts...);
  }
  Error bad_field(std::string_view field, std::string_view expected) const;

 private:
  std::string name_;
  std::map<std::string, std::string> fields_;
  size_t size_ = 0;
};

// As NrrdHeader::items, for any count.
std::vector<std::string> nrrd_items(std::string_view text);

}  // namespace raykiln
