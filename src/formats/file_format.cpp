#include "formats/file_format.h"

#include "formats/file_pattern.h"
#include "formats/gltf/gltf.h"
#include "formats/input.h"
#include "formats/obj/obj.h"
#include "formats/options/values.h"
#include "formats/ply/ply.h"
#include "formats/stl/stl.h"
#include "formats/unread_formats.h"
#include "formats/vox/vox.h"

namespace raykiln {
namespace {

using ReadStill = Scene (*)(const std::filesystem::path&, const ReadContext&);

class StillModel : public Model {
 public:
  StillModel(ReadStill read_still, std::filesystem::path path, ReadContext context)
      : read_still_(read_still), path_(std::move(path)), context_(std::move(context)) {}

  uint32_t frame_count() override { return 1; }
  std::optional<Scene> read(uint32_t frame) override {
    return frame == 0 ? std::optional(read_still_(path_, context_)) : std::nullopt;
  }

 private:
  ReadStill read_still_;
  std::filesystem::path path_;
  ReadContext context_;
};

template <ReadStill read_still>
std::unique_ptr<Model> open_still(const std::filesystem::path& path, const Playback&, const ReadContext& context) {
  return std::make_unique<StillModel>(read_still, path, context);
}

constexpr FileFormat formats[] = {
    {"json"},
    {"gltf", open_gltf},
    {"glb", open_gltf},
    {"obj", open_still<read_obj>},
    {"ply", open_still<read_ply>, ParticleFormat::ply},
    {"stl", open_still<read_stl>},
    {"vox", open_still<read_vox>, std::nullopt, FileKind::voxels},
    {"xyz", nullptr, ParticleFormat::xyz},
    {"lammps", nullptr, ParticleFormat::lammps},
    {"lammpstrj", nullptr, ParticleFormat::lammps},
    {"pdb", nullptr, ParticleFormat::pdb},
    {"mmcif", nullptr, ParticleFormat::mmcif},
    {"cif", nullptr, ParticleFormat::mmcif},
    {"csv", nullptr, ParticleFormat::csv},
};

const FileFormat* find_format(std::string_view name) {
  for (const FileFormat& format : formats)
    if (format.name == name) return &format;
  return nullptr;
}

std::string_view name_from_content(std::string_view head, uint64_t file_size) {
  constexpr size_t stl_header = 84, stl_triangle = 50;
  if (head.size() >= stl_header) {
    uint64_t triangles = 0;
    for (size_t i = stl_header; i-- > stl_header - 4;) triangles = triangles << 8 | uint8_t(head[i]);
    if (file_size == stl_header + stl_triangle * triangles) return "stl";
  }
  if (head.starts_with("\xef\xbb\xbf")) head.remove_prefix(3);
  head = trim(head);
  if (head.starts_with("VOX ")) return "vox";
  if (head.starts_with("glTF")) return "glb";
  if (head.starts_with("ply")) return "ply";
  if (head.starts_with("solid")) return "stl";
  if (head.starts_with('{') || head.starts_with('/'))
    return head.find("\"asset\"") != std::string_view::npos ? "gltf" : "json";
  return head.starts_with("v ") || head.find("\nv ") != std::string_view::npos ? "obj" : "";
}

}  // namespace

std::string format_names() {
  std::vector<std::string_view> names;
  for (const FileFormat& format : formats) names.push_back(format.name);
  return join(names, ", ");
}

const FileFormat& format_named(std::string_view name) {
  if (const FileFormat* format = find_format(lower_case(name))) return *format;
  throw BadValue(concat("\"", name, "\" is not one of: ", format_names()));
}

const FileFormat* detect_format(const std::filesystem::path& path) {
  const std::string extension = extension_within_gzip(path), head = read_head(path);
  std::error_code not_regular;
  const uint64_t size = std::filesystem::file_size(path, not_regular);
  const std::string_view by_content = name_from_content(head, size);
  // The header of a binary STL file may hold anything.
  if (by_content != "stl" && unread_format_by_magic(head) != nullptr) return nullptr;
  if (const FileFormat* format = extension.empty() ? nullptr : find_format(extension.substr(1))) return format;
  // A pipe cannot be looked into and then read. Taken as a JSON scene, a missing file gets its proper error too.
  if (not_regular) return find_format("json");
  if (const auto particles = detect_particle_format(path))
    return std::ranges::find(formats, particles, &FileFormat::particles);
  return unread_format_by_name(path) != nullptr ? nullptr : find_format(by_content);
}

const FileFormat& format_of(const std::filesystem::path& path, const FileFormat* chosen) {
  if (const FileFormat* format = chosen != nullptr ? chosen : detect_format(path)) return *format;
  const UnreadFormat* unread = unread_format_by_name(path);
  if (unread == nullptr) unread = unread_format_by_magic(read_head(path));
  if (unread != nullptr)
    throw input_error(path.string(), ": it is ", unread->description, ", which raykiln does not render; ",
                      unread->advice);
  throw input_error(path.string(),
                    ": neither its name nor its first bytes tell its format; give one with --format: ", format_names());
}

FileKind kind_of(const std::filesystem::path& path, const FileFormat* chosen) {
  const FileFormat& format = format_of(path, chosen);
  if (format.open_model == nullptr) return format.particles ? FileKind::particles : FileKind::scene;
  return format.particles && detect_particle_format(path) == format.particles ? FileKind::particles : format.model_kind;
}

std::string_view object_type_of(FileKind kind) {
  return kind == FileKind::mesh ? "mesh" : kind == FileKind::voxels ? "voxels" : "particles";
}

bool is_scene_pattern(const std::filesystem::path& name, const FileFormat* chosen) {
  return is_pattern(name) && kind_of(files_named(name)[0], chosen) == FileKind::scene;
}

}  // namespace raykiln
