#include "formats/text/line_stream.h"

#include <algorithm>

#include "formats/particles/readers/limits.h"
#include "formats/text/fields.h"

namespace raykiln {

bool LineStream::skip_blank_lines() {
  while (has_line() && is_blank_line(line().text)) advance();
  return has_line();
}

bool LineStream::join_next() {
  buffer_[end_] = ' ';
  end_ = buffer_.find('\n', end_);
  number_++;
  return is_buffered() || (!added_line_end_ && refill());
}

std::vector<Line> LineStream::look_ahead(size_t most) const {
  std::vector<Line> ahead;
  uint64_t number = number_;
  for (size_t start = start_, end = end_; end != std::string::npos && ahead.size() < most; number++) {
    const std::string_view text = std::string_view(buffer_).substr(start, end - start);
    if (!is_blank_line(text)) ahead.push_back({text, number});
    start = end + 1;
    end = buffer_.find('\n', start);
  }
  return ahead;
}

void LineStream::rewind() {
  bytes_.seek(0);
  decoder_ = {};
  buffer_.clear();
  start_ = 0;
  end_ = std::string::npos;
  number_ = 1;
  added_line_end_ = false;
}

bool LineStream::refill() {
  constexpr size_t piece = 4 << 20;
  buffer_.erase(0, start_);
  start_ = 0;
  while (!is_buffered()) {
    const size_t kept = buffer_.size();
    if (bytes_.append_to(buffer_, std::min<uint64_t>(piece, bytes_.size_bound() + 1)) > 0) {
      decoder_.decode(buffer_, kept);
      if (number_ == 1) refuse_unmarked_wide_text(bytes_.path(), buffer_);
      check_line_lengths();
    } else if (buffer_.empty() || bytes_.is_cut_off()) {
      return false;
    } else {
      buffer_ += '\n';
      added_line_end_ = true;
    }
    end_ = buffer_.find('\n', kept);
  }
  return true;
}

// Hops from line end to line end, as far as the limit allows each time.
void LineStream::check_line_lengths() const {
  const std::string_view text = buffer_;
  for (size_t start = 0; text.size() - start > particle_limits::line_bytes;) {
    const size_t last_end = text.substr(start, particle_limits::line_bytes + 1).rfind('\n');
    if (last_end == std::string_view::npos)
      throw input_error(message_at(number_ + std::ranges::count(text.substr(0, start), '\n'),
                                   "the line is longer than the limit of ", format_bytes(particle_limits::line_bytes)));
    start += last_end + 1;
  }
}

}  // namespace raykiln
