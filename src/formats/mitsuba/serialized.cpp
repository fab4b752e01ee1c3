#include "formats/mitsuba/serialized.h"

#include <zlib.h>

#include <memory>
#include <utility>

#include "formats/input.h"
#include "formats/local_origin.h"
#include "formats/mitsuba/scene_limits.h"
#include "formats/model.h"
#include "formats/scalars.h"

namespace raykiln {
namespace {

constexpr size_t serialized_header_bytes = 4;

// 3 or 4, or 0 for bytes that do not begin a mesh.
int serialized_version(std::string_view bytes) {
  if (bytes.size() < serialized_header_bytes || load<uint16_t>(bytes.data()) != 0x041C) return 0;
  const int version = load<uint16_t>(bytes.data() + 2);
  return version == 3 || version == 4 ? version : 0;
}

// The contents of one mesh's stream.
class SerializedStream {
 public:
  // Takes the stream off the front of `packed`, and its size off `room`.
  SerializedStream(std::string name, std::string_view& packed, size_t& room) : name_(std::move(name)) {
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    constexpr unsigned block_bytes = 1 << 16;
    char block[block_bytes];
    for (int status = Z_OK; status != Z_STREAM_END;) {
      const auto offered = unsigned(std::min<size_t>(packed.size(), block_bytes));
      stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
      stream.avail_in = offered;
      stream.next_out = reinterpret_cast<Bytef*>(block);
      stream.avail_out = block_bytes;
      status = inflate(&stream, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) throw error(status == Z_BUF_ERROR ? "is cut off" : "is damaged");
      packed.remove_prefix(offered - stream.avail_in);
      bytes_.append(block, block_bytes - stream.avail_out);
      if (bytes_.size() > room)
        throw error("expands the file to more than ", mitsuba::limits::serialized_ratio, " times its size");
    }
    room -= bytes_.size();
  }

  template <class... Parts>
  Error error(const Parts&... parts) const {
    return input_error(name_, " ", parts...);
  }

  const char* take(uint64_t count, size_t item_bytes) {
    if (count > (bytes_.size() - used_) / item_bytes) throw error("has less data than its counts call for");
    return bytes_.data() + std::exchange(used_, used_ + count * item_bytes);
  }

  std::vector<Vec3> take_vectors(uint64_t count, int width, ScalarType type) {
    const size_t size = size_of(type);
    const char* next = take(count, width * size);
    std::vector<Vec3> vectors(count);
    for (Vec3& vector : vectors)
      for (int axis = 0; axis < width; axis++, next += size) vector[axis] = load_scalar(type, next);
    return vectors;
  }

 private:
  std::string name_, bytes_;
  size_t used_ = 0;
};

void add_serialized_mesh(SerializedStream& stream, int version, Scene& scene) {
  enum : uint32_t { has_normals = 1, has_uvs = 2, has_colors = 8, has_doubles = 0x2000 };
  const auto flags = load<uint32_t>(stream.take(1, 4));
  for (bool in_name = version == 4; in_name;) in_name = *stream.take(1, 1) != 0;
  const auto vertex_count = load<uint64_t>(stream.take(1, 8)), triangle_count = load<uint64_t>(stream.take(1, 8));
  const auto attribute = [&](bool is_given, int width) {
    const ScalarType type = (flags & has_doubles) != 0 ? ScalarType::float64 : ScalarType::float32;
    return stream.take_vectors(is_given ? vertex_count : 0, width, type);
  };

  const std::vector<Vec3> positions = attribute(true, 3);
  if (!std::ranges::all_of(positions, [](Vec3 p) { return is_finite(p.as<float>()); }))
    throw stream.error("has a position that is not finite");
  const Vec3 origin = local_origin(positions);
  Mesh mesh{.positions = relative_to(origin, positions)};
  for (const Vec3 normal : attribute((flags & has_normals) != 0, 3)) mesh.normals.push_back(normal.as<float>());
  for (const Vec3 uv : attribute((flags & has_uvs) != 0, 2)) mesh.uvs[0].push_back({float(uv.x), float(uv.y)});
  for (const Vec3 color : attribute((flags & has_colors) != 0, 3))
    mesh.colors.push_back({float(to_fraction(color.x)), float(to_fraction(color.y)), float(to_fraction(color.z)), 1});

  const char* next = stream.take(triangle_count, 12);
  mesh.triangles.resize(triangle_count);
  for (auto& triangle : mesh.triangles)
    for (uint32_t& index : triangle) {
      index = load<uint32_t>(std::exchange(next, next + 4));
      if (index >= vertex_count)
        throw stream.error("has the vertex index ", index, ", but ", vertex_count, " vertices");
    }
  mesh.material = mesh.colors.empty() ? 0 : 1;
  add_at(scene, std::move(mesh), origin);
}

}  // namespace

bool looks_like_serialized(const FileHead& head) { return serialized_version(head.bytes) != 0; }

Scene read_serialized(const std::filesystem::path& path, const ReadContext& /*context*/) {
  const std::string file = read_input(path);
  if (serialized_version(file) == 0) throw input_error(path.string(), ": it is no Mitsuba mesh of version 3 or 4");
  Scene scene{.materials = {default_material(false), default_material(true)}};
  size_t room = mitsuba::limits::serialized_free_bytes + mitsuba::limits::serialized_ratio * file.size();
  // The meshes follow each other, so the table of their places that ends the file is not needed.
  for (std::string_view rest = file; serialized_version(rest) != 0;) {
    const int version = serialized_version(rest);
    rest.remove_prefix(serialized_header_bytes);
    SerializedStream stream(concat(path.string(), ": mesh ", scene.meshes.size()), rest, room);
    add_serialized_mesh(stream, version, scene);
  }
  return scene;
}

}  // namespace raykiln
