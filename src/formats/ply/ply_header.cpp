#include "formats/ply/ply_header.h"

namespace raykiln {
namespace {

ScalarType to_type(const WordReader& text, std::string_view word) {
  // In the order of ScalarType.
  constexpr std::string_view names[][2] = {{"char", "int8"},     {"uchar", "uint8"},   {"short", "int16"},
                                           {"ushort", "uint16"}, {"int", "int32"},     {"uint", "uint32"},
                                           {"float", "float32"}, {"double", "float64"}};
  for (size_t i = 0; i < std::size(names); i++)
    if (std::ranges::count(names[i], lower_case(word)) > 0) return ScalarType(i);
  throw text.unexpected(word, "a type such as float or uchar");
}

std::optional<std::endian> read_format(WordReader& text) {
  const std::string word = lower_case(text.word());
  if (word == "binary_little_endian") return std::endian::little;
  if (word == "binary_big_endian") return std::endian::big;
  if (word != "ascii") throw text.unexpected(word, "ascii, binary_little_endian or binary_big_endian");
  return std::nullopt;
}

PlyElement read_element(WordReader& text) {
  const std::string_view name = text.word(), word = text.word();
  const auto count = parse_integer(word);
  if (!count || *count < 0) throw text.unexpected(word, "a count");
  return {lower_case(name), size_t(*count)};
}

PlyProperty read_property(WordReader& text) {
  PlyProperty property;
  std::string_view word = text.word();
  if (lower_case(word) == "list") {
    property.length_type = to_type(text, text.word());
    word = text.word();
  }
  property.type = to_type(text, word);
  property.name = lower_case(text.word());
  return property;
}

// Takes every list to be empty, and every ASCII value to be one digit and a blank.
void check_counts(const PlyHeader& header, const WordReader& text, uint64_t bytes_beyond) {
  size_t bytes_left = text.unread().size() + bytes_beyond + (header.byte_order ? 0 : 1);
  for (const PlyElement& element : header.elements) {
    size_t row_size = 0;
    for (const PlyProperty& property : element.properties)
      row_size += header.byte_order ? size_of(property.length_type.value_or(property.type)) : 2;
    if (row_size > 0 && element.count > bytes_left / row_size)
      throw text.error("the file is cut off: it cannot hold the ", element.count, " rows of ",
                       quoted_word(element.name), " that its header promises");
    bytes_left -= element.count * row_size;
  }
}

}  // namespace

std::optional<size_t> PlyElement::find(std::initializer_list<std::string_view> names, bool list) const {
  for (size_t i = 0; i < properties.size(); i++)
    if (properties[i].length_type.has_value() == list && std::ranges::count(names, properties[i].name) > 0) return i;
  return std::nullopt;
}

// Writers that choose a wider or a signed integer still mean 0 to 255.
double ply_white(ScalarType type) {
  return type == ScalarType::uint16 || full_scale(type) == 1 ? full_scale(type) : 255;
}

PlyHeader read_ply_header(WordReader& text, uint64_t bytes_beyond) {
  if (lower_case(text.word_on_any_line()) != "ply") throw text.error("not a PLY file: it does not begin with \"ply\"");
  const bool lines_end_in_cr = text.unread().starts_with('\r') && !text.unread().starts_with("\r\n");
  PlyHeader header;
  bool has_format = false;
  for (std::string word; (word = lower_case(text.word_on_any_line())) != "end_header"; text.next_line()) {
    if (word == "format") {
      header.byte_order = read_format(text);
      has_format = true;
    } else if (word == "element") {
      header.elements.push_back(read_element(text));
    } else if (word == "property" && !header.elements.empty()) {
      header.elements.back().properties.push_back(read_property(text));
    } else if (word == "comment") {
      if (lower_case(text.word()) == "texturefile") header.texture_files.emplace_back(text.rest_of_line());
    } else if (word.empty() || word == "property" || parse_number(word)) {
      // Other words pass, because some writers leave "comment" off their remarks.
      throw text.unexpected(word, "\"element\" or \"end_header\"");
    }
  }
  if (!has_format) throw text.error("the header has no \"format\" line");
  // After a bare CR, an LF is the first byte of the body.
  text.next_line(/*lf_may_follow_cr=*/!lines_end_in_cr);
  check_counts(header, text, bytes_beyond);
  return header;
}

}  // namespace raykiln
