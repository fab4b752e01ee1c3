// pbrt's graphs of textures, each reduced to one image between two colours.
#pragma once

#include "formats/pbrt/images.h"
#include "formats/pbrt/projection.h"

namespace raykiln::pbrt {

// A colour or a number that may vary over a surface. If it does not, both ends of the use's range are its value.
struct Field {
  TextureUse use;
  std::optional<Projection> projection;

  static Field of(Color color) { return {{.low = color, .high = color}}; }
  static Field of(double number) { return of(Color::all(number)); }

  bool varies() const { return use.texture >= 0 && use.low != use.high; }
  double greatest() const { return max_component(max(use.low, use.high)); }
  Field scaled(Color factor, Color offset = {}) const;
  Field scaled(double factor, double offset = 0) const { return scaled(Color::all(factor), Color::all(offset)); }
};

class Textures {
 public:
  Textures(Reading& reading, Images& images) : reading_(reading), images_(images) {}

  // A parameter that is a value or names a texture.
  Field color(const Statement& statement, std::string_view name, Color fallback);
  Field number(const Statement& statement, std::string_view name, double fallback);

  // Where a texture cannot be used, these take its mean and warn.
  Color constant(const Statement& statement, const Field& field);
  Field product(const Statement& statement, const Field& a, const Field& b);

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
  std::map<const Statement*, Field> evaluated_;
  size_t depth_ = 0;
};

}  // namespace raykiln::pbrt
