// The text in which chemistry programs write grids and crystals: lines of a header, and then a long run of numbers.
#pragma once

#include "formats/particles/trajectory.h"
#include "formats/text/fields.h"
#include "formats/text/line_stream.h"

namespace raykiln {

// In messages, `what` follows "expected", as in "a cell's edge".
class GridText {
 public:
  explicit GridText(LineStream& lines) : lines_(lines) {}

  bool has_line() { return lines_.has_line(); }
  void skip_blank_lines() { lines_.skip_blank_lines(); }

  // Takes a line, which is valid until the next is taken.
  std::string_view line(std::string_view what);
  // The finite numbers that the next line begins with, which must be at least so many.
  std::vector<double> numbers(size_t least, std::string_view what);
  // Takes lines until they have brought this many numbers.
  std::vector<float> samples(uint64_t count);

  // For a number of the last line.
  int64_t whole(double number, std::string_view what) const;

  template <class... Parts>
  Error error(const Parts&... parts) const {
    return input_error(lines_.message_at(last_.number, parts...));
  }

 private:
  LineStream& lines_;
  Line last_;
};

// The finite numbers that a line begins with, in any of Fortran's spellings.
std::vector<double> leading_numbers(std::string_view line);

// Atoms in angstroms, with a column of labels that is empty as yet.
ParticleFrame no_atoms(std::string column);
void add_atom(ParticleFrame& atoms, std::string_view label, Vec3 position);

}  // namespace raykiln
