// The model files of one scene. Each is read once, however many objects place it.
#pragma once

#include <map>

#include "formats/file_format.h"

namespace raykiln {

class ModelLibrary {
 public:
  explicit ModelLibrary(MessageSink warn) : warn_(std::move(warn)) {}

  // Its meshes, materials and textures are only there until it is first placed.
  const Scene& model(const std::filesystem::path& path, const FileFormat& format) { return entry(path, format).model; }

  // Adds the model's instances, lights and cameras to the scene, and the first time, what they refer to.
  void place(const std::filesystem::path& path, const FileFormat& format, const Transform& transform,
             std::optional<uint32_t> material, Scene& scene);

 private:
  struct Entry {
    Scene model;
    std::optional<uint32_t> first_mesh;
  };
  Entry& entry(const std::filesystem::path& path, const FileFormat& format);

  MessageSink warn_;
  std::map<std::filesystem::path, Entry> entries_;
};

}  // namespace raykiln
