#include "staging/file_library.h"

#include <atomic>
#include <set>

#include "core/threads.h"
#include "formats/particles/topology.h"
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
  std::vector<std::string> variants() const override { return meshes_->variants(); }
  std::vector<std::string> animations() const override { return meshes_->animations(); }

 private:
  std::unique_ptr<Model> meshes_;
  fs::path path_;
  int32_t resolution_;
};

}  // namespace

ModelSource& FileLibrary::model(const fs::path& name, const FileFormat* format, const SequenceSettings& settings,
                                ModelReading reading) {
  const bool fits_later_frames = settings.fit_frame > 0 || settings.fit == Fit::all_frames;
  const bool plays = !settings.animation.empty() || ((settings.frames || fits_later_frames) && !is_pattern(name));
  const Playback playback{plays, settings.animation, settings.fps, settings.variant};
  const auto held = std::make_shared<HeldWarnings>();
  ReadContext context = context_;
  context.warn = [held, warn = context_.warn](const std::string& text) {
    *held ? (*held)->push_back(text) : warn(text);
  };
  context.skips_materials = reading.skips_materials, context.skips_smoothing = reading.skips_smoothing;
  const auto open = [=, resolution = reading.resolution](const fs::path& path) -> std::unique_ptr<Model> {
    const FileFormat& found = format_of(path, format);
    if (found.open_model == nullptr) throw input_error(path.string(), " is not a model file");
    std::unique_ptr<Model> model = found.open_model(path, playback, context);
    if (resolution == 0) return model;
    return std::make_unique<VoxelizedModel>(std::move(model), path, resolution);
  };
  ModelSource& source = models_.try_emplace({fs::absolute(name), playback, reading}, name, open).first->second;
  held_warnings_.try_emplace(&source, held);
  return source;
}

void FileLibrary::fetch(const std::vector<ModelSource*>& models, uint32_t frame) {
  struct Task {
    ModelSource* source;
    std::vector<std::string> warnings;
    std::exception_ptr error;
  };
  std::vector<Task> tasks;
  std::set<const ModelSource*> seen;
  for (ModelSource* source : models)
    if (seen.insert(source).second) tasks.push_back({source});

  std::atomic<size_t> last_needed = tasks.size();
  parallel_for(tasks.size(), 1, [&](size_t index, size_t /*end*/) {
    if (index > last_needed) return;
    Task& task = tasks[index];
    HeldWarnings& held = *held_warnings_.at(task.source);
    held.emplace();
    try {
      task.source->frame(frame);
    } catch (const Error&) {
      task.error = std::current_exception(), last_needed = index;
    }
    task.warnings = *std::exchange(held, std::nullopt);
  });
  for (const Task& task : tasks) {
    for (const std::string& warning : task.warnings) context_.warn(warning);
    if (task.error) std::rethrow_exception(task.error);
  }
}

ParticleSource& FileLibrary::particles(const fs::path& name, const FileFormat* format, const ParticleNaming& naming) {
  const auto open = [=, context = context_](const fs::path& path) {
    return open_particles(path, format, naming, context);
  };
  return particles_.try_emplace({fs::absolute(name), naming}, name, open).first->second;
}

VolumeSource& FileLibrary::volume(const fs::path& name, const FileFormat* format) {
  const auto open = [format, context = context_](const fs::path& path) {
    const FileFormat& found = format_of(path, format);
    if (found.open_volume == nullptr) throw input_error(path.string(), " is not a file of grids");
    return found.open_volume(path, context);
  };
  return volumes_.try_emplace(fs::absolute(name), name, open).first->second;
}

uint32_t FileLibrary::frame_count() {
  uint32_t count = 1;
  for (auto& entry : models_) count = std::max(count, entry.second.frame_count());
  for (auto& entry : particles_) count = std::max(count, entry.second.frame_count());
  for (auto& entry : volumes_) count = std::max(count, entry.second.frame_count());
  return count;
}

bool FileLibrary::has_frame(uint32_t number) {
  const auto has_it = [&](auto& entry) { return entry.second.has_frame(number); };
  return number == 0 || std::ranges::any_of(models_, has_it) || std::ranges::any_of(particles_, has_it) ||
         std::ranges::any_of(volumes_, has_it);
}

}  // namespace raykiln
