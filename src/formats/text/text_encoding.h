// Text is UTF-8, or whatever its byte-order mark says. ICU does the decoding.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace raykiln {

// Takes a file piece by piece, and gives UTF-8 without a mark, whose lines end in LF.
class TextDecoder {
 public:
  // Decodes in place the newest piece, which starts at `from`.
  void decode(std::string& text, size_t from);

 private:
  void unify_line_ends(std::string& text, size_t from);

  bool started_ = false, after_cr_ = false;
  std::shared_ptr<UConverter> converter_;  // none for UTF-8
};

// Decodes a whole file if its mark says that it is not UTF-8, and otherwise leaves it as it is, since it may be binary.
std::string narrowed(std::string file);

// Throws an input error for a decoded text that starts as UTF-16 or UTF-32 does when it lacks its mark.
void refuse_unmarked_wide_text(const std::string& path, std::string_view text);

// A byte that is not UTF-8 is spelt out, as in %XE9, so that different names stay different.
std::string valid_utf8(std::string_view bytes);

// Likewise, and with ? for what neither a terminal nor XML takes.
std::string printable_utf8(std::string_view bytes);

}  // namespace raykiln
