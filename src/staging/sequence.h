// An input as a series of frames. A still picture is a series of one.
#pragma once

#include <memory>
#include <optional>

#include "staging/load.h"

namespace raykiln {

class Sequence {
 public:
  // `input` is a file, or a pattern with * or ? that names no file itself: one file a frame, in numeric order.
  Sequence(const std::string& input, const LoadOptions& options);
  ~Sequence();

  const Settings& settings() const;
  // For {stem}: without .gz and the extension.
  std::string stem() const;
  // Those that have been read so far, linked ones too, and all that a pattern matches.
  std::vector<std::filesystem::path> files() const;
  // Also those that only other frames link to, which takes reading each file of a pattern.
  std::vector<std::filesystem::path> all_files();

  // Whether frames or a turntable were asked for, or the input is a pattern.
  bool is_sequence() const;
  // The chosen frames; {0} for a still picture.
  const std::vector<uint32_t>& frames() const;

  // One call at a time, and quickest in rising order. The result does not depend on what was loaded before.
  LoadedScene load(uint32_t frame);

  // The legend, when particles are coloured by a column.
  std::optional<std::string> colorbar_svg();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace raykiln
