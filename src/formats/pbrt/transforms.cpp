#include "formats/pbrt/transforms.h"

#include "formats/options/values.h"

namespace raykiln::pbrt {
namespace {

Vec3 triple(const Statement& statement, size_t first) {
  return {statement.arguments[first], statement.arguments[first + 1], statement.arguments[first + 2]};
}

Transform look_at(const Statement& statement) {
  const Vec3 eye = triple(statement, 0), forward = normalize(triple(statement, 3) - eye);
  const Vec3 right = normalize(cross(triple(statement, 6), forward));
  if (!is_finite(right)) throw statement.error("LookAt looks along its up vector, or at its own position");
  return inverse({right, cross(forward, right), forward, eye});
}

Transform matrix_of(const Statement& statement) {
  const std::vector<double>& m = statement.arguments;
  if (std::max({std::abs(m[3]), std::abs(m[7]), std::abs(m[11])}) > 1e-4 * std::abs(m[15]) || m[15] == 0)
    throw statement.error("the matrix is not affine; pbrt lists it column by column, with the translation last");
  return scaling(Vec3::all(1 / m[15])) * from_column_major(m);
}

Transform turn_of(const Statement& statement) {
  const Vec3 axis = normalize(triple(statement, 1));
  if (statement.arguments[0] == 0) return {};
  if (!is_finite(axis)) throw statement.error("Rotate has no axis");
  return rotation(axis, radians(statement.arguments[0]));
}

std::optional<Transform> unchecked(const Statement& statement, const Transform& current) {
  const std::string& keyword = statement.keyword;
  if (keyword == "Identity") return Transform{};
  if (keyword == "Transform") return matrix_of(statement);
  if (keyword == "ConcatTransform") return current * matrix_of(statement);
  if (keyword == "Translate") return current * translation(triple(statement, 0));
  if (keyword == "Scale") return current * scaling(triple(statement, 0));
  if (keyword == "Rotate") return current * turn_of(statement);
  if (keyword == "LookAt") return current * look_at(statement);
  return std::nullopt;
}

}  // namespace

std::optional<Transform> transformed_by(const Statement& statement, const Transform& current) {
  const std::optional<Transform> result = unchecked(statement, current);
  if (result && !(length(result->x) + length(result->y) + length(result->z) + length(result->origin) <= largest_number))
    throw statement.error("the transform grows out of range");
  return result;
}

}  // namespace raykiln::pbrt
