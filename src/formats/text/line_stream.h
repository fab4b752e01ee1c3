// The lines of a text file of any length, through a buffer of fixed size.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "formats/text/byte_stream.h"
#include "formats/text/text_encoding.h"

namespace raykiln {

struct Line {
  std::string_view text;  // without its end
  uint64_t number = 0;
};

class LineStream {
 public:
  explicit LineStream(const std::filesystem::path& path) : bytes_(path) {}

  // Whether a line is left. Unless is_buffered(), it reads on, and the texts of earlier lines become invalid.
  bool has_line() { return is_buffered() || refill(); }
  bool is_buffered() const { return end_ != std::string::npos; }
  // Passes blank lines, and says whether another is left.
  bool skip_blank_lines();

  // These need has_line().
  Line line() const { return {std::string_view(buffer_).substr(start_, end_ - start_), number_}; }
  void advance() {
    start_ = end_ + 1;
    end_ = buffer_.find('\n', start_);
    number_++;
  }
  // Makes one line of this and the next. False if there is none. Reads on unless next_is_buffered().
  bool join_next();
  bool next_is_buffered() const { return buffer_.find('\n', end_ + 1) != std::string::npos; }
  // The last line of a file without a final line end, which may or may not be whole.
  bool line_is_unfinished() const { return added_line_end_ && end_ + 1 == buffer_.size(); }
  // This line and those after it, without blank ones, as far as they are in the buffer.
  std::vector<Line> look_ahead(size_t most) const;

  void rewind();
  const ByteStream& bytes() const { return bytes_; }

  std::string place() const { return concat(bytes_.path(), ":", number_); }
  template <class... Parts>
  std::string message_at(uint64_t line, const Parts&... parts) const {
    return concat(bytes_.path(), ":", line, ": ", parts...);
  }
  template <class... Parts>
  Error error(const Parts&... parts) const {
    return input_error(message_at(number_, parts...));
  }

 private:
  bool refill();
  void check_line_lengths() const;

  ByteStream bytes_;
  TextDecoder decoder_;
  std::string buffer_;
  size_t start_ = 0, end_ = std::string::npos;  // of the current line
  uint64_t number_ = 1;
  bool added_line_end_ = false;
};

}  // namespace raykiln
