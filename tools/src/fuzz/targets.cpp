#include "fuzz/targets.h"

#include <cstring>
#include <fstream>
#include <functional>
#include <map>
#include <stdexcept>

#include "core/hash.h"
#include "film/film_file.h"
#include "formats/file_format.h"
#include "formats/gltf/gltf.h"
#include "formats/images/environment_map.h"
#include "formats/input.h"
#include "formats/json/camera_file.h"
#include "formats/mitsuba/serialized.h"
#include "formats/obj/obj.h"
#include "formats/off/off.h"
#include "formats/ply/ply.h"
#include "formats/scalars.h"
#include "formats/stl/stl.h"
#include "formats/vox/vox.h"
#include "staging/load.h"

namespace raykiln {
namespace {

struct Input {
  std::string_view bytes;
  std::filesystem::path folder;

  std::filesystem::path saved(const char* name = "input") const {
    std::filesystem::remove(folder / name);  // overwriting would make some file systems wait for the disk
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
  }
};

using Target = std::function<void(const Input&)>;

void ignore(const std::string& /*warning*/) {}

// What the renderer will index without looking.
void check_indices(const Scene& scene) {
  bool in_range = true;
  for (const Mesh& mesh : scene.meshes) {
    in_range &= mesh.material < scene.materials.size();
    for (const auto& triangle : mesh.triangles) in_range &= std::ranges::max(triangle) < mesh.positions.size();
  }
  for (const Instance& instance : scene.instances) in_range &= instance.mesh < scene.meshes.size();
  if (!in_range) throw std::logic_error("an index of the scene is out of range");
}

Target model(Scene (*read)(const std::filesystem::path&, const ReadContext&)) {
  return [read](const Input& input) { check_indices(read(input.saved(), {})); };
}

Target particles(const char* format) {
  return [format](const Input& input) {
    const std::filesystem::path path = input.saved();
    detect_format(path);
    const auto trajectory = format_named(format).open_particles(path, ignore);
    trajectory->read(0);
    trajectory->read(trajectory->frame_count() - 1);
  };
}

Target grids(const char* format) {
  return [format](const Input& input) {
    const std::filesystem::path path = input.saved();
    detect_format(path);
    const auto file = format_named(format).open_volume(path, {});
    file->read(file->frame_count() - 1);
  };
}

// The least tree takes 300 kB, nearly all zeros. So a zero in the input is followed by a count of further ones.
void nanovdb_file(const Input& input) {
  constexpr size_t most_bytes = 4 << 20;
  std::string file;
  for (size_t i = 0; i < input.bytes.size() && file.size() < most_bytes; i++) {
    file += input.bytes[i];
    if (input.bytes[i] != 0 || i + 2 >= input.bytes.size()) continue;
    file.append(load<uint16_t>(&input.bytes[i + 1]), '\0');
    i += 2;
  }
  grids("nvdb")({file, input.folder});
}

// Through inflating and recognising, to whichever reader that leads to.
void any_model(const Input& input) {
  const std::filesystem::path path = input.saved();
  read_input(path);
  if (const auto open = format_of(path, nullptr).open_model)
    if (const auto scene = open(path, {}, {})->read(0)) check_indices(*scene);
}

void material_library(const Input& input) {
  input.saved("input.mtl");
  read_obj(Input{"mtllib input.mtl\nv 0 0 0\nusemtl a\nf 1 1 1\nusemtl b\nf 1 1 1\n", input.folder}.saved(), {});
}

void gltf_frames(const Input& input) {
  const auto file = open_gltf(input.saved(), {.plays = true, .animation = "all"}, {ignore});
  for (const uint32_t frame : {0, 7})
    if (const auto scene = file->read(frame)) check_indices(*scene);
}

Scene load_with_flags(const std::filesystem::path& path,
                      const std::vector<std::pair<std::string_view, std::string>>& flags) {
  LoadOptions options;
  for (const auto& [name, value] : flags)
    options.flags.push_back({&*std::ranges::find(setting_definitions(), name, &SettingDefinition::name), value});
  return load_scene(path, options).scene;
}

void selection(const Input& input) {
  try {
    load_with_flags(input.folder / "a.pdb", {{"select", std::string(input.bytes)}});
  } catch (const Error& error) {
    throw input_error(error.what());  // as it is in a scene
  }
}

// Every style has to bear whatever coordinates and names a file has.
void figure(const Input& input) {
  const bool has_surface = hash_bytes(input.bytes) % 16 == 0;  // it takes far longer than all the rest
  check_indices(load_with_flags(input.saved("input.pdb"), {{"style", "cartoon"},
                                                           {"style", has_surface ? "surface" : "sticks"},
                                                           {"style", "polyhedra"},
                                                           {"style", "ball-and-stick"},
                                                           {"fill-cell", "on"},
                                                           {"center", "all"}}));
}

// With the right checksum, or nothing behind it would be reached.
void film_file(const Input& input) {
  std::string file(input.bytes);
  if (file.size() >= sizeof(uint64_t)) {
    const size_t end = file.size() - sizeof(uint64_t);
    const uint64_t checksum = hash_bytes(input.bytes.substr(0, end));
    std::memcpy(&file[end], &checksum, sizeof checksum);
  }
  decode_film_file(file, "input");
}

}  // namespace

bool try_reader(const std::string& name, std::string_view bytes, const std::filesystem::path& folder) {
  static const std::map<std::string, Target> targets{
      {"obj", model(read_obj)},
      {"mtl", material_library},
      {"ply", model(read_ply)},
      {"off", model(read_off)},
      {"stl", model(read_stl)},
      {"gltf", gltf_frames},
      {"gzip", any_model},
      {"hdr", [](const Input& input) { read_environment_map(input.saved()); }},
      {"pfm", [](const Input& input) { read_environment_map(input.saved()); }},
      {"scene", [](const Input& input) { load_scene(input.saved("input.json"), {}); }},
      {"mitsuba", [](const Input& input) { load_scene(input.saved("input.xml"), {}); }},
      {"serialized", model(read_serialized)},
      {"pbrt", [](const Input& input) { check_indices(load_scene(input.saved("input.pbrt"), {}).scene); }},
      {"xyz", particles("xyz")},
      {"lammps", particles("lammps")},
      {"pdb", particles("pdb")},
      {"mmcif", particles("mmcif")},
      {"csv", particles("csv")},
      {"poscar", particles("poscar")},
      {"pqr", particles("pqr")},
      {"selection", selection},
      {"figure", figure},
      {"views", [](const Input& input) { read_camera_file(input.saved(), 1, {}); }},
      {"points", particles("ply")},
      {"vox", [](const Input& input) { read_vox(input.saved(), {}); }},
      {"vol", grids("vol")},
      {"cube", grids("cube")},
      {"chgcar", grids("chgcar")},
      {"mrc", grids("mrc")},
      {"nifti", grids("nifti")},
      {"nrrd", grids("nrrd")},
      {"nvdb", nanovdb_file},
      {"rkfilm", film_file}};
  try {
    targets.at(name)({bytes, folder});
    return true;
  } catch (const Error& error) {
    if (error.kind() != FaultKind::input) throw;
    return false;
  }
}

}  // namespace raykiln
