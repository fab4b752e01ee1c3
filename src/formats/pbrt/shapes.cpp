#include "formats/pbrt/shapes.h"

#include "formats/pbrt/meshes.h"
#include "formats/ply/ply.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

double sweep_of(const Statement& shape) { return std::clamp(shape.number("phimax", 360), 0.0, 360.0); }

std::pair<double, double> z_range(const Statement& shape, double lowest, double highest) {
  const double from = shape.number("zmin", lowest), to = shape.number("zmax", highest);
  return {std::min(from, to), std::max(from, to)};
}

SpherePart sphere_of(const Statement& shape) {
  const double radius = std::abs(shape.number("radius", 1));
  const auto [z_min, z_max] = z_range(shape, -radius, radius);
  return {radius, std::clamp(z_min, -radius, radius), std::clamp(z_max, -radius, radius), sweep_of(shape)};
}

// The line that `profile` draws from 0 to 1, turned about the z axis.
Patch revolved(const Statement& shape, uint32_t rows, const std::function<Vec3(double)>& profile) {
  const double sweep = radians(sweep_of(shape));
  const auto point_at = [=](double u, double v) -> PatchPoint {
    constexpr double step = 1e-4;
    constexpr Vec3 axis{0, 0, 1};
    const double inside = std::clamp(v, step, 1 - step);
    const Transform turn = rotation(axis, u * sweep);
    const Vec3 along_u = turn.vector(cross(axis, profile(inside))) * sweep;
    const Vec3 along_v = turn.vector(profile(inside + step) - profile(inside - step)) / (2 * step);
    return {turn.vector(profile(v)), normalize(cross(along_u, along_v)), along_u, along_v};
  };
  if (!is_finite(point_at(0, 0.3).normal) || !is_finite(profile(0))) throw shape.error("the shape has no area");
  return {128, rows, point_at};
}

Patch quadric_of(const Statement& shape) {
  if (shape.type() == "hyperboloid") {
    const Vec3 from = shape.vector("p1", {}), to = shape.vector("p2", {1, 1, 1});
    return revolved(shape, 32, [=](double v) { return from + (to - from) * v; });
  }
  const double radius = shape.number("radius", 1);
  if (shape.type() == "cone") {
    const double height = shape.number("height", 1);
    return revolved(shape, 8, [=](double v) { return Vec3{radius * (1 - v), 0, height * v}; });
  }
  const std::pair z = z_range(shape, 0, 1);
  return revolved(shape, 128, [=](double v) {
    const double height = std::lerp(std::max(z.first, 0.0), z.second, v);
    return Vec3{radius * std::sqrt(std::max(height / z.second, 0.0)), 0, height};
  });
}

double area_in_world(const Mesh& mesh, const Transform& to_world) {
  double sum = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3f ab = mesh.positions[b] - mesh.positions[a], ac = mesh.positions[c] - mesh.positions[a];
    sum += length(cross(to_world.vector(ab.as<double>()), to_world.vector(ac.as<double>()))) / 2;
  }
  return sum;
}

}  // namespace

Geometry read_geometry(Reading& reading, const Statement& shape) {
  const std::string type = shape.type();
  if (type == "trianglemesh") return triangle_mesh(shape);
  if (type == "bilinearmesh") return bilinear_mesh(shape);
  if (type == "loopsubdiv") return loop_mesh(reading, shape);
  if (type == "heightfield") return height_field(shape);
  if (type == "curve") return curve_mesh(reading, shape);
  if (type == "sphere") return sphere_of(shape);
  if (type == "cone" || type == "paraboloid" || type == "hyperboloid") return quadric_of(shape);
  if (type == "plymesh") {
    shape.ignore({"edgelength", "discarddegenerateUVs"});
    return PlyLink{&reading.linked_file(shape, shape.text("filename"))};
  }
  if (type == "disk")
    return DiscPart{std::abs(shape.number("radius", 1)), std::abs(shape.number("innerradius", 0)),
                    shape.number("height", 0), sweep_of(shape)};
  if (type == "cylinder") {
    const auto [z_min, z_max] = z_range(shape, -1, 1);
    return TubePart{std::abs(shape.number("radius", 1)), z_min, z_max, sweep_of(shape)};
  }
  if (type != "nurbs") throw shape.error("pbrt has no shape of the type ", quoted_word(type));
  reading.warn(shape, "the shape \"nurbs\" is left out");
  return Mesh{};
}

void load_linked_mesh(const Reading& reading, Geometry& geometry) {
  const auto* link = std::get_if<PlyLink>(&geometry);
  if (link == nullptr) return;
  ReadContext context = reading.context;
  context.skips_materials = true;
  Scene model = read_ply(*link->file, context);
  Mesh mesh = std::move(model.meshes[0]);
  mesh.colors.clear();
  for (Vec3f& position : mesh.positions) position += model.instances[0].transform.origin.as<float>();
  geometry = std::move(mesh);
}

double area_per_light(Reading& reading, const Statement& shape, Geometry& geometry) {
  load_linked_mesh(reading, geometry);
  if (const auto* sphere = std::get_if<SpherePart>(&geometry))
    return radians(sphere->sweep) * sphere->radius * (sphere->z_max - sphere->z_min);
  if (const auto* disc = std::get_if<DiscPart>(&geometry))
    return radians(disc->sweep) / 2 * (square(disc->radius) - square(disc->inner_radius));
  if (const auto* tube = std::get_if<TubePart>(&geometry))
    return radians(tube->sweep) * tube->radius * (tube->z_max - tube->z_min);
  const auto* mesh = std::get_if<Mesh>(&geometry);
  if (mesh == nullptr) throw shape.error("no light of pbrt has both this shape and a \"power\"");

  const bool has_patches = shape.type() == "bilinearmesh";
  const size_t faces = has_patches ? shape.unchecked_numbers("indices", 4).size() / 4 : mesh->triangles.size();
  if (faces > 1) reading.warn(shape, "each face has a light's whole power, as in pbrt, but all get the same radiance");
  return area_in_world(*mesh, shape.to_world) / double(std::max<size_t>(faces, 1));
}

}  // namespace raykiln::pbrt
