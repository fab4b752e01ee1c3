// What can be told of a grid's meaning from its file and its values.
#pragma once

#include "formats/volumes/volume_file.h"
#include "staging/volumes/value_sample.h"

namespace raykiln {

struct Field {
  Field(SharedGrid shown, const VolumeFrame& frame);

  // Of a mask or a map of labels, which has only 0 and a few other values.
  std::optional<double> least_label() const;
  // Whether a surface at this level is round the lesser values.
  bool is_below_background(double level) const;
  // For an isosurface. That of a signed field is one of magnitude.
  double customary_level() const;
  // From the background to nearly the greatest value, or for a signed field from minus that magnitude.
  std::array<double, 2> telling_range() const;

  SharedGrid grid;
  GridSubject subject;
  double surface_level;  // of a level set
  size_t atom_count;
  ValueSample values;
  // Both signs mean something, as in an orbital or a difference. Negative noise round a map does not count.
  bool is_signed;
};

}  // namespace raykiln
