#include "formats/file_library.h"

namespace raykiln {

namespace fs = std::filesystem;

ModelSource& FileLibrary::model(const fs::path& name, const FileFormat* format, const SequenceSettings& settings) {
  const bool plays = !settings.animation.empty() || ((settings.frames || settings.fit_frame > 0) && !is_pattern(name));
  const Playback playback{plays, settings.animation, settings.fps};
  const auto open = [format, playback, warn = warn_](const fs::path& path) {
    const FileFormat& found = format_of(path, format);
    if (found.open_model == nullptr) throw input_error(path.string(), " is not a model file");
    return found.open_model(path, playback, warn);
  };
  return models_.try_emplace({fs::absolute(name), playback}, name, open).first->second;
}

ParticleSource& FileLibrary::particles(const fs::path& name, const FileFormat* format) {
  const auto open = [format, warn = warn_](const fs::path& path) {
    const FileFormat& found = format_of(path, format);
    if (!found.particles) throw input_error(path.string(), " is not a particle file");
    return open_trajectory(path, *found.particles, warn);
  };
  return particles_.try_emplace(fs::absolute(name), name, open).first->second;
}

uint32_t FileLibrary::frame_count() {
  uint32_t count = 1;
  for (auto& entry : models_) count = std::max(count, entry.second.frame_count());
  for (auto& entry : particles_) count = std::max(count, entry.second.frame_count());
  return count;
}

bool FileLibrary::has_frame(uint32_t number) {
  const auto has_it = [&](auto& entry) { return entry.second.has_frame(number); };
  return number == 0 || std::ranges::any_of(models_, has_it) || std::ranges::any_of(particles_, has_it);
}

}  // namespace raykiln
