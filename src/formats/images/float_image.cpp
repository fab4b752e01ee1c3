#include "formats/images/float_image.h"

#include "core/built_with.h"
#include "formats/images/exr_map.h"
#include "formats/images/pfm.h"
#include "formats/images/radiance_hdr.h"
#include "formats/options/values.h"

namespace raykiln {
namespace {

template <class Result>
Result without_openexr(std::string_view /*bytes*/) {
  throw BadValue("this raykiln was built without OpenEXR; convert it to .hdr");
}

constexpr FloatImageFormat radiance_format{radiance_hdr_size, decode_radiance_hdr}, pfm_format{pfm_size, decode_pfm};
constexpr FloatImageFormat exr_format = built_with::openexr ? FloatImageFormat{exr_size, decode_exr_map}
                                                            : FloatImageFormat{without_openexr, without_openexr};

}  // namespace

const FloatImageFormat* float_image_format(std::string_view bytes) {
  if (bytes.starts_with("#?")) return &radiance_format;
  if (bytes.starts_with("\x76\x2f\x31\x01")) return &exr_format;
  return is_pfm(bytes) ? &pfm_format : nullptr;
}

}  // namespace raykiln
