// The frames behind one file name of a scene: those of the file, or the first of each file that a pattern matches.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "core/error.h"
#include "formats/file_pattern.h"

namespace raykiln {

// `Reader` is a Model, a Trajectory or a VolumeFile. One frame is held at a time.
template <class Reader>
class FrameSource {
 public:
  using Frame = typename decltype(std::declval<Reader>().read(0))::value_type;
  using Open = std::function<std::unique_ptr<Reader>(const std::filesystem::path&)>;

  FrameSource(const std::filesystem::path& name, Open open) : files_(files_named(name)), open_(std::move(open)) {
    if (is_pattern(name))
      count_ = uint32_t(files_.size());
    else
      reader_ = open_(name);
  }

  // It may skim the whole file.
  uint32_t frame_count() {
    if (!count_) count_ = reader_->frame_count();
    return *count_;
  }

  // Looks no further than that frame.
  bool has_frame(uint32_t number) { return count_ ? number < *count_ : fetch(number); }

  // Past the end, the last frame stands still.
  Frame& frame(uint32_t number) {
    if (!has_frame(number)) number = std::max(frame_count(), 1u) - 1;
    if (!fetch(number)) throw input_error(path_of(number).string(), ": it has no whole frame");
    return *held_;
  }

  // Asks the reader of the first file.
  template <class Question>
  auto ask(const Question& question) const {
    return reader_ ? question(*reader_) : question(*open_(files_[0]));
  }

  bool is_series() const { return !reader_; }

  const std::filesystem::path& path_of(uint32_t number) const {
    return files_[std::min<size_t>(number, files_.size() - 1)];
  }

 private:
  bool fetch(uint32_t number) {
    if (held_ && number == held_number_) return true;
    // The held frame is freed before the next is read, except frame 0, which is needed again if there is no other.
    if (held_number_ > 0) held_.reset();
    std::optional<Frame> next = reader_ ? reader_->read(number) : open_(files_[number])->read(0);
    if (!next) return false;
    held_ = std::move(next);
    held_number_ = number;
    return true;
  }

  std::vector<std::filesystem::path> files_;
  Open open_;
  std::unique_ptr<Reader> reader_;  // none for a pattern
  std::optional<uint32_t> count_;
  std::optional<Frame> held_;
  uint32_t held_number_ = 0;
};

}  // namespace raykiln
