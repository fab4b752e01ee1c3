// From image files to the textures of a scene.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "formats/linked_file.h"
#include "scene/scene.h"

namespace raykiln {

struct EncodedImage {
  std::string name;                  // for warnings
  std::optional<std::string> bytes;  // none when there is no file to read
  std::string fault;                 // why there is none
  std::filesystem::path file;        // empty for one that is embedded
  bool keeps_16_bits = false;        // at four times the memory
};

// A model's images are read at 8 bits a channel, unless they are of floats. Those that a scene names keep 16.
EncodedImage linked_image(const std::string& name, const Link& link);
EncodedImage named_image(const std::filesystem::path& file);

// Decodes on all threads. An image that is missing or damaged gives a warning about `model` and an empty texture. One
// past the limits is an error.
std::vector<Texture> decode_textures(const std::vector<EncodedImage>& images, const std::filesystem::path& model,
                                     const MessageSink& warn);

// Decodes each texture that has a `file` and no texels yet. One that cannot be read is an error about `scene`.
void load_texture_files(std::vector<Texture>& textures, const std::filesystem::path& scene);

// Clears the uses of textures that could not be read, and removes the textures that no material or light uses.
void prune_textures(Scene& scene);

}  // namespace raykiln
