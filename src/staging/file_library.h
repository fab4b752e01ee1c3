// The files that the objects of one scene name. Each is opened once, however many objects place it.
#pragma once

#include <map>

#include "formats/file_format.h"
#include "scene/settings.h"
#include "staging/frame_source.h"

namespace raykiln {

using ModelSource = FrameSource<Model>;
using ParticleSource = FrameSource<Trajectory>;
using VolumeSource = FrameSource<VolumeFile>;

inline std::vector<std::string> variants_of(const ModelSource& source) {
  return source.ask([](const Model& model) { return model.variants(); });
}

// How a model is read.
struct ModelReading {
  int32_t resolution = 0;                                 // at which meshes become voxels, unless it is 0
  bool skips_materials = false, skips_smoothing = false;  // as in ReadContext

  auto operator<=>(const ModelReading&) const = default;  // NOLINT(modernize-use-nullptr): it means the 0 in <=>
};

class FileLibrary {
 public:
  explicit FileLibrary(ReadContext context) : context_(std::move(context)) {}

  // `name` is a file or a pattern. Without a `format`, each file's is detected.
  ModelSource& model(const std::filesystem::path& name, const FileFormat* format, const SequenceSettings& settings,
                     ModelReading reading = {});
  ParticleSource& particles(const std::filesystem::path& name, const FileFormat* format, const ParticleNaming& naming);
  VolumeSource& volume(const std::filesystem::path& name, const FileFormat* format);

  // Has these models fetch a frame, on all threads. Warnings and the first error come in the order of the list.
  void fetch(const std::vector<ModelSource*>& models, uint32_t frame);

  // Of the longest file. It may skim all of them.
  uint32_t frame_count();
  // Whether any file gets that far.
  bool has_frame(uint32_t number);

  // For the files that are opened from now on.
  ReadContext& context() { return context_; }

 private:
  // A model's warnings are held back while it is read beside others.
  using HeldWarnings = std::optional<std::vector<std::string>>;

  ReadContext context_;
  std::map<std::tuple<std::filesystem::path, Playback, ModelReading>, ModelSource> models_;
  std::map<const ModelSource*, std::shared_ptr<HeldWarnings>> held_warnings_;
  std::map<std::pair<std::filesystem::path, ParticleNaming>, ParticleSource> particles_;
  std::map<std::filesystem::path, VolumeSource> volumes_;
};

}  // namespace raykiln
