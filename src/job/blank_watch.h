// Notices a finished picture that is all black, or shows nothing but its background.
#pragma once

#include "film/render_state.h"
#include "job/failure.h"
#include "job/outputs.h"
#include "render/device_pool.h"

namespace raykiln {

// The warning for a picture that these outputs show as black; empty for any other.
std::string black_picture_warning(const RenderState& state, const std::vector<Output>& outputs);

// For the frames of one input, of which it warns once.
class BlankWatch {
 public:
  BlankWatch(std::string input, Reporter& reporter) : input_(std::move(input)), reporter_(reporter) {}

  // Before the scene goes to the devices.
  void note_shot(const Shot& shot);
  // When the picture is finished, and before the devices end it.
  void check(const RenderState& state, const std::vector<Output>& outputs, DevicePool& devices);

  // A warning that the reporter makes an error does not cost the picture, and shows here.
  Failure failure() const { return failure_; }

 private:
  bool shows_only_background(const RenderState& state, DevicePool& devices);
  AovLayers render_layers(DevicePool& devices) const;

  std::string input_;
  Reporter& reporter_;
  bool may_be_empty_ = false, has_warned_ = false, was_misled_ = false;
  std::optional<Color> plain_background_;
  Failure failure_;
};

}  // namespace raykiln
