// Chooses, from a sample of the primitives that have no level yet, which of them share the next and its size of cell.
#pragma once

#include <vector>

#include "core/vector.h"

namespace raykiln::grid {

// What suits a kind of device.
struct Tuning {
  double centers_per_cell;
  double cells_per_primitive;  // for one of the median size; finer cells would only repeat the same primitives
};

struct Extent {
  Vec3 center, size;
};

struct LevelFit {
  Box region;  // of the centres
  double cell_size = 0;
  double most_cells = 0;  // that one primitive may overlap
  double crowding = 1;

  bool takes_size(Vec3 size) const;
  bool takes(const Extent& extent) const;
};

// `sample` is drawn at random from `count` primitives, whose centres fill `centers`.
LevelFit fit_level(std::vector<Extent> sample, double count, const Box& centers, Tuning tuning);

// The finest cells that memory and precision allow for so many primitives in this box.
double finest_cell_size(const Box& box, double count, Tuning tuning);

// No cell is smaller than `cell_size` along an axis that has several.
Vec3 cells_along(Vec3 size, double cell_size);

}  // namespace raykiln::grid
