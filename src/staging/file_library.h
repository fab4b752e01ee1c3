// The files that the objects of one scene name. Each is opened once, however many objects place it.
#pragma once

#include <map>

#include "formats/file_format.h"
#include "scene/settings.h"
#include "staging/frame_source.h"

namespace raykiln {

using ModelSource = FrameSource<Model>;
using ParticleSource = FrameSource<Trajectory>;

class FileLibrary {
 public:
  explicit FileLibrary(ReadContext context) : context_(std::move(context)) {}

  // `name` is a file or a pattern. Without a `format`, each file's is detected. With a `resolution`, meshes become
  // voxels.
  ModelSource& model(const std::filesystem::path& name, const FileFormat* format, const SequenceSettings& settings,
                     int32_t resolution = 0);
  ParticleSource& particles(const std::filesystem::path& name, const FileFormat* format);

  // Of the longest file. It may skim all of them.
  uint32_t frame_count();
  // Whether any file gets that far.
  bool has_frame(uint32_t number);

  // For the files that are opened from now on.
  ReadContext& context() { return context_; }

 private:
  ReadContext context_;
  std::map<std::tuple<std::filesystem::path, Playback, int32_t>, ModelSource> models_;
  std::map<std::filesystem::path, ParticleSource> particles_;
};

}  // namespace raykiln
