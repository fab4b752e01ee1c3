// libFuzzer's entry points. RAYKILN_FUZZ_TARGET names the reader, which may succeed or throw an input error.
// Inputs are written to the working directory, beside the files that they may link to.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>

#include "core/hash.h"
#include "core/threads.h"
#include "film/film_file.h"
#include "formats/gltf/gltf.h"
#include "formats/images/environment_map.h"
#include "formats/load.h"
#include "formats/obj/obj.h"
#include "formats/particles/open.h"
#include "formats/ply/ply.h"
#include "formats/stl.h"
#include "formats/vox/vox.h"

namespace raykiln {
namespace {

using Target = std::function<void(std::string_view)>;

void ignore(const std::string& /*warning*/) {}

std::filesystem::path saved(const char* name, std::string_view bytes) {
  std::filesystem::remove(name);  // overwriting would make some file systems wait for the disk
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}

// What the renderer will index without looking.
void check_indices(const Scene& scene) {
  for (const Mesh& mesh : scene.meshes) {
    if (mesh.material >= scene.materials.size()) std::abort();
    for (const auto& triangle : mesh.triangles)
      if (std::ranges::max(triangle) >= mesh.positions.size()) std::abort();
  }
  for (const Instance& instance : scene.instances)
    if (instance.mesh >= scene.meshes.size()) std::abort();
}

Target model(Scene (*read)(const std::filesystem::path&, const MessageSink&)) {
  return [read](std::string_view bytes) { check_indices(read(saved("input", bytes), ignore)); };
}

Target particles(ParticleFormat format) {
  return [format](std::string_view bytes) {
    const std::filesystem::path path = saved("input", bytes);
    detect_particle_format(path);
    const auto trajectory = open_trajectory(path, format, ignore);
    trajectory->read(0);
    trajectory->read(trajectory->frame_count() - 1);
  };
}

void material_library(std::string_view bytes) {
  saved("input.mtl", bytes);
  read_obj(saved("input", "mtllib input.mtl\nv 0 0 0\nusemtl a\nf 1 1 1\nusemtl b\nf 1 1 1\n"), ignore);
}

void gltf_frames(std::string_view bytes) {
  const auto file = open_gltf(saved("input", bytes), {.plays = true, .animation = "all"}, ignore);
  for (const uint32_t frame : {0, 7})
    if (const auto scene = file->read(frame)) check_indices(*scene);
}

// With the right checksum, or nothing behind it would be reached.
void film_file(std::string_view bytes) {
  std::string file(bytes);
  if (file.size() >= sizeof(uint64_t)) {
    const size_t end = file.size() - sizeof(uint64_t);
    const uint64_t checksum = hash_bytes(bytes.substr(0, end));
    std::memcpy(&file[end], &checksum, sizeof checksum);
  }
  decode_film_file(file, "input");
}

Target chosen_target() {
  const std::map<std::string, Target> targets{
      {"obj", model(read_obj)},
      {"mtl", material_library},
      {"ply", model(read_ply)},
      {"stl", model(read_stl)},
      {"gltf", gltf_frames},
      {"hdr", [](std::string_view bytes) { read_environment_map(saved("input", bytes)); }},
      {"scene", [](std::string_view bytes) { load_scene(saved("input.json", bytes), {}); }},
      {"xyz", particles(ParticleFormat::xyz)},
      {"lammps", particles(ParticleFormat::lammps)},
      {"pdb", particles(ParticleFormat::pdb)},
      {"mmcif", particles(ParticleFormat::mmcif)},
      {"csv", particles(ParticleFormat::csv)},
      {"points", particles(ParticleFormat::ply)},
      {"vox", [](std::string_view bytes) { read_vox(saved("input", bytes), ignore); }},
      {"rkfilm", film_file}};
  const char* name = std::getenv("RAYKILN_FUZZ_TARGET");
  if (name == nullptr || !targets.contains(name)) {
    std::fputs("RAYKILN_FUZZ_TARGET must name a folder of tools/fuzzing/seeds\n", stderr);
    std::_Exit(2);
  }
  set_thread_count(1);
  return targets.at(name);
}

}  // namespace
}  // namespace raykiln

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  static const raykiln::Target target = raykiln::chosen_target();
  try {
    target({reinterpret_cast<const char*>(bytes), size});
  } catch (const raykiln::Error& error) {
    if (error.code() != raykiln::ExitCode::input) throw;
  }
  return 0;
}
