#include "formats/file_format.h"

#include "formats/assimp/assimp.h"
#include "formats/file_pattern.h"
#include "formats/gltf/gltf.h"
#include "formats/input.h"
#include "formats/json/recognise.h"
#include "formats/json/scene_file.h"
#include "formats/mitsuba/mitsuba.h"
#include "formats/mitsuba/serialized.h"
#include "formats/obj/obj.h"
#include "formats/off/off.h"
#include "formats/options/values.h"
#include "formats/particles/chemfiles/chemfiles.h"
#include "formats/particles/readers/readers.h"
#include "formats/particles/recognise.h"
#include "formats/pbrt/pbrt.h"
#include "formats/ply/ply.h"
#include "formats/stl/stl.h"
#include "formats/unread_formats.h"
#include "formats/volumes/readers.h"
#include "formats/vox/vox.h"

namespace raykiln {
namespace {

// A file of one frame, behind the interface of files that have many.
template <class File, class Frame>
class Still : public File {
 public:
  using Read = Frame (*)(const std::filesystem::path&, const ReadContext&);

  Still(Read read_frame, std::filesystem::path path, ReadContext context)
      : read_frame_(read_frame), path_(std::move(path)), context_(std::move(context)) {}

  uint32_t frame_count() override { return 1; }
  std::optional<Frame> read(uint32_t frame) override {
    return frame == 0 ? std::optional(read_frame_(path_, context_)) : std::nullopt;
  }

