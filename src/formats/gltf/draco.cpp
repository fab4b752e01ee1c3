#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <algorithm>

#include "formats/file_limits.h"
#include "formats/gltf/compression.h"

namespace raykiln::gltf {
namespace {

// An accessor rejects the -1 of any other type.
int component_type(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default: return -1;
  }
}

int add_accessor(Document& document, int components, int type, size_t count, bool normalized, std::string bytes) {
  tinygltf::Accessor& accessor = document.model.accessors.emplace_back();
  accessor.type = components == 1 ? TINYGLTF_TYPE_SCALAR : components;  // TINYGLTF_TYPE_VECn is n
  accessor.componentType = type;
  accessor.count = count;
  accessor.normalized = normalized;
  accessor.bufferView = document.add_view(std::move(bytes));
  return int(document.model.accessors.size() - 1);
}

int add_indices(Document& document, const draco::Mesh& mesh) {
  static_assert(sizeof(draco::Mesh::Face) == 3 * sizeof(uint32_t));
  std::string bytes;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
    bytes.append(reinterpret_cast<const char*>(&mesh.face(face)), sizeof(draco::Mesh::Face));
  return add_accessor(document, 1, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, size_t(3) * mesh.num_faces(), false,
                      std::move(bytes));
}

int add_attribute(Document& document, const draco::Mesh& mesh, int id, bool normalized) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
  if (attribute == nullptr) throw document.error("a Draco mesh lacks its attribute ", id);
  const size_t stride = attribute->byte_stride();
  std::string bytes(stride * mesh.num_points(), '\0');
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
    attribute->GetMappedValue(point, &bytes[stride * point.value()]);
  return add_accessor(document, attribute->num_components(), component_type(attribute->data_type()), mesh.num_points(),
                      normalized, std::move(bytes));
}

// The larger of the counts of faces and vertices that a stream begins with; 0 where it has none.
uint32_t promised_size(draco::DecoderBuffer buffer) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return 0;
  const uint16_t version = DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor);
  buffer.set_bitstream_version(version);
  draco::GeometryMetadata metadata;
  if ((header.flags & METADATA_FLAG_MASK) != 0 && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
    return 0;

  const bool is_edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
  const bool has_varints = version >= (is_edgebreaker ? DRACO_BITSTREAM_VERSION(2, 0) : DRACO_BITSTREAM_VERSION(2, 2));
  if (is_edgebreaker) buffer.Advance(1);  // the kind of traversal
  uint32_t largest = 0;
  for (int left = is_edgebreaker && version < DRACO_BITSTREAM_VERSION(2, 2) ? 3 : 2; left > 0; left--) {
    uint32_t count = 0;
    if (!(has_varints ? draco::DecodeVarint(&count, &buffer) : buffer.Decode(&count))) return 0;
    largest = std::max(largest, count);
  }
  return largest;
}

struct Decoded {
  int indices = -1;
  std::map<std::string, int> attributes;
};

Decoded decode(Document& document, const tinygltf::Primitive& primitive, const Properties& properties) {
  const std::string_view packed = document.view(properties.index("bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  const uint32_t size = promised_size(buffer);
  document.check_limit(size, file_limits::draco_size, "triangles or vertices in one Draco mesh");
  if (size > file_limits::draco_free_size + file_limits::draco_ratio * packed.size())
    throw document.error("a Draco mesh promises ", size, " triangles or vertices, more than its bytes can hold");

  draco::Mesh mesh;
  draco::Status status;
  try {
    status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
  } catch (const std::exception&) {
    status = {draco::Status::DRACO_ERROR, "it promises more than fits in memory"};
  }
  if (!status.ok()) throw document.error("a Draco mesh is damaged: ", status.error_msg());

  Decoded decoded{add_indices(document, mesh)};
  for (const auto& [name, id] : properties.indices("attributes"))
    if (const auto declared = primitive.attributes.find(name); declared != primitive.attributes.end()) {
      const bool normalized = document.at(document.model.accessors, declared->second, "accessor").normalized;
      decoded.attributes[name] = add_attribute(document, mesh, id, normalized);
    }
  return decoded;
}

}  // namespace

void decode_draco_primitives(Document& document) {
  std::map<std::pair<int, std::map<std::string, int>>, Decoded> known;  // by buffer view and attributes
  for (tinygltf::Mesh& mesh : document.model.meshes)
    for (tinygltf::Primitive& primitive : mesh.primitives) {
      const Properties properties = extension(primitive, "KHR_draco_mesh_compression");
      if (!properties || primitive.mode < TINYGLTF_MODE_TRIANGLES) continue;
      const auto [entry, is_new] =
          known.try_emplace({properties.index("bufferView"), properties.indices("attributes")});
      if (is_new) entry->second = decode(document, primitive, properties);
      primitive.mode = TINYGLTF_MODE_TRIANGLES;
      primitive.indices = entry->second.indices;
      for (const auto& [name, accessor] : entry->second.attributes) primitive.attributes[name] = accessor;
    }
}

}  // namespace raykiln::gltf
