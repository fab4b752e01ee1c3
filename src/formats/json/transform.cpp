#include "formats/json/transform.h"

namespace raykiln {
namespace {

Transform read_matrix(const Node& node) {
  const std::vector<double> m = node.numbers(16);
  if (m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] != 1)
    throw node.error("must be column-major and affine, so that its items 3, 7, 11 and 15 are 0, 0, 0 and 1");
  return from_column_major(m);
}

}  // namespace

Transform read_transform(const Node& object, std::string_view key) {
  const auto node = object.find(key);
  if (!node) return {};
  node->allow_keys({"scale", "rotate", "translate", "matrix"});
  Transform transform;
  if (const auto scale = node->find("scale"))
    transform = scaling(scale->is_number() ? Vec3::all(scale->number()) : scale->vector());
  if (const auto rotate = node->find("rotate")) {
    const Vec3 angles = rotate->vector() * radians(1);
    transform =
        rotation({0, 0, 1}, angles.z) * rotation({0, 1, 0}, angles.y) * rotation({1, 0, 0}, angles.x) * transform;
  }
  if (const auto translate = node->find("translate")) transform.origin = translate->vector();
  if (const auto matrix = node->find("matrix")) {
    if (node->entries().size() > 1) throw matrix->error("give either a matrix, or scale, rotate and translate");
    transform = read_matrix(*matrix);
  }
  if (transform.determinant() == 0) throw node->error("flattens the object; no scale may be 0");
  return transform;
}

}  // namespace raykiln
