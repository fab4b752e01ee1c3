// Turns text as people save it into UTF-8 whose lines end in LF.
#pragma once

#include <bit>
#include <optional>
#include <string>
#include <string_view>

namespace raykiln {

// Takes a file piece by piece. Understands byte-order marks, UTF-16, CRLF and CR, and passes other bytes on.
class TextDecoder {
 public:
  // Decodes in place the newest piece, which starts at `from`. All pieces but the last have an even size.
  void decode(std::string& text, size_t from);

 private:
  void read_byte_order_mark(std::string& text);
  void decode_utf16(std::string& text, size_t from);
  void unify_line_ends(std::string& text, size_t from);

  bool started_ = false, after_cr_ = false;
  std::optional<std::endian> utf16_;
  char32_t high_surrogate_ = 0;
};

// A name or a label as UTF-8 without control codes. Bytes that are not UTF-8 are taken for Latin-1.
std::string printable_utf8(std::string_view bytes);

}  // namespace raykiln
