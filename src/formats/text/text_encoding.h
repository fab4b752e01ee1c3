// Turns text as people save it into UTF-8 whose lines end in LF.
#pragma once

#include <bit>
#include <string>
#include <string_view>

namespace raykiln {

// Takes a file piece by piece. Understands byte-order marks, UTF-16, UTF-32, CRLF and CR, and passes other bytes on.
class TextDecoder {
 public:
  // Decodes in place the newest piece, which starts at `from`. All pieces but the last are a multiple of 4 bytes.
  void decode(std::string& text, size_t from);

 private:
  void detect_encoding(std::string& text);
  void decode_wide(std::string& text, size_t from);
  void unify_line_ends(std::string& text, size_t from);

  bool started_ = false, after_cr_ = false;
  size_t unit_size_ = 1;
  std::endian order_ = std::endian::little;
  char32_t high_surrogate_ = 0;
};

// Decodes a whole file if it is in UTF-16 or UTF-32, and otherwise leaves it as it is, since it may be binary.
std::string narrowed(std::string file);

// Bytes that are not UTF-8 are taken for Latin-1.
std::string valid_utf8(std::string_view bytes);

// A name or a label as valid UTF-8 without control codes.
std::string printable_utf8(std::string_view bytes);

}  // namespace raykiln
