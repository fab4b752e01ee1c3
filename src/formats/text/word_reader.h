// Walks a text word by word, and knows its line for error messages.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/vector.h"

namespace raykiln {

// A word in quotation marks, shortened and made printable, since it may come from a binary file.
std::string quoted_word(std::string_view word);

// Skips a byte-order mark. Lines end in LF, CRLF or CR. The text must outlive the reader.
class WordReader {
 public:
  WordReader(const std::filesystem::path& path, std::string_view text);

  // The next word of this line; empty at its end.
  std::string_view word();
  // The first word of a statement, in lower case. Files that were joined have byte-order marks here.
  std::string keyword();
  // The next word of this or a later line; empty at the end of the text.
  std::string_view word_on_any_line();
  // What is left of this line, without the blanks around it.
  std::string_view rest_of_line();
  // Moves to the start of the next line.
  void next_line(bool lf_may_follow_cr = true);

  std::string_view unread() const { return text_; }
  bool at_end() const { return text_.empty(); }

  // Throws unless the word is a number in some spelling. "nan" and "inf" pass, since files have them in attributes that
  // matter little.
  double to_number(std::string_view word) const;
  // Likewise, for a number that must be finite as a float.
  float to_finite(std::string_view word) const;

  template <class... Parts>
  Error error(const Parts&... parts) const {
    return input_error(path_, ":", line_, ": ", parts...);
  }
  // For a word, empty if there was none, that is not what the format calls for.
  Error unexpected(std::string_view word, std::string_view expected) const;

 private:
  std::string_view take(size_t count);
  void skip_byte_order_mark();

  std::string path_;
  std::string_view text_;
  size_t line_ = 1;
};

}  // namespace raykiln
