#include "formats/vox/camera.h"

#include "core/text.h"

namespace raykiln::vox {
namespace {

Vec3 vector_under(const Chunk& chunk, Dictionary& pairs, std::string_view key) {
  if (pairs[key].empty()) return {};
  auto words = split(trim(pairs[key]), ' ');
  std::erase(words, "");
  Vec3 vector = Vec3::all(infinity);
  for (int axis = 0; axis < 3 && words.size() >= 3; axis++) vector[axis] = field_number(words[axis]).value_or(infinity);
  if (!is_finite(vector)) throw chunk.error(key, " is not three numbers");
  return vector;
}

}  // namespace

std::optional<Camera> read_camera(Chunk& chunk) {
  const int32_t slot = chunk.number();
  Dictionary pairs = chunk.dictionary();
  const std::string_view mode = pairs["_mode"];
  const Vec3 focus = vector_under(chunk, pairs, "_focus"), angles = vector_under(chunk, pairs, "_angle") * radians(1);
  const double radius = chunk.value(pairs, "_radius", 0), fov = chunk.value(pairs, "_fov", 45);
  const bool is_unset = radius <= 1 && focus == Vec3{} && angles == Vec3{};
  const bool is_parallel = mode == "orth" || mode == "iso";
  if (is_unset || !(is_parallel || mode == "pers" || mode == "free") || !(fov > 0 && fov < 180)) return {};

  // Pitch, yaw and roll turn a camera that looks along +Y.
  const Transform turn = rotation({0, 0, 1}, -angles.y) * rotation({1, 0, 0}, angles.x) * rotation({0, 1, 0}, angles.z);
  const Vec3 position = focus - turn.y * std::max(radius, 0.0);
  return Camera{.name = concat("slot", slot),
                .position = position,
                .look_at = radius > 0 ? focus : position + turn.y,
                .up = turn.z,
                .fov = fov,
                .ortho_height = is_parallel ? 2 * std::max(radius, 1.0) * std::tan(radians(fov) / 2) : 0};
}

}  // namespace raykiln::vox
