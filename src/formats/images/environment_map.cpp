#include "formats/images/environment_map.h"

#include <fstream>

#include "core/built_with.h"
#include "core/error.h"
#include "core/os/files.h"
#include "formats/images/exr_map.h"
#include "formats/images/radiance_hdr.h"
#include "formats/linked_file.h"
#include "formats/options/values.h"

namespace raykiln {
namespace {

constexpr std::string_view exr_signature = "\x76\x2f\x31\x01";

// Without reading more than its start, since OpenEXR reads the file itself.
bool is_exr_file(const std::filesystem::path& path) {
  std::string start(4, '\0');
  return !may_block(path) && std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) &&
         start == exr_signature;
}

Image read_exr_if_built(const std::filesystem::path& path) {
  if constexpr (built_with::openexr) return read_exr_map(path);
  throw BadValue("this raykiln was built without OpenEXR; convert it to .hdr");
}

Image decode_other(std::string_view bytes) {
  if (bytes.starts_with("#?")) return decode_radiance_hdr(bytes);
  throw BadValue(bytes.starts_with(exr_signature) ? "OpenEXR cannot be read from a pipe"
                                                  : "it is neither a Radiance .hdr nor an OpenEXR file");
}

}  // namespace

Image read_environment_map(const std::filesystem::path& path) {
  const bool is_exr = is_exr_file(path);
  const std::string bytes = is_exr ? "" : read_file(path);
  Image image;
  try {
    image = is_exr ? read_exr_if_built(path) : decode_other(bytes);
  } catch (const std::exception& fault) {
    throw input_error("cannot use ", path.string(), " as a background: ", fault.what());
  }
  for (float& value : image.values)
    if (!std::isfinite(value) || value < 0) value = 0;
  return image;
}

}  // namespace raykiln
