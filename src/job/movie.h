// A sequence on its way through ffmpeg.
#pragma once

#include <optional>

#include "core/os/child_program.h"

namespace raykiln {

// It grows as NAME.partial.EXT, where it stays, playable, if the sequence is not finished. Throws output errors.
class Movie {
 public:
  // Throws a usage error without ffmpeg.
  Movie(std::filesystem::path path, double fps);

  void add_frame(std::string_view ppm);
  void close(bool is_whole);

 private:
  std::filesystem::path path_;
  std::optional<ChildProgram> ffmpeg_;
  bool has_frames_ = false;
};

}  // namespace raykiln
