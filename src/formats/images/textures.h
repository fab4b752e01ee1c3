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
};

EncodedImage linked_image(const std::string& name, const Link& link);

// Decodes PNG, JPEG, WebP, TGA and BMP on all threads. An image that is missing or damaged gives a warning about
// `model` and an empty texture. One past the limits is an error.
std::vector<Texture> decode_textures(const std::vector<EncodedImage>& images, const std::filesystem::path& model,
                                     const MessageSink& warn);

// Decodes each texture that has a `file` and no texels yet. One that cannot be read is an error about `scene`.
void load_texture_files(std::vector<Texture>& textures, const std::filesystem::path& scene);

// Clears the slots that use an empty texture, and removes the textures that no slot uses.
void prune_textures(Scene& scene);

}  // namespace raykiln
