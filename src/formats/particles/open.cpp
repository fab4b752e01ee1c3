#include "formats/particles/open.h"

#include "core/files.h"
#include "formats/particles/readers/readers.h"

namespace raykiln {

std::optional<ParticleFormat> detect_particle_format(const std::filesystem::path& path) {
  const std::string extension = extension_of(extension_of(path) == ".gz" ? path.stem() : path);
  return extension == ".xyz" || extension == ".extxyz" ? std::optional(ParticleFormat::xyz) : std::nullopt;
}

std::unique_ptr<Trajectory> open_trajectory(const std::filesystem::path& path, ParticleFormat format,
                                            MessageSink warn) {
  if (format != ParticleFormat::xyz) throw input_error(path.string(), ": only XYZ particle files are supported");
  return open_xyz(path, std::move(warn));
}

}  // namespace raykiln
