#include "formats/mitsuba/transforms.h"

#include "formats/text/word_reader.h"
#include "scene/camera.h"

namespace raykiln::mitsuba {
namespace {

Transform read_matrix(const Element& step) {
  const std::vector<double> m = step.to_numbers(step.attribute("value"));
  if (m.size() == 9) return {{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}, {}};
  if (m.size() != 16) throw step.error("a <matrix> needs 16 numbers or 9, not ", m.size());
  if (std::abs(m[12]) + std::abs(m[13]) + std::abs(m[14]) + std::abs(m[15] - 1) > 1e-3)
    throw step.error("the last row of a <matrix> must be 0 0 0 1; its numbers go row by row");
  return {{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}, {m[3], m[7], m[11]}};
}

Transform read_look_at(const Element& step) {
  const Vec3 origin = step.to_triple(step.attribute("origin"));
  const Vec3 forward = normalize(step.to_triple(step.attribute("target")) - origin);
  Vec3 up = step.to_triple(step.find_attribute("up").value_or("0"));
  if (up == Vec3{}) up = frame_about(forward).x;
  if (!spans_a_view(forward, up)) throw step.error("a <lookat> looks along its up vector, or at its own origin");
  const ViewAxes axes = view_axes(forward, up);
  return {-axes.right, axes.up, axes.forward, origin};
}

Transform read_rotation(const Element& step) {
  const Vec3 axis = step.coordinates();
  if (axis == Vec3{}) throw step.error("a <rotate> needs an axis");
  // Mitsuba 3 takes the axis for a unit vector, and stretches the object if it is none.
  return rotation(step.is_old ? normalize(axis) : axis, radians(step.to_number(step.attribute("angle"))));
}

Transform read_step(const Element& step) {
  if (step.tag == "translate") return translation(step.coordinates());
  if (step.tag == "scale") return scaling(step.coordinates(1));
  if (step.tag == "rotate") return read_rotation(step);
  if (step.tag == "matrix") return read_matrix(step);
  if (step.tag == "lookat") return read_look_at(step);
  throw step.error(quoted_word(step.tag), " is no step of a transform; ",
                   suggest(step.tag.substr(0, 32), {"translate", "rotate", "scale", "matrix", "lookat"}));
}

bool is_in_range(const Transform& t) {
  const auto fits = [](Vec3 column) { return is_finite(column) && max_component(abs(column)) <= largest_number; };
  return fits(t.x) && fits(t.y) && fits(t.z) && fits(t.origin);
}

}  // namespace

Transform transform_of(const Element& plugin, std::string_view parameter) {
  const Element* given = plugin.find(parameter);
  if (given != nullptr && given->tag == "animation") given = given->first_nested("transform");
  if (given == nullptr) return {};
  if (given->tag != "transform") throw given->error("\"", parameter, "\" must be a <transform>");
  given->ignore_the_rest();
  Transform transform;
  for (const Element& step : given->children) transform = read_step(step) * transform;
  if (!is_in_range(transform)) throw given->error("the transform has numbers beyond ", largest_number);
  return transform;
}

Transform pose_of(const Element& plugin) {
  const Transform to_world = transform_of(plugin);
  if (!spans_a_view(to_world.z, to_world.y))
    throw plugin.error("the to_world of ", plugin.description(), " is flat, and gives it no direction");
  const ViewAxes axes = view_axes(to_world.z, to_world.y);
  return {to_world.determinant() < 0 ? axes.right : -axes.right, axes.up, axes.forward, to_world.origin};
}

Transform frame_about(Vec3 z) {
  const double sign = std::copysign(1, z.z), a = -1 / (sign + z.z), b = z.x * z.y * a;
  return {{1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z, {}};
}

bool is_usable(const Transform& transform) { return is_in_range(transform) && is_in_range(inverse(transform)); }

}  // namespace raykiln::mitsuba
