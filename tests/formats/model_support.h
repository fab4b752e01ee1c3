// Reading small models that a test writes, and measuring what comes out.
#pragma once

#include <bit>
#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "formats/read_context.h"
#include "scene/scene.h"
#include "support/errors.h"
#include "support/files.h"

namespace raykiln::test {

using ModelReader = Scene (*)(const std::filesystem::path&, const ReadContext&);

// In its rest pose.
Scene read_gltf(const std::filesystem::path& path, const ReadContext& context);

// A model's file in a folder of its own.
class ModelFile {
 public:
  ModelFile(ModelReader reader, std::string name) : reader_(reader), name_(std::move(name)) {}

  Scene read(std::string_view content);
  // The message of the input error that reading gives.
  std::string error(std::string_view content);

  TempFolder folder;
  std::filesystem::path asset_root;
  // Of the last reading.
  std::vector<std::string> warnings;
  std::set<std::string> inputs;  // file names

 private:
  ModelReader reader_;
  std::string name_;
};

template <class T>
std::string bytes_of(std::initializer_list<T> values, std::endian order = std::endian::little) {
  std::string bytes;
  for (const T value : values) {
    auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if (order != std::endian::native) std::ranges::reverse(raw);
    bytes.append(raw.data(), raw.size());
  }
  return bytes;
}

// Image files of one row of RGBA texels.
std::string tga_image(const std::vector<uint8_t>& rgba);
std::string webp_image(const std::vector<uint8_t>& rgba);

// The area that faces +Z and the area that faces -Z, seen along Z, before instancing.
std::array<double, 2> facing_areas(const Mesh& mesh);

// Whether the invariants of mesh.h hold and all indices of the scene are in range.
bool is_valid(const Scene& scene);

inline bool is_near(Vec3 a, Vec3 b) { return length(a - b) < 1e-4; }

}  // namespace raykiln::test
