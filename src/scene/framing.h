// Placing a camera so that it sees the whole subject.
#pragma once

#include "scene/settings.h"

namespace raykiln {

// Backs away from look_at along `forward` until the subject just fits, at every angle if there is a turntable.
// Without a look_at to keep, it also centres the subject.
void frame_subject(const Scene& scene, const Settings& settings, Vec3 forward, Camera& camera);

}  // namespace raykiln
