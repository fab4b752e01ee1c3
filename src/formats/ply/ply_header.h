// The header of a PLY file, which describes the rows of its body.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "formats/scalars.h"
#include "formats/text/word_reader.h"

namespace raykiln {

struct PlyProperty {
  std::string name;
  ScalarType type = ScalarType::float32;
  std::optional<ScalarType> length_type;  // only a list has one
};

struct PlyElement {
  std::string name;
  size_t count = 0;
  std::vector<PlyProperty> properties;

  // The place of the single value, or of the list, that has one of these names.
  std::optional<size_t> find_value(std::initializer_list<std::string_view> names) const { return find(names, false); }
  std::optional<size_t> find_list(std::initializer_list<std::string_view> names) const { return find(names, true); }

  std::optional<size_t> find_indices() const { return find_list({"vertex_indices", "vertex_index"}); }
  bool has_faces() const { return (name == "face" || name == "tristrips") && count > 0 && find_indices(); }

 private:
  std::optional<size_t> find(std::initializer_list<std::string_view> names, bool list) const;
};

struct PlyHeader {
  std::optional<std::endian> byte_order;  // none for ASCII
  std::vector<PlyElement> elements;
  std::vector<std::string> texture_files;
};

// The value of a colour's channel that stands for full intensity.
double ply_white(ScalarType type);

// Leaves `text` at the first byte of the body. Throws if the body is too short for the counts, even with the
// `bytes_beyond` that the file has after the text.
PlyHeader read_ply_header(WordReader& text, uint64_t bytes_beyond = 0);

}  // namespace raykiln
