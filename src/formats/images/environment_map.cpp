#include "formats/images/environment_map.h"

#include "core/built_with.h"
#include "core/error.h"
#include "formats/images/exr_map.h"
#include "formats/images/radiance_hdr.h"
#include "formats/input.h"
#include "formats/options/values.h"

namespace raykiln {
namespace {

Image decode_map(std::string_view bytes) {
  if (bytes.starts_with("#?")) return decode_radiance_hdr(bytes);
  if (!bytes.starts_with("\x76\x2f\x31\x01")) throw BadValue("it is neither a Radiance .hdr nor an OpenEXR file");
  if constexpr (built_with::openexr) return decode_exr_map(bytes);
  throw BadValue("this raykiln was built without OpenEXR; convert it to .hdr");
}

}  // namespace

Image read_environment_map(const std::filesystem::path& path) {
  const std::string bytes = read_input(path);
  Image image;
  try {
    image = decode_map(bytes);
  } catch (const std::exception& fault) {
    throw input_error("cannot use ", path.string(), " as a background: ", fault.what());
  }
  for (float& value : image.values)
    if (!std::isfinite(value) || value < 0) value = 0;
  return image;
}

}  // namespace raykiln