 private:
  Read read_frame_;
  std::filesystem::path path_;
  ReadContext context_;
};

using StillModel = Still<Model, Scene>;
using StillVolume = Still<VolumeFile, VolumeFrame>;

template <StillModel::Read read_still>
std::unique_ptr<Model> open_still(const std::filesystem::path& path, const Playback&, const ReadContext& context) {
  return std::make_unique<StillModel>(read_still, path, context);
}

template <StillVolume::Read read_grids>
std::unique_ptr<VolumeFile> open_grids(const std::filesystem::path& path, const ReadContext& context) {
  return std::make_unique<StillVolume>(read_grids, path, context);
}

using Chemfiles = ChemfilesFormat;

// The registry. Recognisers are asked in this order, so those that are hardest to mislead come first.
// clang-format off
constexpr FileFormat formats[] = {
    {.name = "stl", .extensions = ".stl", .recognises = looks_like_stl, .open_model = open_still<read_stl>},
    {.name = "vox", .extensions = ".vox", .recognises = looks_like_vox, .open_model = open_still<read_vox>,
     .model_kind = FileKind::voxels, .defines_up_axis = true},
    {.name = "serialized", .extensions = ".serialized", .recognises = looks_like_serialized,
     .open_model = open_still<read_serialized>},
    {.name = "vol", .extensions = ".vol", .recognises = looks_like_mitsuba_volume,
     .open_volume = open_grids<read_mitsuba_volume>},
    {.name = "vdb", .extensions = ".vdb", .recognises = looks_like_openvdb, .open_volume = open_grids<read_openvdb>},
    {.name = "nvdb", .extensions = ".nvdb", .recognises = looks_like_nanovdb, .open_volume = open_grids<read_nanovdb>},
    {.name = "nrrd", .extensions = ".nrrd .nhdr", .recognises = looks_like_nrrd, .open_volume = open_nrrd},
    {.name = "nifti", .extensions = ".nii .img", .recognises = looks_like_nifti, .open_volume = open_nifti},
    {.name = "mrc", .alias = "ccp4", .extensions = ".mrc .mrcs .ccp4 .map", .recognises = looks_like_mrc,
     .open_volume = open_mrc},
    {.name = "mitsuba", .extensions = ".xml", .recognises = looks_like_mitsuba, .read_scene = read_mitsuba_scene},
    {.name = "ply", .extensions = ".ply", .recognises = looks_like_ply, .open_model = open_still<read_ply>,
     .open_particles = open_ply_points, .holds_particles = is_ply_of_points},
    {.name = "fbx", .extensions = ".fbx", .recognises = looks_like_fbx, .open_model = open_assimp<AssimpFormat::fbx>,
     .defines_up_axis = true},
    {.name = "3mf", .extensions = ".3mf", .open_model = open_assimp<AssimpFormat::three_mf>, .defines_up_axis = true},
    {.name = "collada", .alias = "dae", .extensions = ".dae", .recognises = looks_like_collada,
     .open_model = open_assimp<AssimpFormat::collada>, .defines_up_axis = true},
    {.name = "3ds", .extensions = ".3ds", .open_model = open_assimp<AssimpFormat::three_ds>, .defines_up_axis = true},
    {.name = "off", .extensions = ".off", .recognises = looks_like_off, .open_model = open_still<read_off>},
    {.name = "pbrt", .extensions = ".pbrt", .recognises = looks_like_pbrt, .read_scene = read_pbrt_scene},
    {.name = "xtc", .extensions = ".xtc", .open_particles = open_chemfiles<Chemfiles::xtc>, .needs_topology = true},
    {.name = "trr", .extensions = ".trr", .open_particles = open_chemfiles<Chemfiles::trr>, .needs_topology = true},
    {.name = "gro", .extensions = ".gro", .open_particles = open_chemfiles<Chemfiles::gro>},
    {.name = "ncrst", .extensions = ".ncrst",
     .open_particles = open_chemfiles<Chemfiles::amber_restart>, .needs_topology = true},
    {.name = "netcdf", .extensions = ".nc .ncdf .netcdf", .recognises = looks_like_netcdf,
     .open_particles = open_chemfiles<Chemfiles::netcdf>, .needs_topology = true},
    {.name = "dcd", .extensions = ".dcd", .recognises = looks_like_dcd,
     .open_particles = open_chemfiles<Chemfiles::dcd>, .needs_topology = true},
    {.name = "psf", .extensions = ".psf", .recognises = looks_like_psf,
     .open_particles = open_chemfiles<Chemfiles::psf>},
    {.name = "mol2", .extensions = ".mol2", .recognises = looks_like_mol2,
     .open_particles = open_chemfiles<Chemfiles::mol2>},
    {.name = "sdf", .alias = "mol", .extensions = ".sdf .sd .mol", .recognises = looks_like_sdf,
     .open_particles = open_chemfiles<Chemfiles::sdf>},
    {.name = "lammps-data", .extensions = ".lmp", .recognises = looks_like_lammps_data,
     .open_particles = open_chemfiles<Chemfiles::lammps_data>, .outranks_extensions = true},
    {.name = "tinker", .extensions = ".arc .txyz", .recognises = looks_like_tinker,
     .open_particles = open_chemfiles<Chemfiles::tinker>, .outranks_extensions = true},
    {.name = "pqr", .extensions = ".pqr", .open_particles = open_pqr},
    {.name = "lammps", .alias = "lammpstrj", .extensions = ".lammps .lammpstrj .lammpsdump .dump",
     .recognises = looks_like_lammps, .open_particles = open_lammps},
    {.name = "mmcif", .alias = "cif", .extensions = ".cif .mmcif", .recognises = looks_like_cif,
     .open_particles = open_cif},
    {.name = "cube", .extensions = ".cube .cub", .recognises = looks_like_cube, .open_volume = open_grids<read_cube>},
    {.name = "chgcar", .extensions = ".chgcar", .recognises = looks_like_vasp_grid,
     .open_volume = open_grids<read_vasp_grid>},
    {.name = "poscar", .alias = "xdatcar", .extensions = ".poscar", .recognises = looks_like_vasp,
     .open_particles = open_vasp},
    {.name = "pdb", .extensions = ".pdb .ent .pdbqt", .recognises = looks_like_pdb, .open_particles = open_pdb},
    {.name = "xyz", .extensions = ".xyz .extxyz", .recognises = looks_like_xyz, .open_particles = open_xyz},
    {.name = "csv", .extensions = ".csv .tsv", .recognises = looks_like_csv, .open_particles = open_csv},
    {.name = "gltf", .alias = "glb", .extensions = ".gltf .glb", .recognises = looks_like_gltf, .open_model = open_gltf,
     .defines_up_axis = true},
    {.name = "json", .extensions = ".json", .recognises = looks_like_json, .read_scene = read_json_scene},
    {.name = "obj", .extensions = ".obj", .recognises = looks_like_obj, .open_model = open_still<read_obj>},
};
// clang-format on

template <class Predicate>
const FileFormat* first_format(const Predicate& holds) {
  const FileFormat* found = std::ranges::find_if(formats, holds);
  return found == std::end(formats) ? nullptr : found;
}

}  // namespace

std::string format_names() {
  std::vector<std::string_view> names;
  for (const FileFormat& format : formats) names.insert(names.end(), {format.name, format.alias});
  std::erase(names, "");
  std::ranges::sort(names);
  return join(names, ", ");
}

const FileFormat& format_named(std::string_view name) {
  const std::string wanted = lower_case(name);
  const FileFormat* format = first_format([&](const FileFormat& f) { return f.name == wanted || f.alias == wanted; });
  if (format == nullptr || name.empty()) throw BadValue(concat("\"", name, "\" is not one of: ", format_names()));
  return *format;
}

const FileFormat* detect_format(const std::filesystem::path& path) {
  const FileHead head(path);
  // The header of a binary STL file may hold anything, NIfTI's headers are named as Radiance's images are, and 3MF is a
  // zip archive.
  if (is_unread_format(head) && !looks_like_stl(head) && !looks_like_nifti(head) && !looks_like_3mf(head))
    return nullptr;
  const FileFormat* format =
      first_format([&](const FileFormat& f) { return f.outranks_extensions && f.recognises(head); });
  if (format == nullptr)
    format = first_format([&](const FileFormat& f) { return has_extension_among(path, f.extensions); });
  if (format == nullptr)
    format = first_format([&](const FileFormat& f) { return f.recognises != nullptr && f.recognises(head); });
  // A pipe cannot be looked into and then read. Taken as a JSON scene, a missing file gets its proper error too.
  std::error_code failure;
  return format != nullptr || std::filesystem::is_regular_file(path, failure) ? format : &format_named("json");
}

const FileFormat& format_of(const std::filesystem::path& path, const FileFormat* chosen) {
  if (const FileFormat* format = chosen != nullptr ? chosen : detect_format(path)) return *format;
  refuse_unread_format(FileHead(path));
  throw input_error(path.string(),
                    ": neither its name nor its first bytes tell its format; give one with --format: ", format_names());
}

FileKind kind_of(const std::filesystem::path& path, const FileFormat* chosen) {
  const FileFormat& format = format_of(path, chosen);
  if (format.open_volume != nullptr) return FileKind::volume;
  if (format.open_particles == nullptr) return format.open_model != nullptr ? format.model_kind : FileKind::scene;
  if (format.open_model == nullptr) return FileKind::particles;
  try {
    return format.holds_particles(path) ? FileKind::particles : format.model_kind;
  } catch (const Error&) {
    return format.model_kind;  // whoever opens the file reports what is wrong with it
  }
}

VolumeFrame read_volume(const std::filesystem::path& path, const ReadContext& context) {
  const FileFormat& format = format_of(path, nullptr);
  if (format.open_volume == nullptr) throw input_error(path.string(), " is not a file of grids");
  std::optional<VolumeFrame> frame = format.open_volume(path, context)->read(0);
  if (!frame) throw input_error(path.string(), ": it has no whole frame");
  return *std::move(frame);
}

std::string_view object_type_of(FileKind kind) {
  using enum FileKind;
  return kind == mesh ? "mesh" : kind == voxels ? "voxels" : kind == volume ? "volume" : "particles";
}

bool is_scene_pattern(const std::filesystem::path& name, const FileFormat* chosen) {
  return is_pattern(name) && kind_of(files_named(name)[0], chosen) == FileKind::scene;
}

}  // namespace raykiln
