// Placing a camera so that it sees the whole subject.
#pragma once

#include <functional>

#include "scene/settings.h"

namespace raykiln {

// What an automatic view has to hold: the subject of one scene, or of many frames.
class Subject {
 public:
  using Visit = std::function<void(const Scene&)>;
  using Frames = std::function<void(const Visit&)>;

  explicit Subject(Frames frames) : frames_(std::move(frames)) {}
  explicit Subject(const Scene& scene) : frames_([&scene](const Visit& visit) { visit(scene); }) {}

  void for_each_frame(const Visit& visit) const { frames_(visit); }
  const Box& bounds() const;

 private:
  Frames frames_;
  mutable std::optional<Box> bounds_;
};

// Moves a resolved camera to where the subject fits, from whichever side of look_at it is seen.
void frame_from_all_sides(const Subject& subject, const Settings& settings, Camera& camera);

// Backs away from look_at along `forward` until the subject just fits, at every angle if there is a turntable about
// `up`. Without a look_at to keep, it also centres the subject.
void frame_subject(const Subject& subject, const Settings& settings, UpAxis up, Vec3 forward, Camera& camera);

}  // namespace raykiln
