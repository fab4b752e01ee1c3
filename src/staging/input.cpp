#include "staging/input.h"

namespace raykiln {
namespace {

// Files are read again for other frames, and would repeat themselves.
MessageSink without_repeats(const MessageSink& warn) {
  return [warn, given = std::make_shared<std::set<std::string>>()](const std::string& message) {
    if (!given->contains(message)) warn(message);
    given->insert(message);
  };
}

// A broken frame is reported when its turn comes, if it ever does.
void read_if_possible(const std::function<void()>& read) {
  try {
    read();
  } catch (const Error&) {
    return;
  }
}

void read_series(const OpenScene& opened) {
  for (const ModelObject& model : opened.recipe.models)
    for (uint32_t i = 0; model.source->is_series() && i < model.source->frame_count(); i++)
      read_if_possible([&] { model.source->frame(i); });
}

}  // namespace

Input::Input(const std::string& name, LoadOptions options)
    : name_(name),
      matches_(files_named(name)),
      options_(std::move(options)),
      is_scene_series_(is_scene_pattern(name, options_.format)) {
  options_.warn = without_repeats(options_.warn);
}

OpenScene& Input::open(uint32_t frame) {
  const std::filesystem::path& name = is_scene_series_ ? matches_[frame] : name_;
  const auto note = [this](const std::filesystem::path& file) {
    const std::lock_guard lock(linked_mutex_);
    linked_.insert(file);
  };
  if (!open_ || name != open_name_) open_.emplace(name, options_, ReadContext{options_.warn, {}, note});
  open_name_ = name;
  return *open_;
}

Scene Input::build(uint32_t frame, bool last_use) {
  return open(frame).recipe.build(is_scene_series_ ? 0 : frame, last_use);
}

uint32_t Input::frame_count() {
  return is_pattern(name_) ? uint32_t(matches_.size()) : open(0).recipe.files.frame_count();
}

bool Input::has_frame(uint32_t frame) {
  return is_pattern(name_) ? frame < matches_.size() : frame == 0 || open(0).recipe.files.has_frame(frame);
}

void Input::require_frame(uint32_t frame, std::string_view option) {
  if (!has_frame(frame))
    throw input_error(name_.string(), ": ", option, ": there is no frame ", frame,
                      "; frames count from 0, and the last is ", frame_count() - 1);
}

std::vector<std::filesystem::path> Input::files() const {
  std::vector<std::filesystem::path> files = matches_;
  const std::lock_guard lock(linked_mutex_);
  files.insert(files.end(), linked_.begin(), linked_.end());
  return files;
}

void Input::find_all_files() {
  if (open_ && !is_scene_series_) read_series(*open_);
  for (uint32_t i = 0; is_scene_series_ && i < matches_.size(); i++) read_if_possible([&] { read_series(open(i)); });
}

}  // namespace raykiln
