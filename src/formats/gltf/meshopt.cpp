#include <meshoptimizer.h>

#include "formats/gltf/compression.h"

namespace raykiln::gltf {
namespace {

// meshoptimizer only asserts these conditions.
bool is_valid_layout(std::string_view mode, std::string_view filter, size_t count, size_t stride) {
  const bool unfiltered = filter.empty() || filter == "NONE";
  if (mode == "ATTRIBUTES")
    return stride > 0 && stride <= 256 && stride % 4 == 0 &&
           (unfiltered || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
            (filter == "QUATERNION" && stride == 8));
  return unfiltered && (stride == 2 || stride == 4) && (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
}

}  // namespace

std::string decode_meshopt(const Document& document, const Properties& properties, std::string_view packed) {
  const std::string mode = properties.text("mode"), filter = properties.text("filter");
  const size_t count = properties.size("count"), stride = properties.size("byteStride");
  if (!is_valid_layout(mode, filter, count, stride))
    throw document.error("a meshopt buffer view has a mode, filter or stride that is not valid");
  constexpr size_t best_ratio = 64;  // two bits for sixteen bytes that do not change
  if (count * stride > best_ratio * packed.size())
    throw document.error("a meshopt buffer view promises ", count, " elements, more than its bytes can hold");

  std::string bytes(count * stride, '\0');
  const auto* source = reinterpret_cast<const uint8_t*>(packed.data());
  auto decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (decode(bytes.data(), count, stride, source, packed.size()) != 0)
    throw document.error("a meshopt buffer view is damaged");
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

}  // namespace raykiln::gltf
