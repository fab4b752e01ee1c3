#include "formats/particles/readers/encoding.h"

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
  valid = valid && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  bytes.remove_prefix(valid ? size : 1);
  return valid ? code : first;
}

}  // namespace

void TextDecoder::decode(std::string& text, size_t from) {
  if (!started_) read_byte_order_mark(text);
  started_ = true;
  if (utf16_) decode_utf16(text, from);
  unify_line_ends(text, from);
}

void TextDecoder::read_byte_order_mark(std::string& text) {
  if (text.starts_with("\xFF\xFE")) utf16_ = std::endian::little;
  if (text.starts_with("\xFE\xFF")) utf16_ = std::endian::big;
  text.erase(0, utf16_ ? 2 : text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

void TextDecoder::decode_utf16(std::string& text, size_t from) {
  const std::string units = text.substr(from);
  text.resize(from);
  for (size_t i = 0; i + 1 < units.size(); i += 2) {
    const char32_t unit = load<uint16_t>(&units[i], *utf16_);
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

std::string printable_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const char32_t code = take_character(bytes);
    append_utf8(text, code < 0x20 || (code >= 0x7F && code < 0xA0) ? '?' : code);
  }
  return text;
}

}  // namespace raykiln
