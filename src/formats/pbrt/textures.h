// pbrt's graphs of textures, each reduced to one image between two colours.
#pragma once

#include "formats/pbrt/baker.h"

namespace raykiln::pbrt {

class Textures {
 public:
  Textures(Reading& reading, Images& images) : reading_(reading), images_(images), baker_(images) {}

  // A parameter that is a value or names a texture.
  Field color(const Statement& statement, std::string_view name, Color fallback);
  Field number(const Statement& statement, std::string_view name, double fallback);

  // Where a texture cannot be kept, these take its mean and warn.
  Color constant(const Statement& statement, const Field& field);
  Field product(const Statement& statement, const Field& a, const Field& b);

  Field at_most_one(const Field& field) { return baker_.at_most_one(field); }

 private:
  Field input(const Statement& statement, std::string_view name, Color fallback, bool is_number);
  Field named(const Statement& user, const std::string& name, bool is_number);
  Field evaluate(const Statement& texture);
  Field image(const Statement& texture);
  Field checkerboard(const Statement& texture);
  Field blend(const Statement& texture, const Field& first, const Field& second, const Field& amount);
  void read_mapping(const Statement& texture, Field& field);

  Reading& reading_;
  Images& images_;
  Baker baker_;
  std::map<const Statement*, Field> evaluated_;
  size_t depth_ = 0;
};

}  // namespace raykiln::pbrt
