#include "staging/file_library.h"

#include "staging/voxelize/voxelize.h"

namespace raykiln {

namespace fs = std::filesystem;

namespace {

class VoxelizedModel : public Model {
 public:
  VoxelizedModel(std::unique_ptr<Model> meshes, fs::path path, int32_t resolution)
      : meshes_(std::move(meshes)), path_(std::move(path)), resolution_(resolution) {}

  uint32_t frame_count() override { return meshes_->frame_count(); }
  std::optional<Scene> read(uint32_t frame) override {
    std::optional<Scene> model = meshes_->read(frame);
    if (!model) return model;
    try {
      return voxelized(*std::move(model), resolution_);
    } catch (const Error& fault) {
      throw input_error(path_.string(), ": ", fault.what());
    }
  }

 private:
  std::unique_ptr<Model> meshes_;
  fs::path path_;
  int32_t resolution_;
};

}  // namespace

ModelSource& FileLibrary::model(const fs::path& name, const FileFormat* format, const SequenceSettings& settings,
                                int32_t resolution) {
  const bool fits_later_frames = settings.fit_frame > 0 || settings.fit == Fit::all_frames;
  const bool plays = !settings.animation.empty() || ((settings.frames || fits_later_frames) && !is_pattern(name));
  const Playback playback{plays, settings.animation, settings.fps};
  const auto open = [format, playback, resolution, context = context_](const fs::path& path) -> std::unique_ptr<Model> {
    const FileFormat& found = format_of(path, format);
    if (found.open_model == nullptr) throw input_error(path.string(), " is not a model file");
    std::unique_ptr<Model> model = found.open_model(path, playback, context);
    if (resolution == 0) return model;
    return std::make_unique<VoxelizedModel>(std::move(model), path, resolution);
  };
  return models_.try_emplace({fs::absolute(name), playback, resolution}, name, open).first->second;
}

ParticleSource& FileLibrary::particles(const fs::path& name, const FileFormat* format) {
  const auto open = [format, warn = context_.warn](const fs::path& path) {
    const FileFormat& found = format_of(path, format);
    if (found.open_particles == nullptr) throw input_error(path.string(), " is not a particle file");
    return found.open_particles(path, warn);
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
