// The grids of pbrt's media that are not homogeneous.
#pragma once

#include "formats/pbrt/reading.h"

namespace raykiln::pbrt {

class MediumGrids {
 public:
  explicit MediumGrids(Reading& reading) : reading_(reading) {}

  // Gives a medium its grids and its emission, and an `rgbgrid` its coefficients too. False for an unknown type.
  bool add_to(Medium& medium, const Statement& definition);

 private:
  void add_listed(Medium& medium, const Statement& definition);
  void add_colored(Medium& medium, const Statement& definition);
  void add_linked(Medium& medium, const Statement& definition);
  void add_cloud(Medium& medium, const Statement& definition);

  Reading& reading_;
  std::map<std::filesystem::path, std::vector<SharedGrid>> files_;
  size_t clouds_ = 0;
};

}  // namespace raykiln::pbrt
