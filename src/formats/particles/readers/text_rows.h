// The lines of a text frame that hold one particle each.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "formats/particles/readers/frame_builder.h"
#include "formats/text/fields.h"
#include "formats/text/line_stream.h"

namespace raykiln {

struct RowLayout {
  std::vector<FieldRole> roles;
  size_t required = 0;  // a row must have this many fields
  std::function<void(std::string_view, Fields&)> split = [](std::string_view line, Fields& fields) {
    split_fields(line, ' ', fields);
  };
  std::optional<UnitCell> fractions_of;  // see FrameBuilder
  bool refuses_more_fields = false;
};

// A number or a label, whichever the sample of its values is.
FieldRole role_like(std::string_view sample, std::string name);

// Takes the rows of one frame off a stream. Without a frame to fill, it passes them unparsed.
class TextRows {
 public:
  enum class Verdict { row, skip, stop, goes_on_in_next_line };

  TextRows(LineStream& lines, const RowLayout& layout, ParticleFrame* frame, const MessageSink& warn);

  // Takes `count` rows and the blank lines among them. False if the file ends before.
  bool take(uint64_t count);
  // Takes lines until `judge` stops at one or the file ends. False if the file ends within a row.
  bool take_while(const std::function<Verdict(std::string_view)>& judge);

  uint64_t taken() const { return taken_; }

 private:
  bool take_rows(uint64_t most, const std::function<Verdict(std::string_view)>& judge);
  bool is_whole(std::string_view row) const;
  void parse_batch();
  void parse_row(const Line& line, FrameBuilder::Writer& writer);
  void finish();

  LineStream& lines_;
  const RowLayout& layout_;
  ParticleFrame* frame_;
  const MessageSink& warn_;
  std::optional<FrameBuilder> builder_;
  std::vector<Line> batch_;
  uint64_t taken_ = 0;

  std::mutex oddity_mutex_;
  uint64_t oddity_line_ = UINT64_MAX;  // the first with a word in a column of numbers
  std::string oddity_;
};

}  // namespace raykiln
