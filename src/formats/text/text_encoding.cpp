#include "formats/text/text_encoding.h"

#include <algorithm>
#include <cstdint>

#include "formats/scalars.h"

namespace raykiln {
namespace {

void append_utf8(std::string& text, char32_t code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
  text += char(lead[more] | code >> 6 * more);
  for (int i = more; i-- > 0;) text += char(0x80 | (code >> 6 * i & 0x3F));
}

// Takes one character off the front: a well-formed UTF-8 sequence, or else one byte.
char32_t take_character(std::string_view& bytes) {
  const auto first = uint8_t(bytes[0]);
  const size_t size = std::countl_one(first);
  bool valid = size >= 2 && size <= 4 && size <= bytes.size();
  char32_t code = first & 0x7F >> size;
  for (size_t i = 1; valid && i < size; i++) {
    valid = (bytes[i] & 0xC0) == 0x80;
    code = code << 6 | (bytes[i] & 0x3F);
  }
  constexpr char32_t least_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
  valid = valid && code >= least_of_size[size] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  bytes.remove_prefix(valid ? size : 1);
  return valid ? code : first;
}

char32_t load_unit(const char* bytes, size_t size, std::endian order) {
  return size == 2 ? load<uint16_t>(bytes, order) : load<uint32_t>(bytes, order);
}

struct WideEncoding {
  std::string_view mark;
  size_t unit_size;
  std::endian order;
};

// Without a mark, the zeros tell: every text format begins with two ASCII characters.
const WideEncoding* wide_encoding_of(std::string_view bytes) {
  using namespace std::string_view_literals;
  static constexpr WideEncoding encodings[] = {{"\xFF\xFE\0\0"sv, 4, std::endian::little},
                                               {"\0\0\xFE\xFF"sv, 4, std::endian::big},
                                               {"\xFF\xFE", 2, std::endian::little},
                                               {"\xFE\xFF", 2, std::endian::big}};
  for (const WideEncoding& encoding : encodings) {
    const auto is_ascii = [&](size_t i) {
      if (bytes.size() < (i + 1) * encoding.unit_size) return false;
      const char32_t unit = load_unit(&bytes[i * encoding.unit_size], encoding.unit_size, encoding.order);
      return unit >= '\t' && unit <= '~';
    };
    if (bytes.starts_with(encoding.mark) || (is_ascii(0) && is_ascii(1))) return &encoding;
  }
  return nullptr;
}

}  // namespace

void TextDecoder::decode(std::string& text, size_t from) {
  if (!started_) detect_encoding(text);
  started_ = true;
  if (unit_size_ > 1) decode_wide(text, from);
  unify_line_ends(text, from);
}

void TextDecoder::detect_encoding(std::string& text) {
  std::string_view mark = "\xEF\xBB\xBF";
  if (const WideEncoding* wide = wide_encoding_of(text)) {
    mark = wide->mark;
    unit_size_ = wide->unit_size;
    order_ = wide->order;
  }
  if (text.starts_with(mark)) text.erase(0, mark.size());
}

void TextDecoder::decode_wide(std::string& text, size_t from) {
  const std::string units = text.substr(from);
  text.resize(from);
  for (size_t i = 0; i + unit_size_ <= units.size(); i += unit_size_) {
    const char32_t unit = load_unit(&units[i], unit_size_, order_);
    if (unit >> 10 == 0xD800 >> 10)
      high_surrogate_ = unit & 0x3FF;
    else
      append_utf8(text, unit >> 10 == 0xDC00 >> 10 ? 0x10000 + (high_surrogate_ << 10 | (unit & 0x3FF)) : unit);
  }
}

void TextDecoder::unify_line_ends(std::string& text, size_t from) {
  if (!after_cr_ && text.find('\r', from) == std::string::npos) return;
  char* out = text.data() + from;
  bool after_cr = after_cr_;
  for (const char c : std::string_view(text).substr(from)) {
    if (c != '\n' || !after_cr) *out++ = c == '\r' ? '\n' : c;
    after_cr = c == '\r';
  }
  after_cr_ = after_cr;
  text.resize(out - text.data());
}

std::string narrowed(std::string file) {
  if (wide_encoding_of(file) != nullptr) TextDecoder().decode(file, 0);
  return file;
}

std::string valid_utf8(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const size_t ascii = std::ranges::find_if(bytes, [](char c) { return uint8_t(c) >= 0x80; }) - bytes.begin();
    text += bytes.substr(0, ascii);
    bytes.remove_prefix(ascii);
    if (!bytes.empty()) append_utf8(text, take_character(bytes));
  }
  return text;
}

std::string printable_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const char32_t code = take_character(bytes);
    append_utf8(text, code < 0x20 || (code >= 0x7F && code < 0xA0) ? '?' : code);
  }
  return text;
}

}  // namespace raykiln
