#include "pack/shapes/pieces.h"

#include <algorithm>
#include <map>

namespace raykiln {
namespace {

using PieceKind = Piece::Kind;

double ball_volume(double radius) { return 4 * pi / 3 * radius * radius * radius; }

Piece flat_piece(uint32_t material, const Box& box, Vec3 area) {
  return {PieceKind::open, material, box, dot(box.center(), area) / 3, length(area), area};
}

Piece piece_of(const Quad& quad) { return flat_piece(quad.material, bounds(quad), cross(quad.edge_u, quad.edge_v)); }
Piece piece_of(const Disc& disc) {
  return flat_piece(disc.material, bounds(disc), disc.normal * (pi * square(disc.radius)));
}
Piece piece_of(const Sphere& sphere) {
  return {PieceKind::ball, sphere.material, bounds(sphere), ball_volume(sphere.radius)};
}

Piece piece_of(const ParticleSet& set) {
  return {PieceKind::closed, set.material, bounds(set),
          ball_volume(set.particles.empty() ? 0 : set.particles[0].radius)};
}

Piece piece_of(const Cylinder& cylinder) {
  const double ends = cylinder.ends == CylinderEnds::round ? ball_volume(cylinder.radius) : 0;
  return {PieceKind::closed, cylinder.material, bounds(cylinder),
          pi * square(cylinder.radius) * length(cylinder.to - cylinder.from) + ends};
}

// In its own space, and without a box.
Piece piece_of(const Mesh& mesh) {
  Piece piece{PieceKind::open, mesh.material, {}, 0};
  for (const auto& triangle : mesh.triangles) {
    const auto corner = [&](int i) { return mesh.positions[triangle[i]].as<double>(); };
    const Vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0;
    piece.opening = piece.opening + area;
    piece.area += length(area);
    piece.volume += dot(area, corner(0)) / 3;
  }
  if (is_open(piece.opening, piece.area)) return piece;
  // Measured from a point of the mesh, so that a small hole changes little.
  const Vec3 apex = mesh.triangles.empty() ? Vec3{} : mesh.positions[mesh.triangles[0][0]].as<double>();
  return {PieceKind::closed, mesh.material, {}, std::abs(piece.volume - dot(apex, piece.opening) / 3)};
}

Piece placed(Piece piece, const Transform& transform, uint32_t material, const Box& box) {
  const double growth = std::abs(transform.determinant());
  piece.material = material, piece.box = box, piece.is_mesh = true;
  piece.opening = transform.normal(piece.opening);
  piece.area *= std::cbrt(square(growth));
  piece.volume = piece.volume * growth + dot(transform.origin, piece.opening) / 3;
  return piece;
}

// No side of a thin body moves by more than a hundredth of its thickness.
double margin(double growth, double size) { return std::min(growth, 0.01 * size); }

Transform stretch_of(const PieceChange& change) {
  Vec3 factors = Vec3::all(1);
  const Vec3 size = change.body.size(), center = change.body.center();
  for (int axis = 0; axis < 3; axis++)
    if (size[axis] > 0) factors[axis] += 2 * margin(change.growth, size[axis]) / size[axis];
  return translation(center) * scaling(factors) * translation(-center);
}

void grow(Sphere& sphere, const PieceChange& change) { sphere.radius += margin(change.growth, sphere.radius); }
void grow(ParticleSet&, const PieceChange&) {}
void grow(Disc& disc, const PieceChange& change) { disc.center = stretch_of(change).point(disc.center); }

void grow(Quad& quad, const PieceChange& change) {
  const Transform stretch = stretch_of(change);
  quad.corner = stretch.point(quad.corner);
  quad.edge_u = stretch.vector(quad.edge_u), quad.edge_v = stretch.vector(quad.edge_v);
}

void grow(Cylinder& cylinder, const PieceChange& change) {
  const Vec3 axis = cylinder.to - cylinder.from, further = normalize(axis) * margin(change.growth, length(axis));
  cylinder.from = cylinder.from - further, cylinder.to = cylinder.to + further;
  cylinder.radius += margin(change.growth, cylinder.radius);
}

template <class Visit>
void for_each_plain_piece(Scene& scene, const std::vector<bool>& wanted, Visit visit) {
  const auto visit_list = [&](auto& list) {
    for (auto& shape : list)
      if (wanted[shape.material]) visit(shape);
  };
  visit_list(scene.spheres), visit_list(scene.particles), visit_list(scene.quads);
  for_each_general_list(scene, visit_list);
}

std::vector<uint32_t> wanted_paints(const Scene& scene, const VoxelInstance& instance,
                                    const std::vector<bool>& wanted) {
  std::vector<uint32_t> materials;
  for (const VoxelPaint& paint : scene.voxel_models[instance.model].palette)
    if (const uint32_t material = instance.material.value_or(paint.material);
        wanted[material] && std::ranges::count(materials, material) == 0)
      materials.push_back(material);
  return materials;
}

using MeshCopies = std::map<std::pair<uint32_t, uint32_t>, uint32_t>;  // by the original and the new material

// Vertex colours go with the mesh's own material, so a mesh that shows them is copied along with it.
void give_copy_of_material(Scene& scene, Instance& instance, uint32_t material, MeshCopies& copies) {
  const Mesh& mesh = scene.meshes[instance.mesh];
  if (!mesh.colors.empty() && material_of(scene, instance) == mesh.material && material != mesh.material) {
    const auto [copy, is_new] = copies.try_emplace({instance.mesh, material}, uint32_t(scene.meshes.size()));
    if (is_new) scene.meshes.emplace_back(Mesh(mesh)).material = material;
    instance.mesh = copy->second;
  }
  instance.material = material;
}

}  // namespace

std::vector<Piece> find_pieces(Scene& scene, const std::vector<bool>& wanted) {
  std::vector<Piece> pieces;
  if (std::ranges::count(wanted, true) == 0) return pieces;
  for_each_plain_piece(scene, wanted, [&](const auto& shape) { pieces.push_back(piece_of(shape)); });

  std::vector<Box> boxes;
  std::vector<std::optional<Piece>> meshes(scene.meshes.size());
  for (size_t i = 0; i < scene.instances.size(); i++) {
    const Instance& instance = scene.instances[i];
    if (!wanted[material_of(scene, instance)]) continue;
    if (boxes.empty()) boxes = instance_bounds(scene);
    std::optional<Piece>& mesh = meshes[instance.mesh];
    if (!mesh) mesh = piece_of(scene.meshes[instance.mesh]);
    pieces.push_back(placed(*mesh, instance.transform, material_of(scene, instance), boxes[i]));
  }

  for (const VoxelInstance& instance : scene.voxel_instances) {
    const VoxelModel& model = scene.voxel_models[instance.model];
    const double volume =
        double(model.entries.size()) * std::abs((instance.transform * model.from_cells).determinant());
    for (const uint32_t material : wanted_paints(scene, instance, wanted))
      pieces.push_back({PieceKind::voxels, material, bounds(model, instance.transform), volume});
  }
  return pieces;
}

void change_pieces(Scene& scene, const std::vector<bool>& wanted, const std::vector<PieceChange>& changes) {
  auto change = changes.begin();
  for_each_plain_piece(scene, wanted, [&](auto& shape) {
    if (change->growth > 0) grow(shape, *change);
    shape.material = change++->material;
  });
  MeshCopies copies;
  for (Instance& instance : scene.instances) {
    if (!wanted[material_of(scene, instance)]) continue;
    if (change->growth > 0) instance.transform = stretch_of(*change) * instance.transform;
    give_copy_of_material(scene, instance, change++->material, copies);
  }
  for (VoxelInstance& instance : scene.voxel_instances) {
    const auto count = std::ssize(wanted_paints(scene, instance, wanted));
    if (count > 0 && change->growth > 0) instance.transform = stretch_of(*change) * instance.transform;
    change += count;
  }
}

}  // namespace raykiln
