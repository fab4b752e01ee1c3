// Reading particle files that a test writes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/file_format.h"
#include "support/errors.h"
#include "support/files.h"

namespace raykiln::test {

// A particle file in a folder of its own. Its name tells its format.
class ParticleFile {
 public:
  explicit ParticleFile(std::string name) : name_(std::move(name)) {}

  std::unique_ptr<Trajectory> open(std::string_view content);
  // All frames. Also checks that skimming finds as many.
  std::vector<ParticleFrame> frames(std::string_view content);
  ParticleFrame first(std::string_view content) { return frames(content).at(0); }
  // The message of the input error that reading gives.
  std::string error(std::string_view content);

  std::vector<std::string> warnings;  // of the last reading

 private:
  TempFolder folder_;
  std::string name_;
};

using Floats = std::vector<float>;
using Labels = std::vector<std::string>;

// One a particle; empty without such a column.
Floats numbers(const ParticleFrame& frame, std::string_view column);
Labels labels(const ParticleFrame& frame, std::string_view column);

bool has_positions(const ParticleFrame& frame, const std::vector<Vec3>& expected);

// Everything in the frames, as text to compare.
std::string describe(const std::vector<ParticleFrame>& frames);

std::string gzipped(std::string_view bytes);
std::string repeated(std::string_view text, size_t times);

// An ATOM or HETATM record. The name has its four columns' alignment.
std::string pdb_atom(std::string_view record, std::string_view name, std::string_view residue, Vec3 position,
                     std::string_view element = "");

}  // namespace raykiln::test
