// A file or a pattern as numbered frames, each of which is a scene.
#pragma once

#include <mutex>
#include <set>

#include "staging/open_scene.h"

namespace raykiln {

class Input {
 public:
  Input(const std::string& name, LoadOptions options);

  const std::filesystem::path& name() const { return name_; }
  const LoadOptions& options() const { return options_; }
  // Each frame is a scene file of its own.
  bool is_scene_series() const { return is_scene_series_; }

  OpenScene& open(uint32_t frame);
  // With `last_use`, the scene takes over what was read, and the input has to be closed.
  Scene build(uint32_t frame, bool last_use = false);
  void close() { open_.reset(); }

  uint32_t frame_count();
  bool has_frame(uint32_t frame);
  // Throws an input error that blames the option.
  void require_frame(uint32_t frame, std::string_view option);

  // Those that have been read, linked ones too, and all that a pattern matches. Any thread may ask.
  std::vector<std::filesystem::path> files() const;
  // Reads every frame that may link to further files.
  void find_all_files();

 private:
  std::filesystem::path name_;
  std::vector<std::filesystem::path> matches_;
  LoadOptions options_;
  bool is_scene_series_;
  std::optional<OpenScene> open_;
  std::filesystem::path open_name_;
  mutable std::mutex linked_mutex_;
  std::set<std::filesystem::path> linked_;
};

}  // namespace raykiln
